#include "analysis/heap_ids.h"

#include <stdlib.h>

#include "model/object_map.h"
#include "system/messages.h"

typedef struct Sighting {
    uint64_t address;
    Label class_name;
} Sighting;

typedef struct Replay {
    const Log *log;
    ObjectMap known; /* the previous shot's objects: a class's label above an id */
    ARRAY(Sighting) sightings;
    uint64_t last_id;
} Replay;

/* Deaths are not recorded, but an object of another class at the same address reveals one. */
static uint32_t identify(Replay *replay, Sighting object) {
    uint64_t known = object_map_get(&replay->known, object.address);
    if (known >> 32 == object.class_name) return (uint32_t)known;
    if (++replay->last_id > LAST_OBJECT_ID)
        fail(EXIT_NO_ANSWER, "%s: its heapshots hold over %d different objects", replay->log->name,
             LAST_OBJECT_ID);
    return (uint32_t)replay->last_id;
}

/* Waits for the shot's last event, since the moves that explain its addresses can follow them. */
static void remember_shot(Replay *replay) {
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

static void replay_shots(Replay *replay, Log *log, const Heapshot *shot, const Heapshot *last,
                         Labels *labels) {
    log_begin_pass(log, HEAPSHOT_KINDS | OBJECT_MAP_KINDS, TIME_ORDER);
    for (mlpd_event event; log_next(log, &event);) {
        object_map_follow(&replay->known, &event);
        if (!heapshot_holds(shot, &event)) continue;
        const mlpd_heap_object *object = &event.as.heap_object;
        if (event.kind == MLPD_HEAP_OBJECT && object->size && shot != last)
            ARRAY_PUSH(replay->sightings,
                       (Sighting){object->object, label_of_type(labels, object->type, shot->end)});
        if (event.offset != shot->last_offset) continue;
        if (shot == last) return;
        if (shot++->objects) remember_shot(replay);
    }
}

uint32_t *heap_ids_read(Log *log, const Heapshots *shots, const Heapshot *shot,
                        const HeapGraph *graph) {
    Replay replay = {.log = log};
    if (shot != shots->list.items)
        replay_shots(&replay, log, shots->list.items, shot, graph->labels);
    uint32_t *ids = allocate(graph->object_count, sizeof *ids);
    for (uint32_t i = 0; i < graph->object_count; i++)
        ids[i] = identify(&replay, (Sighting){graph->addresses.items[i], graph->names.items[i]});
    object_map_free(&replay.known);
    free(replay.sightings.items);
    return ids;
}
