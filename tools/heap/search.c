#include "heap/search.h"

/* Statics go first: of two paths that are as short, theirs is the one that a user can cut. */
void heap_search_begin(HeapSearch *search, const HeapGraph *graph, uint32_t start) {
    *search = (HeapSearch){
        .graph = graph, .start = start, .arrivals = allocate(graph->node_count, sizeof(Arrival))};
    if (start != NO_NODE) ARRAY_PUSH(search->reached, start);
    for (int statics = 1; statics >= 0 && start == NO_NODE; statics--)
        for (uint32_t node = graph->object_count; node < graph->node_count; node++)
            if ((owner_at(graph, node)->standing <= LIBRARY_STATIC) == statics)
                ARRAY_PUSH(search->reached, node);
}

Arrival heap_search_reach(HeapSearch *search, uint32_t object) {
    const HeapGraph *graph = search->graph;
    Arrival *arrivals = search->arrivals;
    while (!arrivals[object].length && search->explored < search->reached.count) {
        uint32_t node = search->reached.items[search->explored++];
        for (uint32_t edge = edges_begin(graph, node); edge < edges_end(graph, node); edge++) {
            uint32_t target = graph->targets.items[edge];
            if (arrivals[target].length || target == search->start ||
                !edge_holds(graph, node, target))
                continue;
            arrivals[target] = (Arrival){node, edge, arrivals[node].length + 1};
            ARRAY_PUSH(search->reached, target);
        }
    }
    return arrivals[object];
}

void heap_search_free(HeapSearch *search) {
    release(search->arrivals);
    release(search->reached.items);
}
