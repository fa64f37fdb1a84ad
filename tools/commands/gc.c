#include <stdlib.h>
#include <string.h>

#include "analysis/counters.h"
#include "analysis/questions.h"
#include "commands/commands.h"
#include "system/file.h"
#include "output/gc_report.h"
#include "commands/arguments.h"

/* At one a second, this is 18 hours of them. */
enum { MOST_WORKING_SET_SAMPLES = 65536 };

typedef struct Choices {
    LogRequest request;
    bool each, as_json;
    const char *svg_path;
    uint64_t top, max_pause;
} Choices;

static void note_working_set(Series *series, uint64_t time, const Counter *counter) {
    if (!counter || !is_working_set(counter) || counter->last.kind != VALUE_SIGNED) return;
    if (counter->last.as.i <= 0) return; /* the platform does not measure it */
    if (series->count == MOST_WORKING_SET_SAMPLES) series_thin(series);
    ARRAY_PUSH(*series, (Reading){time, counter->last.as.u});
}

static void print_new_collections(GcReport *report, bool as_json) {
    for (size_t i = gc_timeline_settle(&report->gc); i < report->gc.collections.count; i++) {
        Collection collection = report->gc.collections.items[i];
        collection.cause = cause_so_far(&report->gc, &collection);
        if (as_json)
            write_collection_json(report, &collection);
        else
            print_live_collection(report, &collection);
    }
    if (ferror(stdout)) flush_standard_output();
}

static GcReport read_report(Log *log, const Choices *choices) {
    GcReport report = {.log = log};
    CounterTable counters = {0};
    bool follow = choices->request.follow;
    log_begin_pass(log, GC_TIMELINE_KINDS | COUNTER_KINDS, FILE_ORDER);
    if (follow && !choices->as_json) print_live_heading(log);
    for (mlpd_event event; log_next(log, &event);) {
        gc_timeline_add(&report.gc, log, &event);
        note_working_set(&report.working_set, event.time,
                         counter_table_add(&counters, log, &event));
        if (follow) print_new_collections(&report, choices->as_json);
    }
    counter_table_free(&counters);
    gc_timeline_end(&report.gc, log);
    if (follow) print_new_collections(&report, choices->as_json);
    gc_timeline_finish(&report.gc, log);
    series_sort(&report.working_set, 0);
    report.statistics = take_pause_statistics(&report.gc);
    return report;
}

static void free_report(GcReport *report) {
    free(report->statistics.worst.items);
    free(report->working_set.items);
    gc_timeline_free(&report->gc);
}

static void print_report(const GcReport *report, const Choices *choices) {
    if (choices->request.follow) {
        if (choices->as_json) return;
        putchar('\n');
        print_gc_summary(report, choices->top);
    } else if (choices->as_json) {
        write_gc_json(report);
    } else if (choices->each) {
        print_collections(report);
    } else {
        print_gc_summary(report, choices->top);
    }
}

/* Says so if it does. */
static bool passes_limit(const GcReport *report, uint64_t limit) {
    const Pause *worst = report->statistics.worst.items;
    size_t count = 0;
    while (count < report->statistics.worst.count && pause_length(&worst[count]) > limit) count++;
    if (count == 0) return false;
    warn_user("%s: %zu pause%s longer than --max-pause %s; the worst took %s, at %s",
              report->log->name, count, count == 1 ? " was" : "s were", format_duration(limit).text,
              format_duration(pause_length(worst)).text,
              format_moment(log_elapsed(report->log, worst->begin)).text);
    return true;
}

static bool plots_to_stdout(const Choices *choices) {
    return choices->svg_path && strcmp(choices->svg_path, "-") == 0;
}

static Choices parse_choices(int count, char **words) {
    Choices choices = {.top = 5, .max_pause = UINT64_MAX};
    const Option options[] = {
        {"--each", NULL, OPTION_FLAG, &choices.each, "a row for each collection"},
        {"--svg", "FILE", OPTION_TEXT, &choices.svg_path, "also plot pauses and memory over time"},
        {"--top", "N", OPTION_COUNT, &choices.top, "list the N worst pauses (default 5)"},
        {"--max-pause", "MS", OPTION_MILLISECONDS, &choices.max_pause,
         "exit with 4 if a pause is longer"},
        {"--follow", NULL, OPTION_FLAG, &choices.request.follow,
         "print collections as they happen, until interrupted"},
        JSON_OPTION(&choices.as_json),
        {0}};
    const Usage usage = {
        "gc",
        "Shows how often and for how long the garbage collector stopped the\n"
        "program. Pauses for heapshots and at exit are the profiler's doing: they\n"
        "are listed apart, and --max-pause ignores them.\n",
        options};
    parse_arguments(&usage, count, words, &choices.request);
    if (plots_to_stdout(&choices) && (choices.each || choices.as_json || choices.request.follow))
        fail_usage(&usage,
                   "--svg - takes stdout, which leaves none for --each, --json or --follow");
    return choices;
}

int run_gc(int count, char **words) {
    const Choices choices = parse_choices(count, words);
    Log log;
    log_open(&log, &choices.request, choices.request.follow ? LOG_PRINTS_AS_IT_READS : 0);
    FILE *svg = choices.svg_path ? output_file_begin(choices.svg_path, choices.request.path) : NULL;
    GcReport report = read_report(&log, &choices);
    bool failed_check = passes_limit(&report, choices.max_pause);
    while (log_starts_again(&log)) {
        free_report(&report);
        report = read_report(&log, &choices);
        failed_check |= passes_limit(&report, choices.max_pause);
    }
    if (!report.gc.has_events && !failed_check) fail_unanswerable(&log, QUESTION_PAUSES);
    if (!plots_to_stdout(&choices)) print_report(&report, &choices);
    if (svg) {
        write_gc_svg(svg, &report);
        output_file_finish(svg, choices.svg_path);
    }
    free_report(&report);
    int status = log_close(&log);
    return failed_check ? EXIT_CHECK_FAILED : status;
}
