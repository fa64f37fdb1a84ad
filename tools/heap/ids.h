/* Numbers that stay with objects from one heapshot of a log to the next, however they move. */
#ifndef HEAP_IDS_H
#define HEAP_IDS_H

#include "heap/graph.h"
#include "model/object_map.h"

enum { LAST_OBJECT_ID = 1 << 30 };

typedef struct Sighting {
    uint64_t address;
    Label class_name;
} Sighting;

/* Replays the shots before that of a graph, which has its addresses. */
typedef struct HeapIds {
    Analysis analysis;
    uint32_t *ids;    /* from 1, for each object */
    uint64_t last_id; /* if it is above LAST_OBJECT_ID, they are of no use */
    /* Private. */
    const HeapGraph *graph;
    const Heapshot *shot; /* the next to end */
    ObjectMap known;      /* the previous shot's objects: a class's label above an id */
    ARRAY(Sighting) sightings;
} HeapIds;

void heap_ids_init(HeapIds *replay, const HeapGraph *graph);

#endif
