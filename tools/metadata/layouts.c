#include "metadata/layouts.h"

#include "base/readable.h"

enum { LAYOUT_KIND = 0x18, AUTO_LAYOUT = 0, EXPLICIT_LAYOUT = 0x10 }; /* a type's flags */
enum { IS_STATIC = 0x10, IS_CONSTANT = 0x40 };                        /* a field's */
enum { LARGEST_TYPE = 1 << 30 };

typedef enum Storage { IN_OBJECT, IN_STATICS, IN_THREAD } Storage;

static uint64_t pointer_size(const Program *program) {
    return program->recording->header.pointer_size;
}

static uint64_t header_size(const Program *program) {
    return 2 * pointer_size(program);
}

static uint64_t round_up(uint64_t size, uint64_t align) {
    return (size + align - 1) / align * align;
}

/* -- Fields -- */

/* NOLINTBEGIN(misc-no-recursion): no deeper than DEEPEST_TYPE */

bool measure_field(Program *program, Field *field) {
    const Type *type = field->type;
    if (!type) return false;
    if (type->kind != TYPE_INSTANCE) {
        field->size = type->size ? type->size : pointer_size(program);
        field->align = LESSER(field->size, program->widest_align);
        field->has_references = type->kind == TYPE_REFERENCE;
        return true;
    }
    const Layout *layout = is_struct(type->definition) ? object_layout(program, type) : NULL;
    if (!layout) return false;
    field->size = layout->size - header_size(program);
    field->align = layout->align;
    field->has_references = layout->has_references;
    return true;
}

/* Appends them in the order of their table, measured but not placed. */
static bool gather_fields(Program *program, const Type *instance, Storage storage, Fields *fields) {
    const Module *module = instance->definition->module;
    Members members = members_of(instance->definition, TYPE_FIELDS);
    for (Row row = {FIELD, members.first}; row.number < members.end; row.number++) {
        uint32_t flags = number_in(&module->tables, row, FIELD_FLAGS);
        bool is_static = flags & IS_STATIC;
        Field field = {.name = string_in(&module->tables, row, FIELD_NAME),
                       .count = 1,
                       .number = row.number,
                       .is_thread_static =
                           storage == IN_STATICS && map_find(&module->thread_statics, row.number)};
        if (!spend_steps(program, 1)) return false;
        if ((flags & IS_CONSTANT) || is_static != (storage != IN_OBJECT)) continue;
        if (storage == IN_THREAD && !map_find(&module->thread_statics, row.number)) continue;
        field.type = type_of_field(program, instance, row);
        if (!measure_field(program, &field)) return false;
        ARRAY_PUSH(*fields, field);
    }
    return true;
}

/* -- Objects -- */

static int compare_references_first(const void *left, const void *right) {
    return COMPARE(((const Field *)right)->has_references, ((const Field *)left)->has_references);
}

/* Nothing is sorted by size, and no gap is filled. */
static bool place_fields(const Program *program, const TypeDef *definition, Layout *layout,
                         uint64_t end) {
    for (size_t i = 0; i < layout->fields.count; i++) {
        Field *field = &layout->fields.items[i];
        uint64_t align = definition->pack ? LESSER(field->align, definition->pack) : field->align;
        if (program->is_dotnet && definition->inline_count) field->count = definition->inline_count;
        if (layout->is_explicit) {
            const uint64_t *offset = map_find(&definition->module->explicit_offsets, field->number);
            if (!offset) return false;
            field->offset = header_size(program) + *offset;
        } else {
            if (field->has_references) align = GREATER(align, pointer_size(program));
            field->offset = round_up(end, align);
        }
        end = field->offset + field->size * field->count;
        layout->size = GREATER(layout->size, end);
        layout->align = GREATER(layout->align, align);
        layout->has_references |= field->has_references;
        if (end > LARGEST_TYPE) return false;
    }
    return layout->size <= LARGEST_TYPE;
}

static bool rounds_size(const Program *program, const TypeDef *definition, const Layout *layout) {
    enum { LAST_FORMAT_OF_MONO_4 = 13 };
    Members fields = members_of(definition, TYPE_FIELDS);
    if (program->is_dotnet) return !definition->declared_size;
    if (program->recording->header.format <= LAST_FORMAT_OF_MONO_4)
        return fields.first < fields.end;
    return !definition->declared_size || !layout->is_explicit;
}

