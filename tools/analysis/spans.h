/* Lock waits, finalizers and heapshots, as intervals. Events have to come in time order.

   Within one thread and lane, spans nest or follow each other even if events are missing or their
   times step back. */
#ifndef ANALYSIS_SPANS_H
#define ANALYSIS_SPANS_H

#include "input/log.h"
#include "model/threads.h"

#define SPAN_KINDS                                                                                 \
    (MLPD_KIND_BIT(MLPD_MONITOR) | MLPD_KIND_BIT(MLPD_FINALIZERS_BEGIN) |                          \
     MLPD_KIND_BIT(MLPD_FINALIZERS_END) | MLPD_KIND_BIT(MLPD_FINALIZE_BEGIN) |                     \
     MLPD_KIND_BIT(MLPD_FINALIZE_END) | MLPD_KIND_BIT(MLPD_HEAP_BEGIN) |                           \
     MLPD_KIND_BIT(MLPD_HEAP_END) | MLPD_KIND_BIT(MLPD_THREAD_END))

/* A finalizer shares its lane with the pass that it runs in. Each other kind has its own, and the
   one for heapshots is common to all threads. */
typedef enum SpanKind {
    SPAN_LOCK_WAIT,
    SPAN_FINALIZER,
    SPAN_FINALIZER_PASS,
    SPAN_HEAPSHOT
} SpanKind;

/* What the caller knows about the event that begins a span. Either can be NULL. */
typedef struct Subject {
    const char *class_name, *site;
} Subject;

typedef struct Span {
    SpanKind kind;
    const Thread *thread; /* NULL while none is open */
    uint64_t begin, end;
    Subject subject;
    bool is_unfinished; /* no event ended it: it ends with the next, its thread or the log */
} Span;

typedef struct ThreadSpans {
    Span open[SPAN_HEAPSHOT];
} ThreadSpans;

typedef struct Spans {
    ARRAY(Span) ended; /* by the latest spans_follow or spans_end */
    /* Private. */
    const ThreadTable *table;
    ThreadSpans *threads;
    Span heapshot;
    uint64_t time;
} Spans;

/* The table is finished, and has seen the events of SPAN_KINDS. */
void spans_init(Spans *spans, const ThreadTable *table);
void spans_free(Spans *spans);

/* Takes the events of SPAN_KINDS. */
void spans_follow(Spans *spans, const mlpd_event *event, Subject subject);

/* Ends what is still open. */
void spans_end(Spans *spans, uint64_t time);

#endif
