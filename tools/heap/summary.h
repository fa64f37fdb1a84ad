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
    Branch trunk; /* with the bytes that it retains */
    /* Of a set: the first of its owners. */
    Label holders[MOST_NAMED_HOLDERS];
    size_t holder_count;
    bool has_more_holders;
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

/* The row, without its trunk, that has the bytes of this top. */
OwnerSummary owner_of_top(const Holdings *holdings, uint32_t top);

void heap_summarize(HeapSummary *summary, const HeapGraph *graph);
void heap_summarize_to(HeapSummary *summary, const HeapGraph *graph, TreeExtent extent);

/* The same without the dominator tree, and so without owners and retained sizes. */
void heap_count(HeapSummary *summary, const HeapGraph *graph);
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

/* The chain that starts with `first`, or with NULL, the owner's main one. */
Chain chain_of(const HeapSummary *summary, const OwnerSummary *owner, const Branch *first);

#endif
