#include "reports/gc.h"

#include "reports/durations.h"

enum { MEMORY_ROWS = 6 };

Sentence describe_work(const GcTimeline *gc, const Pause *pause) {
    const struct {
        unsigned bit;
        const char *text;
    } parts[] = {{WORK_CONCURRENT_END, "end of concurrent major"},
                 {WORK_NURSERY, generation_name(gc, 0)},
                 {WORK_MAJOR, "major"},
                 {WORK_CONCURRENT_BEGIN, "start of concurrent major"}};
    Sentence words = {"no collection"};
    size_t used = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (pause->work & parts[i].bit)
            used += (size_t)snprintf(words.text + used, sizeof words.text - used, "%s%s",
                                     used ? ", " : "", parts[i].text);
    return words;
}

const char *describe_pause(const GcTimeline *gc, const Pause *pause) {
    return format_text("%s%s%s", is_mostly_suspending(pause) ? "mostly suspending threads; " : "",
                       describe_work(gc, pause).text,
                       pause->reason ? format_text(" (%s)", reason_name(pause->reason)) : "");
}

/* -- The summary -- */

static void add_collections(Out *out, const PauseStatistics *statistics) {
    Formatted nursery = format_count(statistics->nursery_collections);
    uint64_t concurrent = statistics->concurrent_collections;
    out_count(out, "nursery_collections", NULL, statistics->nursery_collections);
    out_count(out, "major_collections", NULL, statistics->major_collections);
    out_count(out, "concurrent_collections", NULL, concurrent);
    out_words(out, NULL, "Collections",
              statistics->gc->has_one_generation
                  ? format_text("%s, each of the whole heap", nursery.text)
                  : format_text("%s nursery, %s major%s", nursery.text,
                                format_count(statistics->major_collections).text,
                                concurrent
                                    ? format_text(" (%s concurrent)", format_count(concurrent).text)
                                    : ""));
}

static void add_pauses(Out *out, const PauseStatistics *statistics) {
    const GcTimeline *gc = statistics->gc;
    const Durations *pauses = &statistics->by_cause[CAUSE_GC];
    uint64_t run = statistics->run;
    const char *text = gc->pauses.count                             ? "none but the profiler's"
                       : gc->open_pauses.count || gc->broken_pauses ? "none finished"
                                                                    : "none";
    if (pauses->each.count)
        text =
            format_text("%s, for %s in all: %s of the %s %s", format_count(pauses->each.count).text,
                        format_duration(pauses->total).text, format_share(pauses->total, run).text,
                        format_moment(run).text, filter_has_range(gc->filter) ? "chosen" : "run");
    out_words(out, NULL, "Pauses", text);
    out_begin(out, cause_name(CAUSE_GC));
    out_durations(out, pauses);
    if (out->json)
        json_double(out_json(out), "share", run ? (double)pauses->total / (double)run : 0);
    out_end(out);
}

static void add_caveats(Out *out, const GcTimeline *gc) {
    const Pause *open = gc->open_pauses.items;
    if (gc->open_pauses.count)
        out_words(out, NULL, "Unfinished",
                  format_text("the log ends inside a pause that began at %s%s",
                              recording_moment(gc->recording, open->begin).text,
                              open->cause == CAUSE_HEAPSHOT ? ", for a heapshot" : ""));
    if (gc->broken_pauses)
        out_words(out, NULL, "Left out",
                  format_text("%s pause%s whose events are damaged or missing",
                              format_count(gc->broken_pauses).text, plural(gc->broken_pauses)));
    if (!gc->recording->ending.can_see_shutdown)
        out_words(out, NULL, "Note",
                  "this format shows no exit, so the last pause may be the one at exit");
}

/* -- Pauses -- */

static void add_worst_pauses(Out *out, const PauseStatistics *statistics) {
    const GcTimeline *gc = statistics->gc;
    out_heading(out, "Pauses by length");
    out_histogram(out, &statistics->by_cause[CAUSE_GC]);
    out_heading(out, "Worst pauses");
    EACH_TOP_ROW (i, out, NULL, statistics->worst.count) {
        const Pause *pause = &statistics->worst.items[i];
        out_duration(out, NULL, "Pause", pause_length(pause));
        out_moment(out, NULL, "When", true, pause->begin);
        out_words(out, NULL, "Work", describe_pause(gc, pause));
        out_name(out, NULL, "Set off by", THREAD_LABEL(gc->recording, pause->thread, pause->begin));
    }
}

