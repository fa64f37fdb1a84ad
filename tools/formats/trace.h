/* A writer of Trace Event JSON, as Perfetto and Chrome's DevTools read it.

   Times are given on the log's clock, and written as microseconds since its start. What lies
   outside the chosen range is cut off. A call that returns true has begun an event: the caller may
   add its arguments to trace->json, and then calls trace_end_event. */
#ifndef FORMATS_TRACE_H
#define FORMATS_TRACE_H

#include "formats/json.h"

/* Viewers group tracks by process. */
typedef enum TraceProcess { TRACE_PROGRAM = 1, TRACE_COUNTERS } TraceProcess;

/* A row of the timeline, which appears once it is used. Viewers call it a thread. */
typedef struct Track {
    uint64_t number; /* from 1, and small: viewers confuse real thread ids */
    const char *name, *name_suffix;
    bool is_declared;
} Track;

/* The chosen range, both ends included. */
typedef struct TraceSpan {
    uint64_t begin, end;
} TraceSpan;

typedef struct Trace {
    Json json;
    uint64_t origin; /* the log's start */
    TraceSpan span;
    uint64_t events;
} Trace;

void trace_begin(Trace *trace, FILE *out, uint64_t origin, TraceSpan span);
void trace_end(Trace *trace);

/* Whether any of this interval is in the range. */
bool trace_shows(const Trace *trace, uint64_t begin, uint64_t end);

/* The slices of one track must nest or follow each other: viewers drop any that partly overlap. */
bool trace_slice(Trace *trace, Track *track, const char *category, const char *name, uint64_t begin,
                 uint64_t end);
bool trace_mark(Trace *trace, Track *track, const char *category, const char *name, uint64_t time);

/* Its one argument is the value, with its unit as the key. `section` can be NULL. */
bool trace_counter(Trace *trace, TraceProcess process, const char *section, const char *name,
                   uint64_t time);

void trace_end_event(Trace *trace);

#endif
