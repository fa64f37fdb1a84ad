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

/* Whatever the thread wrote before this offset is no part of its next shot. */
static void start_afresh(const Heapshots *shots, Collector *collector, uint64_t offset) {
    collector->stage = BETWEEN_HEAPSHOTS;
    collector->shot = (Heapshot){.thread = collector->shot.thread, .first_offset = offset};
    collector->faults = shots->faults;
}

static void begin_shot(Heapshots *shots, Collector *collector, const mlpd_event *event) {
    if (event->kind != MLPD_HEAP_BEGIN)
        collector->shot.state = HEAPSHOT_DAMAGED;
    else if (!shots_span_their_pause(shots))
        start_afresh(shots, collector, event->offset);
    map_insert(&shots->pause_offsets, collector->pause_offset);
    collector->stage = IN_HEAPSHOT;
    collector->shot.begin = event->time;
}

static inline void extend_shot(Heapshot *shot, const mlpd_event *event) {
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
    start_afresh(shots, collector, shot.last_offset + 1);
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
    if (is_edge_of_pause(event))
        collector->pause_offset = is_phase(event, MLPD_PHASE_PRE_STOP_WORLD) ? event->offset : 0;
    if (collector->stage == BETWEEN_HEAPSHOTS) {
        if (is_edge_of_pause(event)) start_afresh(shots, collector, event->offset);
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

const mlpd_event *heapshots_add_objects(Heapshots *shots, const mlpd_event *event,
                                        const mlpd_event *end) {
    Heapshot *shot = &collector_of(shots, event[-1].thread)->shot, extended = *shot;
    for (; event < end && event->kind == MLPD_HEAP_OBJECT && event->thread == extended.thread;
         event++)
        extend_shot(&extended, event);
    *shot = extended;
    return event;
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

bool pause_holds_heapshot(const Heapshots *shots, uint64_t pause_offset) {
    return map_find(&shots->pause_offsets, pause_offset) != NULL;
}

const Heapshot *first_heapshot(const Heapshots *shots) {
    for (size_t i = 0; i < shots->list.count; i++)
        if (heapshot_is_usable(&shots->list.items[i])) return &shots->list.items[i];
    return NULL;
}

const Heapshot *default_heapshot(const Heapshots *shots) {
    const Heapshot *chosen = NULL;
    for (size_t i = 0; i < shots->list.count; i++) {
        const Heapshot *shot = &shots->list.items[i];
        if (heapshot_is_usable(shot) && (!shot->is_at_exit || !chosen || chosen->is_at_exit))
            chosen = shot;
    }
    return chosen;
}

const Heapshot *exit_heapshot(const Heapshots *shots) {
    for (size_t i = shots->list.count; i-- && shots->list.items[i].is_at_exit;)
        if (heapshot_is_usable(&shots->list.items[i])) return &shots->list.items[i];
    return NULL;
}

const char *growth_obstacle(const Heapshot *from, const Heapshot *to) {
    if (from == to)
        return "a heapshot is compared with itself; take one before the work and one after it, "
               "with GC.Collect () or 'mlpd snap'";
    if (!heapshot_is_usable(from) || !heapshot_is_usable(to))
        return "part of a heapshot is missing; choose whole ones";
    if (to->is_at_exit)
        return "a heapshot at exit lacks what stacks and thread statics held; call GC.Collect () "
               "before Main returns, or use 'mlpd snap'";
    return NULL;
}

void heapshots_free(Heapshots *shots) {
    map_free(&shots->pause_offsets);
    release(shots->list.items);
    KEYED_FREE(shots->collectors);
}
