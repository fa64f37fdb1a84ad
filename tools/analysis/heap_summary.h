/* Who holds a heapshot's bytes: its owners and its classes. A summary is small, and outlives the
   graph that it was made from. */
#ifndef ANALYSIS_HEAP_SUMMARY_H
#define ANALYSIS_HEAP_SUMMARY_H

#include "analysis/heap_graph.h"

enum { LONGEST_CHAIN = 10 };

/* The objects of one class that the link before dominates, directly or through each other. */
typedef struct ChainLink {
    Label class_name;
    uint64_t count, retained;
} ChainLink;

/* The main chain goes down the dominator tree, at each step into the class that retains most. */
typedef struct OwnerSummary {
    Label name;
    const char *kind;
    uint64_t retained;
    ChainLink chain[LONGEST_CHAIN];
    size_t chain_length;
    bool chain_goes_on;
} OwnerSummary;

typedef struct ClassSummary {
    Label name;
    uint64_t count, bytes;
    uint64_t retained; /* by its objects, with none counted twice */
} ClassSummary;

/* Both lists are by retained size, largest first. The owners' sizes add up to `bytes`. */
typedef struct HeapSummary {
    const Heapshot *shot;
    const Labels *labels;
    uint64_t objects, bytes, dangling_references, repeated_objects;
    ARRAY(OwnerSummary) owners;
    ARRAY(ClassSummary) classes;
} HeapSummary;

/* Reads one pass, which is not the first. */
void heap_summary_read(HeapSummary *summary, Log *log, const Heapshot *shot, Labels *labels);
void heap_summary_free(HeapSummary *summary);

#endif
