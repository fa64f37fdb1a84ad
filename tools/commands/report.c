#include "commands/profiles.h"
#include "reports/alloc.h"
#include "reports/counters.h"
#include "reports/cpu.h"
#include "reports/gc.h"
#include "reports/page.h"
#include "reports/threads.h"
#include "system/file.h"
#include "system/system.h"

/* All that a report is made from. It starts as all zero, and what the log or the form of the report
   has no use for stays so. */
typedef struct Study {
    const Filter *filter;
    bool is_for_page;
    bool has_cpu, has_allocations, has_threads, has_counters;
    GcTimeline gc;
    Subjects subjects;
    Activity activity;
    Profiling cpu, allocations;
    AllocationRate rate;
    CounterHistory counters;
} Study;

/* Of threads, only waits and finalizers lead to findings, and counters lead to none. */
static void choose_analyses(Study *study, const Recording *recording) {
    study->has_cpu = has_events_of(recording, TOPIC_CPU);
    study->has_allocations = has_events_of(recording, TOPIC_ALLOCATIONS);
    study->has_threads = study->is_for_page || has_events_of(recording, TOPIC_LOCKS) ||
                         has_events_of(recording, TOPIC_FINALIZERS);
    study->has_counters = study->is_for_page && has_events_of(recording, TOPIC_COUNTERS);
}

/* Those that others build on, with those that read as little of the log. */
static void run_light_analyses(Study *study, Driver *driver) {
    const Recording *recording = &driver->recording;
    Analysis *analyses[3] = {&study->gc.analysis};
    size_t count = 1;
    gc_timeline_init(&study->gc, recording, study->filter);
    if (study->has_threads) {
        subjects_init(&study->subjects, recording);
        analyses[count++] = &study->subjects.analysis;
    }
    if (study->has_counters) {
        counter_history_init(&study->counters, recording, study->filter, NULL);
        analyses[count++] = &study->counters.analysis;
    }
    driver_run(driver, analyses, count);
}

static void run_analyses_of_stacks(Study *study, Driver *driver) {
    const Recording *recording = &driver->recording;
    Analysis *analyses[4] = {0};
    size_t count = 0;
    if (study->has_threads) {
        activity_init(&study->activity, &study->subjects, &study->gc, study->filter);
        analyses[count++] = &study->activity.analysis;
    }
    if (study->has_cpu) {
        prepare_profile(driver, &study->cpu, study->filter, cpu_profile_kind(recording),
                        WHOLE_STACKS);
        analyses[count++] = &study->cpu.profile.analysis;
    }
    if (study->has_allocations) {
        prepare_profile(driver, &study->allocations, study->filter, PROFILE_ALLOCATIONS,
                        study->is_for_page ? WHOLE_STACKS : AS_FAR_AS_SITES);
        analyses[count++] = &study->allocations.profile.analysis;
    }
    if (study->has_allocations && study->is_for_page) {
        allocation_rate_init(&study->rate, recording, study->filter);
        analyses[count++] = &study->rate.analysis;
    }
    driver_run(driver, analyses, count);
}

static void fill_sections(Overview *overview, const Study *study) {
    Document *sections = overview->sections;
    uint64_t top = study->is_for_page ? PAGE_ROWS : 1;
    if (was_recorded(overview->recording, TOPIC_PAUSES)) {
        PauseStatistics statistics = take_pause_statistics(&study->gc);
        report_gc(&sections[SECTION_GC], &statistics, top);
        pause_statistics_free(&statistics);
    }
    if (study->has_cpu) report_cpu(&sections[SECTION_CPU], &study->cpu.profile, top);
    if (study->has_allocations)
        report_alloc(&sections[SECTION_ALLOC], &study->allocations.profile, top);
    if (study->has_threads)
        report_threads(&sections[SECTION_THREADS], &study->activity, false, top);
    if (study->has_counters) report_counters(&sections[SECTION_COUNTERS], &study->counters, false);
    describe_log(overview);
}

static void study_free(Study *study) {
    if (study->has_counters) counter_history_free(&study->counters);
    if (study->has_allocations) profiling_free(&study->allocations);
    if (study->has_cpu) profiling_free(&study->cpu);
    if (study->has_threads) {
        activity_free(&study->activity);
        subjects_free(&study->subjects);
    }
    gc_timeline_free(&study->gc);
}

static void write_study(FILE *out, const Overview *overview, const Study *study) {
    Page page = {.overview = overview,
                 .gc = &study->gc,
                 .rate = &study->rate,
                 .cpu = study->has_cpu ? &study->cpu.profile : NULL,
                 .allocations = study->has_allocations ? &study->allocations.profile : NULL};
    write_page(out, &page, system_random_seed());
}

static void print_findings(const Overview *overview, bool as_json) {
    Document document = {0};
    if (as_json)
        report_overview_json(STANDARD_JSON, NULL, overview);
    else
        report_overview(&document, overview);
    print_document(&document);
}

int run_report(int count, char **words) {
    LogRequest request = {0};
    const char *path = NULL;
    bool as_json = false;
    const Option options[] = {
        {"-o", "FILE", OPTION_TEXT, &path, "write the page there; - for standard output"},
        JSON_OPTION(&as_json),
        {0}};
    const Usage usage = {
        "report",
        "Shows what stands out in a log: pauses, leaks, hot code, allocations and\n"
        "stuck threads. With -o FILE.html, it writes a page instead that has these\n"
        "findings, a timeline, flame graphs and the heap, and opens offline.\n",
        options};
    parse_arguments(&usage, count, words, &request);
    if (path && as_json) fail_usage(&usage, "-o writes a page, so it cannot be used with --json");

    Driver driver;
    const Filter filter = NO_FILTER;
    Study study = {.filter = &filter, .is_for_page = path != NULL};
    FILE *out = path ? output_file_begin(path, request.path) : NULL;
    Overview overview = {.recording = driver_open(&driver, &request, 0)};
    choose_analyses(&study, overview.recording);
    run_light_analyses(&study, &driver);
    run_analyses_of_stacks(&study, &driver);
    fill_sections(&overview, &study);
    if (out) {
        write_study(out, &overview, &study);
        output_file_finish(out, path);
    } else {
        print_findings(&overview, as_json);
    }
    overview_free(&overview);
    study_free(&study);
    return driver_close(&driver);
}
