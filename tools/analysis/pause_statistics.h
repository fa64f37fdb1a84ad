/* What a timeline's pauses and collections add up to. Durations are in nanoseconds. */
#ifndef ANALYSIS_PAUSE_STATISTICS_H
#define ANALYSIS_PAUSE_STATISTICS_H

#include "analysis/pauses.h"

typedef struct Tally {
    uint64_t count, total, longest;
} Tally;

typedef struct PauseStatistics {
    Tally by_cause[CAUSE_COUNT];
    ARRAY(Pause) worst;     /* those of CAUSE_GC, the longest first; the caller frees it */
    uint64_t p50, p90, p99; /* of those, by nearest rank; 0 if there are none */
    uint64_t nursery_collections, major_collections, concurrent_collections; /* of any cause */
} PauseStatistics;

/* The timeline is finished. */
PauseStatistics take_pause_statistics(const GcTimeline *gc);

#endif
