#include "activity/spans.h"

#define SPAN_KINDS                                                                                 \
    (KIND(MONITOR) | KIND(FINALIZERS_BEGIN) | KIND(FINALIZERS_END) | KIND(FINALIZE_BEGIN) |        \
     KIND(FINALIZE_END) | KIND(THREAD_END))

uint64_t spans_init(Spans *spans, Subjects *subjects, StackDepth depth) {
    const Recording *recording = subjects->recording;
    *spans = (Spans){.subjects = subjects,
                     .threads = allocate(recording->threads.threads.count, sizeof(ThreadSpans))};
    stacks_init(&spans->stacks, recording, depth);
    uint64_t kinds = SPAN_KINDS;
    if (recording->kinds & (KIND(THROW) | KIND(MONITOR))) kinds |= STACK_KINDS;
    return kinds;
}

void spans_free(Spans *spans) {
    stacks_free(&spans->stacks);
    release(spans->threads);
    release(spans->ended.items);
}

Subject describe_subject(Spans *spans, const mlpd_event *event) {
    Stacks *stacks = &spans->stacks;
    Identity identity = identity_of_subject(spans->subjects, event);
    Subject subject = {
        .object = subject_of(event), .class_name = identity.class_name, .number = identity.number};
    if (event->kind == MLPD_FINALIZE_BEGIN) return subject;
    subject.stack = stack_outside(stacks, stack_of_event(stacks, event),
                                  event->kind == MLPD_MONITOR ? IS_MONITOR : 0);
    subject.is_at_calldepth = stack_may_be_cut(stacks, event);
    return subject;
}

static void close_span(Spans *spans, Span *span, bool is_unfinished) {
    if (!span->thread) return;
    span->end = spans->time;
    span->is_unfinished = is_unfinished;
    ARRAY_PUSH(spans->ended, *span);
    span->thread = NULL;
}

/* For a finalizer whose end and whose pass's end are both lost: the next pass can be much later. */
static void end_at_once(Spans *spans, Span *span) {
    if (!span->thread) return;
    close_span(spans, span, true);
    ARRAY_LAST(spans->ended).end = span->begin;
}

static void close_all(Spans *spans, ThreadSpans *thread) {
    for (SpanKind kind = 0; kind < SPAN_KIND_COUNT; kind++)
        close_span(spans, &thread->open[kind], true);
}

static SpanKind span_kind_of(const mlpd_event *event) {
    if (event->kind == MLPD_MONITOR) return SPAN_LOCK_WAIT;
    return is_among(event, KIND(FINALIZE_BEGIN) | KIND(FINALIZE_END)) ? SPAN_FINALIZER
                                                                      : SPAN_FINALIZER_PASS;
}

static bool begins_span(const mlpd_event *event) {
    if (event->kind == MLPD_MONITOR) return event->as.monitor.action == MLPD_ACTION_CONTENTION;
    return event->kind == MLPD_FINALIZE_BEGIN || event->kind == MLPD_FINALIZERS_BEGIN;
}

/* Mono 5.8 to 5.14 do not report a finalizer's end, so there the next one or the pass's end is it.
 */
static void pair(Spans *spans, ThreadSpans *its, const Thread *thread, const mlpd_event *event) {
    const Recording *recording = spans->subjects->recording;
    bool ends_are_implied =
        !(recording->kinds & KIND(FINALIZE_END)) && recording->header.format < 17;
    SpanKind kind = span_kind_of(event);
    Span *span = &its->open[kind];
    if (event->kind == MLPD_FINALIZERS_BEGIN) end_at_once(spans, &its->open[SPAN_FINALIZER]);
    if (kind == SPAN_FINALIZER_PASS)
        close_span(spans, &its->open[SPAN_FINALIZER], !ends_are_implied);
    span->has_failed = kind == SPAN_LOCK_WAIT && event->as.monitor.action == MLPD_ACTION_FAIL;
    close_span(spans, span, begins_span(event) && !(kind == SPAN_FINALIZER && ends_are_implied));
    if (!begins_span(event)) return;
    *span = (Span){.kind = kind, .thread = thread, .begin = spans->time};
    if (kind != SPAN_FINALIZER_PASS) span->subject = describe_subject(spans, event);
}

void spans_follow(Spans *spans, const mlpd_event *event) {
    const ThreadTable *table = &spans->subjects->recording->threads;
    spans->ended.count = 0;
    stacks_follow(&spans->stacks, event);
    if (!is_among(event, SPAN_KINDS)) return;
    bool ends_thread = event->kind == MLPD_THREAD_END;
    size_t index =
        thread_index(table, ends_thread ? event->as.thread.id : event->thread, event->time);
    spans->time = GREATER(spans->time, event->time);
    if (ends_thread)
        close_all(spans, &spans->threads[index]);
    else
        pair(spans, &spans->threads[index], &table->threads.items[index], event);
}

void spans_end(Spans *spans) {
    const Recording *recording = spans->subjects->recording;
    spans->ended.count = 0;
    spans->time = GREATER(spans->time, recording->span.end);
    for (size_t i = 0; i < recording->threads.threads.count; i++)
        close_all(spans, &spans->threads[i]);
}
