/* The second stage, after analysis/gc_threads: what takes the events of several threads. */
#include "analysis/pauses.h"

#include <stdlib.h>

static uint64_t first_time_of(const Collection *collection) {
    return collection->begin != GC_UNKNOWN ? collection->begin : collection->end;
}

static int compare_collections(const void *left, const void *right) {
    return COMPARE(first_time_of(left), first_time_of(right));
}

static int compare_pauses(const void *left, const void *right) {
    return COMPARE(((const Pause *)left)->begin, ((const Pause *)right)->begin);
}

/* Takes the first half that is waiting in a generation. Whatever comes next there ends its wait. */
static bool take_first_half(GcTimeline *gc, uint32_t generation, Collection *half) {
    for (size_t i = 0; i < gc->open_collections.count; i++) {
        Collection *waiting = &gc->open_collections.items[i];
        if ((waiting->generation > 0) != (generation > 0)) continue;
        *half = *waiting;
        *waiting = gc->open_collections.items[--gc->open_collections.count];
        return true;
    }
    return false;
}

static Collection join_halves(Collection first, const Collection *second) {
    first.end = second->end;
    first.is_concurrent = second->end > first.resumed;
    first.resumed = second->resumed;
    first.paused = add_durations(first.paused, second->paused);
    first.suspending = add_durations(first.suspending, second->suspending);
    first.moved += second->moved;
    if (second->cause > first.cause) first.cause = second->cause;
    return first;
}

/* Boehm's collections enclose their pauses. So do an old SGen's, which has majors or moves. */
static void identify_collector(GcTimeline *gc, const Collection *collection) {
    gc->saw_major |= collection->generation > 0;
    gc->has_one_generation |= !collection->began_in_pause && collection->resumed;
    if (gc->saw_major || gc->has_moves) gc->has_one_generation = false;
}

/* Returns whether the collection is now a finished one. */
static bool complete_collection(GcTimeline *gc, Collection *collection) {
    Collection first = {0};
    bool has_first = take_first_half(gc, collection->generation, &first);
    identify_collector(gc, collection);
    if (collection->end == GC_UNKNOWN) {
        ARRAY_PUSH(gc->open_collections, *collection);
        return false;
    }
    if (collection->begin == GC_UNKNOWN && has_first && first.faults == collection->faults)
        *collection = join_halves(first, collection);
    if (collection->begin > collection->end) return false;
    uint64_t over = collection->resumed > collection->end ? collection->resumed : collection->end;
    const Reading *heap = series_at(&gc->heap_sizes, over);
    collection->heap_size = heap ? heap->size : GC_UNKNOWN;
    return true;
}

size_t gc_timeline_settle(GcTimeline *gc) {
    size_t first = gc->settled_collections, count = gc->collections.count;
    Collection *collections = gc->collections.items;
    if (first == count) return first;
    series_sort(&gc->heap_sizes, gc->settled_sizes);
    gc->settled_sizes = gc->heap_sizes.count;
    sort(collections + first, count - first, sizeof *collections, compare_collections);
    for (size_t i = first; i < count; i++)
        if (complete_collection(gc, &collections[i]))
            collections[gc->settled_collections++] = collections[i];
    gc->collections.count = gc->settled_collections;
    return first;
}

/* The writer's end can be logged after the pause at exit, but the sampler's comes in time. */
PauseCause cause_so_far(const GcTimeline *gc, const Collection *collection) {
    bool is_exiting = (gc->sampler_end && collection->begin > gc->sampler_end) ||
                      (gc->writer_end && collection->end > gc->writer_end);
    return is_exiting ? CAUSE_SHUTDOWN : collection->cause;
}

/* The world is stopped once at a time, so a pause that another follows has lost its end. */
static void keep_last_open_pause(GcTimeline *gc) {
    size_t count = gc->open_pauses.count;
    if (count == 0) return;
    ARRAY_SORT(gc->open_pauses, compare_pauses);
    Pause last = gc->open_pauses.items[0] = ARRAY_LAST(gc->open_pauses);
    gc->open_pauses.count = !gc->pauses.count || last.begin >= ARRAY_LAST(gc->pauses).end;
    gc->broken_pauses += count - gc->open_pauses.count;
}

/* A runtime that exits collects the whole heap once more, for the sake of finalizers. From format
   16 the profiler's writer ends just before that. Earlier logs show only that the runtime did
   exit, which makes it the last pause. Returns GC_UNKNOWN if there is none. */
static uint64_t find_shutdown(const GcTimeline *gc, const Log *log) {
    if (gc->writer_end) return gc->writer_end;
    if (!gc->saw_exit || !gc->pauses.count || gc->open_pauses.count ||
        gc->faults_at_last_pause < log->damaged_places)
        return GC_UNKNOWN;
    const Pause *last = &ARRAY_LAST(gc->pauses);
    return (last->work & WORK_MAJOR) || gc->has_one_generation ? last->begin : GC_UNKNOWN;
}

static void mark_shutdown(GcTimeline *gc, uint64_t shutdown) {
    for (size_t i = 0; i < gc->pauses.count; i++)
        if (gc->pauses.items[i].begin >= shutdown) gc->pauses.items[i].cause = CAUSE_SHUTDOWN;
    if (gc->open_pauses.count && gc->open_pauses.items[0].begin >= shutdown)
        gc->open_pauses.items[0].cause = CAUSE_SHUTDOWN;
    for (size_t i = 0; i < gc->collections.count; i++)
        if (gc->collections.items[i].end > shutdown)
            gc->collections.items[i].cause = CAUSE_SHUTDOWN;
}

static void keep_undamaged_open_collections(GcTimeline *gc, const Log *log) {
    size_t kept = 0;
    for (size_t i = 0; i < gc->open_collections.count; i++) {
        Collection collection = gc->open_collections.items[i];
        collection.is_concurrent = collection.began_in_pause && collection.resumed;
        collection.heap_size = GC_UNKNOWN;
        if (collection.faults >= log->damaged_places)
            gc->open_collections.items[kept++] = collection;
    }
    gc->open_collections.count = kept;
}

void gc_timeline_finish(GcTimeline *gc, const Log *log) {
    gc_timeline_end(gc, log);
    series_sort(&gc->heap_sizes, 0);
    gc_timeline_settle(gc);
    ARRAY_SORT(gc->collections, compare_collections);
    ARRAY_SORT(gc->pauses, compare_pauses);
    keep_last_open_pause(gc);
    keep_undamaged_open_collections(gc, log);
    mark_shutdown(gc, find_shutdown(gc, log));
}

void gc_timeline_free(GcTimeline *gc) {
    for (size_t i = 0; i < gc->initiators.count; i++) free(gc->initiators.items[i].name);
    free(gc->initiators.items);
    free(gc->threads.items);
    free(gc->pauses.items);
    free(gc->collections.items);
    free(gc->open_pauses.items);
    free(gc->open_collections.items);
    free(gc->heap_sizes.items);
}

const char *cause_name(PauseCause cause) {
    static const char *const names[CAUSE_COUNT] = {"gc", "heapshot", "shutdown"};
    return names[cause];
}

const char *generation_name(const GcTimeline *gc, uint32_t generation) {
    if (gc->has_one_generation) return "whole heap";
    return generation ? "major" : "nursery";
}

const char *initiator_label(const GcTimeline *gc, size_t index) {
    const Initiator *initiator = &gc->initiators.items[index];
    return initiator->name ? initiator->name : initiator->id_text.text;
}
