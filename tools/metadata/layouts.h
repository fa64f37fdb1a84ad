/* Where Mono puts the fields of a type. The rules were measured on Mono 4.8, 5.14, 6.8 and 6.12,
   and on .NET 10 for WebAssembly; tests/live/offsets.sh compares them with the Mono at hand. */
#ifndef METADATA_LAYOUTS_H
#define METADATA_LAYOUTS_H

#include "metadata/types.h"

typedef struct Field {
    uint64_t offset;
    const char *name; /* as the assembly has it */
    const Type *type;
    uint64_t size, align; /* of one value */
    uint64_t count;       /* of values: 1, except in an inline array */
    uint32_t number;      /* of its row */
    bool has_references, is_thread_static;
} Field;

typedef ARRAY(Field) Fields;

typedef struct Layout {
    const struct Layout *base; /* NULL if that has no fields */
    Fields fields;             /* its own; by offset, unless explicit */
    uint64_t size, align;      /* with an object's header, also of a struct */
    bool has_references, is_explicit;
    /* Private. */
    bool is_known;
    const ImageFile *missed;
} Layout;

/* Of the objects of an instance, and of its statics in their root region. NULL if not known. */
const Layout *object_layout(Program *program, const Type *instance);
const Layout *static_layout(Program *program, const Type *instance);

/* Puts an instance's thread statics after those that a layout has. Returns whether it could. */
bool add_thread_statics(Program *program, Layout *layout, const Type *instance);

/* Fills in the size, alignment and references of a field from its type, if that is known. */
bool measure_field(Program *program, Field *field);

/* A place for a reference. `path` is like "Collar.Inner.Item", and NULL if there is none. */
typedef struct Slot {
    const char *path;
    const Type *type; /* NULL if fields overlap there */
} Slot;

Slot slot_in_layout(Program *program, const Layout *layout, uint64_t offset);

/* The offset counts from the field's start, and the path is "" for the field itself. */
Slot slot_in_field(Program *program, const Field *field, uint64_t offset);

#endif
