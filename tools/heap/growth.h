/* What changed between two heapshots of one log. */
#ifndef HEAP_GROWTH_H
#define HEAP_GROWTH_H

#include "heap/leaks.h"
#include "heap/origins.h"
#include "heap/summary.h"

/* An owner's retained bytes, or a class's objects and their own bytes, in each shot. */
typedef struct Change {
    Label name;
    uint64_t counts[2], bytes[2];
    const OwnerSummary *owners[2]; /* NULL where it is not in the shot, and for a class */
} Change;

typedef KEYED(Change) Changes;

typedef struct HeapGrowth {
    HeapSummary shots[2]; /* a first that is all zero stands for an empty heap */
    Leaks leaks;
    Changes owners, classes; /* by growth, largest first */
    const Origins *origins;  /* of what is new in the second; NULL if that is not known */
} HeapGrowth;

/* Fills `owners` and `classes` from `shots`. */
void heap_growth_compare(HeapGrowth *growth);

static inline int64_t growth_of(const Change *change) {
    return difference(change->bytes[0], change->bytes[1]);
}

#endif
