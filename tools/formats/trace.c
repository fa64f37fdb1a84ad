#include "formats/trace.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

static void write_microseconds(Sink *out, const char *key, uint64_t nanoseconds) {
    sink_text(out, key);
    sink_decimal(out, nanoseconds / 1000, 1);
    sink_char(out, '.');
    sink_decimal(out, nanoseconds % 1000, 3);
}

/* Enough decimals that reading them gives this double again. Its fraction is taken as a 60-bit
   fixed-point number, which is exact, and several times faster than printf. */
static void write_exactly(Sink *out, const char *key, double value) {
    const uint64_t one = (uint64_t)1 << 60;
    uint64_t whole = (uint64_t)value, fraction = (uint64_t)((value - (double)whole) * (double)one),
             decimals = 0;
    for (int i = 0; i < 19; i++, fraction %= one) decimals = decimals * 10 + (fraction *= 10) / one;
    sink_text(out, key);
    sink_decimal(out, whole, 1);
    sink_char(out, '.');
    sink_decimal(out, decimals, 19);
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
static void write_duration(Sink *out, uint64_t begin, uint64_t end) {
    double from = (double)begin / 1000, to = with_even_last_bit((double)end / 1000);
    double length = (double)(end - begin) / 1000, sum = from + length;
    if (sum == to || to <= from)
        write_microseconds(out, ",\"dur\":", end - begin);
    else
        write_exactly(out, ",\"dur\":", to - from);
}

/* Joins two texts, either of which may be NULL. */
static void write_name(Json *json, const char *first, const char *separator, const char *second) {
    if (!first || !second) {
        json_string(json, "name", first ? first : second);
        return;
    }
    char *joined = format_text("%s%s%s", first, separator, second);
    json_string(json, "name", joined);
    release(joined);
}

/* An event to a line, so that a trace can be searched with grep. The phase and the category are
   words of ours. */
static void begin_event(Trace *trace, const char *phase, const char *category, TraceProcess process,
                        uint64_t track, uint64_t time) {
    Sink *out = &trace->json.out;
    if (trace->events++) sink_char(out, ',');
    sink_char(out, '\n');
    trace->json.needs_comma = false;
    json_begin_object(&trace->json, NULL);
    sink_text(out, "\"ph\":\"");
    sink_char(out, *phase);
    sink_text(out, "\",\"cat\":\"");
    sink_text(out, category);
    sink_text(out, "\",\"pid\":");
    sink_decimal(out, process, 1);
    sink_text(out, ",\"tid\":");
    sink_decimal(out, track, 1);
    write_microseconds(out, ",\"ts\":", GREATER(time, trace->origin) - trace->origin);
    trace->json.needs_comma = true;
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

void trace_begin(Trace *trace, FILE *out, uint64_t origin, TraceSpan span) {
    *trace = (Trace){{.out.file = out}, origin, span, 0};
    json_begin_object(&trace->json, NULL);
    json_begin_array(&trace->json, "traceEvents");
    name_process(trace, TRACE_PROGRAM, "Mono");
    name_process(trace, TRACE_COUNTERS, "Counters");
}

void trace_end(Trace *trace) {
    sink_char(&trace->json.out, '\n');
    json_end_array(&trace->json);
    json_string(&trace->json, "displayTimeUnit", "ms");
    json_end_object(&trace->json);
}

bool trace_shows(const Trace *trace, uint64_t begin, uint64_t end) {
    return GREATER(begin, trace->span.begin) <=
           LESSER(GREATER(end, trace->origin), trace->span.end);
}

bool trace_slice(Trace *trace, Track *track, const char *category, const char *name, uint64_t begin,
                 uint64_t end) {
    if (!trace_shows(trace, begin, end)) return false;
    begin = GREATER(begin, trace->span.begin);
    end = GREATER(begin, LESSER(end, trace->span.end));
    declare_track(trace, track);
    begin_event(trace, "X", category, TRACE_PROGRAM, track->number, begin);
    write_duration(&trace->json.out, begin - trace->origin, end - trace->origin);
    begin_arguments(trace, name);
    return true;
}

bool trace_mark(Trace *trace, Track *track, const char *category, const char *name, uint64_t time) {
    if (!trace_shows(trace, time, time)) return false;
    declare_track(trace, track);
    begin_event(trace, "I", category, TRACE_PROGRAM, track->number, time);
    json_string(&trace->json, "s", "t");
    begin_arguments(trace, name);
    return true;
}

bool trace_counter(Trace *trace, TraceProcess process, const char *section, const char *name,
                   uint64_t time) {
    if (!trace_shows(trace, time, time)) return false;
    begin_event(trace, "C", "counter", process, 0, time);
    write_name(&trace->json, section, "/", name);
    json_begin_object(&trace->json, "args");
    return true;
}
