#include "model/heapshots.h"

#include <stdlib.h>

const char *heapshot_state_name(const Heapshot *shot) {
    static const char *const names[] = {"whole", "cut", "damaged"};
    return names[shot->state];
}

/* Whether a shot takes in the roots before its heap_begin and the moves after its heap_end. */
static bool shots_span_their_pause(const Heapshots *shots) {
    return shots->format < 14;
}

static Collector *collector_of(Heapshots *shots, uint64_t thread) {
    Collector *latest =
        shots->collectors.count ? &shots->collectors.items[shots->collectors.at] : NULL;
    if (latest && latest->shot.thread == thread) return latest;
    return KEYED_ITEM(shots->collectors, thread, (Collector){.shot.thread = thread});
}

/* Whatever the thread wrote before this event is no part of its next shot. */
static void start_afresh(const Heapshots *shots, Collector *collector, const mlpd_event *event) {
    *collector = (Collector){.shot = {.thread = event->thread, .first_offset = event->offset},
                             .faults = shots->faults};
}

static void begin_shot(const Heapshots *shots, Collector *collector, const mlpd_event *event) {
    if (event->kind != MLPD_HEAP_BEGIN)
        collector->shot.state = HEAPSHOT_DAMAGED;
    else if (!shots_span_their_pause(shots))
        start_afresh(shots, collector, event);
    collector->stage = IN_HEAPSHOT;
    collector->shot.begin = event->time;
}

static void extend_shot(Heapshot *shot, const mlpd_event *event) {
    shot->last_offset = event->offset;
    shot->end = event->time > shot->begin ? event->time : shot->begin;
    if (event->kind != MLPD_HEAP_OBJECT) return;
    shot->objects += event->as.heap_object.size != 0;
    shot->bytes += event->as.heap_object.size;
}

/* There is no telling whose buffer a fault has cost, so any fault inside a shot counts. */
static const Heapshot *end_shot(Heapshots *shots, Collector *collector) {
    Heapshot shot = collector->shot;
    if (shots->faults > collector->faults) shot.state = HEAPSHOT_DAMAGED;
    if (collector->stage == IN_HEAPSHOT && shot.state == HEAPSHOT_WHOLE) shot.state = HEAPSHOT_CUT;
    ARRAY_PUSH(shots->list, shot);
    *collector = (Collector){.shot = {.thread = shot.thread, .first_offset = shot.last_offset + 1},
                             .faults = shots->faults};
    return &ARRAY_LAST(shots->list);
}

static bool is_edge_of_pause(const mlpd_event *event) {
    return is_phase(event, MLPD_PHASE_PRE_STOP_WORLD) ||
           is_phase(event, MLPD_PHASE_POST_START_WORLD);
}

/* Whether the event shows that the thread's shot is over, and is itself no part of it. */
static bool follows_shot(const Collector *collector, const mlpd_event *event) {
    if (collector->stage == IN_HEAPSHOT)
        return event->kind == MLPD_HEAP_BEGIN || is_edge_of_pause(event);
    if (collector->stage == BETWEEN_HEAPSHOTS || event->kind == MLPD_GC_MOVES) return false;
    return event->kind != MLPD_GC || is_edge_of_pause(event) || is_phase(event, MLPD_PHASE_BEGIN);
}

const Heapshot *heapshots_add(Heapshots *shots, const mlpd_event *event) {
    Collector *collector = collector_of(shots, event->thread);
    const Heapshot *ended = NULL;
    if (follows_shot(collector, event)) ended = end_shot(shots, collector);
    if (collector->stage == BETWEEN_HEAPSHOTS) {
        if (is_edge_of_pause(event)) start_afresh(shots, collector, event);
        if (event->kind != MLPD_HEAP_BEGIN && event->kind != MLPD_HEAP_OBJECT &&
            event->kind != MLPD_HEAP_END)
            return ended;
        begin_shot(shots, collector, event);
    }
    extend_shot(&collector->shot, event);
    if (event->kind != MLPD_HEAP_END) return ended;
    collector->stage = AFTER_HEAP_END;
    collector->shot.has_heap_end = true;
    collector->shot.heap_end = collector->shot.end;
    return shots_span_their_pause(shots) ? ended : end_shot(shots, collector);
}

static int compare_by_begin(const void *left, const void *right) {
    const Heapshot *a = left, *b = right;
    return COMPARE(a->begin, b->begin);
}

void heapshots_finish(Heapshots *shots, bool is_cut) {
    for (size_t i = 0; i < shots->collectors.count; i++) {
        Collector *collector = &shots->collectors.items[i];
        if (collector->stage == BETWEEN_HEAPSHOTS) continue;
        if (is_cut) collector->stage = IN_HEAPSHOT; /* its last moves may be missing */
        end_shot(shots, collector);
    }
    ARRAY_SORT(shots->list, compare_by_begin);
    for (size_t i = 0; i < shots->list.count; i++) shots->list.items[i].number = i + 1;
}

void heapshots_free(Heapshots *shots) {
    free(shots->list.items);
    KEYED_FREE(shots->collectors);
}
