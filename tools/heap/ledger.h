/* One heapshot, summed by place and by class. It is all that is kept of an earlier shot. */
#ifndef HEAP_LEDGER_H
#define HEAP_LEDGER_H

#include "heap/places.h"
#include "model/tally.h"

/* Starts as all zero. The keys are Labels. */
typedef struct Ledger {
    Tally held;   /* by place and class; NO_LABEL stands for the whole heap, or for all classes */
    Tally shared; /* bytes by two places; one place twice stands for what it has in a tangle */
} Ledger;

/* `counts` has a flag for each object, or is NULL for all. */
void ledger_add_classes(Ledger *ledger, const HeapGraph *graph, const bool *counts);
void ledger_add_places(Ledger *ledger, const Places *places);

/* Adds the classes, and the places that the graph has if these classes are fixed. */
void ledger_add_shot(Ledger *ledger, const HeapGraph *graph, const Numbers *fixed);

/* Gives it the labels of another log. */
void ledger_translate(Ledger *ledger, const Labels *from, Labels *to);
void ledger_free(Ledger *ledger);

/* All zero if there is no such row. */
Sums sums_at(const Tally *tally, Label key, Label subkey);

/* A flag for each node, for those of this tier or an earlier one. */
bool *flag_tiers(const HeapGraph *graph, Tier last);

/* Garbage holds nothing, but in a log that lacks its roots all objects look like that. */
static inline Tier last_tier_that_holds(const HeapGraph *graph) {
    return graph->gaps.lacks_roots || graph->gaps.lacks_moves ? TIER_UNREACHED : TIER_EPHEMERON;
}

/* A graph's limits keep any size or count below 2^62. */
static inline int64_t difference(uint64_t before, uint64_t after) {
    return (int64_t)after - (int64_t)before;
}

#endif
