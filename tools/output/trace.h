/* A writer of Trace Event JSON, as Perfetto and Chrome's DevTools read it.

   Times are given on the log's clock, and written as microseconds since its start. What lies
   outside the chosen range is cut off. A call that returns true has begun an event: the caller may
   add its arguments to trace->json, and then calls trace_end_event. */
#ifndef OUTPUT_TRACE_H
#define OUTPUT_TRACE_H

#include "analysis/pauses.h"
#include "formats/json.h"
#include "commands/arguments.h"

/* Viewers group tracks by process. */
typedef enum TraceProcess { TRACE_PROGRAM = 1, TRACE_COUNTERS } TraceProcess;

/* A row of the timeline, which appears once it is used. Viewers call it a thread. */
typedef struct Track {
    uint64_t number; /* from 1, and small: viewers confuse real thread ids */
    const char *name, *name_suffix;
    bool is_declared;
} Track;

/* The numbers of the tracks that stand above the threads. */
enum {
    TRACK_PAUSES = 1,
    TRACK_COLLECTIONS,
    TRACK_CONCURRENT,
    TRACK_HEAPSHOTS,
    TRACK_JIT,
    TRACK_FIRST_THREAD
};

typedef struct Trace {
    Json json;
    const Log *log;
    TimeRange range;
    uint64_t events;
} Trace;

/* The log's first pass has ended. */
Trace trace_begin(FILE *out, const Log *log, TimeRange range);
void trace_end(Trace *trace);

/* The slices of one track must nest or follow each other: viewers drop any that partly overlap. */
bool trace_slice(Trace *trace, Track *track, const char *category, const char *name,
                 Interval interval);
bool trace_mark(Trace *trace, Track *track, const char *category, const char *name, uint64_t time);

/* Its one argument is the value, with its unit as the key. `section` can be NULL. */
bool trace_counter(Trace *trace, TraceProcess process, const char *section, const char *name,
                   uint64_t time);

void trace_end_event(Trace *trace);

/* Where the range begins, on the log's clock. */
uint64_t trace_first_time(const Trace *trace);

/* The tracks of pauses, collections and the heap's size. */
void trace_gc(Trace *trace, const GcTimeline *gc);

#endif
