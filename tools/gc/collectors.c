/* The first stage of gc/timeline: what each thread's own events show.

   One thread logs the whole of a pause, and a thread's events are in order in every format, so
   this needs no sorting. It appends to the timeline's pauses and collections. A collection that
   outlives its pause is appended as two halves, each with GC_UNKNOWN for the other's time. */
#include "gc/timeline.h"

#include <stdlib.h>
#include <string.h>

struct GcThread {
    uint64_t id;
    bool in_pause;
    uint64_t pause_offset; /* of the event that began it */
    uint64_t faults;       /* the damage ahead of its latest event */
    Pause pause;
    ARRAY(Collection) held; /* open, or waiting for the end of their pause */
    size_t open[2];         /* for the nursery and the old heap: an index of `held` plus 1, or 0 */
    uint64_t early_moves;   /* in this pause, before any collection showed itself */
};

/* -- Collections -- */

static Collection *open_collection(GcThread *thread, uint32_t generation) {
    size_t slot = thread->open[generation > 0];
    return slot ? &thread->held.items[slot - 1] : NULL;
}

static bool encloses_pauses(const GcThread *thread, const Collection *collection) {
    size_t slot = thread->open[collection->generation > 0];
    return slot && collection == &thread->held.items[slot - 1] && !collection->began_in_pause;
}

/* Hands the held collections over to the timeline. */
static void release_collections(GcTimeline *gc, GcThread *thread, bool keep_enclosing) {
    size_t kept = 0, open[2] = {0};
    for (size_t i = 0; i < thread->held.count; i++) {
        Collection collection = thread->held.items[i];
        if (keep_enclosing && encloses_pauses(thread, &thread->held.items[i])) {
            thread->held.items[kept++] = collection;
            open[collection.generation > 0] = kept;
            continue;
        }
        if (!collection.resumed) collection.paused = collection.suspending = GC_UNKNOWN;
        ARRAY_PUSH(gc->collections, collection);
    }
    thread->held.count = kept;
    memcpy(thread->open, open, sizeof open);
    thread->early_moves = 0;
}

static Collection *hold_collection(GcThread *thread, uint64_t begin, uint32_t generation) {
    ARRAY_PUSH(thread->held, (Collection){.begin = begin,
                                          .end = GC_UNKNOWN,
                                          .mark = {GC_UNKNOWN, GC_UNKNOWN},
                                          .sweep = {GC_UNKNOWN, GC_UNKNOWN},
                                          .moved = thread->early_moves,
                                          .thread = thread->id,
                                          .generation = generation,
                                          .began_in_pause = thread->in_pause,
                                          .faults = thread->faults});
    thread->early_moves = 0;
    return &ARRAY_LAST(thread->held);
}

static void begin_collection(GcThread *thread, uint64_t time, uint32_t generation) {
    hold_collection(thread, time, generation);
    thread->open[generation > 0] = thread->held.count;
}

static void end_collection(GcTimeline *gc, GcThread *thread, uint64_t time, uint32_t generation) {
    Collection *collection = open_collection(thread, generation);
    if (!collection) collection = hold_collection(thread, GC_UNKNOWN, generation);
    collection->end = time;
    thread->open[generation > 0] = 0;
    if (!thread->in_pause) release_collections(gc, thread, true);
}

static void note_phase(Collection *collection, uint32_t phase, uint64_t time) {
    if (!collection) return;
    if (phase == MLPD_PHASE_MARK_BEGIN) collection->mark.begin = time;
    if (phase == MLPD_PHASE_MARK_END) collection->mark.end = time;
    if (phase == MLPD_PHASE_RECLAIM_BEGIN) collection->sweep.begin = time;
    if (phase == MLPD_PHASE_RECLAIM_END) collection->sweep.end = time;
}

/* Moves are logged in batches, the last of them after the collection's end. */
static void note_moves(GcThread *thread, uint32_t count) {
    if (thread->held.count)
        ARRAY_LAST(thread->held).moved += count;
    else if (thread->in_pause)
        thread->early_moves += count;
}

/* A pause fills a few blocks at a time, so a small cache tells which are new to it. */
static void note_addresses(GcTimeline *gc, GcThread *thread, const mlpd_gc_moves *batch) {
    Interval sources = thread->pause.sources;
    for (const mlpd_move *move = batch->moves; move < batch->moves + batch->move_count; move++) {
        uint64_t block = move->to / OLD_BLOCK_SIZE, mark = block + thread->pause.begin;
        thread->pause.filled_blocks += gc->recent_blocks[block % RECENT_BLOCKS] != mark;
        gc->recent_blocks[block % RECENT_BLOCKS] = mark;
        sources = (Interval){LESSER(sources.begin, move->from), GREATER(sources.end, move->from)};
    }
    thread->pause.sources = sources;
}

/* -- Pauses -- */

static void abandon_pause(GcTimeline *gc, GcThread *thread) {
    gc->broken_pauses += thread->in_pause;
    thread->in_pause = false;
    release_collections(gc, thread, false);
}

