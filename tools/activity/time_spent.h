/* Where the run's time went, by the wall clock. The parts add up to the run. */
#ifndef ACTIVITY_TIME_SPENT_H
#define ACTIVITY_TIME_SPENT_H

#include "gc/timeline.h"
#include "profile/profile.h"

typedef enum TimePart {
    TIME_RUNNING,  /* at least one thread works */
    TIME_IN_GC,    /* the GC has stopped the world */
    TIME_WAITING,  /* no thread works */
    TIME_PROFILER, /* its heapshots, its logging where that is known, and the runtime's exit */
    TIME_UNKNOWN,  /* what the log does not tell apart */
    TIME_PART_COUNT
} TimePart;

typedef struct TimeSpent {
    uint64_t run, parts[TIME_PART_COUNT]; /* nanoseconds */
    bool is_known[TIME_PART_COUNT];
    bool sees_waits; /* else TIME_WAITING includes the time that other processes had the CPU */
} TimeSpent;

/* Both are finished, and have one filter. `cpu` is NULL if the log has no profile of time. */
TimeSpent time_spent_in(const GcTimeline *gc, const Profile *cpu);

#endif
