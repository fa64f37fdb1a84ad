#include "gc/blame.h"

#include <string.h>

#include "model/topics.h"

static bool has_allocations(const Blame *blame) {
    return has_events_of(blame->gc->recording, TOPIC_ALLOCATIONS);
}

static bool takes(const Blame *blame, size_t index) {
    const GcTimeline *gc = blame->gc;
    const Pause *pause = index < gc->every_pause.count ? &gc->every_pause.items[index] : NULL;
    return pause && pause->cause == CAUSE_GC && gc_timeline_takes(gc, pause->thread, pause->begin);
}

static void add_row(Blame *blame, BlameList list, TallyRow row) {
    if (row.sums.count) tally_add(&blame->lists[list], row.key, row.subkey, row.sums);
}

/* -- Pauses -- */

/* Handles name the code that pins, and are preferred if they are enough to be the cause. */
static void list_pins(Blame *blame, const Evidence *evidence, uint64_t time) {
    Tally *pins = &blame->lists[BLAME_PINS];
    tally_free(pins);
    *pins = (Tally){0};
    if (!is_starved(evidence, blame->births.nursery, false)) {
        births_tally_stayers(&blame->births, blame->next - (blame->next > 0), time, pins);
        return;
    }
    for (size_t i = 0; i < blame->pins.count; i++)
        if (blame->pins.items[i].is_alive)
            tally_add(pins, blame->pins.items[i].stack, NO_LABEL, (Sums){.count = 1});
}

/* Listing the pins takes a look at the whole nursery, so it is done at doubling intervals. */
static void pass_pause(Blame *blame) {
    const Pause *pause = &blame->gc->every_pause.items[blame->next];
    Evidence *evidence = &blame->evidence[blame->next];
    Nursery nursery = blame->births.nursery;
    evidence->pinned_handles = blame->live_pins;
    *map_insert(&blame->waiting, pause->thread) = blame->next + 1;
    if (takes(blame, blame->next) && nursery.size) {
        blame->young_bytes += evidence->young_bytes;
        if (is_starved(evidence, nursery, has_allocations(blame))) {
            uint64_t count = ++blame->starved_pauses;
            if (!(count & (count - 1))) list_pins(blame, evidence, pause->end);
        }
    }
    blame->next++;
}

static void pass_pauses(Blame *blame, uint64_t time) {
    const Pauses *pauses = &blame->gc->every_pause;
    while (blame->next < pauses->count && pauses->items[blame->next].end <= time) pass_pause(blame);
}

/* -- Events -- */

static void note_first_allocation(Blame *blame, uint64_t thread, bool is_large) {
    const uint64_t *pause = map_find(&blame->waiting, thread);
    if (!pause) return;
    blame->evidence[*pause - 1].large_object_follows = is_large;
    map_remove(&blame->waiting, thread);
}

static void add_allocation(Blame *blame, const mlpd_event *event) {
    const mlpd_alloc *alloc = &event->as.alloc;
    Nursery nursery = blame->births.nursery;
    bool is_large = alloc->size > LARGEST_SMALL_OBJECT;
    pass_pauses(blame, event->time);
    if (blame->waiting.count) note_first_allocation(blame, event->thread, is_large);
    Evidence *evidence = &blame->evidence[blame->next];
    StackId stack = stack_of_event(&blame->stacks, event);
    births_add(&blame->births, event, stack, blame->next);
    if (is_large) {
        TallyRow row = {stack,
                        label_of_type(blame->stacks.labels, alloc->type, event->time),
                        {1, alloc->size, stack_may_be_cut(&blame->stacks, event)}};
        evidence->large_bytes = add_capped(evidence->large_bytes, alloc->size);
        ARRAY_PUSH(blame->large_objects, (LargeAllocation){row, blame->next});
    } else if (is_young(nursery, alloc->object)) {
        evidence->young_bytes += alloc->size;
        evidence->top = GREATER(evidence->top, alloc->object - nursery.base + alloc->size);
    } else {
        evidence->degraded_bytes += alloc->size;
    }
}

static void add_moves(Blame *blame, const mlpd_event *event) {
    size_t begun = pauses_up_to(blame->gc, event->time);
    if (!begun) return;
    bool is_taken = takes(blame, begun - 1);
    pass_pauses(blame, blame->gc->every_pause.items[begun - 1].begin);
    for (uint32_t i = 0; i < event->as.gc_moves.move_count; i++) {
        TallyRow row = births_move(&blame->births, event->as.gc_moves.moves[i], event->time);
        blame->evidence[begun - 1].promoted_bytes += row.sums.amount;
        if (is_taken) add_row(blame, BLAME_SURVIVORS, row);
    }
}

/* The exit finalizes all that is still alive, disposed or not. */
static void add_finalized(Blame *blame, const mlpd_event *event) {
    const Recording *recording = blame->gc->recording;
    TallyRow row = births_take(&blame->births, event->as.finalize.object, event->time);
    row.sums.amount = 0; /* which is not kept for old objects */
    if (event->time < recording->ending.exit_begin &&
        filter_has_time(blame->gc->filter, recording, event->time))
        add_row(blame, BLAME_FINALIZED, row);
}

static void add_handle(Blame *blame, const mlpd_event *event) {
    const mlpd_handle *handle = &event->as.handle;
    if (handle->handle_type != MLPD_HANDLE_TYPE_PINNED) return;
    pass_pauses(blame, event->time);
    Pin *pin = KEYED_ITEM(blame->pins, handle->handle, (Pin){0});
    blame->live_pins -= pin->is_alive;
    pin->is_alive =
        event->kind == MLPD_HANDLE_CREATE && is_young(blame->births.nursery, handle->object);
    blame->live_pins += pin->is_alive;
    if (pin->is_alive)
        pin->stack =
            stack_outside(&blame->stacks, stack_of_event(&blame->stacks, event), IS_HANDLE);
}

