#include <stdlib.h>

#include "model/object_map.h"
#include "analysis/spans.h"
#include "model/stacks.h"
#include "commands/commands.h"
#include "output/counter_values.h"
#include "system/file.h"
#include "output/trace.h"

enum { RATE_BINS = 1000, SHORTEST_RATE_BIN_NS = 1000000 };

/* Some hundreds of MB, which a viewer in a browser may not be able to hold. */
enum { MANY_EVENTS = 2000000 };

/* The kinds that are about an object, whose class is known from its allocation. */
#define SUBJECT_KINDS                                                                              \
    (MLPD_KIND_BIT(MLPD_THROW) | MLPD_KIND_BIT(MLPD_MONITOR) | MLPD_KIND_BIT(MLPD_FINALIZE_BEGIN))

#define TRACED_KINDS                                                                               \
    (SUBJECT_KINDS | SPAN_KINDS | STACK_KINDS | OBJECT_MAP_KINDS | COUNTER_KINDS |                 \
     MLPD_KIND_BIT(MLPD_METHOD_JIT))

/* A wait or a finalizer need not nest with the calls, since those stop at a set depth. */
typedef struct ThreadTracks {
    Track calls, lock_waits, finalizers;
} ThreadTracks;

typedef struct AllocationRate {
    uint64_t bin_width; /* ns */
    double bytes[RATE_BINS];
} AllocationRate;

typedef struct Exporter {
    Trace trace;
    uint64_t kinds; /* of those traced, the ones that the log has */
    ThreadTable threads;
    ThreadTracks *tracks; /* for each of the threads */
    Track heapshots, jit;
    Stacks stacks;
    Spans spans;
    ObjectMap classes; /* Labels */
    CounterTable counters;
    ARRAY(CounterValue) values_before; /* for each counter, its last before the range */
    AllocationRate rate;
} Exporter;

/* -- Threads -- */

static ThreadTracks *tracks_of(const Exporter *exporter, const Thread *thread) {
    return &exporter->tracks[thread - exporter->threads.threads.items];
}

static void write_bare_mark(Trace *trace, Track *track, const char *name, uint64_t time) {
    if (trace_mark(trace, track, "thread", name, time)) trace_end_event(trace);
}

/* Viewers hide an empty track, so a thread with no recorded start is marked where it appears. */
static void write_threads(Exporter *exporter) {
    size_t count = exporter->threads.threads.count;
    uint64_t number = TRACK_FIRST_THREAD;
    exporter->tracks = allocate(count, sizeof *exporter->tracks);
    for (size_t i = 0; i < count; i++) {
        const Thread *thread = &exporter->threads.threads.items[i];
        ThreadTracks *tracks = &exporter->tracks[i];
        tracks->calls = (Track){number++, thread_label(thread), NULL, false};
        tracks->lock_waits = (Track){number++, thread_label(thread), "lock waits", false};
        tracks->finalizers = (Track){number++, thread_label(thread), "finalizers", false};
        if (thread->is_profiler) continue;
        if (thread->has_start)
            write_bare_mark(&exporter->trace, &tracks->calls, "Thread start", thread->start);
        else
            write_bare_mark(&exporter->trace, &tracks->calls, "First seen", thread->first_seen);
        if (thread->has_end)
            write_bare_mark(&exporter->trace, &tracks->calls, "Thread end", thread->end);
    }
}

static void write_ended_calls(Exporter *exporter) {
    for (size_t i = 0; i < exporter->stacks.ended.count; i++) {
        const Call *call = &exporter->stacks.ended.items[i];
        const Thread *thread = thread_table_find(&exporter->threads, call->thread, call->begin);
        if (!thread || !trace_slice(&exporter->trace, &tracks_of(exporter, thread)->calls, "call",
                                    stack_method_text(&exporter->stacks, call->stack),
                                    (Interval){call->begin, call->end}))
            continue;
        if (call->is_unwound) json_bool(&exporter->trace.json, "unwound", true);
        if (call->is_unfinished) json_bool(&exporter->trace.json, "unfinished", true);
        trace_end_event(&exporter->trace);
    }
}

/* -- What happens to objects -- */

static Subject subject_of(Exporter *exporter, const mlpd_event *event) {
    if (!(SUBJECT_KINDS >> event->kind & 1)) return (Subject){0};
    uint64_t object = event->kind == MLPD_THROW     ? event->as.exception.object
                      : event->kind == MLPD_MONITOR ? event->as.monitor.object
                                                    : event->as.finalize.object;
    Stacks *stacks = &exporter->stacks;
    Label site = stack_top(stacks, stack_of_event(stacks, event)).site;
    return (Subject){label_text(stacks->labels, (Label)object_map_get(&exporter->classes, object)),
                     label_text(stacks->labels, site)};
}

