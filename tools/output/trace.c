#include "output/trace.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void write_microseconds(Json *json, const char *key, uint64_t nanoseconds) {
    char text[32];
    snprintf(text, sizeof text, "%" PRIu64 ".%03u", nanoseconds / 1000,
             (unsigned)(nanoseconds % 1000));
    json_raw(json, key, text);
}

/* Sums round to even, so with an even last bit `to - from` added to `from` always gives `to`. */
static double with_even_last_bit(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits &= ~(uint64_t)1;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Viewers add "ts" and "dur" as doubles, and drop a slice that the rounding pushes past the end of
   its parent. So that equal ends give equal sums, "dur" can have digits far below a nanosecond. */
static void write_duration(Json *json, uint64_t begin, uint64_t end) {
    double from = (double)begin / 1000, to = with_even_last_bit((double)end / 1000);
    double length = (double)(end - begin) / 1000, sum = from + length;
    if (sum == to || to <= from) {
        write_microseconds(json, "dur", end - begin);
        return;
    }
    char text[32];
    snprintf(text, sizeof text, "%.17g", to - from);
    json_raw(json, "dur", text);
}

/* Joins two texts, either of which may be NULL. */
static void write_name(Json *json, const char *first, const char *separator, const char *second) {
    if (!first || !second) {
        json_string(json, "name", first ? first : second);
        return;
    }
    size_t size = strlen(first) + strlen(separator) + strlen(second) + 1;
    char *joined = allocate(size, 1);
    snprintf(joined, size, "%s%s%s", first, separator, second);
    json_string(json, "name", joined);
    free(joined);
}

/* An event to a line, so that a trace can be searched with grep. */
static void begin_event(Trace *trace, const char *phase, const char *category, TraceProcess process,
                        uint64_t track, uint64_t elapsed) {
    Json *json = &trace->json;
    sink_text(&json->out, trace->events++ ? ",\n" : "\n");
    json->needs_comma = false;
    json_begin_object(json, NULL);
    json_string(json, "ph", phase);
    json_string(json, "cat", category);
    json_unsigned(json, "pid", process);
    json_unsigned(json, "tid", track);
    write_microseconds(json, "ts", elapsed);
}

static void begin_arguments(Trace *trace, const char *name) {
    json_string(&trace->json, "name", name);
    json_begin_object(&trace->json, "args");
}

void trace_end_event(Trace *trace) {
    json_end_object(&trace->json);
    json_end_object(&trace->json);
}

static void begin_metadata(Trace *trace, const char *name, TraceProcess process, uint64_t track) {
    begin_event(trace, "M", "__metadata", process, track, 0);
    begin_arguments(trace, name);
}

static void name_process(Trace *trace, TraceProcess process, const char *name) {
    begin_metadata(trace, "process_name", process, 0);
    json_string(&trace->json, "name", name);
    trace_end_event(trace);
}

static void declare_track(Trace *trace, Track *track) {
    if (track->is_declared) return;
    track->is_declared = true;
    begin_metadata(trace, "thread_name", TRACE_PROGRAM, track->number);
    write_name(&trace->json, track->name, ": ", track->name_suffix);
    trace_end_event(trace);
    begin_metadata(trace, "thread_sort_index", TRACE_PROGRAM, track->number);
    json_unsigned(&trace->json, "sort_index", track->number);
    trace_end_event(trace);
}

Trace trace_begin(FILE *out, const Log *log, TimeRange range) {
    Trace trace = {{.out.file = out}, log, range, 0};
    json_begin_object(&trace.json, NULL);
    json_begin_array(&trace.json, "traceEvents");
    name_process(&trace, TRACE_PROGRAM, "Mono");
    name_process(&trace, TRACE_COUNTERS, "Counters");
    return trace;
}

void trace_end(Trace *trace) {
    sink_char(&trace->json.out, '\n');
    json_end_array(&trace->json);
    json_string(&trace->json, "displayTimeUnit", "ms");
    json_end_object(&trace->json);
}

uint64_t trace_first_time(const Trace *trace) {
    return add_durations(trace->log->span.begin, trace->range.from);
}

static bool is_in_range(const Trace *trace, uint64_t elapsed) {
    return elapsed >= trace->range.from && elapsed <= trace->range.to;
}

bool trace_slice(Trace *trace, Track *track, const char *category, const char *name,
                 Interval interval) {
    uint64_t begin = log_elapsed(trace->log, interval.begin);
    uint64_t end = log_elapsed(trace->log, interval.end);
    if (begin < trace->range.from) begin = trace->range.from;
    if (end > trace->range.to) end = trace->range.to;
    if (begin > end) return false;
    declare_track(trace, track);
    begin_event(trace, "X", category, TRACE_PROGRAM, track->number, begin);
    write_duration(&trace->json, begin, end);
    begin_arguments(trace, name);
    return true;
}

bool trace_mark(Trace *trace, Track *track, const char *category, const char *name, uint64_t time) {
    uint64_t elapsed = log_elapsed(trace->log, time);
    if (!is_in_range(trace, elapsed)) return false;
    declare_track(trace, track);
    begin_event(trace, "I", category, TRACE_PROGRAM, track->number, elapsed);
    json_string(&trace->json, "s", "t");
    begin_arguments(trace, name);
    return true;
}

bool trace_counter(Trace *trace, TraceProcess process, const char *section, const char *name,
                   uint64_t time) {
    uint64_t elapsed = log_elapsed(trace->log, time);
    if (!is_in_range(trace, elapsed)) return false;
    begin_event(trace, "C", "counter", process, 0, elapsed);
    write_name(&trace->json, section, "/", name);
    json_begin_object(&trace->json, "args");
    return true;
}
