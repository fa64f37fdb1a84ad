/* What each thread did, and the locks, exceptions and finalizers of all of them. */
#ifndef ACTIVITY_ACTIVITY_H
#define ACTIVITY_ACTIVITY_H

#include "activity/spans.h"
#include "gc/timeline.h"
#include "model/sites.h"
#include "model/topics.h"

/* A wait or a finalizer that has lasted this long when the program ends is taken to be stuck. */
enum { STUCK_NS = 1000000000 };

typedef struct ThreadActivity {
    /* For allocations, in bytes; pauses, which counts collections; locks and finalizers, in
       nanoseconds; exceptions; and the samples that name their thread. */
    Sums of[TOPIC_COUNT];
} ThreadActivity;

typedef struct Lock {
    uint64_t address; /* at its first wait */
    Label class_name; /* known only if its allocation was recorded */
    Sums waits;
    uint64_t longest_wait;
    uint64_t failed_waits;     /* timed out or interrupted */
    uint64_t unfinished_waits; /* that no event ended */
    Tally stacks;              /* ranked; the key is a StackId */
} Lock;

typedef struct Activity {
    Analysis analysis;
    const Recording *recording;
    const Filter *filter;
    ThreadActivity *of_thread; /* in the order of the recording's threads */
    Spans spans;
    bool samples_name_threads;
    /* Ranked. A class that is not known is NO_LABEL. */
    KEYED(Lock) locks;
    Tally exceptions; /* by stack and class; the amount leaves out what the exit may have thrown */
    Tally finalizers; /* by class */
    uint64_t unfinished_finalizers;
    ARRAY(Span) stuck;      /* waits and finalizers, the longest first */
    ARRAY(Wait) lock_waits; /* all others */
    /* Private. */
    const GcTimeline *gc;
} Activity;

/* `subjects` and `gc` have been run to their ends. Whatever begins within the filter counts. */
void activity_init(Activity *activity, Subjects *subjects, const GcTimeline *gc,
                   const Filter *filter);

/* Whether the threads' sums for this topic are the truth, even those that are 0. */
bool activity_knows(const Activity *activity, Topic topic);

#endif
