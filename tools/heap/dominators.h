/* The dominator tree of a heap. A node dominates an object if every path from the owners to that
   object passes through it, and it retains the bytes of all that it dominates. */
#ifndef HEAP_DOMINATORS_H
#define HEAP_DOMINATORS_H

#include "heap/graph.h"

/* The tree numbers its vertices anew, each after its dominator. Vertex 0 stands above the owners,
   and so also dominates the objects that several of them reach. */
typedef struct DominatorTree {
    uint32_t count;
    uint32_t *nodes; /* in the graph; NO_NODE for vertex 0 */
    uint32_t *dominators;
    uint32_t *edges; /* one that leads to the vertex; most often it is from the dominator */
    uint32_t *first_children, *next_siblings; /* 0 for none */
    uint64_t *retained;
} DominatorTree;

/* Follows only the edges that hold. Takes O(edges * log nodes) time, whatever the graph. */
void dominator_tree_build(DominatorTree *tree, const HeapGraph *graph);

void dominator_tree_free(DominatorTree *tree);

#endif
