#include "analysis/heapshots.h"

#include <inttypes.h>
#include <stdlib.h>

#include "analysis/questions.h"
#include "system/messages.h"

const char *heapshot_state_name(const Heapshot *shot) {
    static const char *const names[] = {"whole", "cut", "damaged"};
    return names[shot->state];
}

/* Whether a shot takes in the roots before its heap_begin and the moves after its heap_end. */
static bool shots_span_their_pause(const Log *log) {
    return log->header.format < 14;
}

static Collector *collector_of(Heapshots *shots, uint64_t thread) {
    if (shots->latest_collector >= shots->collectors.count ||
        shots->collectors.items[shots->latest_collector].shot.thread != thread) {
        uint64_t *number = map_insert(&shots->collector_numbers, thread);
        if (!*number) {
            ARRAY_PUSH(shots->collectors, (Collector){.shot.thread = thread});
            *number = shots->collectors.count;
        }
        shots->latest_collector = (size_t)*number - 1;
    }
    return &shots->collectors.items[shots->latest_collector];
}

/* Whatever the thread wrote before this event is no part of its next shot. */
static void start_afresh(Collector *collector, const Log *log, const mlpd_event *event) {
    *collector = (Collector){.shot = {.thread = event->thread, .first_offset = event->offset},
                             .faults = log->faults};
}

static void begin_shot(Collector *collector, const Log *log, const mlpd_event *event) {
    if (event->kind != MLPD_HEAP_BEGIN)
        collector->shot.state = HEAPSHOT_DAMAGED;
    else if (!shots_span_their_pause(log))
        start_afresh(collector, log, event);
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
static const Heapshot *end_shot(Heapshots *shots, Collector *collector, uint64_t faults) {
    Heapshot shot = collector->shot;
    if (faults > collector->faults) shot.state = HEAPSHOT_DAMAGED;
    if (collector->stage == IN_HEAPSHOT && shot.state == HEAPSHOT_WHOLE) shot.state = HEAPSHOT_CUT;
    ARRAY_PUSH(shots->list, shot);
    *collector = (Collector){.shot = {.thread = shot.thread, .first_offset = shot.last_offset + 1},
                             .faults = faults};
    return &ARRAY_LAST(shots->list);
}

static bool is_phase(const mlpd_event *event, uint32_t phase) {
    return event->kind == MLPD_GC && event->as.gc.phase == phase;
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

const Heapshot *heapshots_add(Heapshots *shots, const Log *log, const mlpd_event *event) {
    if (event->kind == MLPD_ALLOC) {
        shots->has_allocations = true;
        return NULL;
    }
    Collector *collector = collector_of(shots, event->thread);
    const Heapshot *ended = NULL;
    if (follows_shot(collector, event)) ended = end_shot(shots, collector, log->faults);
    if (collector->stage == BETWEEN_HEAPSHOTS) {
        if (is_edge_of_pause(event)) start_afresh(collector, log, event);
        if (event->kind != MLPD_HEAP_BEGIN && event->kind != MLPD_HEAP_OBJECT &&
            event->kind != MLPD_HEAP_END)
            return ended;
        begin_shot(collector, log, event);
    }
    extend_shot(&collector->shot, event);
    if (event->kind != MLPD_HEAP_END) return ended;
    collector->stage = AFTER_HEAP_END;
    return shots_span_their_pause(log) ? ended : end_shot(shots, collector, log->faults);
}

static int compare_by_begin(const void *left, const void *right) {
    const Heapshot *a = left, *b = right;
    return COMPARE(a->begin, b->begin);
}

void heapshots_finish(Heapshots *shots, const Log *log) {
    bool cut_is_a_fault = log->faults > log->damaged_places;
    for (size_t i = 0; i < shots->collectors.count; i++) {
        Collector *collector = &shots->collectors.items[i];
        if (collector->stage == BETWEEN_HEAPSHOTS) continue;
        if (log->is_cut) collector->stage = IN_HEAPSHOT; /* its last moves may be missing */
        end_shot(shots, collector, log->faults - cut_is_a_fault);
    }
    ARRAY_SORT(shots->list, compare_by_begin);
    for (size_t i = 0; i < shots->list.count; i++) shots->list.items[i].number = i + 1;
}

void heapshots_read(Heapshots *shots, Log *log) {
    *shots = (Heapshots){0};
    log_begin_pass(log, HEAPSHOT_KINDS, FILE_ORDER);
    for (mlpd_event event; log_next(log, &event);) heapshots_add(shots, log, &event);
    heapshots_finish(shots, log);
}

static _Noreturn void fail_without_usable_shot(const Heapshots *shots, Log *log) {
    const Heapshot *partial = NULL;
    bool has_whole = false;
    for (size_t i = 0; i < shots->list.count; i++) {
        if (shots->list.items[i].objects) partial = &shots->list.items[i];
        has_whole |= shots->list.items[i].state == HEAPSHOT_WHOLE;
    }
    if (partial)
        fail(EXIT_NO_ANSWER,
             "%s: no heapshot is whole; --shot %" PRIu64 " reads what there is of a %s one",
             log->name, partial->number, heapshot_state_name(partial));
    if (has_whole)
        fail(EXIT_NO_ANSWER,
             "%s: its heapshots are empty, as they are under the Boehm collector; record with "
             "mono --gc=sgen --profile=log:heapshot",
             log->name);
    fail_unanswerable(log, QUESTION_HEAP);
}

const Heapshot *heapshots_choose(const Heapshots *shots, Log *log, uint64_t number) {
    const Heapshot *shot = NULL;
    bool has_objects = false;
    for (size_t i = 0; i < shots->list.count; i++) {
        const Heapshot *candidate = &shots->list.items[i];
        if (number ? candidate->number == number : heapshot_is_usable(candidate)) shot = candidate;
        has_objects |= candidate->objects != 0;
    }
    if (!has_objects || (!shot && !number)) fail_without_usable_shot(shots, log);
    if (!shot)
        fail(EXIT_NO_ANSWER, "%s: has no heapshot %" PRIu64 "; it holds %zu", log->name, number,
             shots->list.count);
    if (!shot->objects)
        fail(EXIT_NO_ANSWER, "%s: heapshot %" PRIu64 " has no objects", log->name, number);
    if (shot->state != HEAPSHOT_WHOLE)
        warn_user("%s: heapshot %" PRIu64 " is %s, so objects and roots may be missing", log->name,
                  number, heapshot_state_name(shot));
    return shot;
}

void heapshots_free(Heapshots *shots) {
    free(shots->list.items);
    free(shots->collectors.items);
    map_free(&shots->collector_numbers);
}

int heapshots_close(Heapshots *shots, Log *log) {
    const char *name = log->name;
    int status = log_close(log);
    for (size_t i = 0; i < shots->list.count && status == EXIT_DONE; i++) {
        if (shots->list.items[i].state == HEAPSHOT_WHOLE) continue;
        warn_user("%s: part of heapshot %zu is missing, at offset %" PRIu64, name, i + 1,
                  shots->list.items[i].last_offset);
        status = EXIT_INCOMPLETE;
    }
    heapshots_free(shots);
    return status;
}
