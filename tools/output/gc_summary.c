#include <string.h>

#include "output/gc_report.h"
#include "output/table.h"
#include "base/units.h"

enum { BAR_WIDTH = 30, MEMORY_ROWS = 6 };

static uint64_t run_length(const Log *log) {
    return log->span.end - log->span.begin;
}

static void add_bar(Table *table, uint64_t part, uint64_t whole) {
    char bar[BAR_WIDTH + 1] = {0};
    if (part) memset(bar, '#', 1 + (size_t)((BAR_WIDTH - 1) * ((double)part / (double)whole)));
    table_cell(table, bar);
}

/* -- The headline -- */

static void add_collections_row(Table *table, const GcReport *report) {
    const PauseStatistics *statistics = &report->statistics;
    Formatted nursery = format_count(statistics->nursery_collections);
    Formatted major = format_count(statistics->major_collections);
    table_cell(table, "Collections");
    if (report->gc.has_one_generation)
        table_format(table, "%s, each of the whole heap", nursery.text);
    else if (statistics->concurrent_collections)
        table_format(table, "%s nursery, %s major (%s concurrent)", nursery.text, major.text,
                     format_count(statistics->concurrent_collections).text);
    else
        table_format(table, "%s nursery, %s major", nursery.text, major.text);
}

static void add_pause_rows(Table *table, const GcReport *report) {
    const PauseStatistics *statistics = &report->statistics;
    const Tally *tally = &statistics->by_cause[CAUSE_GC];
    table_cell(table, "Pauses");
    if (!tally->count) {
        table_cell(table, report->gc.pauses.count ? "none but the profiler's" : "none finished");
        return;
    }
    table_format(table, "%s, for %s in all: %s of the %s run", format_count(tally->count).text,
                 format_duration(tally->total).text,
                 format_share(tally->total, run_length(report->log)).text,
                 format_moment(run_length(report->log)).text);
    table_cell(table, "Length");
    table_format(table, "p50 %s, p90 %s, p99 %s, max %s", format_duration(statistics->p50).text,
                 format_duration(statistics->p90).text, format_duration(statistics->p99).text,
                 format_duration(tally->longest).text);
}

static void add_caveat_rows(Table *table, const GcReport *report) {
    const GcTimeline *gc = &report->gc;
    if (gc->open_pauses.count) {
        table_cell(table, "Unfinished");
        table_format(table, "the log ends inside a pause that began at %s",
                     format_moment(log_elapsed(report->log, gc->open_pauses.items[0].begin)).text);
    }
    if (gc->broken_pauses) {
        table_cell(table, "Left out");
        table_format(table, "%s pause%s whose events are damaged or missing",
                     format_count(gc->broken_pauses).text, gc->broken_pauses == 1 ? "" : "s");
    }
    if (report->log->header.format < 11 && !report->statistics.by_cause[CAUSE_SHUTDOWN].count) {
        table_cell(table, "Note");
        table_cell(table, "this format shows no exit, so the last pause may be the one at exit");
    }
}

static void print_headline(const GcReport *report) {
    Table table = table_begin("ll", NULL);
    add_collections_row(&table, report);
    add_pause_rows(&table, report);
    add_caveat_rows(&table, report);
    puts("Garbage collection");
    table_print(&table);
}

/* -- Pauses -- */

/* Rows end at 1, 2, 5, 10, 20 and so on, or only at powers of ten if that would be too many. */
static uint64_t next_bound(uint64_t bound, bool is_coarse) {
    uint64_t digit = bound;
    while (digit >= 10) digit /= 10;
    if (bound > UINT64_MAX / 10) return UINT64_MAX;
    if (is_coarse) return bound * 10;
    return digit == 2 ? bound / 2 * 5 : bound * 2;
}

static void print_histogram(const PauseStatistics *statistics) {
    const Pause *worst = statistics->worst.items;
    size_t left = statistics->worst.count;
    bool is_coarse = pause_length(&worst[0]) / 500 > pause_length(&worst[left - 1]);
    Table table = table_begin("rrrl", "Under|Count|Total|");
    for (uint64_t bound = 10000; left > 0; bound = next_bound(bound, is_coarse)) {
        uint64_t count = 0, total = 0;
        for (; left > 0 && pause_length(&worst[left - 1]) < bound; left--, count++)
            total = add_durations(total, pause_length(&worst[left - 1]));
        if (left == statistics->worst.count) continue;
        table_cell(&table, format_duration(bound).text);
        table_cell(&table, format_count(count).text);
        table_cell(&table, count ? format_duration(total).text : "");
        add_bar(&table, count, statistics->worst.count);
    }
    puts("\nPauses by length");
    table_print(&table);
}

static void add_work(Table *table, const GcTimeline *gc, unsigned work) {
    const struct {
        unsigned bit;
        const char *text;
    } parts[] = {{WORK_CONCURRENT_END, "end of concurrent major"},
                 {WORK_NURSERY, generation_name(gc, 0)},
                 {WORK_MAJOR, "major"},
                 {WORK_CONCURRENT_BEGIN, "start of concurrent major"}};
    char text[96] = "no collection";
    size_t used = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (work & parts[i].bit)
            used += (size_t)snprintf(text + used, sizeof text - used, "%s%s", used ? ", " : "",
                                     parts[i].text);
    table_cell(table, text);
}

