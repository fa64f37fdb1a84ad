/* Pauses and collections do not nest with each other in any fixed way, and a concurrent collection
   spans several of both, so each of the three has a track. */
#include <stdlib.h>

#include "reports/trace.h"

/* Keeps slices nested that come in order of their beginnings, whatever their ends. */
typedef struct Lane {
    Trace *trace;
    Track track;
    uint64_t time, log_end;
    ARRAY(uint64_t) open_ends; /* outermost first */
} Lane;

static uint64_t clamp(uint64_t value, uint64_t least, uint64_t greatest) {
    return value < least ? least : value > greatest ? greatest : value;
}

/* An interval that is open lasts to the log's end. One that overhangs another is shortened. */
static Interval fit(Lane *lane, Interval interval) {
    if (interval.end == GC_UNKNOWN) interval.end = lane->log_end;
    interval.begin = lane->time = clamp(interval.begin, lane->time, UINT64_MAX);
    while (lane->open_ends.count && ARRAY_LAST(lane->open_ends) <= interval.begin)
        lane->open_ends.count--;
    uint64_t latest = lane->open_ends.count ? ARRAY_LAST(lane->open_ends) : UINT64_MAX;
    interval.end = clamp(interval.end, interval.begin, latest);
    ARRAY_PUSH(lane->open_ends, interval.end);
    return interval;
}

static bool write_slice(Lane *lane, const char *category, const char *name, Interval interval) {
    interval = fit(lane, interval);
    return trace_slice(lane->trace, &lane->track, category, name, interval.begin, interval.end);
}

/* A part gives way to the slice that begins at `next`, if that is before the part's end. */
static void write_part(Lane *lane, const char *name, Interval part, uint64_t next) {
    if (part.begin >= next || part.begin < lane->time || part.begin > part.end) return;
    if (!lane->open_ends.count || part.begin > lane->open_ends.items[0]) return;
    if (next < part.end && next < lane->open_ends.items[0]) part.end = next;
    if (write_slice(lane, "gc.phase", name, part)) trace_end_event(lane->trace);
}

static void write_pause(Lane *lane, const GcTimeline *gc, const Pause *pause, uint64_t next) {
    static const char *const names[CAUSE_COUNT] = {"Pause", "Heapshot pause", "Shutdown pause"};
    Json *json = &lane->trace->json;
    if (write_slice(lane, "gc.pause", names[pause->cause], (Interval){pause->begin, pause->end})) {
        json_string(json, "cause", cause_name(pause->cause));
        json_string(json, "thread", THREAD_LABEL(gc->recording, pause->thread, pause->begin));
        if (pause->end == GC_UNKNOWN) json_bool(json, "unfinished", true);
        trace_end_event(lane->trace);
    }
    if (pause->stopped != GC_UNKNOWN)
        write_part(lane, "Suspend", (Interval){pause->begin, pause->stopped}, next);
    write_part(lane, "Restart", (Interval){pause->restarting, pause->end}, next);
}

static void write_pauses(Trace *trace, const GcTimeline *gc) {
    Lane lane = {.trace = trace,
                 .log_end = gc->recording->span.end,
                 .track = {.number = TRACK_PAUSES, .name = "GC pauses"}};
    for (size_t i = 0; i < gc->pauses.count; i++)
        write_pause(&lane, gc, &gc->pauses.items[i],
                    i + 1 < gc->pauses.count ? gc->pauses.items[i + 1].begin : GC_UNKNOWN);
    if (gc->open_pauses.count) write_pause(&lane, gc, gc->open_pauses.items, GC_UNKNOWN);
    release(lane.open_ends.items);
}

