#include "reports/gc.h"

#include "reports/advice.h"
#include "reports/durations.h"

enum { MEMORY_ROWS = 6, TELLING_PAUSES = 5 /* the worst, which findings are about */ };

static uint64_t run_length(const GcTimeline *gc) {
    return gc->span.end - gc->span.begin;
}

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

/* -- Findings -- */

static void find_worst_pause(Document *document, const PauseStatistics *statistics) {
    const GcTimeline *gc = statistics->gc;
    const Durations *pauses = &statistics->by_cause[CAUSE_GC];
    const Pause *worst = statistics->worst.items;
    if (!pauses->each.count && (filter_has_range(gc->filter) || gc->filter->threads.count)) {
        document_finding(document, "No GC pause is within the chosen %s.",
                         gc->filter->threads.count ? "threads and time" : "time");
        return;
    }
    if (!pauses->each.count && statistics->majors_with_heapshots) return; /* told below */
    if (!pauses->each.count) {
        document_finding(document, "The GC never paused the program%s.",
                         gc->pauses.count ? ", except for the profiler's sake"
                         : gc->open_pauses.count || gc->broken_pauses ? " in what can be read"
                                                                      : "");
        return;
    }
    bool blames_work = !is_mostly_suspending(worst);
    document_finding(document,
                     "The GC paused the program %s time%s, for %s in all; the worst pause took "
                     "%s, at %s%s%s%s.",
                     format_count(pauses->each.count).text, plural(pauses->each.count),
                     format_duration(pauses->total).text, format_duration(pauses->longest).text,
                     recording_moment(gc->recording, worst->begin).text, blames_work ? " (" : "",
                     blames_work ? describe_work(gc, worst).text : "", blames_work ? ")" : "");
}

/* Major collections are usually the longest, so the worst pause that is known may not be the worst.
 */
static void find_untimed_majors(Document *document, const PauseStatistics *statistics) {
    uint64_t count = statistics->majors_with_heapshots;
    if (count)
        document_finding(document,
                         "%s %s major collection%s that held a heapshot, which makes a pause "
                         "longer: record without heapshots to time those.",
                         statistics->worst.count ? "That leaves out"
                                                 : "This log's GC pauses are just",
                         format_count(count).text, plural(count));
}

/* No pause takes no time, so the log's clock did not tick during it. */
static void find_coarse_clock(Document *document, const PauseStatistics *statistics) {
    const Durations *pauses = &statistics->by_cause[CAUSE_GC];
    size_t count = count_keys_up_to(pauses->each.items, pauses->each.count, sizeof(uint64_t), 0, 0);
    if (count)
        document_finding(document,
                         "%s pause%s took less than one tick of this log's coarse clock, which "
                         "shows as 0 ns.",
                         format_count(count).text, plural(count));
}

static void find_slow_suspension(Document *document, const PauseStatistics *statistics) {
    for (size_t i = 0; i < statistics->worst.count && i < TELLING_PAUSES; i++) {
        const Pause *pause = &statistics->worst.items[i];
        if (!is_mostly_suspending(pause)) continue;
        document_finding(document,
                         "%s of the %s pause at %s went to suspending threads, not to collecting: "
                         "some thread was slow to stop, as in a long loop without calls, in native "
                         "code, or for want of a CPU.",
                         format_duration(pause->stopped - pause->begin).text,
                         format_duration(pause_length(pause)).text,
                         recording_moment(statistics->gc->recording, pause->begin).text);
        return;
    }
}

static void find_native_growth(Document *document, const GcTimeline *gc) {
    uint64_t heap_growth = 0, growth = native_growth(gc, &heap_growth);
    if (growth)
        document_finding(document,
                         "The working set grew by %s, and the managed heap by only %s: the growth "
                         "is in native memory, which no heapshot shows.",
                         format_bytes(growth).text, format_bytes(heap_growth).text);
}

/* -- The headline -- */

