#include "commands/study.h"

#include "commands/calls.h"
#include "commands/page_heaps.h"
#include "model/options.h"
#include "profile/method_costs.h"
#include "reports/alloc.h"
#include "reports/counters.h"
#include "reports/cpu.h"
#include "reports/field_notes.h"
#include "reports/gc.h"
#include "reports/handles.h"
#include "reports/heap.h"
#include "reports/jit.h"
#include "reports/leaks.h"
#include "reports/sites.h"
#include "reports/slow.h"
#include "reports/threads.h"
#include "system/system.h"

typedef ARRAY(Analysis *) Analyses;

/* Of threads, only waits, throws and finalizers lead to findings, and counters lead to none. */
static void choose_sections(Study *study, const Recording *recording) {
    bool *has = study->has;
    has[SECTION_GC] = was_recorded(recording, TOPIC_PAUSES);
    has[SECTION_CPU] = has_events_of(recording, TOPIC_CPU);
    has[SECTION_ALLOC] = has_events_of(recording, TOPIC_ALLOCATIONS);
    has[SECTION_THREADS] = study->is_for_page || has_events_of(recording, TOPIC_LOCKS) ||
                           has_events_of(recording, TOPIC_FINALIZERS) ||
                           has_events_of(recording, TOPIC_EXCEPTIONS) ||
                           has_wall_clock_samples(recording);
    has[SECTION_HANDLES] = has_events_of(recording, TOPIC_HANDLES);
    has[SECTION_JIT] = has_events_of(recording, TOPIC_COMPILATION);
    has[SECTION_COUNTERS] = study->is_for_page && has_events_of(recording, TOPIC_COUNTERS);
}

/* Those that others build on, and those that read as little of the log. */
static void run_light_analyses(Study *study, Driver *driver) {
    const Recording *recording = &driver->recording;
    Analyses analyses = {0};
    gc_timeline_init(&study->gc, recording, study->filter);
    ARRAY_PUSH(analyses, &study->gc.analysis);
    if (study->has[SECTION_THREADS]) {
        subjects_init(&study->subjects, recording);
        ARRAY_PUSH(analyses, &study->subjects.analysis);
    }
    if (study->has[SECTION_JIT]) {
        compilation_init(&study->compilation, recording, study->filter);
        ARRAY_PUSH(analyses, &study->compilation.analysis);
    }
    if (study->has[SECTION_COUNTERS]) {
        counter_history_init(&study->counters, recording, study->filter, NULL);
        ARRAY_PUSH(analyses, &study->counters.analysis);
    }
    driver_run(driver, analyses.items, analyses.count);
    release(analyses.items);
}

static void add_histories(Study *study, const Recording *recording, Analyses *analyses) {
    static const Topic topics[HISTORY_KIND_COUNT] = {TOPIC_ALLOCATIONS, TOPIC_SAMPLES,
                                                     TOPIC_SAMPLES, TOPIC_CALLS};
    for (HistoryKind kind = 0; kind < HISTORY_KIND_COUNT; kind++) {
        if (!has_events_of(recording, topics[kind])) continue;
        History *history = study->page.histories[kind] = allocate(1, sizeof *history);
        history_init(history, recording, study->filter, kind, &study->cpu.samples);
        ARRAY_PUSH(*analyses, &history->analysis);
    }
}

static bool needs_blame(Study *study) {
    PauseStatistics statistics = take_pause_statistics(&study->gc);
    return blame_init(&study->blame, &study->gc) &&
           (study->is_for_page || pauses_stand_out(&statistics) ||
            study->blame.can_fill[BLAME_FINALIZED]);
}

static void run_analyses_of_stacks(Study *study, Driver *driver) {
    const Recording *recording = &driver->recording;
    const Filter *filter = study->filter;
    Analyses analyses = {0};
    if (study->has[SECTION_THREADS]) {
        activity_init(&study->activity, &study->subjects, &study->gc, filter);
        ARRAY_PUSH(analyses, &study->activity.analysis);
    }
    if (study->has[SECTION_HANDLES]) {
        handles_init(&study->handles, recording, filter);
        ARRAY_PUSH(analyses, &study->handles.analysis);
    }
    if (study->has[SECTION_CPU] && study->surveyed != &study->cpu) {
        prepare_profile(driver, &study->cpu, filter, cpu_profile_kind(recording), WHOLE_STACKS);
        ARRAY_PUSH(analyses, &study->cpu.profile.analysis);
    }
    if (study->has[SECTION_ALLOC] && study->surveyed != &study->allocations) {
        prepare_profile(driver, &study->allocations, filter, PROFILE_ALLOCATIONS, AS_FAR_AS_SITES);
        ARRAY_PUSH(analyses, &study->allocations.profile.analysis);
    }
    if (needs_blame(study)) ARRAY_PUSH(analyses, &study->blame.analysis);
    if (study->is_for_page) add_histories(study, recording, &analyses);
    driver_run(driver, analyses.items, analyses.count);
    if (study->has[SECTION_THREADS])
        read_waiting(driver, &study->activity, &study->cpu.samples, &study->waiting);
}

