/* The names of methods and classes as small numbers, one for each distinct text.

   Counting by label rather than by id keeps apart what shares an id after a domain is unloaded,
   and joins what has an id in each domain. An id that the log never names is labelled in hex. */
#ifndef MODEL_LABELS_H
#define MODEL_LABELS_H

#include "mlpd.h"
#include "base/map.h"
#include "base/text.h"

/* From 1 to labels->texts.count. */
typedef uint32_t Label;
enum { NO_LABEL = 0 };

/* A Recording has one. Look up ids only once it is complete, since names come after their use. */
typedef struct Labels {
    const mlpd_names *names;
    ARRAY(char *) texts;
    /* Private. */
    Map by_text, by_definition, by_method, by_class;
} Labels;

Label label_of_text(Labels *labels, const char *text);
Label label_of_parts(Labels *labels, const char *first, const char *second, const char *third);
Label label_of_method(Labels *labels, uint64_t method, uint64_t time);
Label label_of_type(Labels *labels, uint64_t type, uint64_t time);

/* NULL for NO_LABEL. The text lasts until labels_free. */
const char *label_text(const Labels *labels, Label label);

void labels_free(Labels *labels);

#endif
