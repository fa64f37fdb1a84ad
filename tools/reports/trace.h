/* `mlpd export trace`: a timeline, written while the events go by. */
#ifndef REPORTS_TRACE_H
#define REPORTS_TRACE_H

#include "activity/allocation_rate.h"
#include "activity/spans.h"
#include "formats/trace.h"
#include "gc/timeline.h"
#include "profile/samples.h"

/* The numbers of the tracks that stand above the threads. */
enum {
    TRACK_PAUSES = 1,
    TRACK_COLLECTIONS,
    TRACK_CONCURRENT,
    TRACK_HEAPSHOTS,
    TRACK_JIT,
    TRACK_FIRST_THREAD
};

/* A frame of a thread's latest sample, and since when the samples have had it. */
typedef struct SampledFrame {
    StackId stack;
    uint64_t begin;
} SampledFrame;

typedef ARRAY(Call) HeldCalls; /* innermost first */

/* A wait or a finalizer need not nest with the calls, since those stop at a set depth. */
typedef struct ThreadTracks {
    Track calls, samples, lock_waits, finalizers;
    HeldCalls held_calls;
    ARRAY(SampledFrame) frames; /* outermost first */
    uint64_t sample_time;
    bool is_chosen;
} ThreadTracks;

/* What the timeline is drawn from. Each has been run to its end. */
typedef struct TraceSources {
    GcTimeline gc;
    Subjects subjects;
    Samples samples;
    AllocationRate rate;
} TraceSources;

typedef struct TraceReport {
    Analysis analysis;
    Trace trace;
    /* Private. */
    const Recording *recording;
    uint64_t sample_interval; /* in nanoseconds */
    const Filter *filter;
    TraceSources *sources;
    ThreadTracks *tracks; /* for each thread, and one more for samples that name none */
    Track jit;
    Spans spans;
    CounterTable counters;
    ARRAY(CounterValue) values_before; /* for each counter, its last before the range */
} TraceReport;

/* The file is whole, and the report is freed, once its analysis has been run. */
void trace_report_begin(TraceReport *report, FILE *out, TraceSources *sources,
                        const Filter *filter);

/* For reports/trace.c: the tracks of pauses, collections, heapshots and the heap's size; and a
   flame chart of one thread's samples, of which the last is followed by EMPTY_STACK. */
void trace_gc(Trace *trace, const GcTimeline *gc);
void trace_sample(TraceReport *report, ThreadTracks *tracks, StackId stack, uint64_t time);

#endif
