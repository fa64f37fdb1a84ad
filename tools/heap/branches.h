/* The dominator tree under an owner, with like objects taken together. */
#ifndef HEAP_BRANCHES_H
#define HEAP_BRANCHES_H

#include "heap/dominators.h"
#include "heap/fields.h"

/* A tree of main branches leaves out what is deeper than DEEPEST_BRANCH, and below its first level,
   what has less than that part of its bytes. One of all branches has only a limit on its depth. */
typedef enum TreeExtent { MAIN_BRANCHES, ALL_BRANCHES } TreeExtent;
enum { DEEPEST_BRANCH = 24, LEAST_PART_OF_TREE = 1000, DEEPEST_OF_ALL_BRANCHES = 200 };

/* The objects of one class that the branch above dominates, directly or through each other. Under
   a single object or an owner, each field has a branch of its own. A trunk has no class, and stands
   for an owner. */
typedef struct Branch {
    Label class_name;
    Field field; /* that leads to them all; its holder is NO_LABEL if there is none such */
    uint32_t count;
    uint64_t retained;
    uint32_t first, branch_count; /* its own branches, side by side and largest first */
    bool holds_nothing;           /* none of its objects dominates one of another class */
} Branch;

typedef ARRAY(Branch) Branches;

typedef struct BranchGrower {
    const HeapGraph *graph;
    const DominatorTree *tree;
    Branches *branches;
    TreeExtent extent;
    /* Private. */
    uint32_t *places; /* by Label, from 1; all zero between uses */
    Numbers levels[DEEPEST_OF_ALL_BRANCHES + 1], members;
} BranchGrower;

void branch_grower_init(BranchGrower *grower, const HeapGraph *graph, const DominatorTree *tree,
                        Branches *branches);
void branch_grower_free(BranchGrower *grower);

/* Adds the tree of these vertices to the branches, and returns its trunk. */
Branch grow_branches(BranchGrower *grower, const uint32_t *vertices, size_t count);

#endif
