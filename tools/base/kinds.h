/* How to say which events are wanted, and in what order. */
#ifndef BASE_KINDS_H
#define BASE_KINDS_H

#include <stdbool.h>

#include "mlpd.h"

#define KIND(name) MLPD_KIND_BIT(MLPD_##name)
#define ALL_KINDS UINT64_MAX

static inline bool is_among(const mlpd_event *event, uint64_t kinds) {
    return kinds >> event->kind & 1;
}

static inline bool is_phase(const mlpd_event *event, uint32_t phase) {
    return event->kind == MLPD_GC && event->as.gc.phase == phase;
}

/* Calls are the smallest events by far, and a log can have billions. So those that follow each
   other on one thread, with times that do not step back, can be handed over many at a time. */
#define CALL_KINDS (KIND(METHOD_ENTER) | KIND(METHOD_LEAVE))
enum { LONGEST_CALL_RUN = 256 };

typedef struct CallEvent {
    uint64_t time, method;
    uint32_t kind;
} CallEvent;

typedef struct CallRun {
    uint64_t thread;
    size_t count, enters;
    CallEvent calls[LONGEST_CALL_RUN];
} CallRun;

typedef enum Order {
    THREAD_ORDER, /* each thread's events as they happened; between threads, anyhow. The fastest */
    TIME_ORDER,   /* as mlpd_order_by_time promises: samples, counters and JIT events can be late */
    FILE_ORDER    /* only for listing: on WebAssembly it is not even each thread's order */
} Order;

/* The part of a log outside which no events are needed, though some may come. Buffers outside it
   are not read. Each end is included, and an upper one of 0 means that there is none. */
typedef struct Extent {
    uint64_t first_offset, last_offset, begin, end;
} Extent;

#endif
