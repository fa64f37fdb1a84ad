/* The single objects that are largest, by their own size and by what they retain. */
#ifndef HEAP_LARGEST_H
#define HEAP_LARGEST_H

#include "heap/summary.h"
#include "model/filter.h"

typedef struct LargeObject {
    uint64_t address, bytes, retained;
    Label class_name;
    OwnerSummary owner; /* without its trunk */
} LargeObject;

typedef ARRAY(LargeObject) LargeObjects;

typedef struct LargestObjects {
    const HeapGraph *graph;
    LargeObjects by_size, by_retained;
} LargestObjects;

/* Finds up to `limit` of each, among the classes that match. The graph has its addresses. */
void largest_objects_find(LargestObjects *largest, const HeapGraph *graph, const Filter *filter,
                          uint64_t limit);

#endif
