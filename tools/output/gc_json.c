#include "output/gc_report.h"
#include "formats/json.h"

static void write_known(Json *json, const char *key, uint64_t value) {
    json_optional(json, key, value != GC_UNKNOWN, value);
}

static void write_initiator(Json *json, const GcTimeline *gc, size_t index) {
    json_address(json, "thread", gc->initiators.items[index].id);
    json_string(json, "thread_name", gc->initiators.items[index].name);
}

static void write_pause(Json *json, const GcTimeline *gc, const Pause *pause) {
    json_begin_object(json, NULL);
    json_unsigned(json, "begin", pause->begin);
    json_unsigned(json, "end", pause->end);
    json_string(json, "cause", cause_name(pause->cause));
    write_known(json, "suspend", time_between(pause->begin, pause->stopped));
    write_known(json, "restart", time_between(pause->restarting, pause->end));
    write_initiator(json, gc, pause->initiator);
    json_end_object(json);
}

static void write_collection(Json *json, const GcTimeline *gc, const Collection *collection) {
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
    write_initiator(json, gc, collection->initiator);
    json_end_object(json);
}

static void write_tally(Json *json, const Tally *tally) {
    json_unsigned(json, "count", tally->count);
    json_unsigned(json, "total", tally->total);
    json_optional(json, "max", tally->count > 0, tally->longest);
}

static void write_summary(Json *json, const PauseStatistics *statistics, uint64_t duration) {
    const Tally *tally = &statistics->by_cause[CAUSE_GC];
    json_begin_object(json, "summary");
    json_unsigned(json, "nursery_collections", statistics->nursery_collections);
    json_unsigned(json, "major_collections", statistics->major_collections);
    json_unsigned(json, "concurrent_collections", statistics->concurrent_collections);
    json_begin_object(json, cause_name(CAUSE_GC));
    write_tally(json, tally);
    json_optional(json, "p50", tally->count > 0, statistics->p50);
    json_optional(json, "p90", tally->count > 0, statistics->p90);
    json_optional(json, "p99", tally->count > 0, statistics->p99);
    json_double(json, "share", duration ? (double)tally->total / (double)duration : 0);
    json_end_object(json);
    for (PauseCause cause = CAUSE_HEAPSHOT; cause < CAUSE_COUNT; cause++) {
        json_begin_object(json, cause_name(cause));
        write_tally(json, &statistics->by_cause[cause]);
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

void write_gc_json(const GcReport *report) {
    const GcTimeline *gc = &report->gc;
    const mlpd_span span = report->log->span;
    Json json = {.out.file = stdout};
    json_begin_object(&json, NULL);
    json_unsigned(&json, "begin", span.begin);
    json_unsigned(&json, "end", span.end);
    write_summary(&json, &report->statistics, span.end - span.begin);
    write_known(&json, "unfinished_pause_begin",
                gc->open_pauses.count ? gc->open_pauses.items[0].begin : GC_UNKNOWN);
    json_unsigned(&json, "broken_pauses", gc->broken_pauses);
    json_begin_array(&json, "pauses");
    for (size_t i = 0; i < gc->pauses.count; i++) write_pause(&json, gc, &gc->pauses.items[i]);
    json_end_array(&json);
    json_begin_array(&json, "collections");
    for (size_t i = 0; i < gc->collections.count; i++)
        write_collection(&json, gc, &gc->collections.items[i]);
    json_end_array(&json);
    write_series(&json, "heap_sizes", &gc->heap_sizes);
    write_series(&json, "working_set", &report->working_set);
    json_end_object(&json);
}

void write_collection_json(const GcReport *report, const Collection *collection) {
    Json json = {.out.file = stdout};
    write_collection(&json, &report->gc, collection);
}
