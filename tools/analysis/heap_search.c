#include "analysis/heap_search.h"

#include <stdlib.h>
#include <string.h>

/* Statics go first: of two paths that are as short, theirs is the one that a user can cut. */
void heap_search_begin(HeapSearch *search, const HeapGraph *graph) {
    *search =
        (HeapSearch){.graph = graph, .arrivals = allocate(graph->node_count, sizeof(Arrival))};
    for (int statics = 1; statics >= 0; statics--) {
        for (uint32_t node = graph->object_count; node < graph->node_count; node++) {
            if ((strcmp(owner_at(graph, node)->kind, "static") == 0) != statics) continue;
            search->arrivals[node].owner = node;
            ARRAY_PUSH(search->reached, node);
        }
    }
}

Arrival heap_search_reach(HeapSearch *search, uint32_t object) {
    const HeapGraph *graph = search->graph;
    Arrival *arrivals = search->arrivals;
    while (!arrivals[object].length) {
        uint32_t node = search->reached.items[search->explored++];
        for (uint32_t edge = edges_begin(graph, node); edge < edges_end(graph, node); edge++) {
            uint32_t target = graph->targets.items[edge];
            if (arrivals[target].length || !edge_holds(graph, node, target)) continue;
            arrivals[target] =
                (Arrival){arrivals[node].owner, node, edge, arrivals[node].length + 1};
            ARRAY_PUSH(search->reached, target);
        }
    }
    return arrivals[object];
}

void heap_search_free(HeapSearch *search) {
    free(search->arrivals);
    free(search->reached.items);
}
