#include <string.h>

#include "base/writers.h"
#include "commands/command.h"
#include "reports/gc.h"
#include "system/file.h"

typedef struct Choices {
    LogRequest request;
    Filter filter;
    bool each, as_json;
    const char *svg_path;
    uint64_t top, max_pause;
} Choices;

static bool plots_to_stdout(const Choices *choices) {
    return choices->svg_path && strcmp(choices->svg_path, "-") == 0;
}

static Choices parse_choices(int count, char **words) {
    Choices choices = {.filter = NO_FILTER, .top = 5, .max_pause = UINT64_MAX};
    const Option options[] = {
        {"--each", NULL, OPTION_FLAG, &choices.each, "a row for each collection"},
        {"--svg", "FILE", OPTION_TEXT, &choices.svg_path, "also plot pauses and memory over time"},
        {"--top", "N", OPTION_COUNT, &choices.top, "list the N worst pauses (default 5)"},
        {"--max-pause", "MS", OPTION_MILLISECONDS, &choices.max_pause,
         "exit with 4 if a pause is longer"},
        {"--follow", NULL, OPTION_FLAG, &choices.request.follow,
         "print collections as they happen, until interrupted"},
        THREAD_OPTION(&choices.filter),
        TIME_RANGE_OPTIONS(&choices.filter.range),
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

/* -- Following -- */

/* A timeline that prints each collection as soon as it is known. */
typedef struct Watcher {
    GcTimeline gc;
    bool as_json;
} Watcher;

static void print_new_collections(Watcher *watcher) {
    GcTimeline *gc = &watcher->gc;
    for (size_t i = gc_timeline_settle(gc); i < gc->collections.count; i++) {
        Collection collection = gc->collections.items[i];
        if (!gc_timeline_takes(gc, collection.thread, collection.begin)) continue;
        collection.cause = cause_so_far(gc, &collection);
        if (watcher->as_json)
            write_collection_json(STANDARD_JSON, gc, &collection);
        else
            write_live_row(stdout, gc, &collection);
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
    if (!watcher->as_json) write_live_heading(stdout, &watcher->gc);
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

static PauseStatistics read_pauses(Driver *driver, Watcher *watcher, const Choices *choices) {
    Analysis *analysis = &watcher->gc.analysis;
    gc_timeline_init(&watcher->gc, &driver->recording, &choices->filter);
    if (choices->request.follow)
        *analysis = (Analysis){.kinds = analysis->kinds,
                               .add = watch,
                               .finish = finish_watching,
                               .begin = begin_watching};
    DRIVER_RUN(driver, analysis);
    return take_pause_statistics(&watcher->gc);
}

static void print_report(const PauseStatistics *statistics, const Choices *choices) {
    Document document = {0};
    if (choices->as_json) {
        if (!choices->request.follow) report_gc_json(STANDARD_JSON, NULL, statistics);
    } else if (choices->each && !choices->request.follow) {
        write_collection_rows(stdout, statistics->gc);
    } else {
        if (choices->request.follow) putchar('\n');
        report_gc(&document, statistics, choices->top);
        print_document(&document);
    }
}

/* Says so if it does, and says what the limit could not be applied to. */
static bool passes_limit(const PauseStatistics *statistics, uint64_t limit) {
    const Recording *recording = statistics->gc->recording;
    const Pause *worst = statistics->worst.items;
    size_t count = 0;
    if (limit != UINT64_MAX && statistics->majors_with_heapshots)
        warn_user("%s: --max-pause passed over %s major collection%s that held a heapshot; record "
                  "without heapshots to judge those too",
                  recording->name, format_count(statistics->majors_with_heapshots).text,
                  plural(statistics->majors_with_heapshots));
    while (count < statistics->worst.count && pause_length(&worst[count]) > limit) count++;
    if (count == 0) return false;
    warn_user("%s: %s pause%s longer than --max-pause %s; the worst took %s, at %s",
              recording->name, format_count(count).text, count == 1 ? " was" : "s were",
              format_duration(limit).text, format_duration(pause_length(worst)).text,
              recording_moment(recording, worst->begin).text);
    return true;
}

int run_gc(int count, char **words) {
    Choices choices = parse_choices(count, words);
    Driver driver;
    Watcher watcher = {.as_json = choices.as_json};
    const Recording *recording = driver_open(&driver, &choices.request, DRIVER_STREAM);
    FILE *svg = choices.svg_path ? output_file_begin(choices.svg_path, choices.request.path) : NULL;
    PauseStatistics statistics = read_pauses(&driver, &watcher, &choices);
    bool failed_check = passes_limit(&statistics, choices.max_pause);
    while (driver_starts_again(&driver)) {
        pause_statistics_free(&statistics);
        gc_timeline_free(&watcher.gc);
        statistics = read_pauses(&driver, &watcher, &choices);
        failed_check |= passes_limit(&statistics, choices.max_pause);
    }
    if (!failed_check) require_topic(&driver, TOPIC_PAUSES);
    require_threads(recording, &choices.filter);
    if (!plots_to_stdout(&choices)) print_report(&statistics, &choices);
    if (svg) {
        write_gc_svg(svg, &statistics);
        output_file_finish(svg, choices.svg_path);
    }
    pause_statistics_free(&statistics);
    gc_timeline_free(&watcher.gc);
    filter_free(&choices.filter);
    int status = driver_close(&driver);
    return failed_check ? EXIT_CHECK_FAILED : status;
}
