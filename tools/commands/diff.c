#include <string.h>

#include "commands/assembly_files.h"
#include "commands/heapshots.h"
#include "commands/profiles.h"
#include "reports/diff.h"

/* -- Reading -- */

static void read_heaps(Comparison *comparison, Driver *const *drivers) {
    const Heapshot *const *shots = comparison->shots;
    HeapSummary summaries[SIDE_COUNT];
    for (Side side = 0; side < SIDE_COUNT; side++) accept_heapshot(drivers[side], shots[side]);
    read_leaks(drivers[BEFORE], shots[BEFORE], drivers[AFTER], shots[AFTER], summaries,
               &comparison->leaks);
    for (Side side = 0; side < SIDE_COUNT; side++) compare_heap(comparison, side, &summaries[side]);
}

/* The analyses of one log that look at stacks. They share one pass. */
typedef struct Readers {
    Profiling allocations, cpu;
    Subjects subjects;
    Activity activity;
    Analysis *chosen[3];
    size_t count;
} Readers;

static void choose_readers(Readers *readers, const Comparison *comparison, Driver *driver,
                           const GcTimeline *gc) {
    const Filter *filter = comparison->filter;
    if (comparison->can_compare[ASPECT_EXCEPTIONS] &&
        has_events_of(&driver->recording, TOPIC_EXCEPTIONS)) {
        subjects_init(&readers->subjects, &driver->recording);
        DRIVER_RUN(driver, &readers->subjects.analysis);
        activity_init(&readers->activity, &readers->subjects, gc, filter);
        readers->chosen[readers->count++] = &readers->activity.analysis;
    }
    if (comparison->can_compare[ASPECT_ALLOCATIONS]) {
        prepare_profile(driver, &readers->allocations, filter, PROFILE_ALLOCATIONS,
                        depth_of(filter));
        readers->chosen[readers->count++] = &readers->allocations.profile.analysis;
    }
    if (comparison->can_compare[ASPECT_CPU]) {
        prepare_profile(driver, &readers->cpu, filter, comparison->cpu_kind, WHOLE_STACKS);
        readers->chosen[readers->count++] = &readers->cpu.profile.analysis;
    }
    /* Time order, which the first may need, is each thread's order too. */
    for (size_t i = 1; i < readers->count; i++)
        readers->chosen[i]->order = readers->chosen[0]->order;
}

static void read_side(Comparison *comparison, Side side, Driver *driver) {
    GcTimeline *gc = allocate(1, sizeof *gc);
    Readers readers = {0};
    gc_timeline_init(gc, &driver->recording, comparison->filter);
    DRIVER_RUN(driver, &gc->analysis);
    choose_readers(&readers, comparison, driver, gc);
    driver_run(driver, readers.chosen, readers.count);
    compare_pauses(comparison, side, gc);
    if (readers.allocations.profile.recording)
        compare_allocations(comparison, side, &readers.allocations.profile);
    if (readers.cpu.profile.recording) compare_cpu(comparison, side, &readers.cpu.profile);
    if (readers.activity.recording) compare_exceptions(comparison, side, &readers.activity);
    profile_free(&readers.allocations.profile);
    profile_free(&readers.cpu.profile);
}

/* -- The command -- */

static void require_common_ground(const Comparison *comparison) {
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++)
        if (comparison->can_compare[aspect]) return;
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++)
        warn_user("%s", explain_obstacle(comparison, aspect));
    fail(EXIT_NO_ANSWER, "the two logs have nothing that can be compared");
}

static void compare_logs(Run *run, const char *before_path, const Limit *limits) {
    LogRequest before = run->request;
    before.path = before_path;
    Driver *drivers[SIDE_COUNT];
    Comparison comparison;
    drivers[BEFORE] = run_survey(run, &before);
    drivers[AFTER] = run_survey(run, &run->request);
    comparison_init(&comparison, &drivers[BEFORE]->recording, &drivers[AFTER]->recording,
                    &run->filter);
    require_common_ground(&comparison);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        read_side(&comparison, side, drivers[side]);
        note_broken_heapshots(run, &drivers[side]->recording);
    }
    if (comparison.can_compare[ASPECT_HEAP]) read_heaps(&comparison, drivers);
    comparison_finish(&comparison);
    report_diff(&run->out, &comparison);
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++)
        if (limits[aspect].text) run_judge(run, judge_growth(&comparison, aspect, limits[aspect]));
}

int run_diff(int count, char **words) {
    Run run = NEW_RUN;
    Limit limits[ASPECT_COUNT] = {0};
    const char *before = NULL;
    const Option options[] = {
        {"BEFORE", NULL, OPTION_OPERAND, &before, "the log of the run before the change"},
        {"AFTER", NULL, OPTION_OPERAND, &run.request.path, "and of the run after it"},
        JSON_OPTION(&run.as_json),
        TOP_OPTION(&run.out.top),
        {growth_option(ASPECT_ALLOCATIONS), "SIZE|N%", OPTION_BYTES_LIMIT,
         &limits[ASPECT_ALLOCATIONS], "exit with 4 if allocations grew by more"},
        {growth_option(ASPECT_CPU), "MS|N%", OPTION_TIME_LIMIT, &limits[ASPECT_CPU],
         "likewise for CPU time"},
        {growth_option(ASPECT_PAUSES), "MS|N%", OPTION_TIME_LIMIT, &limits[ASPECT_PAUSES],
         "likewise for the sum of the GC pauses"},
        {growth_option(ASPECT_HEAP), "SIZE|N%", OPTION_BYTES_LIMIT, &limits[ASPECT_HEAP],
         "likewise for the heap"},
        STACKS_OPTION(&run.filter),
        BY_COUNT_OPTION(&run.filter),
        PROFILE_FILTER_OPTIONS(&run.filter),
        ASSEMBLY_OPTIONS(&run.request),
        {0}};
    const Usage usage = {"diff",
                         "Shows what changed between two runs: allocations, CPU time, pauses,\n"
                         "exceptions and the heap, matched by name, the largest change first.\n",
                         options};
    run_parse(&run, &usage, count, words);
    if (strcmp(before, "-") == 0 && strcmp(run.request.path, "-") == 0)
        fail_usage(&usage, "only one of the logs can come from standard input");
    compare_logs(&run, before, limits);
    return run_finish(&run);
}
