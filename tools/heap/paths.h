/* The shortest paths from the owners, or from one node, to chosen objects, with like paths merged.
 */
#ifndef HEAP_PATHS_H
#define HEAP_PATHS_H

#include "heap/graph.h"

/* A longer path keeps its start and its last two steps. */
enum { MOST_STEPS = 40 };

/* Paths are alike if they have the same owner, classes and fields. Which element of an array they
   take does not matter, nor how they go from one object to others of its own class. */
typedef struct PathStep {
    uint32_t previous; /* 0 for the start; steps count from 1 */
    uint32_t depth;    /* 0 for the start */
    uint32_t node;     /* the first that was reached this way */
    uint32_t offset;   /* of the field that leads here, or NO_OFFSET if unknown or not all agree */
    bool offset_varies;
    bool is_many;     /* other objects are reached this way too */
    bool is_run;      /* one or more further objects of the class of the step before */
    bool follows_gap; /* steps before this one were left out */
} PathStep;

typedef struct MergedPath {
    uint32_t last_step;
    uint32_t example; /* an object at its end */
    uint64_t count, bytes, retained;
    uint32_t shortest, longest; /* in references, the root included */
} MergedPath;

/* The objects that were asked about. */
typedef struct ChosenObjects {
    const bool *flags; /* for each node */
    /* For each of them: what it retains, but for what others of them retain in turn. */
    uint64_t *retained;
} ChosenObjects;

typedef struct HeapPaths {
    const HeapGraph *graph;
    uint64_t count, bytes, retained;
    ARRAY(PathStep) steps;
    KEYED(MergedPath) merged; /* by count, largest first */
} HeapPaths;

typedef struct PathQuery {
    ChosenObjects chosen;
    uint32_t start;   /* a node, or NO_NODE for all the owners */
    Numbers barred;   /* objects that no path may pass through; none is chosen */
    bool *is_typical; /* unless NULL, gets for each object whether the commonest path ends at it */
} PathQuery;

/* The graph has its offsets. */
void heap_paths_find(HeapPaths *paths, const HeapGraph *graph, const PathQuery *query);
void heap_paths_free(HeapPaths *paths);

/* One path, from its start on. */
typedef struct Path {
    PathStep steps[MOST_STEPS + 1];
    size_t length;
} Path;

Path heap_path_steps(const HeapPaths *paths, const MergedPath *merged);

/* Adds a step to an object of the graph, by the rules for merged paths. */
void path_append(Path *path, const HeapGraph *graph, uint32_t object, uint32_t offset);

#endif
