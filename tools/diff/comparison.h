/* What two recordings have in common, matched by name. The same analyses are run on each, and their
   results are handed over here. */
#ifndef DIFF_COMPARISON_H
#define DIFF_COMPARISON_H

#include "activity/activity.h"
#include "gc/statistics.h"
#include "heap/leaks.h"
#include "heap/summary.h"
#include "profile/profile.h"

typedef enum Side { BEFORE, AFTER, SIDE_COUNT } Side;

typedef enum Aspect {
    ASPECT_ALLOCATIONS, /* objects and bytes */
    ASPECT_CPU,         /* samples or calls, and nanoseconds */
    ASPECT_PAUSES,      /* those of CAUSE_GC, and nanoseconds */
    ASPECT_EXCEPTIONS,  /* exceptions, both */
    ASPECT_HEAP,        /* objects and bytes */
    ASPECT_COUNT
} Aspect;

/* What a row's key and subject are. Labels and stacks are the Comparison's. */
typedef enum List {
    LIST_SITES,        /* a method and a class */
    LIST_STACKS,       /* a stack and a class; only if the filter shows stacks */
    LIST_CLASSES,      /* a class */
    LIST_METHODS,      /* a method, with its self cost */
    LIST_EXCEPTIONS,   /* a method, and a class if both recordings know classes */
    LIST_OWNERS,       /* an owner, with what it retains */
    LIST_HEAP_CLASSES, /* a class */
    LIST_COUNT
} List;

typedef struct Difference {
    uint32_t key;
    Label subject;
    Sums of[SIDE_COUNT];
    Label caller; /* of a site: the nearest method of the user's own */
} Difference;

typedef KEYED(Difference) Differences;

typedef struct Comparison {
    const Recording *recordings[SIDE_COUNT];
    const Filter *filter;
    bool can_compare[ASPECT_COUNT];
    ProfileKind cpu_kind;
    Difference totals[ASPECT_COUNT];
    Differences lists[LIST_COUNT]; /* once finished, only the rows that changed, the most first */
    SampleTimes times[SIDE_COUNT];
    PauseStatistics pauses[SIDE_COUNT];
    const Heapshot *shots[SIDE_COUNT];
    Leaks leaks; /* for the caller to fill in; its labels are AFTER's */
    bool has_rebuilt_stacks[SIDE_COUNT];
    Labels *labels;
    Stacks stacks;
    /* Private. */
    Map places; /* numbers the pairs of a site's method and caller */
} Comparison;

/* The recordings are complete, and outlive it. */
void comparison_init(Comparison *comparison, const Recording *before, const Recording *after,
                     const Filter *filter);

/* Each takes a finished analysis of one side, BEFORE first; the timeline has to last. Afterwards,
 * call comparison_finish. */
void compare_allocations(Comparison *comparison, Side side, const Profile *profile);
void compare_cpu(Comparison *comparison, Side side, const Profile *profile);
void compare_pauses(Comparison *comparison, Side side, const GcTimeline *gc);
void compare_exceptions(Comparison *comparison, Side side, const Activity *activity);
void compare_heap(Comparison *comparison, Side side, const HeapSummary *summary);
void comparison_finish(Comparison *comparison);

Topic topic_of(Aspect aspect);
Aspect aspect_of(List list);

/* Whether one recording has what the aspect needs. Both can, and still differ in how. */
bool has_aspect(const Recording *recording, Aspect aspect);

/* These stop at the ends of their type. */
int64_t growth_between(uint64_t before, uint64_t after);

static inline int64_t amount_growth_of(const Difference *change) {
    return growth_between(change->of[BEFORE].amount, change->of[AFTER].amount);
}

static inline int64_t count_growth_of(const Difference *change) {
    return growth_between(change->of[BEFORE].count, change->of[AFTER].count);
}

/* For a change in CPU cost: whether it is of samples, and no more than their chance explains. */
bool could_be_chance(const Comparison *comparison, const Difference *change);

#endif
