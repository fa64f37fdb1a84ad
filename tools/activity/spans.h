/* Lock waits and finalizers, as intervals. This is the one place that pairs their events, which
   have to come in time order.

   Within one thread and lane, spans nest or follow each other even if events are missing or their
   times step back. */
#ifndef ACTIVITY_SPANS_H
#define ACTIVITY_SPANS_H

#include "activity/subjects.h"
#include "model/stacks.h"

/* A finalizer shares its lane with the pass that it runs in. */
typedef enum SpanKind {
    SPAN_LOCK_WAIT,
    SPAN_FINALIZER,
    SPAN_FINALIZER_PASS,
    SPAN_KIND_COUNT
} SpanKind;

/* What is known of an object that was thrown, locked or finalized, and of where. */
typedef struct Subject {
    uint64_t object;
    Label class_name;
    uint32_t number; /* as in its Identity */
    StackId stack;   /* from the site outwards; a lock's site is never a method of Monitor */
    bool is_at_calldepth;
} Subject;

typedef struct Span {
    SpanKind kind;
    const Thread *thread; /* NULL while none is open */
    uint64_t begin, end;
    Subject subject;
    bool has_failed;    /* a wait timed out or was interrupted */
    bool is_unfinished; /* no event ended it: it ends with the next, its thread or the log */
} Span;

/* The little of a wait that is kept for each. */
typedef struct Wait {
    mlpd_span span;
    uint32_t thread; /* its index in the recording */
    Label method;
    StackId stack; /* if it comes from events */
    uint32_t stay; /* if it comes from samples: its index among its thread's */
    bool has_failed;
} Wait;

typedef struct ThreadSpans {
    Span open[SPAN_KIND_COUNT];
} ThreadSpans;

typedef struct Spans {
    ARRAY(Span) ended; /* by the latest spans_follow or spans_end */
    Stacks stacks;     /* which spans_follow keeps up to date too */
    /* Private. */
    Subjects *subjects;
    ThreadSpans *threads;
    uint64_t time;
} Spans;

/* `subjects` has been run to its end. Returns the kinds that spans_follow needs. */
uint64_t spans_init(Spans *spans, Subjects *subjects, StackDepth depth);
void spans_free(Spans *spans);

/* Takes events of any kind. */
void spans_follow(Spans *spans, const mlpd_event *event);

/* Ends what is still open, with the log. */
void spans_end(Spans *spans);

/* The user's method that waits for a lock, or else the site. */
static inline Label method_of_wait(const Spans *spans, const Span *wait) {
    Frame top = stack_top(&spans->stacks, wait->subject.stack);
    return top.own ? top.own : top.site;
}

/* For the event of SUBJECT_KINDS that was followed last. */
Subject describe_subject(Spans *spans, const mlpd_event *event);

#endif
