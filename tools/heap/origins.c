#include "heap/origins.h"

static void follow_new_object(void *self, const mlpd_event *event) {
    Origins *origins = self;
    if (is_after_heapshot(origins->to, event)) return;
    stacks_follow(&origins->stacks, event);
    if (origins->from && !is_after_heapshot(origins->from, event)) return;
    object_map_follow(&origins->objects, event);
    if (event->kind != MLPD_ALLOC) return;
    uint64_t stack = stack_of_event(&origins->stacks, event);
    Label class_name = label_of_type(origins->stacks.labels, event->as.alloc.type, event->time);
    object_map_set(&origins->objects, event->as.alloc.object, stack << 32 | class_name);
}

static void count_survivor(void *self, const mlpd_event *event) {
    Origins *origins = self;
    const mlpd_heap_object *object = &event->as.heap_object;
    if (!heapshot_holds(origins->to, event) || !object->size) return;
    uint64_t origin = object_map_get(&origins->objects, object->object);
    /* Another class means that moves were lost, and this is not the object that was made. */
    if (!origin ||
        (Label)origin != label_of_type(origins->stacks.labels, object->type, origins->to->end))
        return;
    object_map_set(&origins->objects, object->object, 0);
    Sums sums = {.count = 1, .amount = object->size};
    const uint64_t *group = map_find(&origins->groups, object->object);
    tally_add(&origins->survivors, (StackId)(origin >> 32), (Label)origin, sums);
    if (group) tally_add(&origins->chosen, (StackId)(origin >> 32), (uint32_t)*group, sums);
}

/* The moves that explain a shot's addresses can follow its objects, so those take a second pass. */
static bool finish(void *self) {
    Origins *origins = self;
    if (origins->analysis.add == count_survivor) {
        object_map_free(&origins->objects);
        return false;
    }
    origins->analysis = (Analysis){.kinds = KIND(HEAP_OBJECT),
                                   .extent = heapshot_extent(origins->to),
                                   .add = count_survivor,
                                   .finish = finish};
    return true;
}

void origins_init(Origins *origins, const Recording *recording, const Heapshot *from,
                  const Heapshot *to, StackDepth depth) {
    bool has_calls = recording->kinds & KIND(METHOD_ENTER);
    *origins = (Origins){
        .analysis = {.kinds = STACK_KINDS | OBJECT_MAP_KINDS,
                     .order = TIME_ORDER,
                     .extent = {.begin = from && !has_calls ? from->end : 0, .end = to->end},
                     .add = follow_new_object,
                     .finish = finish},
        .from = from,
        .to = to};
    stacks_init(&origins->stacks, recording, depth);
}

Label maker_of_group(const Origins *origins, uint32_t group) {
    Tally makers = {0};
    for (size_t i = 0; i < origins->chosen.rows.count; i++) {
        const TallyRow *row = &origins->chosen.rows.items[i];
        Frame top = stack_top(&origins->stacks, row->key);
        if (row->subkey == group) tally_add(&makers, top.own ? top.own : top.site, 0, row->sums);
    }
    tally_rank(&makers, BY_COUNT);
    return makers.rows.count && makers.rows.items->sums.count * 2 >= makers.total.count
               ? makers.rows.items->key
               : NO_LABEL;
}
