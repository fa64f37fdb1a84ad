/* The shortest paths from the owners to chosen objects, with like paths merged. */
#ifndef HEAP_PATHS_H
#define HEAP_PATHS_H

#include "heap/cut.h"

/* Paths are alike if they have the same owner, classes and fields. Which element of an array they
   take does not matter, nor how they go from one object to others of its own class. One of over
   MOST_STEPS keeps its start and its last two steps. */
typedef struct PathStep {
    Step step;
    uint32_t previous; /* 0 for the start; steps count from 1 */
    uint32_t depth;    /* 0 for the start */
    uint32_t path;     /* the one that ends here, from 1; or 0 */
} PathStep;

typedef struct MergedPath {
    uint32_t last_step;
    uint32_t example; /* an object at its end */
    uint64_t count, bytes;
    uint64_t retained; /* what objects of several paths keep alive counts for the nearest */
    uint32_t shortest, longest; /* in references, the root included */
} MergedPath;

typedef ARRAY(MergedPath) MergedPaths;

typedef struct HeapPaths {
    uint64_t bytes, retained;
    ARRAY(PathStep) steps;
    MergedPaths merged; /* by count, largest first */
} HeapPaths;

void heap_paths_find(HeapPaths *paths, const Cut *cut);

/* The caller may free its items. */
Route route_of_path(const HeapPaths *paths, const MergedPath *merged);

#endif
