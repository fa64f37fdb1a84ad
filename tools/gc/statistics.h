/* What a timeline's pauses and collections add up to. Durations are in nanoseconds. */
#ifndef GC_STATISTICS_H
#define GC_STATISTICS_H

#include "gc/timeline.h"
#include "model/durations.h"

typedef struct PauseStatistics {
    const GcTimeline *gc;
    Durations by_cause[CAUSE_COUNT];
    ARRAY(Pause) worst; /* those of CAUSE_GC, the longest first */
    uint64_t nursery_collections, major_collections, concurrent_collections; /* of any cause */
    uint64_t majors_with_heapshots; /* pauses that hold both */
} PauseStatistics;

/* The timeline is finished, and has to outlive the result. */
PauseStatistics take_pause_statistics(const GcTimeline *gc);
void pause_statistics_free(PauseStatistics *statistics);

/* Whether a pause is a noticeable one, most of which passed before the world had stopped. */
bool is_mostly_suspending(const Pause *pause);

/* By how many bytes the working set grew, if that is much and the managed heap does not explain
   it; else 0. `heap_growth` gets what the heap grew by meanwhile. */
uint64_t native_growth(const GcTimeline *gc, uint64_t *heap_growth);

#endif
