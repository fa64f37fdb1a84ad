/* What a timeline's pauses and collections add up to. Durations are in nanoseconds. */
#ifndef GC_STATISTICS_H
#define GC_STATISTICS_H

#include "gc/timeline.h"
#include "model/durations.h"
#include "model/gate.h"

typedef struct PauseStatistics {
    const GcTimeline *gc;
    Durations by_cause[CAUSE_COUNT];
    Pauses worst; /* those of CAUSE_GC, the longest first */
    Durations by_reason[REASON_COUNT];
    uint64_t majors_by_reason[REASON_COUNT];
    uint64_t slow_to_stop[REASON_COUNT]; /* the suspending in pauses that were mostly that */
    uint64_t run;     /* the timeline's span, without the profiler's own pauses */
    uint64_t unended; /* how long the GC's pause that the log ends in had lasted, or GC_UNKNOWN */
    uint64_t nursery_collections, major_collections, concurrent_collections; /* of any cause */
    uint64_t majors_with_heapshots; /* the program's own, which the shot made longer */
} PauseStatistics;

/* The timeline is finished, and has to outlive the result. */
PauseStatistics take_pause_statistics(const GcTimeline *gc);

/* Why these pauses may not be all that the program had, with the remedy, for Gate.obstacle; or NULL
   if they are. One that is known to be too long counts all the same. */
const char *pause_obstacle(const PauseStatistics *statistics);

/* For --max-pause. */
Gate judge_pauses(const PauseStatistics *statistics, uint64_t limit);

/* Whether a pause is a noticeable one, most of which passed before the world had stopped. */
bool is_mostly_suspending(const Pause *pause);

/* By how many bytes the working set grew, if that is much and the managed heap does not explain
   it; else 0. `heap_growth` gets what the heap grew by meanwhile. */
uint64_t native_growth(const GcTimeline *gc, uint64_t *heap_growth);

#endif