static void write_collection(Lane *lane, const GcTimeline *gc, const Collection *collection,
                             uint64_t next) {
    Json *json = &lane->trace->json;
    char name[48];
    snprintf(name, sizeof name, "GC: %s%s", collection->is_concurrent ? "concurrent " : "",
             generation_name(gc, collection->generation));
    if (write_slice(lane, "gc.collection", name, (Interval){collection->begin, collection->end})) {
        json_unsigned(json, "generation", collection->generation);
        json_bool(json, "concurrent", collection->is_concurrent);
        json_string(json, "thread",
                    THREAD_LABEL(gc->recording, collection->thread, collection->begin));
        if (collection->heap_size != GC_UNKNOWN)
            json_unsigned(json, "heap_size", collection->heap_size);
        if (gc->has_moves) json_unsigned(json, "moved", collection->moved);
        if (collection->end == GC_UNKNOWN) json_bool(json, "unfinished", true);
        trace_end_event(lane->trace);
    }
    write_part(lane, "Mark", collection->mark, next);
    write_part(lane, "Sweep", collection->sweep, next);
}

static int compare_beginnings(const void *left, const void *right) {
    return COMPARE(((const Collection *)left)->begin, ((const Collection *)right)->begin);
}

static void write_collections(Trace *trace, const GcTimeline *gc, Track track, bool concurrent) {
    Lane lane = {.trace = trace, .log_end = gc->recording->span.end, .track = track};
    ARRAY(Collection) chosen = {0};
    for (size_t i = 0; i < gc->collections.count + gc->open_collections.count; i++) {
        const Collection *collection = i < gc->collections.count
                                           ? &gc->collections.items[i]
                                           : &gc->open_collections.items[i - gc->collections.count];
        if (collection->is_concurrent == concurrent) ARRAY_PUSH(chosen, *collection);
    }
    ARRAY_SORT(chosen, compare_beginnings);
    for (size_t i = 0; i < chosen.count; i++)
        write_collection(&lane, gc, &chosen.items[i],
                         i + 1 < chosen.count ? chosen.items[i + 1].begin : GC_UNKNOWN);
    release(chosen.items);
    release(lane.open_ends.items);
}

static void write_heapshots(Trace *trace, const Recording *recording) {
    Lane lane = {.trace = trace,
                 .log_end = recording->span.end,
                 .track = {.number = TRACK_HEAPSHOTS, .name = "Heapshots"}};
    const Heapshots *shots = &recording->heapshots;
    for (size_t i = 0; i < shots->list.count; i++) {
        const Heapshot *shot = &shots->list.items[i];
        uint64_t next = i + 1 < shots->list.count ? shot[1].begin : GC_UNKNOWN;
        if (!write_slice(&lane, "heapshot", "Heapshot",
                         (Interval){shot->begin, shot->has_heap_end ? shot->heap_end : next}))
            continue;
        json_unsigned(&trace->json, "shot", shot->number);
        if (shot->is_at_exit) json_bool(&trace->json, "at_exit", true);
        if (!shot->has_heap_end) json_bool(&trace->json, "unfinished", true);
        trace_end_event(trace);
    }
    release(lane.open_ends.items);
}

static void write_heap_size(Trace *trace, uint64_t time, uint64_t size) {
    if (!trace_counter(trace, TRACE_PROGRAM, NULL, "Heap size", time)) return;
    json_unsigned(&trace->json, "bytes", size);
    trace_end_event(trace);
}

void trace_gc(Trace *trace, const GcTimeline *gc) {
    write_pauses(trace, gc);
    write_collections(trace, gc, (Track){.number = TRACK_COLLECTIONS, .name = "GC collections"},
                      false);
    write_collections(trace, gc, (Track){.number = TRACK_CONCURRENT, .name = "GC concurrent"},
                      true);
    write_heapshots(trace, gc->recording);
    uint64_t first_time = trace->span.begin;
    const Reading *before = series_at(&gc->heap_sizes, first_time);
    if (before && before->time < first_time) write_heap_size(trace, first_time, before->size);
    for (size_t i = 0; i < gc->heap_sizes.count; i++)
        write_heap_size(trace, gc->heap_sizes.items[i].time, gc->heap_sizes.items[i].size);
}
