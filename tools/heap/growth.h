/* What changed between two heapshots. They can be of two logs, since all is matched by name. */
#ifndef HEAP_GROWTH_H
#define HEAP_GROWTH_H

#include "heap/origins.h"
#include "heap/summary.h"

/* An owner's retained bytes, or a class's objects and their own bytes, in each shot. */
typedef struct Change {
    Label name; /* among the labels of the second shot */
    uint64_t counts[2], bytes[2];
    const OwnerSummary *owners[2]; /* NULL where it is not in the shot, and for a class */
    /* Bytes often just pass between an owner and its sets. This is the growth of all rows with the
       same main holder, and the first shot's side of that which shrank most, or NULL. */
    int64_t family_growth;
    const OwnerSummary *donor;
} Change;

typedef ARRAY(Change) Changes;

typedef struct HeapGrowth {
    HeapSummary shots[2];    /* a first that is all zero stands for an empty heap */
    Changes owners, classes; /* by growth, largest first */
    bool has_origins;        /* allocations were recorded, and the second shot is the later */
    Origins origins;         /* of what is new in the second */
} HeapGrowth;

/* Fills `owners` and `classes` from `shots`. */
void heap_growth_compare(HeapGrowth *growth);
void heap_growth_free(HeapGrowth *growth);

/* A branch of the second shot, and the bytes of its like in the first. */
typedef struct BranchChange {
    const Branch *before, *after; /* `before` can be NULL */
    int64_t growth;
} BranchChange;

typedef ARRAY(BranchChange) BranchChanges;

/* The branches of `parent.after`, by growth. The caller frees the items. */
BranchChanges compare_branches_under(const HeapGrowth *growth, BranchChange parent);

/* The chain that starts with this branch, and goes each time into the class that grew most. */
Chain chain_of_growth(const HeapGrowth *growth, BranchChange first);

/* A graph's limits keep any size or count below 2^62. */
static inline int64_t difference(uint64_t before, uint64_t after) {
    return (int64_t)after - (int64_t)before;
}

static inline int64_t growth_of(const Change *change) {
    return difference(change->bytes[0], change->bytes[1]);
}

#endif