static void begin_pause(GcTimeline *gc, GcThread *thread, uint64_t time) {
    if (thread->in_pause) abandon_pause(gc, thread);
    release_collections(gc, thread, true);
    thread->in_pause = true;
    thread->pause = (Pause){.begin = time,
                            .end = GC_UNKNOWN,
                            .stopped = GC_UNKNOWN,
                            .restarting = GC_UNKNOWN,
                            .thread = thread->id,
                            .sources = {UINT64_MAX, 0}};
}

static unsigned work_of(const Collection *collection) {
    if (collection->generation == 0) return WORK_NURSERY;
    if (collection->begin == GC_UNKNOWN) return WORK_CONCURRENT_END;
    bool outlives_pause = collection->end == GC_UNKNOWN && collection->began_in_pause;
    return outlives_pause ? WORK_CONCURRENT_BEGIN : WORK_MAJOR;
}

static void charge_pause(Collection *collection, const Pause *pause) {
    collection->is_concurrent |= collection->resumed != 0; /* the program ran since the last */
    collection->resumed = pause->end;
    collection->paused = add_durations(collection->paused, pause_length(pause));
    collection->suspending =
        add_durations(collection->suspending, time_between(pause->begin, pause->stopped));
    if (pause->cause > collection->cause) collection->cause = pause->cause;
}

static void note_heapshot(const GcTimeline *gc, GcThread *thread) {
    if (pause_holds_heapshot(&gc->recording->heapshots, thread->pause_offset))
        thread->pause.cause = CAUSE_HEAPSHOT;
}

static void end_pause(GcTimeline *gc, GcThread *thread, uint64_t time) {
    Pause *pause = &thread->pause;
    if (!thread->in_pause || time < pause->begin) {
        abandon_pause(gc, thread);
        return;
    }
    pause->end = time;
    note_heapshot(gc, thread);
    if (pause->stopped < pause->begin || pause->stopped > time) pause->stopped = GC_UNKNOWN;
    if (pause->restarting < pause->begin || pause->restarting > time)
        pause->restarting = GC_UNKNOWN;
    for (size_t i = 0; i < thread->held.count; i++) {
        Collection *collection = &thread->held.items[i];
        unsigned work = work_of(collection);
        pause->work |= work;
        charge_pause(collection, pause);
        if (work == WORK_CONCURRENT_BEGIN && i > 0) { /* which moves nothing: it is a late batch */
            collection[-1].moved += collection->moved;
            collection->moved = 0;
        }
    }
    gc->saw_concurrent |= (pause->work & WORK_CONCURRENT_BEGIN) != 0;
    ARRAY_PUSH(gc->pauses, *pause);
    thread->in_pause = false;
    release_collections(gc, thread, true);
}

/* A step that comes twice belongs to another pause, whose beginning was lost. */
static void note_step(GcTimeline *gc, GcThread *thread, uint64_t *step, uint64_t time) {
    if (thread->in_pause && *step != GC_UNKNOWN) abandon_pause(gc, thread);
    *step = time;
}

static void note_gc(GcTimeline *gc, GcThread *thread, uint64_t time, mlpd_gc event) {
    Pause *pause = &thread->pause;
    switch (event.phase) {
    case MLPD_PHASE_PRE_STOP_WORLD: begin_pause(gc, thread, time); break;
    case MLPD_PHASE_POST_STOP_WORLD: note_step(gc, thread, &pause->stopped, time); break;
    case MLPD_PHASE_PRE_START_WORLD: note_step(gc, thread, &pause->restarting, time); break;
    case MLPD_PHASE_POST_START_WORLD: end_pause(gc, thread, time); break;
    case MLPD_PHASE_BEGIN: begin_collection(thread, time, event.generation); break;
    case MLPD_PHASE_END: end_collection(gc, thread, time, event.generation); break;
    default: note_phase(open_collection(thread, event.generation), event.phase, time);
    }
}

/* -- Threads -- */

void gc_collectors_add(GcTimeline *gc, const mlpd_event *event) {
    GcThread *thread = KEYED_ITEM(gc->threads, event->thread, (GcThread){.id = event->thread});
    size_t faults = damage_before(gc->recording, event);
    if (thread->faults != faults) abandon_pause(gc, thread);
    thread->faults = faults;
    if (event->kind == MLPD_GC_MOVES) {
        note_moves(thread, event->as.gc_moves.move_count);
        note_addresses(gc, thread, &event->as.gc_moves);
    } else {
        note_gc(gc, thread, event->time, event->as.gc);
    }
    if (is_phase(event, MLPD_PHASE_PRE_STOP_WORLD)) thread->pause_offset = event->offset;
}

void gc_timeline_end(GcTimeline *gc) {
    for (size_t i = 0; i < gc->threads.count; i++) {
        GcThread *thread = &gc->threads.items[i];
        if (thread->in_pause && thread->faults >= gc->recording->damage.count) {
            note_heapshot(gc, thread);
            ARRAY_PUSH(gc->open_pauses, thread->pause);
            thread->in_pause = false;
        }
        abandon_pause(gc, thread);
        release(thread->held.items);
    }
    gc->threads.count = 0;
    map_free(&gc->threads.indexes);
}
