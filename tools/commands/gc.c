#include <string.h>

#include "base/writers.h"
#include "commands/command.h"
#include "reports/gc.h"
#include "system/file.h"

typedef struct Choices {
    bool each;
    const char *svg_path;
    uint64_t max_pause;
} Choices;

static bool plots_to_stdout(const Choices *choices) {
    return choices->svg_path && strcmp(choices->svg_path, "-") == 0;
}

static Choices parse_choices(Run *run, int count, char **words) {
    Choices choices = {.max_pause = UINT64_MAX};
    const Option options[] = {
        {"--each", NULL, OPTION_FLAG, &choices.each, "a row for each collection"},
        {"--svg", "FILE", OPTION_TEXT, &choices.svg_path, "also plot pauses and memory over time"},
        {"--top", "N", OPTION_COUNT, &run->out.top, "list N pauses and N sites (default 5)"},
        {"--max-pause", "MS", OPTION_MILLISECONDS, &choices.max_pause,
         "exit with 4 if a pause is longer"},
        {"--follow", NULL, OPTION_FLAG, &run->request.follow,
         "print collections as they happen, until interrupted"},
        THREAD_OPTION(&run->filter),
        TIME_RANGE_OPTIONS(&run->filter.range),
        JSON_OPTION(&run->as_json),
        {0}};
    const Usage usage = {
        "gc",
        "Shows how often, for how long and why the garbage collector stopped the\n"
        "program. Pauses for heapshots and at exit are the profiler's doing, and are\n"
        "listed apart.\n",
        options};
    run->out.top = 5;
    run_parse(run, &usage, count, words);
    if (plots_to_stdout(&choices) && (choices.each || run->as_json || run->request.follow))
        fail_usage(&usage,
                   "--svg - takes stdout, which leaves none for --each, --json or --follow");
    return choices;
}

/* -- Following -- */

/* A timeline that prints each collection as soon as it is known. */
typedef struct Watcher {
    GcTimeline gc;
    Run *run;
} Watcher;

static void print_new_collections(Watcher *watcher) {
    GcTimeline *gc = &watcher->gc;
    for (size_t i = gc_timeline_settle(gc); i < gc->collections.count; i++) {
        Collection collection = gc->collections.items[i];
        if (!gc_timeline_takes(gc, collection.thread, collection.begin)) continue;
        collection.cause = cause_so_far(gc, &collection);
        collection.reason = reason_so_far(gc, &collection);
        if (watcher->run->as_json) {
            out_collection(&watcher->run->out, gc, &collection);
            out_finish(&watcher->run->out);
        } else {
            write_live_row(stdout, gc, &collection);
        }
    }
    if (ferror(stdout)) flush_standard_output();
}

static void begin_watching(void *self) {
    const Watcher *watcher = self;
    const Recording *recording = watcher->gc.recording;
    if (is_from_webassembly(&recording->header))
        fail(EXIT_NO_ANSWER,
             "%s: on WebAssembly buffers are written out of order, so pauses cannot be followed; "
             "leave out --follow",
             recording->name);
    if (!watcher->run->as_json) write_live_heading(stdout, &watcher->gc);
}

static void watch(void *self, const mlpd_event *event) {
    gc_timeline_add(self, event);
    print_new_collections(self);
}

static bool finish_watching(void *self) {
    gc_timeline_end(self);
    print_new_collections(self);
    return gc_timeline_finish(self);
}

/* -- The command -- */

/* A followed log is read only once, so its reasons are those that its collections show. */
static PauseStatistics read_pauses(Driver *driver, Watcher *watcher, Blame *blame) {
    Run *run = watcher->run;
    GcTimeline *gc = &watcher->gc;
    gc_timeline_free(gc); /* of the recording before */
    gc_timeline_init(gc, &driver->recording, &run->filter);
    if (run->request.follow)
        gc->analysis = (Analysis){.kinds = gc->analysis.kinds,
                                  .add = watch,
                                  .finish = finish_watching,
                                  .begin = begin_watching};
    DRIVER_RUN(driver, &gc->analysis);
    if (blame_init(blame, gc)) DRIVER_RUN(driver, &blame->analysis);
    return take_pause_statistics(gc);
}

static void print_report(Run *run, const Choices *choices, const PauseStatistics *statistics,
                         const Blame *blame) {
    bool follows = run->request.follow;
    if (follows && run->as_json) return;
    if (follows) putchar('\n');
    if (choices->each && !follows && !run->as_json)
        write_collection_rows(stdout, statistics->gc);
    else
        report_gc(&run->out, statistics, blame);
}

int run_gc(int count, char **words) {
    Run run = NEW_RUN;
    Choices choices = parse_choices(&run, count, words);
    Watcher watcher = {.run = &run};
    Blame blame;
    PauseStatistics statistics;
    Driver *driver = run_open(&run, &run.request, DRIVER_STREAM);
    FILE *svg = choices.svg_path ? output_file_begin(choices.svg_path, run.request.path) : NULL;
    bool has_failed = false;
    driver_share_if(driver, may_have_blame);
    for (;;) {
        statistics = read_pauses(driver, &watcher, &blame);
        Gate gate = judge_pauses(&statistics, choices.max_pause);
        if (choices.max_pause != UINT64_MAX) run_judge(&run, gate);
        has_failed |= gate.excess != NULL;
        if (has_failed)
            settle_exit_status(EXIT_CHECK_FAILED); /* whatever a followed file becomes */
        if (!driver_starts_again(driver)) break;
        if (gate.excess) warn_user("before that, %s", gate.excess);
    }
    if (!has_failed) {
        require_topic(driver, TOPIC_PAUSES);
        require_threads(&driver->recording, &run.filter);
    }
    if (!plots_to_stdout(&choices)) print_report(&run, &choices, &statistics, &blame);
    if (svg) {
        write_gc_svg(svg, &statistics);
        output_file_finish(svg, choices.svg_path);
    }
    return run_finish(&run);
}
