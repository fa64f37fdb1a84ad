/* Pauses and collections, in memory that grows only with their number.

       GcTimeline gc = {0};
       log_begin_pass(log, GC_TIMELINE_KINDS, FILE_ORDER);
       for (mlpd_event e; log_next(log, &e);) gc_timeline_add(&gc, log, &e);
       gc_timeline_finish(&gc, log);

   The two are not one to one. A pause can hold two collections or none, a concurrent collection
   begins in one pause and ends in another, and Boehm's collections enclose their pauses. What
   damage interrupts is left out, since its end could be that of a later one. */
#ifndef ANALYSIS_PAUSES_H
#define ANALYSIS_PAUSES_H

#include "model/series.h"
#include "base/units.h"
#include "input/log.h"
#include "base/map.h"

/* None of these carries a method, so the decoder can skip the rest at full speed. */
#define GC_TIMELINE_KINDS                                                                          \
    (MLPD_KIND_BIT(MLPD_GC) | MLPD_KIND_BIT(MLPD_GC_RESIZE) | MLPD_KIND_BIT(MLPD_GC_MOVES) |       \
     MLPD_KIND_BIT(MLPD_HEAP_BEGIN) | MLPD_KIND_BIT(MLPD_HEAP_END) |                               \
     MLPD_KIND_BIT(MLPD_THREAD_NAME) | MLPD_KIND_BIT(MLPD_THREAD_END) |                            \
     MLPD_KIND_BIT(MLPD_COVERAGE_ASSEMBLY))

/* A time, duration or size that the log does not give. */
#define GC_UNKNOWN UINT64_MAX

/* The last two are the profiler's doing. Where both apply, the later one counts. */
typedef enum PauseCause { CAUSE_GC, CAUSE_HEAPSHOT, CAUSE_SHUTDOWN, CAUSE_COUNT } PauseCause;

/* Bits for what was done in a pause. */
enum { WORK_NURSERY = 1, WORK_MAJOR = 2, WORK_CONCURRENT_BEGIN = 4, WORK_CONCURRENT_END = 8 };

/* Either end can be GC_UNKNOWN. */
typedef struct Interval {
    uint64_t begin, end;
} Interval;

/* A thread that set off a pause or a collection. */
typedef struct Initiator {
    uint64_t id;
    char *name; /* its last, or NULL */
    Formatted id_text;
} Initiator;

typedef struct Pause {
    uint64_t begin, end;
    uint64_t stopped, restarting; /* the end of the suspend part, and the start of the restart */
    size_t initiator;             /* an index of GcTimeline.initiators */
    PauseCause cause;
    unsigned work;
} Pause;

typedef struct Collection {
    uint64_t begin, end;
    Interval mark, sweep;
    uint64_t paused, suspending; /* summed over the pauses that it begins in, ends in or encloses */
    uint64_t heap_size;          /* once the world runs again */
    uint64_t moved;              /* objects; means nothing without GcTimeline.has_moves */
    size_t initiator;
    uint32_t generation;
    PauseCause cause; /* of those pauses */
    bool is_concurrent;
    /* Private. */
    bool began_in_pause;
    uint64_t resumed; /* the end of its latest pause, or 0 */
    uint64_t faults;  /* of the log, when it was read */
} Collection;

typedef struct GcThread GcThread;

/* Starts as all zero. */
typedef struct GcTimeline {
    /* The finished ones, in order of their beginnings. */
    ARRAY(Pause) pauses;
    ARRAY(Collection) collections;
    /* Those that the log ends in; their `end` is GC_UNKNOWN. There is at most one such pause. */
    ARRAY(Pause) open_pauses;
    ARRAY(Collection) open_collections;
    ARRAY(Initiator) initiators;
    Series heap_sizes;
    uint64_t broken_pauses; /* left out, because events are missing or out of order */
    bool has_events, has_moves;
    bool has_one_generation; /* the collector is Boehm, whose generation 0 is the whole heap */

    /* Private. */
    ARRAY(GcThread) threads;
    Map thread_slots; /* from an id to its index in `threads`, plus 1 */
    size_t settled_collections, settled_sizes;
    uint64_t sampler_end, writer_end; /* of the profiler's threads, or 0 */
    uint64_t faults_at_last_pause;
    bool saw_major, saw_exit;
} GcTimeline;

/* Takes events in file order or in time order, and ignores other kinds. */
void gc_timeline_add(GcTimeline *gc, const Log *log, const mlpd_event *event);

/* For following a log: completes what can be of the collections read so far, and returns the index
   from which they are new. Until gc_timeline_finish they stay in order of arrival. A collection
   waits for the end of its pause, or else for gc_timeline_end, which says no more will come. */
size_t gc_timeline_settle(GcTimeline *gc);
void gc_timeline_end(GcTimeline *gc, const Log *log);

/* Only gc_timeline_finish marks what is at exit. This is the best that can be said before that. */
PauseCause cause_so_far(const GcTimeline *gc, const Collection *collection);

void gc_timeline_finish(GcTimeline *gc, const Log *log);
void gc_timeline_free(GcTimeline *gc);

/* "gc", "heapshot" or "shutdown". */
const char *cause_name(PauseCause cause);

/* "nursery", "major" or, where there is only one, "whole heap". */
const char *generation_name(const GcTimeline *gc, uint32_t generation);

/* The thread's name, or else its id as text. */
const char *initiator_label(const GcTimeline *gc, size_t index);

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
