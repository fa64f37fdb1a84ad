#include "analysis/heap_growth.h"

#include <stdlib.h>

#include "model/object_map.h"
#include "model/stacks.h"

/* -- By owner and by class -- */

static Change *change_named(Changes *changes, Map *numbers, Label name) {
    uint64_t *number = map_insert(numbers, name);
    if (!*number) {
        ARRAY_PUSH(*changes, (Change){.name = name});
        *number = changes->count;
    }
    return &changes->items[*number - 1];
}

static int compare_changes(const void *left, const void *right) {
    return COMPARE(growth_of(right), growth_of(left));
}

static void match_by_name(HeapGrowth *growth) {
    Map owner_numbers = {0}, class_numbers = {0};
    for (int side = 0; side < 2; side++) {
        const HeapSummary *summary = &growth->shots[side];
        for (size_t i = 0; i < summary->owners.count; i++) {
            const OwnerSummary *owner = &summary->owners.items[i];
            Change *change = change_named(&growth->owners, &owner_numbers, owner->name);
            change->bytes[side] += owner->retained;
            change->owner = owner;
        }
        for (size_t i = 0; i < summary->classes.count; i++) {
            const ClassSummary *class = &summary->classes.items[i];
            Change *change = change_named(&growth->classes, &class_numbers, class->name);
            change->counts[side] = class->count;
            change->bytes[side] = class->bytes;
        }
    }
    map_free(&owner_numbers);
    map_free(&class_numbers);
    ARRAY_SORT(growth->owners, compare_changes);
    ARRAY_SORT(growth->classes, compare_changes);
}

/* -- Survivors -- */

/* Gives each object made between the shots its site's label in the high half of its value and its
   class's in the low, and follows it up to the second shot's last move. */
static void follow_new_objects(const HeapGrowth *growth, Log *log, Stacks *stacks,
                               ObjectMap *objects) {
    const Heapshot *from = growth->shots[0].shot, *to = growth->shots[1].shot;
    log_begin_pass(log, STACK_KINDS | OBJECT_MAP_KINDS, TIME_ORDER);
    for (mlpd_event event; log_next(log, &event);) {
        if (event.time > to->end) continue;
        stacks_follow(stacks, &event);
        if (from && event.time <= from->end) continue;
        object_map_follow(objects, &event);
        if (event.kind != MLPD_ALLOC) continue;
        uint64_t site = stack_top(stacks, stack_of_event(stacks, &event)).site;
        Label class_name = label_of_type(stacks->labels, event.as.alloc.type, event.time);
        object_map_set(objects, event.as.alloc.object, site << 32 | class_name);
    }
}

static int compare_survivors(const void *left, const void *right) {
    const Survivors *a = left, *b = right;
    return COMPARE(b->bytes, a->bytes);
}

static Survivors survivors_from(uint64_t origin, const Stacks *stacks, Labels *labels) {
    const char *site = label_text(stacks->labels, (Label)(origin >> 32));
    return (Survivors){.method = label_of_text(labels, site ? site : NO_SITE_TEXT),
                       .class_name =
                           label_of_text(labels, label_text(stacks->labels, (Label)origin))};
}

static void find_survivors(HeapGrowth *growth, Log *log, Labels *labels) {
    const Heapshot *shot = growth->shots[1].shot;
    Stacks stacks;
    ObjectMap objects = {0};
    Map numbers = {0};
    stacks_init(&stacks, log_recording(log), AS_FAR_AS_SITES);
    follow_new_objects(growth, log, &stacks, &objects);
    log_begin_pass(log, MLPD_KIND_BIT(MLPD_HEAP_OBJECT), FILE_ORDER);
    for (mlpd_event event; log_next(log, &event);) {
        const mlpd_heap_object *object = &event.as.heap_object;
        if (!heapshot_holds(shot, &event) || !object->size) continue;
        uint64_t origin = object_map_get(&objects, object->object);
        /* Another class means that moves were lost, and this is not the object that was made. */
        if (!origin || (Label)origin != label_of_type(stacks.labels, object->type, shot->end))
            continue;
        object_map_set(&objects, object->object, 0);
        uint64_t *number = map_insert(&numbers, origin);
        if (!*number) {
            ARRAY_PUSH(growth->survivors, survivors_from(origin, &stacks, labels));
            *number = growth->survivors.count;
        }
        growth->survivors.items[*number - 1].count++;
        growth->survivors.items[*number - 1].bytes += object->size;
    }
    ARRAY_SORT(growth->survivors, compare_survivors);
    map_free(&numbers);
    object_map_free(&objects);
    stacks_free(&stacks);
}

void heap_growth_read(HeapGrowth *growth, Log *log, const Heapshots *shots, const Heapshot *from,
                      const Heapshot *to, Labels *labels) {
    *growth = (HeapGrowth){.has_survivors = shots->list.count && log->has_allocations &&
                                            (!from || from->number < to->number)};
    if (from) heap_summary_read(&growth->shots[0], log, from, labels);
    heap_summary_read(&growth->shots[1], log, to, labels);
    match_by_name(growth);
    if (growth->has_survivors) find_survivors(growth, log, labels);
}

void heap_growth_free(HeapGrowth *growth) {
    heap_summary_free(&growth->shots[0]);
    heap_summary_free(&growth->shots[1]);
    free(growth->owners.items);
    free(growth->classes.items);
    free(growth->survivors.items);
}
