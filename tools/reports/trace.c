#include "reports/trace.h"

#include "model/options.h"
#include "reports/counter_values.h"

/* -- Threads -- */

static ThreadTracks *tracks_of(const TraceReport *report, const Thread *thread) {
    const ThreadTable *table = &report->recording->threads;
    return &report->tracks[thread ? (size_t)(thread - table->threads.items) : table->threads.count];
}

static ThreadTracks *tracks_at(const TraceReport *report, uint64_t id, uint64_t time) {
    return &report->tracks[thread_index(&report->recording->threads, id, time)];
}

static void write_bare_mark(Trace *trace, Track *track, const char *name, uint64_t time) {
    if (trace_mark(trace, track, "thread", name, time)) trace_end_event(trace);
}

/* Viewers hide an empty track, so a thread with no recorded start is marked where it appears. */
static void write_threads(TraceReport *report) {
    const ThreadTable *table = &report->recording->threads;
    uint64_t number = TRACK_FIRST_THREAD;
    report->tracks = allocate(table->threads.count + 1, sizeof *report->tracks);
    for (size_t i = 0; i < table->threads.count; i++) {
        const Thread *thread = &table->threads.items[i];
        ThreadTracks *tracks = &report->tracks[i];
        tracks->calls = (Track){number++, thread_label(thread), NULL, false};
        tracks->samples = (Track){number++, thread_label(thread), "samples", false};
        tracks->lock_waits = (Track){number++, thread_label(thread), "lock waits", false};
        tracks->finalizers = (Track){number++, thread_label(thread), "finalizers", false};
        tracks->is_chosen =
            filter_has_thread(report->filter, report->recording, thread->id, thread->first_seen);
        if (thread->is_profiler || !tracks->is_chosen) continue;
        if (thread->has_start)
            write_bare_mark(&report->trace, &tracks->calls, "Thread start", thread->start);
        else
            write_bare_mark(&report->trace, &tracks->calls, "First seen", thread->first_seen);
        if (thread->has_end)
            write_bare_mark(&report->trace, &tracks->calls, "Thread end", thread->end);
    }
    *tracks_of(report, NULL) = (ThreadTracks){.samples = {number, "Samples", NULL, false},
                                              .is_chosen = !report->filter->threads.count};
}

/* -- Calls --

   Of slices that begin and end together, viewers take the first for the outermost. Calls end
   innermost first, so they are held back until it is known that no caller looks the same. */

static void write_call(TraceReport *report, const Call *call) {
    ThreadTracks *tracks = tracks_at(report, call->thread, call->begin);
    const char *name = stack_method_text(&report->spans.stacks, call->stack);
    if (!tracks->is_chosen || !filter_matches(report->filter, name) ||
        !trace_slice(&report->trace, &tracks->calls, "call", name, call->begin, call->end))
        return;
    if (call->is_unwound) json_bool(&report->trace.json, "unwound", true);
    if (call->is_unfinished) json_bool(&report->trace.json, "unfinished", true);
    trace_end_event(&report->trace);
}

static void write_held_calls(TraceReport *report, HeldCalls *held) {
    while (held->count) write_call(report, &held->items[--held->count]);
}

static bool look_alike(const Trace *trace, const Call *a, const Call *b) {
    return GREATER(a->begin, trace->span.begin) == GREATER(b->begin, trace->span.begin) &&
           LESSER(a->end, trace->span.end) == LESSER(b->end, trace->span.end);
}

static void hold_ended_calls(TraceReport *report) {
    const Trace *trace = &report->trace;
    for (size_t i = 0; i < report->spans.stacks.ended.count; i++) {
        const Call *call = &report->spans.stacks.ended.items[i];
        if (!trace_shows(trace, call->begin, call->end)) continue;
        HeldCalls *held = &tracks_at(report, call->thread, call->begin)->held_calls;
        if (held->count && !look_alike(trace, call, &ARRAY_LAST(*held)))
            write_held_calls(report, held);
        ARRAY_PUSH(*held, *call);
    }
}

/* -- What happens to objects -- */

static void write_subject(TraceReport *report, Subject subject) {
    const Labels *labels = report->recording->labels;
    Frame top = stack_top(&report->spans.stacks, subject.stack);
    if (subject.class_name)
        json_string(&report->trace.json, "class", label_text(labels, subject.class_name));
    if (top.site) json_string(&report->trace.json, "site", label_text(labels, top.site));
    if (top.own != top.site && top.own)
        json_string(&report->trace.json, "caller", label_text(labels, top.own));
}

static void write_ended_spans(TraceReport *report) {
    static const char *const names[SPAN_KIND_COUNT] = {"Lock wait", "Finalizer", "Finalizer pass"};
    for (size_t i = 0; i < report->spans.ended.count; i++) {
        const Span *span = &report->spans.ended.items[i];
        ThreadTracks *tracks = tracks_of(report, span->thread);
        bool is_wait = span->kind == SPAN_LOCK_WAIT;
        if (!tracks->is_chosen ||
            !trace_slice(&report->trace, is_wait ? &tracks->lock_waits : &tracks->finalizers,
                         is_wait ? "lock" : "finalizer", names[span->kind], span->begin, span->end))
            continue;
        write_subject(report, span->subject);
        if (span->is_unfinished) json_bool(&report->trace.json, "unfinished", true);
        trace_end_event(&report->trace);
    }
}

