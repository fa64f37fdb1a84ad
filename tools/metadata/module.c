#include "metadata/module.h"

#include <stdio.h>

#include "metadata/class_names.h"
#include "metadata/container.h"

#define EACH_ROW_OF(row, tables, id)                                                               \
    for (Row row = {id, 1}; (row).number <= (tables)->of[id].count; (row).number++) /* NOLINT */

static TypeDef *type_at(const Module *module, Row row) {
    bool exists = row.number && row.number <= module->tables.of[TYPE_DEF].count;
    return row.table == TYPE_DEF && exists ? &module->types[row.number] : NULL;
}

const TypeDef *type_in_row(const Module *module, Row row) {
    return type_at(module, row);
}

const TypeDef *type_by_key(const Module *module, uint64_t key) {
    const uint64_t *number = map_find(&module->by_key, key);
    return number ? &module->types[*number] : NULL;
}

Members members_of(const TypeDef *type, unsigned column) {
    const Tables *tables = &type->module->tables;
    Row first = row_in(tables, type->row, column), next = {TYPE_DEF, type->row.number + 1};
    uint32_t end = tables->of[first.table].count + 1;
    if (type_at(type->module, next)) end = LESSER(end, number_in(tables, next, column));
    return (Members){first.number, end};
}

/* -- Names -- */

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST_TYPE */
static uint64_t flat_name_at_depth(const Module *module, Row row, unsigned depth) {
    const Tables *tables = &module->tables;
    TypeDef *type = type_at(module, row);
    if (type && type->flat_name) return type->flat_name;
    if (!type && row.table != TYPE_REF) return 0;
    Row outer = type ? (Row){TYPE_DEF, type->outer} : row_in(tables, row, TYPE_REF_SCOPE);
    uint64_t hash = outer.table == row.table && outer.number && depth < DEEPEST_TYPE
                        ? flat_name_at_depth(module, outer, depth + 1)
                        : extend_flat_name(0, string_in(tables, row, TYPE_NAMESPACE));
    hash = extend_flat_name(hash, string_in(tables, row, TYPE_NAME));
    if (type) type->flat_name = hash;
    return hash;
}

uint64_t flat_name_in_row(const Module *module, Row row) {
    return flat_name_at_depth(module, row, 0);
}

/* Most rows are told apart by their own name, without following them outwards. */
bool is_class_named(const Module *module, Row row, const char *name) {
    return (row.table == TYPE_DEF || row.table == TYPE_REF) &&
           strcmp(string_in(&module->tables, row, TYPE_NAME), strrchr(name, '.') + 1) == 0 &&
           flat_name_at_depth(module, row, DEEPEST_TYPE - 1) == extend_flat_name(0, name);
}

/* -- Indexing -- */

static void index_types(Module *module) {
    const Tables *tables = &module->tables;
    TypeDef *type;
    module->types = allocate((size_t)tables->of[TYPE_DEF].count + 1, sizeof(TypeDef));
    EACH_ROW_OF(row, tables, NESTED_CLASS)
    if ((type = type_at(module, row_in(tables, row, NESTED_INNER))))
        type->outer = number_in(tables, row, NESTED_OUTER);
    EACH_ROW_OF(row, tables, GENERIC_PARAM)
    if ((type = type_at(module, row_in(tables, row, GENERIC_PARAM_OWNER)))) type->parameter_count++;
    EACH_ROW_OF(row, tables, TYPE_DEF) {
        type = &module->types[row.number];
        type->module = module;
        type->row = row;
        uint64_t key = type_key(flat_name_in_row(module, row), type->parameter_count);
        type->namesake = type_by_key(module, key);
        *map_insert(&module->by_key, key) = row.number;
    }
}

static bool is_attribute(const Module *module, Row attribute, const char *name, Members own) {
    Row constructor = row_in(&module->tables, attribute, ATTRIBUTE_CONSTRUCTOR);
    if (constructor.table == METHOD_DEF)
        return constructor.number >= own.first && constructor.number < own.end;
    return constructor.table == MEMBER_REF &&
           is_class_named(module, row_in(&module->tables, constructor, MEMBER_REF_PARENT), name);
}

/* The class library refers to its own attributes by their constructors' rows. */
static Members methods_of_class(const Module *module, const char *name) {
    const TypeDef *type = type_by_key(module, type_key(extend_flat_name(0, name), 0));
    return type ? members_of(type, TYPE_METHODS) : (Members){0};
}

static void index_attributes(Module *module) {
    static const char thread_static[] = "System.ThreadStaticAttribute",
                      inline_array[] = "System.Runtime.CompilerServices.InlineArrayAttribute";
    enum { FIRST_ARGUMENT = 2 };
    const Tables *tables = &module->tables;
    Members own_thread_static = methods_of_class(module, thread_static);
    Members own_inline_array = methods_of_class(module, inline_array);
    EACH_ROW_OF(row, tables, ATTRIBUTE) {
        Row owner = row_in(tables, row, ATTRIBUTE_OWNER);
        TypeDef *type = type_at(module, owner);
        if (owner.table == FIELD && is_attribute(module, row, thread_static, own_thread_static))
            map_insert(&module->thread_statics, owner.number);
        if (type && is_attribute(module, row, inline_array, own_inline_array))
            type->inline_count =
                number_at(blob_in(tables, row, ATTRIBUTE_VALUE), FIRST_ARGUMENT, 4);
    }
}

static void index_layouts(Module *module) {
    const Tables *tables = &module->tables;
    EACH_ROW_OF(row, tables, CLASS_LAYOUT) {
        TypeDef *type = type_at(module, row_in(tables, row, CLASS_LAYOUT_TYPE));
        if (!type) continue;
        type->pack = number_in(tables, row, CLASS_LAYOUT_PACK);
        type->declared_size = number_in(tables, row, CLASS_LAYOUT_SIZE);
    }
    EACH_ROW_OF(row, tables, FIELD_LAYOUT)
    *map_insert(&module->explicit_offsets, number_in(tables, row, FIELD_LAYOUT_FIELD)) =
        number_in(tables, row, FIELD_LAYOUT_OFFSET);
}

/* A GUID's first three numbers are little-endian, and the rest is bytes in order. */
static void spell_mvid(Module *module) {
    enum { GUID_SIZE = 16 };
    static const uint8_t order[GUID_SIZE] = {3, 2, 1, 0, 5, 4, 7, 6, 8, 9, 10, 11, 12, 13, 14, 15};
    uint64_t number = number_in(&module->tables, (Row){MODULE, 1}, MODULE_MVID);
    if (!number || number > module->tables.guids.size / GUID_SIZE) return;
    const uint8_t *guid = module->tables.guids.at + (number - 1) * GUID_SIZE;
    char *at = module->mvid;
    for (size_t i = 0; i < GUID_SIZE; i++) {
        if (i >= 4 && i <= 10 && i % 2 == 0) *at++ = '-';
        at += snprintf(at, 3, "%02X", guid[order[i]]);
    }
}

const Module *module_read(const uint8_t *bytes, size_t size, size_t *fault) {
    Span metadata = find_metadata((Span){bytes, size, false});
    Tables tables;
    Span last_read = tables_read(&tables, metadata);
    *fault = (size_t)(last_read.at - bytes);
    if (last_read.is_bad) return NULL;

    Module *module = allocate(1, sizeof *module);
    module->size = metadata.size;
    metadata.at = memcpy(allocate(metadata.size, 1), metadata.at, metadata.size);
    tables_read(&module->tables, metadata);
    spell_mvid(module);
    index_types(module);
    index_attributes(module);
    index_layouts(module);
    return module;
}
