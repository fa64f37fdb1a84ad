/* What each thread did, and the locks, exceptions and finalizers of all of them. */
#ifndef ANALYSIS_THREAD_ACTIVITY_H
#define ANALYSIS_THREAD_ACTIVITY_H

#include "input/log.h"
#include "model/stacks.h"
#include "model/tally.h"
#include "model/threads.h"

/* What a log may or may not have recorded. */
typedef enum Topic {
    TOPIC_ALLOCATIONS,
    TOPIC_COLLECTIONS,
    TOPIC_LOCKS,
    TOPIC_EXCEPTIONS,
    TOPIC_SAMPLES, /* those that name their thread */
    TOPIC_FINALIZERS,
    TOPIC_COUNT
} Topic;

typedef struct ThreadActivity {
    /* The amount is bytes for allocations, and nanoseconds for lock waits and finalizers. */
    Sums of[TOPIC_COUNT];
} ThreadActivity;

typedef struct Lock {
    uint64_t address; /* at its first wait */
    Label class_name; /* known only if its allocation was recorded */
    Sums waits;
    uint64_t longest_wait;
    uint64_t failed_waits;     /* timed out or interrupted */
    uint64_t unfinished_waits; /* still waiting when the log ends, and timed until then */
    Tally sites;               /* ranked; the key is a Label */
} Lock;

typedef struct Activity {
    ThreadTable threads;
    ThreadActivity *of_thread; /* in the order of threads.threads */
    Stacks stacks;
    bool is_recorded[TOPIC_COUNT]; /* if so, a sum of 0 means that it did not happen */
    bool has_samples;
    bool lacks_moves; /* objects may have moved unseen */
    /* Ranked. A site or a class that is not known is NO_LABEL. */
    ARRAY(Lock) locks;
    Tally exceptions; /* by class and site */
    Tally finalizers; /* by class */
} Activity;

/* Reads a log that was just opened with LOG_NAMES and LOG_MANY_PASSES. */
void activity_read(Activity *activity, Log *log);
void activity_free(Activity *activity);

#endif
