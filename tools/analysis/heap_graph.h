/* One heapshot as a graph. Its nodes are the objects, in the log's order, and then the owners,
   whose edges are the roots. Every object can be reached from an owner of its own tier. */
#ifndef ANALYSIS_HEAP_GRAPH_H
#define ANALYSIS_HEAP_GRAPH_H

#include "analysis/heap_roots.h"

/* The parts of a graph that take memory and that not everyone needs. */
enum { HEAP_WITH_ADDRESSES = 1, HEAP_WITH_OFFSETS = 2 };

typedef ARRAY(uint32_t) Numbers;

typedef struct HeapGraph {
    Labels *labels;
    uint32_t object_count, node_count;
    uint64_t bytes;
    uint64_t dangling_references, repeated_objects; /* both are left out */
    /* For each object. */
    ARRAY(uint64_t) addresses;
    Numbers sizes;
    /* For each node. Its edges run up to the first of the next. */
    Numbers names; /* the Label of an object's class, or of an owner */
    Numbers first_edges;
    uint8_t *tiers;
    /* For each edge. */
    Numbers targets;
    Numbers offsets; /* of the field, or NO_OFFSET */
    /* For each node after the objects. */
    ARRAY(Owner) owners;
} HeapGraph;

/* Reads one pass, which is not the first. `labels` has to outlive the graph. */
void heap_graph_read(HeapGraph *graph, Log *log, const Heapshot *shot, Labels *labels,
                     unsigned parts);
void heap_graph_free(HeapGraph *graph);

bool is_array_class(const char *class_name);

static inline uint32_t edges_begin(const HeapGraph *graph, uint32_t node) {
    return graph->first_edges.items[node];
}

static inline uint32_t edges_end(const HeapGraph *graph, uint32_t node) {
    return graph->first_edges.items[node + 1];
}

/* An edge into an earlier tier holds nothing: its target would live on without it. */
static inline bool edge_holds(const HeapGraph *graph, uint32_t from, uint32_t to) {
    return graph->tiers[from] == graph->tiers[to];
}

static inline const Owner *owner_at(const HeapGraph *graph, uint32_t node) {
    return &graph->owners.items[node - graph->object_count];
}

#endif
