#include "activity/subjects.h"

/* Each pass finds at least one more move of every object, and few are moved more than twice. */
enum { MOST_PASSES = 6 };

uint64_t subject_of(const mlpd_event *event) {
    if (event->kind == MLPD_THROW) return event->as.exception.object;
    return event->kind == MLPD_MONITOR ? event->as.monitor.object : event->as.finalize.object;
}

static void add(void *self, const mlpd_event *event) {
    Map *addresses = &((Subjects *)self)->addresses;
    if (event->kind != MLPD_GC_MOVES) {
        map_insert(addresses, subject_of(event));
        return;
    }
    for (uint32_t i = 0; i < event->as.gc_moves.move_count; i++)
        if (map_find(addresses, event->as.gc_moves.moves[i].to))
            map_insert(addresses, event->as.gc_moves.moves[i].from);
}

static bool finish(void *self) {
    Subjects *subjects = self;
    bool has_grown = subjects->addresses.count > subjects->addresses_before_pass;
    subjects->addresses_before_pass = subjects->addresses.count;
    subjects->analysis.kinds = KIND(GC_MOVES);
    subjects->watches_all = has_grown && ++subjects->passes == MOST_PASSES;
    return has_grown && !subjects->watches_all;
}

void subjects_init(Subjects *subjects, const Recording *recording) {
    uint64_t kinds = recording->kinds & KIND(ALLOC) ? SUBJECT_KINDS : 0;
    *subjects = (Subjects){.analysis = {.kinds = kinds, .add = add, .finish = finish},
                           .recording = recording};
}

void subjects_free(Subjects *subjects) {
    map_free(&subjects->addresses);
    object_map_free(&subjects->classes);
}

uint64_t subjects_kinds(const Subjects *subjects) {
    return subjects->addresses.count ? OBJECT_MAP_KINDS : 0;
}

void subjects_follow(Subjects *subjects, const mlpd_event *event) {
    const mlpd_alloc *alloc = &event->as.alloc;
    if (event->kind != MLPD_ALLOC)
        object_map_follow(&subjects->classes, event);
    else if (subjects->watches_all || map_find(&subjects->addresses, alloc->object))
        object_map_set(&subjects->classes, alloc->object,
                       label_of_type(subjects->recording->labels, alloc->type, event->time));
}

Label class_of_subject(const Subjects *subjects, const mlpd_event *event) {
    return (Label)object_map_get(&subjects->classes, subject_of(event));
}
