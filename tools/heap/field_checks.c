#include "heap/field_checks.h"

#include "heap/places.h"
#include "metadata/field_names.h"

/* Millions of references are of a few thousand kinds, and each kind needs checking only once. */
enum { CACHE_BITS = 14 };

typedef struct Reference {
    Label holder, target;
    uint32_t offset;
} Reference;

typedef struct CheckedClass {
    uint32_t size; /* of the latest object */
    bool needs_checks;
} CheckedClass;

static void check_objects(const HeapGraph *graph, const bool *is_wanted) {
    Reference *checked = allocate((size_t)1 << CACHE_BITS, sizeof *checked);
    CheckedClass *classes = allocate(graph->labels->texts.count + 1, sizeof *classes);
    for (uint32_t object = 0; object < graph->object_count; object++) {
        uint32_t edge = edges_begin(graph, object), end = edges_end(graph, object);
        uint32_t size = graph->sizes.items[object];
        Label holder = graph->names.items[object];
        if (edge == end || (is_wanted && !is_wanted[object])) continue;
        if (classes[holder].size != size)
            classes[holder] = (CheckedClass){size, check_object(graph->recording, holder, size)};
        for (; edge < end && classes[holder].needs_checks; edge++) {
            uint32_t offset = graph->offsets.items[edge];
            Label target = graph->names.items[graph->targets.items[edge]];
            Reference *known =
                &checked[cache_slot((uint64_t)holder << 16 ^ target, offset, CACHE_BITS)];
            if (known->holder == holder && known->target == target && known->offset == offset)
                continue;
            *known = (Reference){holder, target, offset};
            if (offset != NO_OFFSET)
                check_reference(graph->recording, INSTANCE_FIELD, holder, offset, target);
        }
    }
    release(checked);
    release(classes);
}

static void check_roots(const HeapGraph *graph, uint32_t node) {
    const Owner *owner = owner_at(graph, node);
    FieldKind kind = owner->class_name ? STATIC_FIELD : THREAD_STATIC_FIELD;
    for (uint32_t edge = edges_begin(graph, node); edge < edges_end(graph, node); edge++)
        if (graph->offsets.items[edge] != NO_OFFSET)
            check_reference(graph->recording, kind, owner->class_name, graph->offsets.items[edge],
                            graph->names.items[graph->targets.items[edge]]);
}

void check_field_names(const HeapGraph *graph, const Numbers *only) {
    bool *is_wanted = only ? flag_classes(graph, only) : NULL;
    check_objects(graph, is_wanted);
    release(is_wanted);
    for (uint32_t node = graph->object_count; node < graph->node_count; node++)
        check_roots(graph, node);
}
