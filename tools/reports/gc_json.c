#include "reports/durations.h"
#include "reports/gc.h"

static void write_known(Json *json, const char *key, uint64_t value) {
    json_optional(json, key, value != GC_UNKNOWN, value);
}

static void write_initiator(Json *json, const GcTimeline *gc, uint64_t thread, uint64_t time) {
    json_address(json, "thread", thread);
    json_string(json, "thread_name", thread_name_at(&gc->recording->threads, thread, time));
}

static void write_pause(Json *json, const GcTimeline *gc, const Pause *pause) {
    json_begin_object(json, NULL);
    json_unsigned(json, "begin", pause->begin);
    json_unsigned(json, "end", pause->end);
    json_string(json, "cause", cause_name(pause->cause));
    write_known(json, "suspend", time_between(pause->begin, pause->stopped));
    write_known(json, "restart", time_between(pause->restarting, pause->end));
    write_initiator(json, gc, pause->thread, pause->begin);
    json_end_object(json);
}

void write_collection_json(Json *json, const GcTimeline *gc, const Collection *collection) {
    json_begin_object(json, NULL);
    json_unsigned(json, "generation", collection->generation);
    json_unsigned(json, "begin", collection->begin);
    json_unsigned(json, "end", collection->end);
    json_bool(json, "concurrent", collection->is_concurrent);
    json_string(json, "cause", cause_name(collection->cause));
    write_known(json, "suspend", collection->suspending);
    write_known(json, "pause", collection->paused);
    write_known(json, "mark", time_between(collection->mark.begin, collection->mark.end));
    write_known(json, "sweep", time_between(collection->sweep.begin, collection->sweep.end));
    write_known(json, "heap_size", collection->heap_size);
    json_optional(json, "moved", gc->has_moves, collection->moved);
    write_initiator(json, gc, collection->thread, collection->begin);
    json_end_object(json);
}

static void write_summary(Json *json, const PauseStatistics *statistics, uint64_t duration) {
    const Durations *pauses = &statistics->by_cause[CAUSE_GC];
    json_begin_object(json, "summary");
    json_unsigned(json, "nursery_collections", statistics->nursery_collections);
    json_unsigned(json, "major_collections", statistics->major_collections);
    json_unsigned(json, "concurrent_collections", statistics->concurrent_collections);
    json_begin_object(json, cause_name(CAUSE_GC));
    write_durations(json, pauses, true);
    json_double(json, "share", duration ? (double)pauses->total / (double)duration : 0);
    json_end_object(json);
    for (PauseCause cause = CAUSE_HEAPSHOT; cause < CAUSE_COUNT; cause++) {
        json_begin_object(json, cause_name(cause));
        write_durations(json, &statistics->by_cause[cause], false);
        json_end_object(json);
    }
    json_end_object(json);
}

static void write_series(Json *json, const char *key, const Series *series) {
    if (!series->count) {
        json_null(json, key);
        return;
    }
    json_begin_array(json, key);
    for (size_t i = 0; i < series->count; i++) {
        json_begin_object(json, NULL);
        json_unsigned(json, "time", series->items[i].time);
        json_unsigned(json, "size", series->items[i].size);
        json_end_object(json);
    }
    json_end_array(json);
}

void report_gc_json(Json *json, const char *key, const PauseStatistics *statistics) {
    const GcTimeline *gc = statistics->gc;
    const mlpd_span span = gc->span;
    json_begin_object(json, key);
    json_unsigned(json, "begin", span.begin);
    json_unsigned(json, "end", span.end);
    write_summary(json, statistics, span.end - span.begin);
    write_known(json, "unfinished_pause_begin",
                gc->open_pauses.count ? gc->open_pauses.items[0].begin : GC_UNKNOWN);
    json_unsigned(json, "broken_pauses", gc->broken_pauses);
    json_begin_array(json, "pauses");
    for (size_t i = 0; i < gc->pauses.count; i++) write_pause(json, gc, &gc->pauses.items[i]);
    json_end_array(json);
    json_begin_array(json, "collections");
    for (size_t i = 0; i < gc->collections.count; i++)
        write_collection_json(json, gc, &gc->collections.items[i]);
    json_end_array(json);
    write_series(json, "heap_sizes", &gc->heap_sizes);
    write_series(json, "working_set", &gc->working_set);
    json_end_object(json);
}
