/* One assembly file: its identity, and its types, indexed as a log names them. */
#ifndef METADATA_MODULE_H
#define METADATA_MODULE_H

#include "base/map.h"
#include "metadata/tables.h"

/* Of classes in classes, of bases, of structs in structs, and of types in a signature. */
enum { DEEPEST_TYPE = 64 };

typedef struct TypeDef {
    const struct Module *module;
    Row row;
    uint64_t flat_name;
    uint32_t outer, parameter_count;
    uint32_t pack, declared_size;   /* from StructLayout, or 0 */
    uint32_t inline_count;          /* from InlineArray, or 0 */
    const struct TypeDef *namesake; /* the next in this module with the same key */
} TypeDef;

typedef struct Module {
    Tables tables;
    char mvid[37];                        /* as a log spells it */
    size_t size;                          /* of the metadata */
    Map explicit_offsets, thread_statics; /* by the number of the field */
    /* Private. */
    TypeDef *types; /* by their number */
    Map by_key;
} Module;

/* Copies what it needs. If the file is no assembly, returns NULL and the offset of the fault. */
const Module *module_read(const uint8_t *bytes, size_t size, size_t *fault);

/* These give NULL if there is none. */
const TypeDef *type_by_key(const Module *module, uint64_t key);
const TypeDef *type_in_row(const Module *module, Row row);

/* Of a TYPE_DEF or a TYPE_REF; 0 for any other row. */
uint64_t flat_name_in_row(const Module *module, Row row);

/* Whether a row names this class, such as "System.Object". */
bool is_class_named(const Module *module, Row row, const char *name);

/* The rows that belong to a type, from `first` to before `end`. */
typedef struct Members {
    uint32_t first, end;
} Members;

/* For TYPE_FIELDS or TYPE_METHODS. */
Members members_of(const TypeDef *type, unsigned column);

#endif
