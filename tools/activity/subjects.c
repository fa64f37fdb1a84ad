#include "activity/subjects.h"

/* Each pass finds at least one more move of every object, and few are moved more than twice. */
enum { MOST_PASSES = 6 };

uint64_t subject_of(const mlpd_event *event) {
    if (event->kind == MLPD_THROW) return event->as.exception.object;
    return event->kind == MLPD_MONITOR ? event->as.monitor.object : event->as.finalize.object;
}

static void gather_addresses(void *self, const mlpd_event *event) {
    Subjects *subjects = self;
    Extent *extent = &subjects->analysis.extent;
    if (event->kind != MLPD_GC_MOVES) {
        map_insert(&subjects->addresses, subject_of(event));
        extent->end = GREATER(extent->end, event->time);
        return;
    }
    for (uint32_t i = 0; i < event->as.gc_moves.move_count; i++)
        if (map_find(&subjects->addresses, event->as.gc_moves.moves[i].to))
            map_insert(&subjects->addresses, event->as.gc_moves.moves[i].from);
}

static void follow_objects(void *self, const mlpd_event *event) {
    Subjects *subjects = self;
    const mlpd_alloc *alloc = &event->as.alloc;
    if (event->kind == MLPD_GC_MOVES) {
        object_map_follow(&subjects->objects, event);
    } else if (event->kind != MLPD_ALLOC) {
        uint64_t identity = object_map_get(&subjects->objects, subject_of(event));
        if (!(identity >> 32)) identity |= (uint64_t)++subjects->numbers << 32;
        object_map_set(&subjects->objects, subject_of(event), identity);
        *map_insert(&subjects->by_offset, event->offset) = identity;
    } else if (subjects->passes == MOST_PASSES || map_find(&subjects->addresses, alloc->object)) {
        object_map_set(&subjects->objects, alloc->object,
                       label_of_type(subjects->recording->labels, alloc->type, event->time));
    }
}

static bool finish(void *self) {
    Subjects *subjects = self;
    Analysis *analysis = &subjects->analysis;
    if (analysis->add == follow_objects || !subjects->addresses.count) return false;
    bool has_grown = subjects->addresses.count > subjects->addresses_before_pass;
    subjects->addresses_before_pass = subjects->addresses.count;
    analysis->kinds = KIND(GC_MOVES);
    if (has_grown && ++subjects->passes < MOST_PASSES) return true;
    analysis->kinds = SUBJECT_KINDS | OBJECT_MAP_KINDS;
    analysis->order = TIME_ORDER;
    analysis->add = follow_objects;
    return true;
}

void subjects_init(Subjects *subjects, const Recording *recording) {
    *subjects =
        (Subjects){.analysis = {.kinds = SUBJECT_KINDS, .add = gather_addresses, .finish = finish},
                   .recording = recording};
}

Identity identity_of_subject(const Subjects *subjects, const mlpd_event *event) {
    const uint64_t *identity = map_find(&subjects->by_offset, event->offset);
    return identity ? (Identity){(Label)*identity, (uint32_t)(*identity >> 32)} : (Identity){0};
}
