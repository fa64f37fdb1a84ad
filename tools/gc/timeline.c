/* The second stage, after gc/collectors: what takes the events of several threads. */
#include "gc/timeline.h"

#include "gc/reasons.h"

/* At one a second, this is 18 hours of them. */
enum { MOST_WORKING_SET_SAMPLES = 65536 };

static uint64_t first_time_of(const Collection *collection) {
    return collection->begin != GC_UNKNOWN ? collection->begin : collection->end;
}

static int compare_collections(const void *left, const void *right) {
    return COMPARE(first_time_of(left), first_time_of(right));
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

static uint64_t heap_size_at(const GcTimeline *gc, uint64_t time) {
    const Reading *heap = series_at(&gc->heap_sizes, time);
    return heap ? heap->size : GC_UNKNOWN;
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
    collection->heap_size = heap_size_at(gc, over);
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

PauseCause cause_so_far(const GcTimeline *gc, const Collection *collection) {
    uint64_t profiler_end = gc->recording->ending.profiler_end;
    return profiler_end && collection->begin > profiler_end ? CAUSE_SHUTDOWN : collection->cause;
}

/* The world is stopped once at a time, so a pause that another follows has lost its end. */
static void keep_last_open_pause(GcTimeline *gc) {
    size_t count = gc->open_pauses.count;
    if (count == 0) return;
    ARRAY_SORT(gc->open_pauses, compare_numbers);
    Pause last = gc->open_pauses.items[0] = ARRAY_LAST(gc->open_pauses);
    gc->open_pauses.count = !gc->pauses.count || last.begin >= ARRAY_LAST(gc->pauses).end;
    gc->broken_pauses += count - gc->open_pauses.count;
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

static void keep_undamaged_open_collections(GcTimeline *gc) {
    size_t kept = 0;
    for (size_t i = 0; i < gc->open_collections.count; i++) {
        Collection collection = gc->open_collections.items[i];
        collection.is_concurrent = collection.began_in_pause && collection.resumed;
        collection.heap_size = GC_UNKNOWN;
        if (collection.faults >= gc->recording->damage.count)
            gc->open_collections.items[kept++] = collection;
    }
    gc->open_collections.count = kept;
}

bool gc_timeline_takes(const GcTimeline *gc, uint64_t thread, uint64_t begin) {
    return filter_has_time(gc->filter, gc->recording, begin) &&
           filter_has_thread(gc->filter, gc->recording, thread, begin);
}

size_t pauses_up_to(const GcTimeline *gc, uint64_t time) {
    return count_keys_up_to(gc->every_pause.items, gc->every_pause.count, sizeof(Pause), 0, time);
}

const Pause *pause_at(const GcTimeline *gc, uint64_t time) {
    size_t begun = pauses_up_to(gc, time);
    const Pause *last = begun ? &gc->every_pause.items[begun - 1] : NULL;
    return last && time <= last->end ? last : NULL;
}

static void apply_filter(GcTimeline *gc) {
    size_t collections = 0;
    gc->pauses = (Pauses){0};
    for (size_t i = 0; i < gc->every_pause.count; i++) {
        Pause *pause = &gc->every_pause.items[i];
        pause->heap_size = heap_size_at(gc, pause->end);
        if (gc_timeline_takes(gc, pause->thread, pause->begin)) ARRAY_PUSH(gc->pauses, *pause);
    }
    for (const Collection *one = gc->collections.items; gc->collections.count--; one++)
        if (gc_timeline_takes(gc, one->thread, one->begin))
            gc->collections.items[collections++] = *one;
    gc->collections.count = collections;
    const Pause *open = gc->open_pauses.items;
    if (gc->open_pauses.count && !gc_timeline_takes(gc, open->thread, open->begin))
        gc->open_pauses.count = 0;
    gc->span = filter_span(gc->filter, gc->recording);
}

bool gc_timeline_finish(void *self) {
    GcTimeline *gc = self;
    gc_timeline_end(gc);
    series_sort(&gc->heap_sizes, 0);
    series_sort(&gc->working_set, 0);
    gc_timeline_settle(gc);
    ARRAY_SORT(gc->collections, compare_collections);
    ARRAY_SORT(gc->pauses, compare_numbers);
    keep_last_open_pause(gc);
    keep_undamaged_open_collections(gc);
    mark_shutdown(gc, gc->recording->ending.exit_begin);
    gc->every_pause = gc->pauses;
    apply_filter(gc);
    give_reasons(gc, NULL);
    if (!filter_has_range(gc->filter)) return false;
    series_crop(&gc->heap_sizes, gc->span.begin, gc->span.end);
    series_crop(&gc->working_set, gc->span.begin, gc->span.end);
    return false;
}

static void note_counter(GcTimeline *gc, const mlpd_event *event) {
    const Counter *counter = counter_table_add(&gc->counters, gc->recording, event);
    if (!counter || !is_working_set(counter) || counter->last.kind != VALUE_SIGNED) return;
    if (counter->last.as.i <= 0) return; /* the platform does not measure it */
    if (gc->working_set.count == MOST_WORKING_SET_SAMPLES) series_thin(&gc->working_set);
    ARRAY_PUSH(gc->working_set, (Reading){event->time, counter->last.as.u});
}

void gc_timeline_add(void *self, const mlpd_event *event) {
    GcTimeline *gc = self;
    if (event->time == GC_UNKNOWN) return;
    gc->has_moves |= event->kind == MLPD_GC_MOVES;
    if (event->kind == MLPD_GC_RESIZE)
        ARRAY_PUSH(gc->heap_sizes, (Reading){event->time, event->as.gc_resize.size});
    else if (is_among(event, COUNTER_KINDS))
        note_counter(gc, event);
    else
        gc_collectors_add(gc, event);
}

/* None of these kinds carries a method, so the decoder can skip the rest at full speed. */
void gc_timeline_init(GcTimeline *gc, const Recording *recording, const Filter *filter) {
    static const Filter all = NO_FILTER;
    *gc = (GcTimeline){
        .analysis = {.kinds = KIND(GC) | KIND(GC_RESIZE) | KIND(GC_MOVES) | COUNTER_KINDS,
                     .add = gc_timeline_add,
                     .finish = gc_timeline_finish},
        .recording = recording,
        .filter = filter ? filter : &all};
}

void gc_timeline_free(GcTimeline *gc) {
    KEYED_FREE(gc->threads);
    counter_table_free(&gc->counters);
    release(gc->pauses.items);
    release(gc->every_pause.items);
    release(gc->collections.items);
    release(gc->open_pauses.items);
    release(gc->open_collections.items);
    release(gc->heap_sizes.items);
    release(gc->working_set.items);
}

const char *cause_name(PauseCause cause) {
    static const char *const names[CAUSE_COUNT] = {"gc", "heapshot", "shutdown"};
    return names[cause];
}

const char *generation_name(const GcTimeline *gc, uint32_t generation) {
    if (gc->has_one_generation) return "whole heap";
    return generation ? "major" : "nursery";
}