static void add_collections_row(Table *table, const PauseStatistics *statistics) {
    Formatted nursery = format_count(statistics->nursery_collections);
    Formatted major = format_count(statistics->major_collections);
    table_cell(table, "Collections");
    if (statistics->gc->has_one_generation)
        table_format(table, "%s, each of the whole heap", nursery.text);
    else if (statistics->concurrent_collections)
        table_format(table, "%s nursery, %s major (%s concurrent)", nursery.text, major.text,
                     format_count(statistics->concurrent_collections).text);
    else
        table_format(table, "%s nursery, %s major", nursery.text, major.text);
}

static void add_pause_rows(Table *table, const PauseStatistics *statistics) {
    const GcTimeline *gc = statistics->gc;
    const Durations *pauses = &statistics->by_cause[CAUSE_GC];
    table_cell(table, "Pauses");
    if (!pauses->each.count) {
        table_cell(table, gc->pauses.count                             ? "none but the profiler's"
                          : gc->open_pauses.count || gc->broken_pauses ? "none finished"
                                                                       : "none");
        return;
    }
    table_format(
        table, "%s, for %s in all: %s of the %s %s", format_count(pauses->each.count).text,
        format_duration(pauses->total).text, format_share(pauses->total, run_length(gc)).text,
        format_moment(run_length(gc)).text, filter_has_range(gc->filter) ? "chosen" : "run");
    table_cell(table, "Length");
    add_percentiles_cell(table, pauses);
}

static void add_caveat_rows(Table *table, const PauseStatistics *statistics) {
    const GcTimeline *gc = statistics->gc;
    if (gc->open_pauses.count) {
        const Pause *open = gc->open_pauses.items;
        table_cell(table, "Unfinished");
        table_format(table, "the log ends inside a pause that began at %s%s",
                     recording_moment(gc->recording, open->begin).text,
                     open->cause == CAUSE_HEAPSHOT ? ", for a heapshot" : "");
    }
    if (gc->broken_pauses) {
        table_cell(table, "Left out");
        table_format(table, "%s pause%s whose events are damaged or missing",
                     format_count(gc->broken_pauses).text, plural(gc->broken_pauses));
    }
    if (!gc->recording->ending.can_see_shutdown) {
        table_cell(table, "Note");
        table_cell(table, "this format shows no exit, so the last pause may be the one at exit");
    }
}

/* -- Pauses -- */

static void add_worst_pauses(Document *document, const PauseStatistics *statistics, uint64_t top) {
    const GcTimeline *gc = statistics->gc;
    size_t count = statistics->worst.count, shown = (size_t)LESSER(top, count);
    if (shown < count)
        document_heading(document, "Worst pauses (%s of %s; --top N shows more)",
                         format_count(shown).text, format_count(count).text);
    else
        document_heading(document, "Worst pauses");
    Table *table = document_table(document, "rrln", "Pause|When|Work|Set off by");
    for (size_t i = 0; i < shown; i++) {
        const Pause *pause = &statistics->worst.items[i];
        table_value(table, format_duration(pause_length(pause)));
        table_value(table, recording_moment(gc->recording, pause->begin));
        table_format(table, "%s%s",
                     is_mostly_suspending(pause) ? "mostly suspending threads; " : "",
                     describe_work(gc, pause).text);
        table_cell(table, THREAD_LABEL(gc->recording, pause->thread, pause->begin));
    }
}

