/* Every pause, collection and reading, for JSON. */
#include "reports/gc.h"

static void add_known(Out *out, const char *key, uint64_t value) {
    out_optional(out, key, NULL, value != GC_UNKNOWN, value, NULL);
}

static void add_origin(Out *out, const GcTimeline *gc, PauseCause cause, Reason reason,
                       uint64_t thread, uint64_t time) {
    out_words(out, "cause", NULL, cause_name(cause));
    out_words(out, "reason", NULL, reason_name(reason));
    out_address(out, "thread", NULL, thread);
    out_name(out, "thread_name", NULL, thread_name_at(&gc->recording->threads, thread, time));
}

static void add_pause(Out *out, const GcTimeline *gc, const Pause *pause) {
    out_moment(out, "begin", NULL, true, pause->begin);
    out_moment(out, "end", NULL, true, pause->end);
    add_known(out, "suspend", time_between(pause->begin, pause->stopped));
    add_known(out, "restart", time_between(pause->restarting, pause->end));
    add_origin(out, gc, pause->cause, pause->reason, pause->thread, pause->begin);
}

void out_collection(Out *out, const GcTimeline *gc, const Collection *collection) {
    out_count(out, "generation", NULL, collection->generation);
    out_moment(out, "begin", NULL, true, collection->begin);
    out_moment(out, "end", NULL, true, collection->end);
    out_flag(out, "concurrent", collection->is_concurrent);
    add_known(out, "suspend", collection->suspending);
    add_known(out, "pause", collection->paused);
    add_known(out, "mark", time_between(collection->mark.begin, collection->mark.end));
    add_known(out, "sweep", time_between(collection->sweep.begin, collection->sweep.end));
    add_known(out, "heap_size", collection->heap_size);
    add_known(out, "moved", gc->has_moves ? collection->moved : GC_UNKNOWN);
    add_origin(out, gc, collection->cause, collection->reason, collection->thread,
               collection->begin);
}

static void add_series(Out *out, const char *key, const Series *series) {
    if (!series->count) {
        out_null(out, key);
        return;
    }
    EACH_ROW (i, out, key, series->count) {
        out_moment(out, "time", NULL, true, series->items[i].time);
        out_bytes(out, "size", NULL, series->items[i].size);
    }
}

void out_gc_lists(Out *out, const GcTimeline *gc) {
    add_known(out, "unfinished_pause_begin",
              gc->open_pauses.count ? gc->open_pauses.items->begin : GC_UNKNOWN);
    out_count(out, "broken_pauses", NULL, gc->broken_pauses);
    EACH_ROW (i, out, "pauses", gc->pauses.count) add_pause(out, gc, &gc->pauses.items[i]);
    EACH_ROW (i, out, "collections", gc->collections.count)
        out_collection(out, gc, &gc->collections.items[i]);
    add_series(out, "heap_sizes", &gc->heap_sizes);
    add_series(out, "working_set", &gc->working_set);
}
