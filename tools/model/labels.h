/* The names of methods and classes as small numbers, one for each distinct text.

   Counting by label rather than by id keeps apart what shares an id after a domain is unloaded,
   and joins what has an id in each domain. An id that the log never names is labelled in hex. Each
   text is looked at once, so a long name costs no more for being used often. */
#ifndef MODEL_LABELS_H
#define MODEL_LABELS_H

#include "base/text.h"
#include "model/assemblies.h"

/* From 1 to labels->texts.count. */
typedef uint32_t Label;
enum { NO_LABEL = 0 };

/* What a name shows. */
enum {
    IS_WRAPPER = 1, /* a method that the runtime made: "(wrapper ...) ..." */
    IS_NATIVE = 2,  /* a wrapper whose work is done in native code */
    IS_FOREIGN = 4, /* not the user's: a wrapper, the class library's, or without a name */
    IS_ARRAY = 8,
    IS_MONITOR = 16,   /* a method of Monitor */
    IS_HANDLE = 32,    /* a method of GCHandle */
    IS_ALLOCATOR = 64, /* a wrapper that does its work without calling the program */
    HAS_TRAITS = 128   /* private */
};

/* Mono can give a method's id to another once its assembly is unloaded, and not name it again. */
#define DOUBT_MARK " [name in doubt]"

typedef struct Naming {
    uint64_t method, time;
} Naming;

/* What follows from one naming of a method. */
typedef struct Definition {
    uint64_t time, doubted_from;
    Label label, doubted_label;
} Definition;

/* A Recording has one. Names can come after their use, so until it is complete the label of a
   method is a guess, and that of a type must not be asked for. */
typedef struct Labels {
    const mlpd_names *names;
    const Assemblies *assemblies;
    ARRAY(char *) texts;
    bool has_doubts;         /* a label with DOUBT_MARK has been given out */
    bool were_guessed_wrong; /* after labels_finish */
    /* Private. */
    ARRAY(uint8_t) traits;
    ARRAY(Naming) namings;
    KEYED(Definition) definitions; /* by the address of the name */
    Map by_text, by_address, by_method, by_type;
} Labels;

/* Takes the events that mlpd_names_add has just taken. */
void labels_add(Labels *labels, const mlpd_event *event);

/* Checks the labels that were given out so far. If any was wrong, all are looked up afresh. */
void labels_finish(Labels *labels);

Label label_of_text(Labels *labels, const char *text);
Label label_of_parts(Labels *labels, const char *first, const char *second, const char *third);
Label label_of_type(Labels *labels, uint64_t type, uint64_t time);
Label label_of_method(Labels *labels, uint64_t method, uint64_t time);

/* The same, if they do not depend on the time; else NO_LABEL. */
Label lasting_label_of_type(Labels *labels, uint64_t type);
Label lasting_label_of_method(Labels *labels, uint64_t method);

/* For a text that stays at its address as long as `known` is kept, which remembers it by that. */
Label label_by_address(Labels *labels, Map *known, const char *text);

/* The same, for one that stays as long as the labels do. */
Label label_of_lasting_text(Labels *labels, const char *text);

/* NULL for NO_LABEL. The text lasts until labels_free. */
const char *label_text(const Labels *labels, Label label);

/* Whether it has any of these traits. NO_LABEL has none. */
bool label_is(Labels *labels, Label label, unsigned traits);

void labels_free(Labels *labels);

#endif