static void add_profiler_pauses(Document *document, const PauseStatistics *statistics) {
    uint64_t rest_of_run = run_length(statistics->gc),
             gc_total = statistics->by_cause[CAUSE_GC].total;
    if (statistics->worst.count == statistics->gc->pauses.count) return;
    document_heading(document, "The profiler's own pauses, not counted above");
    Table *table = document_table(document, "lrrr", "Cause|Count|Total|Longest");
    for (PauseCause cause = CAUSE_HEAPSHOT; cause < CAUSE_COUNT; cause++) {
        const Durations *pauses = &statistics->by_cause[cause];
        if (!pauses->each.count) continue;
        rest_of_run -= LESSER(pauses->total, rest_of_run);
        table_cell(table, cause_name(cause));
        table_value(table, format_count(pauses->each.count));
        table_value(table, format_duration(pauses->total));
        table_value(table, format_duration(pauses->longest));
    }
    if (gc_total && gc_total <= rest_of_run)
        document_note(document, "Without them, the GC's share of the run is %s.",
                      format_share(gc_total, rest_of_run).text);
}

/* -- Memory -- */

static void add_size(Table *table, const Reading *reading) {
    table_value(table, reading ? format_bytes(reading->size) : (Formatted){.text = "-"});
}

/* The bars are those of the working set if there is one, since that includes the heap. */
static void add_memory_row(Table *table, const GcTimeline *gc, uint64_t time, uint64_t peak) {
    const Reading *heap = series_at(&gc->heap_sizes, time);
    const Reading *working_set = series_at(&gc->working_set, time);
    const Reading *drawn = gc->working_set.count ? working_set : heap;
    if (!heap && !working_set) return;
    table_value(table, recording_moment(gc->recording, time));
    add_size(table, heap);
    if (gc->working_set.count) add_size(table, working_set);
    table_bar(table, drawn ? drawn->size : 0, peak);
}

/* The working set is only sampled, so it is compared with the heap at the times of its samples. */
static void add_memory_rows(Table *table, const GcTimeline *gc, uint64_t peak) {
    const Series *samples = &gc->working_set;
    if (samples->count > 2 || !gc->heap_sizes.count) {
        size_t rows = LESSER(samples->count, MEMORY_ROWS);
        for (size_t row = 0; row < rows; row++) {
            size_t index = row ? (samples->count - 1) * row / (rows - 1) : 0;
            add_memory_row(table, gc, samples->items[index].time, peak);
        }
        return;
    }
    uint64_t step = run_length(gc) / MEMORY_ROWS;
    for (uint64_t rows_left = MEMORY_ROWS; rows_left-- > 0;)
        add_memory_row(table, gc, gc->span.end - step * rows_left, peak);
}

static void add_memory(Document *document, const GcTimeline *gc) {
    const Series *heap = &gc->heap_sizes, *working_set = &gc->working_set;
    Reading heap_peak = {.size = series_peak(heap)},
            working_peak = {.size = series_peak(working_set)};
    if (!heap->count && !working_set->count) {
        document_note(document, "The heap's size was not recorded.");
        return;
    }
    document_heading(document, "Memory%s",
                     heap->count ? "" : " (the managed heap's size was not recorded)");
    Table *table = working_set->count
                       ? document_table(document, "rrrb", "When|Managed heap|Working set|")
                       : document_table(document, "rrb", "When|Managed heap|");
    add_memory_rows(table, gc, working_set->count ? working_peak.size : heap_peak.size);
    table_cell(table, "peak");
    add_size(table, heap->count ? &heap_peak : NULL);
    if (working_set->count) add_size(table, &working_peak);
}

void report_gc(Document *document, const PauseStatistics *statistics, uint64_t top) {
    find_worst_pause(document, statistics);
    find_untimed_majors(document, statistics);
    find_coarse_clock(document, statistics);
    find_slow_suspension(document, statistics);
    find_native_growth(document, statistics->gc);
    document_heading(document, "Garbage collection");
    Table *table = document_table(document, "lw", NULL);
    add_collections_row(table, statistics);
    add_pause_rows(table, statistics);
    add_caveat_rows(table, statistics);
    if (statistics->worst.count) {
        document_heading(document, "Pauses by length");
        add_histogram(document, &statistics->by_cause[CAUSE_GC]);
        add_worst_pauses(document, statistics, top);
    }
    add_profiler_pauses(document, statistics);
    add_memory(document, statistics->gc);
}
