#include "model/object_map.h"

void object_map_set(ObjectMap *objects, uint64_t address, uint64_t value) {
    if (value)
        *map_insert(&objects->values, address) = value;
    else
        map_remove(&objects->values, address);
}

uint64_t object_map_get(const ObjectMap *objects, uint64_t address) {
    const uint64_t *value = map_find(&objects->values, address);
    return value ? *value : 0;
}

/* An object without a value also clears the address it takes, where a dead one may have left its
   own. */
static void move_object(ObjectMap *objects, mlpd_move move) {
    uint64_t value = object_map_get(objects, move.from);
    if (value) object_map_set(objects, move.from, 0);
    object_map_set(objects, move.to, value);
}

void object_map_follow(ObjectMap *objects, const mlpd_event *event) {
    if (!objects->values.count) return;
    if (event->kind == MLPD_ALLOC) object_map_set(objects, event->as.alloc.object, 0);
    if (event->kind != MLPD_GC_MOVES) return;
    for (uint32_t i = 0; i < event->as.gc_moves.move_count; i++)
        move_object(objects, event->as.gc_moves.moves[i]);
}

void object_map_free(ObjectMap *objects) {
    map_free(&objects->values);
}
