/* Each kind's fields, as a table from which both forms of the listing are printed. */
#ifndef FORMATS_FIELDS_H
#define FORMATS_FIELDS_H

#include "mlpd.h"

typedef enum FieldType {
    FIELD_U32,
    FIELD_I32,
    FIELD_U64,
    FIELD_WORD, /* a uint32_t that `word` can name */
    FIELD_STRING,
    /* Addresses and ids, by what resolves them. */
    FIELD_ADDRESS,
    FIELD_TYPE,
    FIELD_CLASS,
    FIELD_METHOD,
    FIELD_THREAD,
    /* Lists: a pointer, with a uint32_t count at `count_offset`. */
    FIELD_ADDRESSES,
    FIELD_METHODS,
    FIELD_MOVES,
    FIELD_REFS,
    FIELD_ROOTS,
    FIELD_COUNTER_VALUE
} FieldType;

typedef struct Field {
    const char *key; /* NULL ends a kind's fields */
    size_t offset;   /* in mlpd_event */
    FieldType type;
    uint32_t needs; /* the MLPD_HAS_ bit without which it is left out, or 0 */
    size_t count_offset;
    const char *(*word)(uint32_t);
} Field;

const Field *fields_of(uint32_t kind);

/* As mlpd_kind_name, which is made to be small and searches a list each time. */
const char *name_of_kind(uint32_t kind);

static inline int field_is_present(const Field *field, const mlpd_event *event) {
    return (event->has & field->needs) == field->needs;
}

/* Where the field is: cast it to a pointer to its type. */
static inline const void *field_in(const Field *field, const mlpd_event *event) {
    return (const char *)event + field->offset;
}

/* A list field's items and their count. */
static inline const void *field_list(const Field *field, const mlpd_event *event, uint32_t *count) {
    *count = *(const uint32_t *)(const void *)((const char *)event + field->count_offset);
    return *(const void *const *)field_in(field, event);
}

#endif
