/* A breadth-first search of a heap from its owners, along the edges that hold. */
#ifndef ANALYSIS_HEAP_SEARCH_H
#define ANALYSIS_HEAP_SEARCH_H

#include "analysis/heap_graph.h"

/* The end of a shortest path to a node. */
typedef struct Arrival {
    uint32_t owner, holder, edge;
    uint32_t length; /* 0 for an owner, or if not yet reached */
} Arrival;

typedef struct HeapSearch {
    const HeapGraph *graph;
    Arrival *arrivals; /* for each node */
    Numbers reached;   /* nearest first */
    size_t explored;
} HeapSearch;

void heap_search_begin(HeapSearch *search, const HeapGraph *graph);
void heap_search_free(HeapSearch *search);

/* Searches on, but no further than it takes to reach this object. */
Arrival heap_search_reach(HeapSearch *search, uint32_t object);

#endif
