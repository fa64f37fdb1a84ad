/* The names of the fields at the offsets that a heapshot gives, from the program's assemblies.

   A class is given by its Label. If several classes have that name, a field is named only if they
   agree on it. Files are read when first needed, through recording->field_names; if that is NULL,
   nothing is named. Answers are remembered, and their texts last until the command ends. */
#ifndef METADATA_FIELD_NAMES_H
#define METADATA_FIELD_NAMES_H

#include "metadata/finder.h"
#include "model/recording.h"

/* For recording->field_names of a complete recording. */
struct FieldNames *field_names_begin(const Recording *recording, ModuleFinder *find, void *finder);

typedef struct FieldName {
    /* Such as "etags", "Collar.Inner.Item" in a struct, or "Left|Right" if two overlap. It is ""
       for an element of an array of references, and NULL if unknown. */
    const char *text;
    Label class_name; /* as given; for a thread static, the class that declares it, if known */
    uint32_t offset;  /* as given; in an array, if known, that of the same field in element 0 */
    bool is_verified; /* false if the log has no MVID to check the file against */
} FieldName;

/* The field of an object, or of an element of an array. */
FieldName name_field(const Recording *recording, Label class_name, uint32_t offset);

/* The offsets count from the start of the root region. `time` is that of the shot. */
FieldName name_static(const Recording *recording, Label class_name, uint32_t offset);
FieldName name_thread_static(const Recording *recording, uint32_t offset, uint64_t time);

/* A file that would have named a field that was asked for. */
typedef struct MissingFile {
    const Image *image;
    const char *reason; /* such as "not found" or "bin/Shop.exe is another build" */
} MissingFile;

typedef struct NamingGaps {
    KEYED(MissingFile) missing; /* in the order in which they were missed */
    bool has_unverified;        /* such a name was given out */
} NamingGaps;

/* What the calls above have run into so far. Never NULL. */
const NamingGaps *naming_gaps(const Recording *recording);

/* -- Checks. A class that fails one has none of its fields named from then on. -- */

typedef enum FieldKind { INSTANCE_FIELD, STATIC_FIELD, THREAD_STATIC_FIELD } FieldKind;
enum { FIELD_KIND_COUNT = THREAD_STATIC_FIELD + 1 };

/* For an object of a heapshot. Returns whether its references have to be checked too. */
bool check_object(const Recording *recording, Label class_name, uint64_t size);

/* `target` is the class of the object referred to. A thread static has NO_LABEL for its own. */
void check_reference(const Recording *recording, FieldKind kind, Label class_name, uint32_t offset,
                     Label target);

#endif