static void write_throw(TraceReport *report, const mlpd_event *event) {
    ThreadTracks *tracks = tracks_at(report, event->thread, event->time);
    Subject subject = describe_subject(&report->spans, event);
    const char *name = subject.class_name
                           ? label_text(report->recording->labels, subject.class_name)
                           : "Exception";
    if (!tracks->is_chosen ||
        !trace_mark(&report->trace, &tracks->calls, "exception", name, event->time))
        return;
    write_subject(report, subject);
    trace_end_event(&report->trace);
}

static void write_compilation(TraceReport *report, const mlpd_event *event) {
    const mlpd_method_jit *method = &event->as.method_jit;
    if (method->size == 0) return; /* only a name */
    if (!filter_matches(report->filter, method->name.data) ||
        !trace_mark(&report->trace, &report->jit, "jit", method->name.data, event->time))
        return;
    json_unsigned(&report->trace.json, "code_size", method->size);
    trace_end_event(&report->trace);
}

static void write_sample(TraceReport *report, const mlpd_event *event) {
    Samples *samples = &report->sources->samples;
    ThreadTracks *tracks = tracks_of(report, sampled_thread(&report->recording->threads, event));
    bool is_idle = is_idle_sample(samples, event);
    if (!tracks->is_chosen || (is_idle && !samples->name_their_threads)) return;
    StackId stack = is_idle ? EMPTY_STACK : stack_of_sample(samples, &report->spans.stacks, event);
    trace_sample(report, tracks, stack, event->time);
}

/* -- Graphs -- */

static void write_allocation_rate(Trace *trace, const AllocationRate *rate) {
    for (size_t step = 0; step < rate->step_count; step++) {
        if (step > 0 && rate->bytes[step] == rate->bytes[step - 1]) continue;
        if (!trace_counter(trace, TRACE_PROGRAM, NULL, "Allocation rate",
                           rate->begin + step * rate->step))
            continue;
        json_double(&trace->json, "bytes/s", bytes_per_second(rate, step));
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

static void note_counter(TraceReport *report, const mlpd_event *event) {
    const Counter *counter = counter_table_add(&report->counters, report->recording, event);
    while (report->values_before.count < report->counters.counters.count)
        ARRAY_PUSH(report->values_before, (CounterValue){0});
    if (!counter || is_always_zero(counter)) return;
    if (recording_elapsed(report->recording, event->time) < report->filter->range.from)
        report->values_before.items[counter - report->counters.counters.items] = counter->last;
    write_counter(&report->trace, counter, event->time, counter->last);
}

/* -- The pass -- */

static void add(void *self, const mlpd_event *event) {
    TraceReport *report = self;
    spans_follow(&report->spans, event);
    hold_ended_calls(report);
    write_ended_spans(report);
    if (is_among(event, STACK_KINDS)) return;
    if (is_among(event, COUNTER_KINDS)) note_counter(report, event);
    if (event->kind == MLPD_THROW) write_throw(report, event);
    if (event->kind == MLPD_SAMPLE) write_sample(report, event);
    if (event->kind == MLPD_METHOD_JIT) write_compilation(report, event);
    if (ferror(report->trace.json.out.file)) report->analysis.kinds = 0;
}

static bool finish(void *self) {
    TraceReport *report = self;
    Trace *trace = &report->trace;
    uint64_t end = report->recording->span.end;
    stacks_end_calls(&report->spans.stacks, end);
    hold_ended_calls(report);
    spans_end(&report->spans);
    write_ended_spans(report);
    for (size_t i = 0; i <= report->recording->threads.threads.count; i++) {
        ThreadTracks *tracks = &report->tracks[i];
        write_held_calls(report, &tracks->held_calls);
        trace_sample(report, tracks, EMPTY_STACK, end);
        release(tracks->held_calls.items);
        release(tracks->frames.items);
    }
    write_allocation_rate(trace, &report->sources->rate);
    for (size_t i = 0; i < report->values_before.count; i++)
        write_counter(trace, &report->counters.counters.items[i], trace->span.begin,
                      report->values_before.items[i]);
    trace_end(trace);
    release(report->tracks);
    release(report->values_before.items);
    spans_free(&report->spans);
    counter_table_free(&report->counters);
    return false;
}

void trace_report_begin(TraceReport *report, FILE *out, TraceSources *sources,
                        const Filter *filter) {
    const Recording *recording = sources->gc.recording;
    Extent extent = filter_extent(filter, recording);
    *report = (TraceReport){.analysis = {.order = TIME_ORDER, .add = add, .finish = finish},
                            .recording = recording,
                            .sample_interval = sample_interval(&recording->header),
                            .filter = filter,
                            .sources = sources,
                            .jit = {.number = TRACK_JIT, .name = "Compiled methods"}};
    report->analysis.kinds = spans_init(&report->spans, &sources->subjects, WHOLE_STACKS) |
                             STACK_KINDS | COUNTER_KINDS | KIND(THROW) | KIND(SAMPLE) |
                             KIND(METHOD_JIT);
    trace_begin(&report->trace, out, recording->span.begin,
                (TraceSpan){GREATER(extent.begin, recording->span.begin), extent.end});
    trace_gc(&report->trace, &sources->gc);
    write_threads(report);
}
