/* Which heapshots a log holds, where they are, and whether they are whole. */
#ifndef ANALYSIS_HEAPSHOTS_H
#define ANALYSIS_HEAPSHOTS_H

#include "input/log.h"
#include "base/map.h"
#include "base/memory.h"

/* The kinds that heapshots_add uses. */
#define HEAPSHOT_KINDS                                                                             \
    (MLPD_KIND_BIT(MLPD_HEAP_BEGIN) | MLPD_KIND_BIT(MLPD_HEAP_END) |                               \
     MLPD_KIND_BIT(MLPD_HEAP_OBJECT) | MLPD_KIND_BIT(MLPD_HEAP_ROOTS) |                            \
     MLPD_KIND_BIT(MLPD_GC_MOVES) | MLPD_KIND_BIT(MLPD_GC) | MLPD_KIND_BIT(MLPD_SYNC_POINT) |      \
     MLPD_KIND_BIT(MLPD_ALLOC))

typedef enum HeapshotState { HEAPSHOT_WHOLE, HEAPSHOT_CUT, HEAPSHOT_DAMAGED } HeapshotState;

/* A shot's events are those of its thread from first_offset to last_offset. Before format 14 they
   start with roots ahead of heap_begin, and finish with moves after heap_end. */
typedef struct Heapshot {
    uint64_t number; /* from 1, in order of time */
    uint64_t thread, first_offset, last_offset;
    uint64_t begin, end; /* the times of heap_begin and of its last event */
    uint64_t objects, bytes;
    HeapshotState state;
} Heapshot;

typedef enum HeapshotStage { BETWEEN_HEAPSHOTS, IN_HEAPSHOT, AFTER_HEAP_END } HeapshotStage;

/* A thread that collects. The buffers of two can interleave. */
typedef struct Collector {
    HeapshotStage stage;
    Heapshot shot;   /* between shots, only the first_offset that the next would have */
    uint64_t faults; /* the log's, at that offset */
} Collector;

/* Starts as all zero. */
typedef struct Heapshots {
    ARRAY(Heapshot) list; /* those that have ended */
    bool has_allocations;
    /* Private. */
    ARRAY(Collector) collectors;
    Map collector_numbers;
    size_t latest_collector;
} Heapshots;

/* Takes the events of a first pass, in file order. Returns the shot that this one ends, or NULL. */
const Heapshot *heapshots_add(Heapshots *shots, const Log *log, const mlpd_event *event);

/* Ends the shots that are still open, and numbers them all. */
void heapshots_finish(Heapshots *shots, const Log *log);

/* Adds and finishes in a pass of its own, which has to be the first. */
void heapshots_read(Heapshots *shots, Log *log);

/* The shot of this number, or for 0 the last whole one with objects. Exits if there is none, and
   warns if it is not whole. */
const Heapshot *heapshots_choose(const Heapshots *shots, Log *log, uint64_t number);

/* Frees the shots and closes the log. An unfinished shot reveals a cut between two buffers, which
   the decoder cannot see, so that gives EXIT_INCOMPLETE too. */
int heapshots_close(Heapshots *shots, Log *log);

void heapshots_free(Heapshots *shots);

static inline bool heapshot_holds(const Heapshot *shot, const mlpd_event *event) {
    return event->offset >= shot->first_offset && event->offset <= shot->last_offset &&
           event->thread == shot->thread;
}

static inline bool heapshot_is_usable(const Heapshot *shot) {
    return shot->state == HEAPSHOT_WHOLE && shot->objects;
}

/* "whole", "cut" or "damaged". */
const char *heapshot_state_name(const Heapshot *shot);

#endif
