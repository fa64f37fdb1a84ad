/* One heapshot as a graph. Its nodes are the objects, in the log's order, and then the owners,
   whose edges are the roots. Every object can be reached from an owner of its own tier. */
#ifndef HEAP_GRAPH_H
#define HEAP_GRAPH_H

#include "heap/roots.h"
#include "model/analysis.h"

/* Of objects, references or roots: so few that any sum of them is a uint32_t below NO_NODE. */
enum { MOST_HEAP_ITEMS = 1 << 30 };

typedef ARRAY(uint32_t) Numbers;

/* How far a shot's roots fall short of explaining its objects. */
typedef struct RootGaps {
    bool lacks_roots;
    bool lacks_moves;   /* its roots are from before the collection, and cannot be followed */
    uint64_t unreached; /* the bytes that no recorded root leads to */
    uint64_t passing;   /* those that only stacks and finalizer queues lead to */
} RootGaps;

typedef struct HeapGraph {
    const Recording *recording;
    const Heapshot *shot;
    Labels *labels;
    RootGaps gaps;
    uint32_t object_count, node_count;
    uint64_t bytes;
    uint64_t dangling_references, repeated_objects; /* both are left out */
    /* For each object. */
    ARRAY(uint64_t) addresses; /* NULL unless they were asked for */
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

enum { TYPE_CACHE_BITS = 10 };

typedef struct GraphReader {
    Analysis analysis;
    bool is_too_large; /* the graph is then of no use */
    /* Private. */
    HeapGraph *graph;
    bool keeps_addresses;
    HeapRoots roots;
    ARRAY(uint64_t) target_addresses;            /* for each edge */
    MapEntry recent_types[1 << TYPE_CACHE_BITS]; /* and their Labels */
} GraphReader;

/* The graph is complete once the analysis has run, and the reader then holds nothing. */
void graph_reader_init(GraphReader *reader, HeapGraph *graph, const Recording *recording,
                       const Heapshot *shot, bool keeps_addresses);
void heap_graph_free(HeapGraph *graph);

static inline const char *node_text(const HeapGraph *graph, uint32_t node) {
    return label_text(graph->labels, graph->names.items[node]);
}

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

/* The one owner whose edges are no real roots. */
static inline bool is_unreached_owner(const HeapGraph *graph, uint32_t node) {
    return node >= graph->object_count && graph->tiers[node] == TIER_UNREACHED;
}

#endif
