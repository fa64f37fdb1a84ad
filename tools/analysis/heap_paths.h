/* The shortest paths from the owners to chosen objects, with like paths merged. */
#ifndef ANALYSIS_HEAP_PATHS_H
#define ANALYSIS_HEAP_PATHS_H

#include "analysis/heap_graph.h"

/* A longer path keeps its start and its last two steps. */
enum { MOST_STEPS = 40 };

/* Paths are alike if they have the same owner, classes and fields. Which element of an array they
   take does not matter, nor how they go from one object to others of its own class. */
typedef struct PathStep {
    uint32_t previous; /* 0 for an owner; steps count from 1 */
    uint32_t depth;    /* 0 for an owner */
    uint32_t node;     /* the first that was reached this way */
    uint32_t offset;   /* of the field that leads here, or NO_OFFSET if unknown or not all agree */
    bool offset_varies;
    bool is_run;      /* one or more further objects of the class of the step before */
    bool follows_gap; /* steps before this one were left out */
} PathStep;

typedef struct MergedPath {
    uint32_t last_step;
    uint32_t example; /* an object at its end */
    uint64_t count, bytes;
    uint32_t shortest, longest; /* in references, the root included */
} MergedPath;

typedef struct HeapPaths {
    const HeapGraph *graph;
    uint64_t count, bytes;
    ARRAY(PathStep) steps;
    ARRAY(MergedPath) merged; /* by count, largest first */
} HeapPaths;

/* `chosen` has a flag for each object. The graph has its offsets. */
void heap_paths_find(HeapPaths *paths, const HeapGraph *graph, const bool *chosen);
void heap_paths_free(HeapPaths *paths);

/* Stores a path's steps, from the owner's on, and returns their number. */
size_t heap_path_steps(const HeapPaths *paths, const MergedPath *path,
                       const PathStep *steps[MOST_STEPS + 1]);

#endif