static void write_subject(Json *json, Subject subject) {
    if (subject.class_name) json_string(json, "class", subject.class_name);
    if (subject.site) json_string(json, "site", subject.site);
}

static void write_ended_spans(Exporter *exporter) {
    static const char *const categories[] = {"lock", "finalizer", "finalizer", "heapshot"};
    static const char *const names[] = {"Lock wait", "Finalizer", "Finalizer pass", "Heapshot"};
    for (size_t i = 0; i < exporter->spans.ended.count; i++) {
        const Span *span = &exporter->spans.ended.items[i];
        ThreadTracks *tracks = tracks_of(exporter, span->thread);
        Track *track = span->kind == SPAN_HEAPSHOT    ? &exporter->heapshots
                       : span->kind == SPAN_LOCK_WAIT ? &tracks->lock_waits
                                                      : &tracks->finalizers;
        if (!trace_slice(&exporter->trace, track, categories[span->kind], names[span->kind],
                         (Interval){span->begin, span->end}))
            continue;
        write_subject(&exporter->trace.json, span->subject);
        if (span->is_unfinished) json_bool(&exporter->trace.json, "unfinished", true);
        trace_end_event(&exporter->trace);
    }
}

static void write_throw(Exporter *exporter, const mlpd_event *event) {
    const Thread *thread = thread_table_find(&exporter->threads, event->thread, event->time);
    Subject subject = subject_of(exporter, event);
    if (!thread || !trace_mark(&exporter->trace, &tracks_of(exporter, thread)->calls, "exception",
                               subject.class_name ? subject.class_name : "Exception", event->time))
        return;
    write_subject(&exporter->trace.json, subject);
    trace_end_event(&exporter->trace);
}

static void write_compilation(Exporter *exporter, const mlpd_event *event) {
    const mlpd_method_jit *method = &event->as.method_jit;
    if (method->size == 0) return; /* only a name */
    if (!trace_mark(&exporter->trace, &exporter->jit, "jit", method->name.data, event->time))
        return;
    json_unsigned(&exporter->trace.json, "code_size", method->size);
    trace_end_event(&exporter->trace);
}

/* -- Graphs -- */

static uint64_t visible_length(const Trace *trace) {
    uint64_t last = log_elapsed(trace->log, trace->log->span.end);
    if (last > trace->range.to) last = trace->range.to;
    return last > trace->range.from ? last - trace->range.from : 0;
}

static void note_allocation(Exporter *exporter, const mlpd_event *event) {
    const mlpd_alloc *alloc = &event->as.alloc;
    const Trace *trace = &exporter->trace;
    if (exporter->kinds & SUBJECT_KINDS)
        object_map_set(&exporter->classes, alloc->object,
                       label_of_type(exporter->stacks.labels, alloc->type, event->time));
    uint64_t elapsed = log_elapsed(trace->log, event->time);
    if (elapsed < trace->range.from) return;
    uint64_t bin = (elapsed - trace->range.from) / exporter->rate.bin_width;
    if (bin < RATE_BINS) exporter->rate.bytes[bin] += (double)alloc->size;
}

static void write_allocation_rate(Trace *trace, const AllocationRate *rate) {
    uint64_t last_bin = visible_length(trace) / rate->bin_width;
    for (size_t bin = 0; bin <= last_bin; bin++) {
        uint64_t time = add_durations(trace_first_time(trace), bin * rate->bin_width);
        if (bin > 0 && rate->bytes[bin] == rate->bytes[bin - 1]) continue;
        if (!trace_counter(trace, TRACE_PROGRAM, NULL, "Allocation rate", time)) continue;
        json_double(&trace->json, "bytes/s", rate->bytes[bin] * 1e9 / (double)rate->bin_width);
        trace_end_event(trace);
    }
}

static void write_counter(Trace *trace, const Counter *counter, uint64_t time, CounterValue value) {
    const char *unit = counter->unit == MLPD_UNIT_RAW && !counter_tick(counter)
                           ? NULL
                           : counter_unit_word(counter);
    if (!is_number(value) || !counter->name ||
        !trace_counter(trace, TRACE_COUNTERS, counter_section_name(counter), counter->name, time))
        return;
    json_counter_value(&trace->json, unit ? unit : "value", counter, value);
    trace_end_event(trace);
}

static void note_counter(Exporter *exporter, const mlpd_event *event) {
    Trace *trace = &exporter->trace;
    const Counter *counter = counter_table_add(&exporter->counters, trace->log, event);
    while (exporter->values_before.count < exporter->counters.counters.count)
        ARRAY_PUSH(exporter->values_before, (CounterValue){0});
    if (!counter || is_always_zero(counter)) return;
    if (log_elapsed(trace->log, event->time) < trace->range.from)
        exporter->values_before.items[counter - exporter->counters.counters.items] = counter->last;
    write_counter(trace, counter, event->time, counter->last);
}

/* -- The passes -- */

