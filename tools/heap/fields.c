#include "heap/fields.h"

#include <inttypes.h>

#include "metadata/field_names.h"

Field field_at(const HeapGraph *graph, uint32_t node, uint32_t offset) {
    bool is_root = node >= graph->object_count;
    Label holder = graph->names.items[node];
    return (Field){holder,  is_root ? owner_at(graph, node)->class_name : holder,
                   offset,  0,
                   is_root, graph->shot};
}

void field_merge(Field *field, uint32_t offset) {
    uint32_t distance = GREATER(offset, field->offset) - LESSER(offset, field->offset);
    field->offset = LESSER(offset, field->offset);
    if (!distance || distance == field->stride) return;
    for (uint32_t rest; field->stride; field->stride = rest) {
        rest = distance % field->stride;
        distance = field->stride;
    }
    field->stride = distance;
}

static FieldName look_up(const Recording *recording, Field field) {
    if (field.offset == NO_OFFSET) return (FieldName){0};
    if (field.is_root && field.stride) return (FieldName){0};
    if (field.is_root)
        return field.class_name ? name_static(recording, field.class_name, field.offset)
                                : name_thread_static(recording, field.offset, field.shot->end);
    FieldName name = name_field(recording, field.class_name, field.offset);
    if (!field.stride || !name.text) return name;
    /* They are one field if the stride is a number of whole elements. */
    FieldName next = name_field(recording, field.class_name, field.offset + field.stride);
    return next.offset == name.offset ? name : (FieldName){0};
}

const char *field_text(const Recording *recording, Field field) {
    const char *text = look_up(recording, field).text;
    return text && *text ? text : NULL;
}

const char *place_text(const Recording *recording, Field field) {
    const char *holder = label_text(recording->labels, field.holder);
    FieldName name = look_up(recording, field);
    if (name.text && *name.text && !field.class_name)
        return format_text("thread static %s.%s", label_text(recording->labels, name.class_name),
                           name.text);
    if (name.text && *name.text) return format_text("%s.%s", holder, name.text);
    if (field.offset == NO_OFFSET || field.stride || !field.class_name ||
        (!field.is_root && label_is(recording->labels, field.holder, IS_ARRAY)))
        return holder;
    return format_text("%s+%" PRIu32, holder, field.offset);
}

/* A class can have any number of fields, so a very long name is not copied for each. */
Label place_label(const Recording *recording, Field field, bool by_name) {
    enum { LONGEST_HOLDER = 1000 };
    if (field.offset == NO_OFFSET) return field.holder;
    const char *holder =
        field.class_name ? label_text(recording->labels, field.holder) : "thread static";
    const char *name = by_name ? field_text(recording, field) : NULL;
    char text[LONGEST_HOLDER + 32];
    size_t length = (size_t)snprintf(text, sizeof text, "%.*s", LONGEST_HOLDER, holder);
    if (length == LONGEST_HOLDER)
        length += (size_t)snprintf(text + length, 12, "#%" PRIu32, field.holder);
    if (!name) snprintf(text + length, 12, "+%" PRIu32, field.offset);
    return label_of_parts(recording->labels, text, name ? "." : "", name ? name : "");
}

bool is_plumbing(Labels *labels, Label class_name) {
    static const char *const prefixes[] = {"System.Collections.", "System.Action", "System.Func",
                                           "System.EventHandler",
                                           "System.Threading.SparselyPopulated"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (starts_with(label_text(labels, class_name), prefixes[i])) return true;
    return label_is(labels, class_name, IS_ARRAY);
}
