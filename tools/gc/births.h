/* Where each object was made, by its present address. Objects in the nursery have a place in a
   table, which takes no hashing; others are kept only on request. Feed it in time order. */
#ifndef GC_BIRTHS_H
#define GC_BIRTHS_H

#include "gc/reasons.h"
#include "model/object_map.h"
#include "model/stacks.h"

typedef struct Birth {
    uint64_t type;
    StackId stack;
    uint32_t size;  /* 0 for no object */
    uint64_t epoch; /* the number of pauses before it */
} Birth;

typedef struct Births {
    const Recording *recording;
    Nursery nursery;
    bool keeps_old;
    /* Private. */
    unsigned shift; /* from an offset to its place: no object is smaller than two pointers */
    Birth *young;
    ObjectMap old; /* a StackId in the high half, and a class's Label */
} Births;

void births_init(Births *births, const Recording *recording, Nursery nursery, bool keeps_old);
void births_free(Births *births);

void births_add(Births *births, const mlpd_event *allocation, StackId stack, uint64_t epoch);

/* Returns the stack, class and size of an object that leaves the nursery; else a count of 0. */
TallyRow births_move(Births *births, mlpd_move move, uint64_t time);

/* The same, without the size, for an object that is now gone. It takes `keeps_old`. */
TallyRow births_take(Births *births, uint64_t address, uint64_t time);

/* Adds the objects from before `epoch` that are still in the nursery. The allocator reuses all that
   is dead, so after it has been through the nursery, those are the pinned ones. */
void births_tally_stayers(const Births *births, uint64_t epoch, uint64_t time, Tally *stayers);

static inline bool is_young(Nursery nursery, uint64_t address) {
    return address - nursery.base < nursery.size;
}

#endif