static void add_profiler_cells(Out *out, const PauseStatistics *statistics, PauseCause cause) {
    const Durations *pauses = &statistics->by_cause[cause];
    out_begin(out, cause_name(cause));
    out_words(out, NULL, "Cause", cause_name(cause));
    out_count(out, "count", "Count", pauses->each.count);
    out_duration(out, "total", "Total", pauses->total);
    out_optional(out, "max", "Longest", pauses->each.count, pauses->longest, format_duration);
    out_end(out);
}

static void add_profiler_pauses(Out *out, const PauseStatistics *statistics) {
    if (statistics->worst.count == statistics->gc->pauses.count) return;
    out_heading(out, "The profiler's own pauses, not counted above or in the run");
    EACH_ROW (cause, out, NULL, CAUSE_COUNT)
        if (cause != CAUSE_GC && statistics->by_cause[cause].each.count)
            add_profiler_cells(out, statistics, (PauseCause)cause);
}

/* -- Memory -- */

static void add_sizes(Out *out, const GcTimeline *gc, const Reading *heap,
                      const Reading *working_set) {
    out_optional(out, NULL, "Managed heap", heap, heap ? heap->size : 0, format_bytes);
    if (gc->working_set.count)
        out_optional(out, NULL, "Working set", working_set, working_set ? working_set->size : 0,
                     format_bytes);
}

/* The working set is only sampled, so it is compared with the heap at the times of its samples. */
static uint64_t time_of_memory_row(const GcTimeline *gc, size_t row, size_t rows, bool by_samples) {
    const Series *samples = &gc->working_set;
    if (by_samples) return samples->items[row ? (samples->count - 1) * row / (rows - 1) : 0].time;
    return gc->span.end - (gc->span.end - gc->span.begin) / rows * (rows - 1 - row);
}

/* The bars are those of the working set if there is one, since that includes the heap. */
static void add_memory(Out *out, const GcTimeline *gc) {
    const Series *heap = &gc->heap_sizes, *working_set = &gc->working_set;
    const Series *drawn = working_set->count ? working_set : heap;
    bool by_samples = working_set->count > 2 || !heap->count;
    size_t rows = by_samples ? LESSER(working_set->count, MEMORY_ROWS) : MEMORY_ROWS;
    if (!drawn->count) {
        out_note(out, "The heap's size was not recorded.");
        return;
    }
    out_heading(out, "Memory%s", heap->count ? "" : " (the managed heap's size was not recorded)");
    EACH_ROW (row, out, NULL, rows + 1) {
        if (row == rows) {
            out_figure(out, "When", "peak", 0);
            add_sizes(out, gc, heap->count ? &(Reading){.size = series_peak(heap)} : NULL,
                      &(Reading){.size = series_peak(working_set)});
            out_bar(out, 0, 1);
            continue;
        }
        uint64_t time = time_of_memory_row(gc, row, rows, by_samples);
        const Reading *bar = series_at(drawn, time);
        if (!bar && !series_at(heap, time)) continue;
        out_moment(out, NULL, "When", true, time);
        add_sizes(out, gc, series_at(heap, time), series_at(working_set, time));
        out_bar(out, bar ? bar->size : 0, series_peak(drawn));
    }
}

void report_gc(Out *out, const PauseStatistics *statistics, const Blame *blame) {
    const GcTimeline *gc = statistics->gc;
    if (!out->json) find_in_pauses(out, statistics, blame);
    out_moment(out, "begin", NULL, true, gc->span.begin);
    out_moment(out, "end", NULL, true, gc->span.end);
    out_heading(out, "Garbage collection");
    out_begin(out, "summary");
    add_collections(out, statistics);
    add_pauses(out, statistics);
    add_caveats(out, gc);
    for (PauseCause cause = CAUSE_HEAPSHOT; cause < CAUSE_COUNT && out->json; cause++)
        add_profiler_cells(out, statistics, cause);
    out_reasons(out, statistics);
    out_end(out);
    if (statistics->worst.count) add_worst_pauses(out, statistics);
    out_blame(out, blame);
    if (out->json) {
        out_gc_lists(out, gc);
    } else {
        add_profiler_pauses(out, statistics);
        add_memory(out, gc);
    }
}
