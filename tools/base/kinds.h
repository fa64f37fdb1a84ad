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

#define CALL_KINDS (KIND(METHOD_ENTER) | KIND(METHOD_LEAVE))

/* Events that follow each other, at least one. Unless they are in time order, all are of one
 * thread. */
typedef struct Batch {
    const mlpd_event *begin, *end;
    uint64_t kinds; /* it has no others */
    mlpd_span span; /* and no times outside this */
    size_t enters;  /* how many are MLPD_METHOD_ENTER; unknown in time order */
} Batch;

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
