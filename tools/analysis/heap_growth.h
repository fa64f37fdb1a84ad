/* What changed between two heapshots, and where the new objects were made. */
#ifndef ANALYSIS_HEAP_GROWTH_H
#define ANALYSIS_HEAP_GROWTH_H

#include "analysis/heap_summary.h"

/* An owner's retained bytes, or a class's objects and their own bytes, in each shot. */
typedef struct Change {
    Label name;
    uint64_t counts[2], bytes[2];
    const OwnerSummary *owner; /* from the second shot if it is there; NULL for a class */
} Change;

typedef ARRAY(Change) Changes;

/* Objects of the second shot that one site has allocated since the first. */
typedef struct Survivors {
    Label method, class_name;
    uint64_t count, bytes;
} Survivors;

typedef struct HeapGrowth {
    HeapSummary shots[2];
    Changes owners, classes;    /* by growth, largest first */
    bool has_survivors;         /* allocations were recorded, and the second shot is the later */
    ARRAY(Survivors) survivors; /* by bytes, largest first */
} HeapGrowth;

/* Reads several passes after the first, and holds one graph at a time. A `from` of NULL stands
   for an empty heap at the start of the log. */
void heap_growth_read(HeapGrowth *growth, Log *log, const Heapshots *shots, const Heapshot *from,
                      const Heapshot *to, Labels *labels);
void heap_growth_free(HeapGrowth *growth);

/* A graph's limits keep any size or count below 2^62. */
static inline int64_t difference(uint64_t before, uint64_t after) {
    return (int64_t)after - (int64_t)before;
}

static inline int64_t growth_of(const Change *change) {
    return difference(change->bytes[0], change->bytes[1]);
}

#endif
