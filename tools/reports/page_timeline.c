/* The Timeline of tools/page/data.js. */
#include "formats/html.h"
#include "reports/gc.h"
#include "reports/page.h"

/* A pause that stands for those around it too. */
static void write_pause(Json *json, const GcTimeline *gc, const Pause *pause, size_t count) {
    json_begin_array(json, NULL);
    json_unsigned(json, NULL, recording_elapsed(gc->recording, pause->begin));
    json_unsigned(json, NULL, pause_length(pause));
    json_string(json, NULL,
                pause->cause == CAUSE_GC ? describe_pause(gc, pause) : cause_name(pause->cause));
    json_unsigned(json, NULL, count);
    json_end_array(json);
}

/* If there are too many, the longest of each few in a row is written. Returns whether it was so. */
static bool write_pauses(Json *json, const char *key, const GcTimeline *gc, bool are_profilers,
                         size_t most) {
    ARRAY(const Pause *) pauses = {0};
    for (size_t i = 0; i < gc->pauses.count; i++)
        if ((gc->pauses.items[i].cause != CAUSE_GC) == are_profilers)
            ARRAY_PUSH(pauses, &gc->pauses.items[i]);
    size_t group = (pauses.count + most - 1) / most;
    json_begin_array(json, key);
    for (size_t first = 0; first < pauses.count; first += group) {
        size_t count = LESSER(group, pauses.count - first);
        const Pause *longest = pauses.items[first];
        for (size_t i = first; i < first + count; i++)
            if (pause_length(pauses.items[i]) > pause_length(longest)) longest = pauses.items[i];
        write_pause(json, gc, longest, count);
    }
    json_end_array(json);
    release(pauses.items);
    return group > 1;
}

static void write_point(Json *json, const Recording *recording, uint64_t time, double value) {
    json_begin_array(json, NULL);
    json_unsigned(json, NULL, recording_elapsed(recording, time));
    json_double(json, NULL, value);
    json_end_array(json);
}

/* Returns whether it had to be thinned. */
static bool write_series(Json *json, const char *key, const Recording *recording,
                         const Series *series, size_t most) {
    Series kept = {0};
    for (size_t i = 0; i < series->count; i++) ARRAY_PUSH(kept, series->items[i]);
    while (kept.count > most) series_thin(&kept);
    json_begin_array(json, key);
    for (size_t i = 0; i < kept.count; i++)
        write_point(json, recording, kept.items[i].time, (double)kept.items[i].size);
    json_end_array(json);
    release(kept.items);
    return kept.count < series->count;
}

static void write_calls(Json *json, const History *history, size_t most) {
    const Recording *recording = history->recording;
    const LongestCalls *longest = &history->longest;
    size_t count = LESSER(longest->calls.count, most);
    json_begin_array(json, "calls");
    for (size_t i = 0; i < count; i++) {
        const LongCall *call = &longest->calls.items[i];
        Sums all = longest->of_method.items[call->method];
        json_begin_array(json, NULL);
        json_unsigned(json, NULL, recording_elapsed(recording, call->begin));
        json_unsigned(json, NULL, call->length);
        html_string(json, NULL, label_text(recording->labels, call->method));
        html_string(json, NULL, THREAD_LABEL(recording, call->thread, call->begin));
        json_unsigned(json, NULL, all.count);
        json_unsigned(json, NULL, all.amount / all.count);
        json_end_array(json);
    }
    json_end_array(json);
    json_bool(json, "lacksCalls", longest->cutoff || count < longest->calls.count);
}

/* Returns whether some were passed over. */
static bool write_shots(Json *json, const GcTimeline *gc, size_t most) {
    const Heapshots *shots = &gc->recording->heapshots;
    size_t step = (shots->list.count + most - 1) / most;
    json_begin_array(json, "shots");
    for (size_t i = 0; i < shots->list.count; i += step) {
        const Heapshot *shot = &shots->list.items[i];
        if (!heapshot_is_usable(shot)) continue;
        json_begin_array(json, NULL);
        json_unsigned(json, NULL, recording_elapsed(gc->recording, shot->begin));
        json_unsigned(json, NULL, shot->bytes);
        json_unsigned(json, NULL, shot->number);
        json_end_array(json);
    }
    json_end_array(json);
    return step > 1;
}

void write_page_timeline(Json *json, const char *key, const Page *page, size_t most_points) {
    const GcTimeline *gc = page->gc;
    json_begin_object(json, key);
    bool is_merged = write_pauses(json, "pauses", gc, false, most_points);
    is_merged |= write_pauses(json, "profilerPauses", gc, true, most_points);
    is_merged |= write_series(json, "heap", gc->recording, &gc->heap_sizes, most_points);
    is_merged |= write_series(json, "workingSet", gc->recording, &gc->working_set, most_points);
    is_merged |= write_shots(json, gc, most_points);
    if (page->histories[HISTORY_CALLS])
        write_calls(json, page->histories[HISTORY_CALLS], most_points);
    json_bool(json, "isMerged", is_merged);
    json_end_object(json);
}
