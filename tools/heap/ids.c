#include "heap/ids.h"

#include <stdlib.h>

/* Deaths are not recorded, but an object of another class at the same address reveals one. */
static uint32_t identify(HeapIds *replay, Sighting object) {
    uint64_t known = object_map_get(&replay->known, object.address);
    if (known >> 32 == object.class_name) return (uint32_t)known;
    return (uint32_t)++replay->last_id;
}

/* Waits for the shot's last event, since the moves that explain its addresses can follow them. */
static void remember_shot(HeapIds *replay) {
    ObjectMap alive = {0};
    for (size_t i = 0; i < replay->sightings.count; i++) {
        Sighting object = replay->sightings.items[i];
        if (object_map_get(&alive, object.address)) continue;
        object_map_set(&alive, object.address,
                       (uint64_t)object.class_name << 32 | identify(replay, object));
    }
    object_map_free(&replay->known);
    replay->known = alive;
    replay->sightings.count = 0;
}

static void add(void *self, const mlpd_event *event) {
    HeapIds *replay = self;
    const Heapshot *shot = replay->shot;
    const mlpd_heap_object *object = &event->as.heap_object;
    bool is_earlier = shot != replay->graph->shot;
    object_map_follow(&replay->known, event);
    if (!heapshot_holds(shot, event)) return;
    if (event->kind == MLPD_HEAP_OBJECT && object->size && is_earlier) {
        Label class_name = label_of_type(replay->graph->labels, object->type, shot->end);
        ARRAY_PUSH(replay->sightings, (Sighting){object->object, class_name});
    }
    if (event->offset != shot->last_offset) return;
    if (!is_earlier)
        replay->analysis.kinds = 0;
    else if (replay->shot++->objects)
        remember_shot(replay);
}

static bool finish(void *self) {
    HeapIds *replay = self;
    const HeapGraph *graph = replay->graph;
    replay->ids = allocate(graph->object_count, sizeof *replay->ids);
    for (uint32_t i = 0; i < graph->object_count; i++)
        replay->ids[i] =
            identify(replay, (Sighting){graph->addresses.items[i], graph->names.items[i]});
    object_map_free(&replay->known);
    release(replay->sightings.items);
    return false;
}

void heap_ids_init(HeapIds *replay, const HeapGraph *graph) {
    uint64_t kinds = HEAPSHOT_KINDS;
    kinds |= OBJECT_MAP_KINDS;
    *replay = (HeapIds){.analysis = {.kinds = graph->shot->number > 1 ? kinds : 0,
                                     .order = TIME_ORDER,
                                     .extent.end = graph->shot->end,
                                     .add = add,
                                     .finish = finish},
                        .graph = graph,
                        .shot = graph->recording->heapshots.list.items};
}