static void survey(Log *log, Exporter *exporter, GcTimeline *gc) {
    const uint64_t traced = TRACED_KINDS, timeline = GC_TIMELINE_KINDS;
    log_begin_pass(log, traced | timeline | THREAD_KINDS, FILE_ORDER);
    for (mlpd_event event; log_next(log, &event);) {
        exporter->kinds |= MLPD_KIND_BIT(event.kind) & traced;
        thread_table_add(&exporter->threads, &event);
        gc_timeline_add(gc, log, &event);
    }
    thread_table_finish(&exporter->threads);
    gc_timeline_finish(gc, log);
}

static void write_event(Exporter *exporter, const mlpd_event *event) {
    stacks_follow(&exporter->stacks, event);
    write_ended_calls(exporter);
    object_map_follow(&exporter->classes, event);
    if (SPAN_KINDS >> event->kind & 1) {
        spans_follow(&exporter->spans, event, subject_of(exporter, event));
        write_ended_spans(exporter);
    }
    if (COUNTER_KINDS >> event->kind & 1) note_counter(exporter, event);
    if (event->kind == MLPD_ALLOC) note_allocation(exporter, event);
    if (event->kind == MLPD_THROW) write_throw(exporter, event);
    if (event->kind == MLPD_METHOD_JIT) write_compilation(exporter, event);
}

static void write_events(Log *log, Exporter *exporter) {
    Trace *trace = &exporter->trace;
    uint64_t bin_width = visible_length(trace) / RATE_BINS + 1;
    exporter->rate.bin_width = bin_width > SHORTEST_RATE_BIN_NS ? bin_width : SHORTEST_RATE_BIN_NS;
    log_begin_pass(log, TRACED_KINDS, TIME_ORDER);
    for (mlpd_event event; !ferror(trace->json.out.file) && log_next(log, &event);)
        write_event(exporter, &event);
    stacks_end_calls(&exporter->stacks, log->span.end);
    write_ended_calls(exporter);
    spans_end(&exporter->spans, log->span.end);
    write_ended_spans(exporter);
    if (exporter->kinds & MLPD_KIND_BIT(MLPD_ALLOC)) write_allocation_rate(trace, &exporter->rate);
    for (size_t i = 0; i < exporter->values_before.count; i++)
        write_counter(trace, &exporter->counters.counters.items[i], trace_first_time(trace),
                      exporter->values_before.items[i]);
}

static void free_exporter(Exporter *exporter) {
    free(exporter->tracks);
    free(exporter->values_before.items);
    thread_table_free(&exporter->threads);
    stacks_free(&exporter->stacks);
    spans_free(&exporter->spans);
    object_map_free(&exporter->classes);
    counter_table_free(&exporter->counters);
}

/* Returns the number of events written. */
static uint64_t export_trace(Log *log, FILE *out, TimeRange range) {
    Exporter exporter = {.heapshots = {.number = TRACK_HEAPSHOTS, .name = "Heapshots"},
                         .jit = {.number = TRACK_JIT, .name = "Compiled methods"}};
    GcTimeline gc = {0};
    survey(log, &exporter, &gc);
    uint64_t length = log_elapsed(log, log->span.end);
    if (range.from > length)
        fail(EXIT_NO_ANSWER, "%s: --from is past the log's end, at %s", log->name,
             format_moment(length).text);
    stacks_init(&exporter.stacks, log_recording(log));
    spans_init(&exporter.spans, &exporter.threads);
    exporter.trace = trace_begin(out, log, range);
    trace_gc(&exporter.trace, &gc);
    gc_timeline_free(&gc);
    write_threads(&exporter);
    write_events(log, &exporter);
    trace_end(&exporter.trace);
    free_exporter(&exporter);
    return exporter.trace.events;
}

int run_export_trace(int count, char **words) {
    LogRequest request = {0};
    TimeRange range = WHOLE_LOG;
    const char *path = NULL;
    const Option options[] = {{"-o", "FILE", OPTION_TEXT, &path, "write here; - is stdout"},
                              TIME_RANGE_OPTIONS(&range),
                              {0}};
    const Usage usage = {
        "export trace",
        "Writes a timeline of pauses, collections, threads and counters as Trace\n"
        "Event JSON, for Perfetto or the Performance panel of Chrome's DevTools.\n",
        options};
    parse_arguments(&usage, count, words, &request);
    check_time_range(&usage, range);
    if (!path) fail_usage(&usage, "-o FILE is missing");

    Log log;
    log_open(&log, &request, LOG_NAMES | LOG_MANY_PASSES);
    FILE *out = output_file_begin(path, request.path);
    uint64_t events = export_trace(&log, out, range);
    output_file_finish(out, path);
    if (events > MANY_EVENTS)
        warn_user("%s events may be too many for a viewer; --from and --to select a part",
                  format_count(events).text);
    return log_close(&log);
}
