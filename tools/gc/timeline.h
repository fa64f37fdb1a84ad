/* Pauses and collections, in memory that grows only with their number.

   The two are not one to one. A pause can hold two collections or none, a concurrent collection
   begins in one pause and ends in another, and Boehm's collections enclose their pauses. What
   damage interrupts is left out, since its end could be that of a later one. */
#ifndef GC_TIMELINE_H
#define GC_TIMELINE_H

#include "model/analysis.h"
#include "model/counters.h"
#include "model/filter.h"
#include "model/series.h"

/* A time, duration or size that the log does not give. */
#define GC_UNKNOWN UINT64_MAX

/* The last two are the profiler's doing. Where both apply, the later one counts. */
typedef enum PauseCause { CAUSE_GC, CAUSE_HEAPSHOT, CAUSE_SHUTDOWN, CAUSE_COUNT } PauseCause;

/* Why the GC ran, in a pause of CAUSE_GC. gc/reasons.c decides it. */
typedef enum Reason {
    REASON_UNKNOWN,
    REASON_FORCED,
    REASON_LARGE_OBJECTS,
    REASON_OLD_HEAP_FULL,
    REASON_NURSERY_FULL,
    REASON_PINNING,
    REASON_COUNT
} Reason;

/* Bits for what was done in a pause. */
enum { WORK_NURSERY = 1, WORK_MAJOR = 2, WORK_CONCURRENT_BEGIN = 4, WORK_CONCURRENT_END = 8 };

/* Either end can be GC_UNKNOWN. */
typedef struct Interval {
    uint64_t begin, end;
} Interval;

typedef struct Pause {
    uint64_t begin, end;
    uint64_t stopped, restarting; /* the end of the suspend part, and the start of the restart */
    uint64_t thread;              /* that set it off */
    uint64_t heap_size;           /* at its end, or GC_UNKNOWN */
    uint64_t filled_blocks;       /* of the old heap, that objects were moved to */
    Interval sources; /* the lowest and highest address that they came from; 0 at the end if none */
    PauseCause cause;
    Reason reason;
    unsigned work;
} Pause;

typedef struct Collection {
    uint64_t begin, end;
    Interval mark, sweep;
    uint64_t paused, suspending; /* summed over the pauses that it begins in, ends in or encloses */
    uint64_t heap_size;          /* once the world runs again */
    uint64_t moved;              /* objects; means nothing without GcTimeline.has_moves */
    uint64_t thread;
    uint32_t generation;
    PauseCause cause; /* of those pauses */
    Reason reason;    /* of the first of them */
    bool is_concurrent;
    /* Private. */
    bool began_in_pause;
    uint64_t resumed; /* the end of its latest pause, or 0 */
    uint64_t faults;  /* the damage ahead of it */
} Collection;

typedef ARRAY(Pause) Pauses;
typedef struct GcThread GcThread;

enum { OLD_BLOCK_SIZE = 16384, RECENT_BLOCKS = 1024 }; /* SGen's old heap is made of blocks */

typedef struct GcTimeline {
    Analysis analysis;
    const Recording *recording;
    const Filter *filter;
    mlpd_span span; /* the part of the log that the filter takes */
    /* The finished ones that begin within the filter, in order of their beginnings. */
    Pauses pauses;
    ARRAY(Collection) collections;
    Pauses every_pause; /* whatever the filter */
    /* Those that the log ends in; their `end` is GC_UNKNOWN. There is at most one such pause. */
    ARRAY(Pause) open_pauses;
    ARRAY(Collection) open_collections;
    Series heap_sizes, working_set;
    CounterTable counters;
    uint64_t broken_pauses; /* left out, because events are missing or out of order */
    bool has_moves;
    bool saw_concurrent;
    bool has_one_generation; /* the collector is Boehm, whose generation 0 is the whole heap */

    /* Private. */
    KEYED(GcThread) threads;
    uint64_t recent_blocks[RECENT_BLOCKS];
    size_t settled_collections, settled_sizes;
    bool saw_major;
} GcTimeline;

/* Its one pass can be a streamed survey. A filter of NULL takes all. */
void gc_timeline_init(GcTimeline *gc, const Recording *recording, const Filter *filter);
void gc_timeline_free(GcTimeline *gc);

/* The analysis's own two functions, for one that wraps it. */
void gc_timeline_add(void *self, const mlpd_event *event);
bool gc_timeline_finish(void *self);

/* For following a log: completes what can be of the collections read so far, and returns the index
   from which they are new. Until the finish they stay in order of arrival. A collection waits for
   the end of its pause, or else for gc_timeline_end, which says that no more will come. */
size_t gc_timeline_settle(GcTimeline *gc);
void gc_timeline_end(GcTimeline *gc);

/* Only the finish marks what is at exit. This is the best that can be said before that. */
PauseCause cause_so_far(const GcTimeline *gc, const Collection *collection);

/* How many of every_pause began at this time or before. */
size_t pauses_up_to(const GcTimeline *gc, uint64_t time);

/* That of every_pause which is under way at this time, or NULL. */
const Pause *pause_at(const GcTimeline *gc, uint64_t time);

/* Whether the filter takes what this thread began at this time. */
bool gc_timeline_takes(const GcTimeline *gc, uint64_t thread, uint64_t begin);

/* For gc/ alone: takes the events of one thread's pauses and collections. */
void gc_collectors_add(GcTimeline *gc, const mlpd_event *event);

/* "gc", "heapshot" or "shutdown". */
const char *cause_name(PauseCause cause);

/* "nursery", "major" or, where there is only one, "whole heap". */
const char *generation_name(const GcTimeline *gc, uint32_t generation);

/* Of a finished pause. */
static inline uint64_t pause_length(const Pause *pause) {
    return pause->end - pause->begin;
}

/* GC_UNKNOWN if either time is, or if they run backwards. */
static inline uint64_t time_between(uint64_t begin, uint64_t end) {
    return end == GC_UNKNOWN || end < begin ? GC_UNKNOWN : end - begin;
}

/* GC_UNKNOWN if either is, or if the sum is too large. */
static inline uint64_t add_durations(uint64_t a, uint64_t b) {
    return a > GC_UNKNOWN - b ? GC_UNKNOWN : a + b;
}

#endif
