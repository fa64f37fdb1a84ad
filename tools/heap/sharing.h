/* What several owners reach, and which owners those are.

   The top of the dominator tree has the owners, and the shared objects that nothing else dominates.
   Each stands here for all that it dominates, which makes a graph much smaller than the heap's. */
#ifndef HEAP_SHARING_H
#define HEAP_SHARING_H

#include "heap/dominators.h"

/* A top is known by its index. The owners come first, in an order that depends only on their
   standing and their names, and so is the same in every shot. */
typedef struct TopGraph {
    Numbers vertices; /* for each top */
    uint32_t owner_count;
    Numbers first_edges, targets; /* as in a HeapGraph */
} TopGraph;

/* For each node, the top that dominates it. The caller releases the result. */
uint32_t *find_tops_of_nodes(const TopGraph *tops, const DominatorTree *tree);

/* Sets that agree in this many first owners are one set, which bounds the work. */
enum { MOST_NAMED_HOLDERS = 4 };

/* A smaller set and one further owner. Set 0 is empty. */
typedef struct HolderSet {
    uint32_t smaller;
    uint32_t owner; /* a top; NO_NODE stands for "others" */
    uint32_t size;
    uint32_t larger; /* private: the latest set that was made from this one */
} HolderSet;

typedef struct HolderSets {
    ARRAY(HolderSet) sets;
    uint32_t *of_top;
} HolderSets;

typedef struct Holdings {
    const HeapGraph *graph;
    DominatorTree tree;
    TopGraph tops;
    HolderSets holders;
} Holdings;

void holdings_find(Holdings *holdings, const HeapGraph *graph);
void holdings_free(Holdings *holdings);

#endif