static void print_worst_pauses(const GcReport *report, uint64_t top) {
    size_t count = report->statistics.worst.count, shown = top < count ? (size_t)top : count;
    Table table = table_begin("rrll", "Pause|When|Work|Set off by");
    for (size_t i = 0; i < shown; i++) {
        const Pause *pause = &report->statistics.worst.items[i];
        table_cell(&table, format_duration(pause_length(pause)).text);
        table_cell(&table, format_moment(log_elapsed(report->log, pause->begin)).text);
        add_work(&table, &report->gc, pause->work);
        table_cell(&table, initiator_label(&report->gc, pause->initiator));
    }
    if (shown < count)
        printf("\nWorst pauses (%zu of %s; --top N shows more)\n", shown, format_count(count).text);
    else
        puts("\nWorst pauses");
    table_print(&table);
}

static void print_profiler_pauses(const GcReport *report) {
    const PauseStatistics *statistics = &report->statistics;
    uint64_t rest_of_run = run_length(report->log), gc_total = statistics->by_cause[CAUSE_GC].total;
    if (statistics->worst.count == report->gc.pauses.count) return;
    Table table = table_begin("lrrr", "Cause|Count|Total|Longest");
    for (PauseCause cause = CAUSE_HEAPSHOT; cause < CAUSE_COUNT; cause++) {
        const Tally *tally = &statistics->by_cause[cause];
        if (!tally->count) continue;
        rest_of_run -= tally->total < rest_of_run ? tally->total : rest_of_run;
        table_cell(&table, cause_name(cause));
        table_cell(&table, format_count(tally->count).text);
        table_cell(&table, format_duration(tally->total).text);
        table_cell(&table, format_duration(tally->longest).text);
    }
    puts("\nThe profiler's own pauses, not counted above");
    table_print(&table);
    if (gc_total && gc_total <= rest_of_run)
        printf("  Without them, the GC's share of the run is %s.\n",
               format_share(gc_total, rest_of_run).text);
}

/* -- Memory -- */

static void add_size(Table *table, const Reading *reading) {
    table_cell(table, reading ? format_bytes(reading->size).text : "-");
}

static void add_memory_row(Table *table, const GcReport *report, uint64_t time, uint64_t peak) {
    const Reading *heap = series_at(&report->gc.heap_sizes, time);
    const Reading *working_set = series_at(&report->working_set, time);
    const Reading *drawn = report->gc.heap_sizes.count ? heap : working_set;
    if (!heap && !working_set) return;
    table_cell(table, format_moment(log_elapsed(report->log, time)).text);
    add_size(table, heap);
    if (report->working_set.count) add_size(table, working_set);
    add_bar(table, drawn ? drawn->size : 0, peak);
}

/* The working set is only sampled, so it is compared with the heap at the times of its samples. */
static void add_memory_rows(Table *table, const GcReport *report, uint64_t peak) {
    const Series *samples = &report->working_set;
    if (samples->count > 2 || !report->gc.heap_sizes.count) {
        size_t rows = samples->count < MEMORY_ROWS ? samples->count : MEMORY_ROWS;
        for (size_t row = 0; row < rows; row++) {
            size_t index = row ? (samples->count - 1) * row / (rows - 1) : 0;
            add_memory_row(table, report, samples->items[index].time, peak);
        }
        return;
    }
    uint64_t step = run_length(report->log) / MEMORY_ROWS;
    for (uint64_t rows_left = MEMORY_ROWS; rows_left-- > 0;)
        add_memory_row(table, report, report->log->span.end - step * rows_left, peak);
}

static void print_memory(const GcReport *report) {
    const Series *heap = &report->gc.heap_sizes, *working_set = &report->working_set;
    uint64_t heap_peak = series_peak(heap), working_peak = series_peak(working_set);
    if (!heap->count && !working_set->count) {
        puts("\nThe heap's size was not recorded.");
        return;
    }
    Table table = working_set->count ? table_begin("rrrl", "When|Managed heap|Working set|")
                                     : table_begin("rrl", "When|Managed heap|");
    add_memory_rows(&table, report, heap->count ? heap_peak : working_peak);
    table_cell(&table, "peak");
    table_cell(&table, heap->count ? format_bytes(heap_peak).text : "-");
    if (working_set->count) table_cell(&table, format_bytes(working_peak).text);
    puts(heap->count ? "\nMemory" : "\nMemory (the managed heap's size was not recorded)");
    table_print(&table);
}

void print_gc_summary(const GcReport *report, uint64_t top) {
    print_headline(report);
    if (report->statistics.worst.count) {
        print_histogram(&report->statistics);
        print_worst_pauses(report, top);
    }
    print_profiler_pauses(report);
    print_memory(report);
}