/* The findings take only a few shots, and no retained sizes. */
static void fill_heap_sections(Study *study, Driver *driver) {
    Out *sections = study->overview.sections;
    Piles piles;
    piles_init(&piles, &driver->recording);
    DRIVER_RUN(driver, &piles.analysis);
    read_heap_history(driver, &study->history);
    if (study->is_for_page) read_page_heaps(&study->page, sections, driver, &study->history);
    if (study->page.trend.shot_count)
        report_heap_trend(&sections[SECTION_TREND], &study->page.trend, &piles, study->filter);
    else
        out_leak_findings(&sections[SECTION_TREND], &study->history, &piles);
    out_field_notes(&sections[SECTION_HEAP], &driver->recording);
}

/* Whoever chose the calls to record wants to know which of them were slow. */
static void fill_slow_section(Study *study, Driver *driver) {
    Out *out = &study->overview.sections[SECTION_SLOW];
    Profile of_calls, *profile = &study->cpu.profile;
    MethodCalls calls;
    if (profile->kind != PROFILE_CALLS) {
        profile = &of_calls;
        profile_init(profile, &driver->recording, study->filter, PROFILE_CALLS, WHOLE_STACKS);
        DRIVER_RUN(driver, &profile->analysis);
    }
    const char *method = costliest_repeated_method(profile);
    if (!method) return;
    read_calls(driver, &calls, method);
    const SlowCalls *slow = read_slow_calls(driver, &calls, study->filter, out->top);
    if (slow) report_slow(out, slow);
}

/* Each dynamic method leaves allocations, where only some leave a sample. */
static const Profile *profile_of_emitters(const Study *study) {
    if (study->has[SECTION_ALLOC]) return &study->allocations.profile;
    return study->has[SECTION_CPU] ? &study->cpu.profile : NULL;
}

static void fill_sections(Study *study, Driver *driver, uint64_t top) {
    Out *sections = study->overview.sections;
    const bool *has = study->has;
    for (SectionId section = 0; section < SECTION_COUNT; section++)
        sections[section] = (Out){.top = top, .start = &study->overview.recording->span.begin};
    PauseStatistics statistics = take_pause_statistics(&study->gc);
    if (has[SECTION_GC]) report_gc(&sections[SECTION_GC], &statistics, &study->blame);
    if (has[SECTION_CPU]) report_cpu(&sections[SECTION_CPU], &study->cpu.profile);
    if (has[SECTION_ALLOC]) report_alloc(&sections[SECTION_ALLOC], &study->allocations.profile);
    if (has[SECTION_THREADS]) report_threads(&sections[SECTION_THREADS], &study->waiting, false);
    if (has[SECTION_HANDLES]) report_handles(&sections[SECTION_HANDLES], &study->handles);
    if (has[SECTION_JIT])
        report_jit(&sections[SECTION_JIT], &study->compilation, profile_of_emitters(study));
    if (has[SECTION_COUNTERS])
        report_counters(&sections[SECTION_COUNTERS], &study->counters, false);
    if (has_chosen_calls(&driver->recording)) fill_slow_section(study, driver);
    fill_heap_sections(study, driver);
    study->overview.time = time_spent_in(&study->gc, has[SECTION_CPU] ? &study->cpu.profile : NULL);
    overview_finish(&study->overview);
}

/* The profile that is likely to have most events is read in the survey's pass. */
static void survey(Study *study, Driver *driver) {
    const mlpd_header *header = &driver->recording.header;
    bool has_calls = recording_has_option(header, "calls");
    Profiling *profiling = has_calls ? &study->cpu : &study->allocations;
    if (survey_with_profile(driver, &profiling->profile, study->filter,
                            has_calls ? PROFILE_SAMPLES : PROFILE_ALLOCATIONS, AS_FAR_AS_SITES))
        study->surveyed = profiling;
}

static void study_log(Study *study, Driver *driver, const Filter *filter, bool is_for_page) {
    *study = (Study){.overview = {.recording = &driver->recording, .filter = filter},
                     .page = {.overview = &study->overview, .gc = &study->gc},
                     .is_for_page = is_for_page,
                     .filter = filter};
    survey(study, driver);
    choose_sections(study, &driver->recording);
    run_light_analyses(study, driver);
    run_analyses_of_stacks(study, driver);
    fill_sections(study, driver, is_for_page ? PAGE_ROWS : 1);
}

void report_findings(Run *run, FILE *page, bool names_the_log) {
    Study *study = allocate(1, sizeof *study);
    Driver *driver = run_share(run);
    study_log(study, driver, &run->filter, page != NULL);
    if (names_the_log) study->overview.log_path = run->request.path;
    if (page)
        write_page(page, &study->page, system_random_seed());
    else
        report_overview(&run->out, &study->overview);
    note_broken_heapshots(run, &driver->recording);
}
