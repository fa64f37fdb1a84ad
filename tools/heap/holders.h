/* Why chosen objects are alive: every owner that reaches them, and where their paths meet. */
#ifndef HEAP_HOLDERS_H
#define HEAP_HOLDERS_H

#include "heap/paths.h"
#include "heap/sharing.h"

/* A path from an owner, and how many of the chosen objects it stands for. */
typedef struct Way {
    uint64_t count;
    Path path;
} Way;

/* An owner that has to let go. Its path is one that is typical, for the first few holders, and
   else a shortest one. */
typedef struct Holder {
    uint32_t node;
    uint64_t count;      /* of the chosen objects that it reaches */
    bool is_lower_bound; /* the work of counting had reached its limit */
    Path path;
    ARRAY(Way) other_ways; /* to the objects of a typical path, as through a second collection */
} Holder;

typedef struct HeapHolders {
    const HeapGraph *graph;
    HeapPaths paths;       /* from the nearest owner of each object */
    ARRAY(Holder) holders; /* by count, largest first */
    /* Stacks that also lead to objects which a lasting root holds. */
    Numbers stacks;
    /* An object that is on every path to more than half of them, or NO_NODE. */
    uint32_t meeting;
    uint64_t meeting_count;
    HeapPaths from_meeting;
} HeapHolders;

/* `flags` has one for each node, and is set for at least one object. The graph has its offsets. */
void heap_holders_find(HeapHolders *found, const HeapGraph *graph, const bool *flags);
void heap_holders_free(HeapHolders *found);

/* Whether the paths of several holders meet, which says more than any holder's other ways. */
static inline bool leads_with_meeting(const HeapHolders *found) {
    return found->holders.count > 1 && found->meeting != NO_NODE;
}

#endif
