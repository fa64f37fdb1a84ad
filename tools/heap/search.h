/* A breadth-first search of a heap from its owners, along the edges that hold. */
#ifndef HEAP_SEARCH_H
#define HEAP_SEARCH_H

#include "heap/graph.h"

/* The end of a shortest path to a node. */
typedef struct Arrival {
    uint32_t holder, edge;
    uint32_t length; /* 0 for a start, or if not yet reached */
} Arrival;

typedef struct HeapSearch {
    const HeapGraph *graph;
    uint32_t start;
    Arrival *arrivals; /* for each node */
    Numbers reached;   /* nearest first */
    size_t explored;
} HeapSearch;

/* From one node, or with NO_NODE from all the owners. */
void heap_search_begin(HeapSearch *search, const HeapGraph *graph, uint32_t start);
void heap_search_free(HeapSearch *search);

/* Before any search: no path is to pass through this object. */
static inline void heap_search_bar(HeapSearch *search, uint32_t object) {
    search->arrivals[object].length = 1;
}

/* Searches on, but no further than it takes to reach this object. The length is 0 if it cannot. */
Arrival heap_search_reach(HeapSearch *search, uint32_t object);

#endif
