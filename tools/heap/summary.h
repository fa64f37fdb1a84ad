/* Who holds a heapshot's bytes: its owners and its classes. A summary is small, and outlives the
   graph that it was made from. */
#ifndef HEAP_SUMMARY_H
#define HEAP_SUMMARY_H

#include "heap/branches.h"
#include "heap/sharing.h"

/* One name can be in many sets, so there it is cut to this many bytes. */
enum { LONGEST_NAME_IN_A_SET = 300 };

/* An owner, or a set of owners with what each of them reaches and no one of them retains. */
typedef struct OwnerSummary {
    Label name;
    const char *kind;
    Tier tier;
    /* A stack, a thread's statics, or a set that only those and the runtime are in, as for what a
       thread was started with. A program can have very many. */
    bool is_of_threads;
    Branch trunk; /* with the bytes that it retains */
    /* Of a set: the first of its owners. */
    Label holders[MOST_NAMED_HOLDERS];
    size_t holder_count;
    bool has_more_holders;
    /* An owner's own name. Of a set, the holder that is least likely to be passing by: the nearest
       to its largest object, unless that would put a user's static behind the library's. */
    Label main_holder;
} OwnerSummary;

typedef struct ClassSummary {
    Label name;
    uint64_t count, bytes;
    uint64_t retained; /* by its objects, with none counted twice */
} ClassSummary;

/* Both lists are by retained size, largest first. The owners' sizes add up to `bytes`. */
typedef struct HeapSummary {
    const Recording *recording;
    const Heapshot *shot;
    uint64_t objects, bytes, dangling_references, repeated_objects;
    RootGaps gaps;
    ARRAY(OwnerSummary) owners;
    ARRAY(ClassSummary) classes;
    Branches branches; /* of all owners */
} HeapSummary;

/* The bytes, or the growth, of many threads together, without those that stand out by having over a
   quarter of the sum. It starts as all zero, and takes the owners from the least upwards. */
typedef struct Crowd {
    int64_t bytes;
    int64_t of_all_threads; /* private */
} Crowd;

void crowd_add(Crowd *crowd, const OwnerSummary *owner, int64_t bytes);
uint64_t bytes_of_many_threads(const HeapSummary *summary);

/* The row, without its trunk, that has the bytes of this top. */
OwnerSummary owner_of_top(const Holdings *holdings, uint32_t top);

void heap_summarize(HeapSummary *summary, const HeapGraph *graph);
void heap_summary_free(HeapSummary *summary);

static inline const Branch *branch_at(const HeapSummary *summary, const Branch *parent, size_t i) {
    return &summary->branches.items[parent->first + i];
}

enum { LONGEST_CHAIN = 10 };

/* A way down a tree, at each step into the class that retains most. */
typedef struct Chain {
    const Branch *links[LONGEST_CHAIN];
    size_t length;
    bool goes_on;
} Chain;

/* Appends a link, and returns true, unless the chain is full or is better without it. */
bool chain_extend(Chain *chain, const HeapSummary *summary, const Branch *link);

/* The chain that starts with `first`, or with NULL, the owner's main one. */
Chain chain_of(const HeapSummary *summary, const OwnerSummary *owner, const Branch *first);

#endif
