#include "analysis/spans.h"

#include <stdlib.h>

void spans_init(Spans *spans, const ThreadTable *table) {
    *spans =
        (Spans){.table = table, .threads = allocate(table->threads.count, sizeof(ThreadSpans))};
}

void spans_free(Spans *spans) {
    free(spans->threads);
    free(spans->ended.items);
}

static void advance(Spans *spans, uint64_t time) {
    spans->ended.count = 0;
    if (time > spans->time) spans->time = time;
}

static void close_span(Spans *spans, Span *span, bool is_unfinished) {
    if (!span->thread) return;
    span->end = spans->time;
    span->is_unfinished = is_unfinished;
    ARRAY_PUSH(spans->ended, *span);
    span->thread = NULL;
}

static void close_all(Spans *spans, ThreadSpans *thread) {
    for (size_t i = 0; i < COUNT_OF(thread->open); i++) close_span(spans, &thread->open[i], true);
}

static SpanKind span_kind_of(uint32_t event_kind) {
    switch (event_kind) {
    case MLPD_MONITOR: return SPAN_LOCK_WAIT;
    case MLPD_FINALIZE_BEGIN:
    case MLPD_FINALIZE_END: return SPAN_FINALIZER;
    case MLPD_FINALIZERS_BEGIN:
    case MLPD_FINALIZERS_END: return SPAN_FINALIZER_PASS;
    default: return SPAN_HEAPSHOT;
    }
}

static bool begins_span(const mlpd_event *event) {
    if (event->kind == MLPD_MONITOR) return event->as.monitor.action == MLPD_ACTION_CONTENTION;
    return event->kind == MLPD_FINALIZE_BEGIN || event->kind == MLPD_FINALIZERS_BEGIN ||
           event->kind == MLPD_HEAP_BEGIN;
}

void spans_follow(Spans *spans, const mlpd_event *event, Subject subject) {
    bool ends_thread = event->kind == MLPD_THREAD_END;
    const Thread *thread = thread_table_find(
        spans->table, ends_thread ? event->as.thread.id : event->thread, event->time);
    advance(spans, event->time);
    if (!thread) return;
    ThreadSpans *its = &spans->threads[thread - spans->table->threads.items];
    if (ends_thread) {
        close_all(spans, its);
        return;
    }
    SpanKind kind = span_kind_of(event->kind);
    Span *span = kind == SPAN_HEAPSHOT ? &spans->heapshot : &its->open[kind];
    if (kind == SPAN_FINALIZER_PASS) close_span(spans, &its->open[SPAN_FINALIZER], true);
    close_span(spans, span, begins_span(event));
    if (begins_span(event))
        *span = (Span){.kind = kind, .thread = thread, .begin = spans->time, .subject = subject};
}

void spans_end(Spans *spans, uint64_t time) {
    advance(spans, time);
    for (size_t i = 0; i < spans->table->threads.count; i++) close_all(spans, &spans->threads[i]);
    close_span(spans, &spans->heapshot, true);
}
