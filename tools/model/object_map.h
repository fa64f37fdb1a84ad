/* A value for each object, which stays with it when the collector moves it.

   It has to be fed in time order. No event reports a death, so a dead object keeps its value until
   another is allocated or moved to its address. */
#ifndef MODEL_OBJECT_MAP_H
#define MODEL_OBJECT_MAP_H

#include "mlpd.h"
#include "base/map.h"

/* The kinds that object_map_follow uses. */
#define OBJECT_MAP_KINDS (MLPD_KIND_BIT(MLPD_ALLOC) | MLPD_KIND_BIT(MLPD_GC_MOVES))

/* Starts as all zero. */
typedef struct ObjectMap {
    Map values; /* by present address */
} ObjectMap;

/* Takes events of any kind. An allocation clears its address, so set its value afterwards. */
void object_map_follow(ObjectMap *objects, const mlpd_event *event);

/* A value of 0 stands for none. */
void object_map_set(ObjectMap *objects, uint64_t address, uint64_t value);
uint64_t object_map_get(const ObjectMap *objects, uint64_t address);

/* Leaves an empty map. */
void object_map_free(ObjectMap *objects);

#endif