static bool lay_out_object(Program *program, const Type *instance, Layout *layout) {
    const TypeDef *definition = instance->definition;
    uint32_t kind =
        number_in(&definition->module->tables, definition->row, TYPE_FLAGS) & LAYOUT_KIND;
    uint64_t start = header_size(program);
    if (!has_plain_base(definition)) {
        layout->base = object_layout(program, base_of(program, instance));
        if (!layout->base) return false;
        start = layout->base->size;
        layout->align = layout->base->align;
        layout->has_references = layout->base->has_references;
    }
    layout->size = start + definition->declared_size;
    layout->is_explicit = kind == EXPLICIT_LAYOUT;
    if (program->is_dotnet)
        layout->align = LESSER(GREATER(layout->align, definition->pack), program->widest_align);
    if (!gather_fields(program, instance, IN_OBJECT, &layout->fields)) return false;
    if (kind == AUTO_LAYOUT && !is_struct(definition))
        ARRAY_SORT(layout->fields, compare_references_first);
    if (!place_fields(program, definition, layout, start)) return false;
    if (rounds_size(program, definition, layout))
        layout->size = round_up(layout->size, layout->align);
    return true;
}

/* -- Statics, which are in the order of their table, without packing or a last rounding -- */

static bool append_statics(Program *program, Layout *layout, const Type *instance,
                           Storage storage) {
    size_t placed = layout->fields.count;
    bool is_known = instance && gather_fields(program, instance, storage, &layout->fields);
    if (!is_known) layout->fields.count = placed;
    for (; placed < layout->fields.count; placed++) {
        Field *field = &layout->fields.items[placed];
        field->offset = round_up(layout->size, field->align);
        layout->size = field->offset + field->size;
    }
    return is_known;
}

bool add_thread_statics(Program *program, Layout *layout, const Type *instance) {
    return append_statics(program, layout, instance, IN_THREAD);
}

/* A layout is unknown while it is being made, which ends a cycle. */
static const Layout *layout_of(Program *program, const Type *instance, Storage storage) {
    if (!instance || program->depth == DEEPEST_TYPE) return NULL;
    Layout **known = &((Type *)instance)->layouts[storage];
    if (!*known) {
        Layout *layout = *known = allocate(1, sizeof *layout);
        layout->align = 1;
        program->depth++;
        program->missed = NULL;
        layout->is_known = storage == IN_OBJECT
                               ? lay_out_object(program, instance, layout)
                               : append_statics(program, layout, instance, storage);
        layout->missed = program->missed;
        program->depth--;
    }
    program->missed = (*known)->missed;
    return (*known)->is_known ? *known : NULL;
}

const Layout *object_layout(Program *program, const Type *instance) {
    return layout_of(program, instance, IN_OBJECT);
}

const Layout *static_layout(Program *program, const Type *instance) {
    return layout_of(program, instance, IN_STATICS);
}

/* -- What is at an offset -- */

Slot slot_in_field(Program *program, const Field *field, uint64_t offset) {
    /* A thread static keeps an unused place among the statics. */
    if (!field->has_references || field->is_thread_static || offset >= field->size * field->count)
        return (Slot){0};
    offset %= field->size;
    if (field->type->kind == TYPE_REFERENCE) return offset ? (Slot){0} : (Slot){"", field->type};
    if (program->depth == DEEPEST_TYPE) return (Slot){0};
    program->depth++;
    Slot slot =
        slot_in_layout(program, field->type->layouts[IN_OBJECT], offset + header_size(program));
    program->depth--;
    return slot;
}

static void add_slot(Program *program, Slot *found, const Field *field, uint64_t offset) {
    if (offset < field->offset) return;
    Slot slot = slot_in_field(program, field, offset - field->offset);
    if (!slot.path) return;
    slot.path =
        format_text("%s%s%s", readable_field(field->name), *slot.path ? "." : "", slot.path);
    *found = found->path ? (Slot){format_text("%s|%s", found->path, slot.path), NULL} : slot;
}

Slot slot_in_layout(Program *program, const Layout *layout, uint64_t offset) {
    enum { ENOUGH_OVERLAPS = 200 }; /* bytes of their names */
    Slot found = {0};
    for (; layout && !found.path; layout = layout->base) {
        const Fields *fields = &layout->fields;
        size_t end = layout->is_explicit
                         ? fields->count
                         : count_keys_up_to(fields->items, fields->count, sizeof(Field), 0, offset);
        size_t first = layout->is_explicit || !end ? 0 : end - 1;
        if (!spend_steps(program, 1 + end - first)) return (Slot){0};
        for (size_t i = first; i < end && (!found.path || strlen(found.path) < ENOUGH_OVERLAPS);
             i++)
            add_slot(program, &found, &fields->items[i], offset);
    }
    return found;
}
/* NOLINTEND(misc-no-recursion) */