static bool forces_collection(const Stacks *stacks, StackId stack) {
    static const char *const names[] = {"System.GC:InternalCollect", "System.GC:Collect ",
                                        "System.GC:GetTotalMemory"};
    const char *name = stack ? stack_method_text(stacks, stack) : "";
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strstr(name, names[i])) return true;
    return false;
}

static void add_sample(Blame *blame, const mlpd_event *event) {
    const Pause *pause = pause_at(blame->gc, event->time);
    if (!pause || event->as.sample.sampled_thread != pause->thread) return;
    size_t index = (size_t)(pause - blame->gc->every_pause.items);
    if (blame->evidence[index].is_in_gc_collect) return;
    StackId stack = stack_of_event(&blame->stacks, event);
    if (!forces_collection(&blame->stacks, stack)) return;
    while (forces_collection(&blame->stacks, stack))
        stack = stack_top(&blame->stacks, stack).caller;
    blame->evidence[index].is_in_gc_collect = true;
    if (takes(blame, index))
        add_row(blame, BLAME_FORCED, (TallyRow){stack, NO_LABEL, {1, pause_length(pause), 0}});
}

static void add(void *self, const mlpd_event *event) {
    switch (event->kind) {
    case MLPD_ALLOC: add_allocation(self, event); break;
    case MLPD_GC_MOVES: add_moves(self, event); break;
    case MLPD_FINALIZE_BEGIN: add_finalized(self, event); break;
    case MLPD_HANDLE_CREATE:
    case MLPD_HANDLE_DESTROY: add_handle(self, event); break;
    case MLPD_SAMPLE: add_sample(self, event); break;
    default: stacks_follow(&((Blame *)self)->stacks, event);
    }
}

/* -- The analysis -- */

/* A large object is to blame for the next major collection, if large objects brought that about. */
static void list_large_objects(Blame *blame) {
    const Pauses *pauses = &blame->gc->every_pause;
    size_t major = 0;
    for (size_t i = 0; i < blame->large_objects.count; i++) {
        const LargeAllocation *object = &blame->large_objects.items[i];
        major = GREATER(major, object->pause);
        while (major < pauses->count && !begins_major(&pauses->items[major])) major++;
        if (takes(blame, major) && pauses->items[major].reason == REASON_LARGE_OBJECTS)
            add_row(blame, BLAME_LARGE, object->row);
    }
}

static bool finish(void *self) {
    Blame *blame = self;
    pass_pauses(blame, UINT64_MAX);
    give_reasons(blame->gc, blame->evidence);
    list_large_objects(blame);
    for (BlameList list = 0; list < BLAME_LIST_COUNT; list++)
        tally_rank(&blame->lists[list], BY_AMOUNT);
    births_free(&blame->births);
    release(blame->large_objects.items);
    return false;
}

/* Before format 14, allocations are recorded unless they are switched off. */
bool may_have_blame(const mlpd_header *header) {
    static const Topic topics[] = {TOPIC_ALLOCATIONS, TOPIC_SAMPLES, TOPIC_HANDLES};
    Recording recording = {.header = *header};
    for (size_t i = 0; i < COUNT_OF(topics) - (header->format < 14); i++) {
        Coverage coverage = coverage_of(&recording, topics[i]);
        bool is_default = header->format < 14 && topics[i] == TOPIC_ALLOCATIONS;
        if ((coverage.is_given || is_default) && !coverage.veto.name) return true;
    }
    return !header->options.length;
}

bool blame_init(Blame *blame, GcTimeline *gc) {
    const Recording *recording = gc->recording;
    Nursery nursery = nursery_of(gc);
    bool has_pauses = false;
    *blame = (Blame){{.order = TIME_ORDER, .add = add, .finish = finish}, .gc = gc};
    for (size_t i = 0; i < gc->pauses.count; i++)
        has_pauses |= gc->pauses.items[i].cause == CAUSE_GC;
    bool has_sizes = has_allocations(blame) && nursery.size;
    bool has_handles = has_events_of(recording, TOPIC_HANDLES) && nursery.size;
    bool *can_fill = blame->can_fill;
    can_fill[BLAME_FORCED] = has_events_of(recording, TOPIC_SAMPLES);
    can_fill[BLAME_LARGE] = can_fill[BLAME_SURVIVORS] = has_sizes;
    can_fill[BLAME_PINS] = has_sizes || has_handles;
    can_fill[BLAME_FINALIZED] = has_allocations(blame) &&
                                (recording->kinds & KIND(FINALIZE_BEGIN)) &&
                                (gc->has_moves || gc->has_one_generation);
    uint64_t kinds = can_fill[BLAME_FINALIZED] ? OBJECT_MAP_KINDS | KIND(FINALIZE_BEGIN) : 0;
    if (has_pauses && has_sizes) kinds |= OBJECT_MAP_KINDS;
    if (has_pauses && has_handles) kinds |= KIND(HANDLE_CREATE) | KIND(HANDLE_DESTROY);
    if (kinds) kinds |= STACK_KINDS;
    if (has_pauses && can_fill[BLAME_FORCED]) kinds |= KIND(SAMPLE);
    if (!(blame->analysis.kinds = kinds)) return false;
    blame->evidence = allocate(gc->every_pause.count + 1, sizeof(Evidence));
    stacks_init(&blame->stacks, recording, AS_FAR_AS_SITES);
    births_init(&blame->births, recording, nursery, can_fill[BLAME_FINALIZED]);
    return true;
}
