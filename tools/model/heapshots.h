/* Which heapshots a log holds, where they are, and whether they are whole. */
#ifndef MODEL_HEAPSHOTS_H
#define MODEL_HEAPSHOTS_H

#include "base/kinds.h"
#include "base/map.h"
#include "base/memory.h"

/* The kinds that heapshots_add uses. */
#define HEAPSHOT_KINDS                                                                             \
    (KIND(HEAP_BEGIN) | KIND(HEAP_END) | KIND(HEAP_OBJECT) | KIND(HEAP_ROOTS) | KIND(GC_MOVES) |   \
     KIND(GC) | KIND(SYNC_POINT))

typedef enum HeapshotState { HEAPSHOT_WHOLE, HEAPSHOT_CUT, HEAPSHOT_DAMAGED } HeapshotState;

/* A shot's events are those of its thread from first_offset to last_offset. Before format 14 they
   start with roots ahead of heap_begin, and finish with moves after heap_end. */
typedef struct Heapshot {
    uint64_t number; /* from 1, in order of time */
    uint64_t thread, first_offset, last_offset;
    uint64_t begin, end; /* the times of heap_begin and of its last event */
    uint64_t heap_end;   /* the time of that event, if it has one */
    uint64_t objects, bytes;
    bool has_heap_end;
    bool is_at_exit; /* the runtime was exiting, and had dropped its stacks and thread statics */
    HeapshotState state;
} Heapshot;

typedef enum HeapshotStage { BETWEEN_HEAPSHOTS, IN_HEAPSHOT, AFTER_HEAP_END } HeapshotStage;

/* A thread that collects. The buffers of two can interleave. */
typedef struct Collector {
    HeapshotStage stage;
    Heapshot shot;         /* between shots, only the first_offset that the next would have */
    uint64_t faults;       /* the log's, at that offset */
    uint64_t pause_offset; /* of the pre_stop_world event of the pause that it is in, or 0 */
} Collector;

/* Starts as all zero but for `format`. */
typedef struct Heapshots {
    uint8_t format;
    uint64_t faults;      /* the damage met so far, which the caller keeps up to date */
    ARRAY(Heapshot) list; /* those that have ended */
    /* Private. */
    KEYED(Collector) collectors;
    Map pause_offsets;
} Heapshots;

/* Takes HEAPSHOT_KINDS, in thread order. Returns the shot that this one ends, or NULL. */
const Heapshot *heapshots_add(Heapshots *shots, const mlpd_event *event);

/* After heapshots_add has taken a heap object: takes those of its thread that follow, which is
   faster, and returns the first event that is none. */
const mlpd_event *heapshots_add_objects(Heapshots *shots, const mlpd_event *event,
                                        const mlpd_event *end);

/* Ends the shots that are still open, and numbers them all. */
void heapshots_finish(Heapshots *shots, bool is_cut);

/* Whether a shot has begun in the pause whose pre_stop_world event is at this offset. */
bool pause_holds_heapshot(const Heapshots *shots, uint64_t pause_offset);

/* The first whole shot with objects, or NULL. */
const Heapshot *first_heapshot(const Heapshots *shots);

/* The last whole shot with objects. One at exit only if there is no other. NULL if there is none.
 */
const Heapshot *default_heapshot(const Heapshots *shots);

/* The last whole shot with objects, if that was taken at exit; or NULL. */
const Heapshot *exit_heapshot(const Heapshots *shots);

/* Why these two, of one log or of two, cannot show that a heap did not grow, with the remedy; or
   NULL if they can. Growth that they do show counts all the same. */
const char *growth_obstacle(const Heapshot *from, const Heapshot *to);

void heapshots_free(Heapshots *shots);

static inline bool heapshot_holds(const Heapshot *shot, const mlpd_event *event) {
    return event->offset >= shot->first_offset && event->offset <= shot->last_offset &&
           event->thread == shot->thread;
}

static inline Extent heapshot_extent(const Heapshot *shot) {
    return (Extent){.first_offset = shot->first_offset, .last_offset = shot->last_offset};
}

/* Whether an event comes after the shot in time order. A coarse clock alone cannot tell. */
static inline bool is_after_heapshot(const Heapshot *shot, const mlpd_event *event) {
    return event->time != shot->end ? event->time > shot->end : event->offset > shot->last_offset;
}

static inline bool heapshot_is_usable(const Heapshot *shot) {
    return shot->state == HEAPSHOT_WHOLE && shot->objects;
}

/* "whole", "cut" or "damaged". */
const char *heapshot_state_name(const Heapshot *shot);

#endif
