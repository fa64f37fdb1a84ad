#include <string.h>

#include "commands/heapshots.h"
#include "commands/profiles.h"
#include "model/options.h"
#include "reports/advice.h"
#include "reports/diff.h"

static const char *const gate_names[ASPECT_COUNT] = {
    "--max-alloc-growth", "--max-cpu-growth", "--max-pause-growth", NULL, "--max-heap-growth"};

typedef struct Choices {
    LogRequest requests[SIDE_COUNT];
    Filter filter;
    Limit limits[ASPECT_COUNT];
    uint64_t top;
    bool as_json;
} Choices;

static Choices parse_choices(int count, char **words) {
    Choices choices = {.filter = NO_FILTER, .top = 10};
    LogRequest *before = &choices.requests[BEFORE], *after = &choices.requests[AFTER];
    const Option options[] = {
        {"BEFORE", NULL, OPTION_OPERAND, &before->path, "the log of the run before the change"},
        {"AFTER", NULL, OPTION_OPERAND, &after->path, "and of the run after it"},
        JSON_OPTION(&choices.as_json),
        TOP_OPTION(&choices.top),
        {gate_names[ASPECT_ALLOCATIONS], "SIZE|N%", OPTION_BYTES_LIMIT,
         &choices.limits[ASPECT_ALLOCATIONS], "exit with 4 if allocations grew by more"},
        {gate_names[ASPECT_CPU], "MS|N%", OPTION_TIME_LIMIT, &choices.limits[ASPECT_CPU],
         "likewise for CPU time, unless it could be chance"},
        {gate_names[ASPECT_PAUSES], "MS|N%", OPTION_TIME_LIMIT, &choices.limits[ASPECT_PAUSES],
         "likewise for the sum of the GC pauses"},
        {gate_names[ASPECT_HEAP], "SIZE|N%", OPTION_BYTES_LIMIT, &choices.limits[ASPECT_HEAP],
         "likewise for the heap"},
        STACKS_OPTION(&choices.filter),
        BY_COUNT_OPTION(&choices.filter),
        PROFILE_FILTER_OPTIONS(&choices.filter),
        {0}};
    const Usage usage = {"diff",
                         "Shows what changed between two runs: allocations, CPU time, pauses,\n"
                         "exceptions and the heap, matched by name, the largest change first.\n",
                         options};
    parse_arguments(&usage, count, words, after);
    if (strcmp(before->path, "-") == 0 && strcmp(after->path, "-") == 0)
        fail_usage(&usage, "only one of the logs can come from standard input");
    const char *path = before->path;
    *before = *after;
    before->path = path;
    return choices;
}

/* -- Reading -- */

static void read_heap(Comparison *comparison, Side side, Driver *driver) {
    HeapSummary summary;
    accept_heapshot(driver, comparison->shots[side]);
    read_heap_summary(driver, comparison->shots[side], &summary);
    compare_heap(comparison, side, &summary);
    heap_summary_free(&summary);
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
    GcTimeline gc;
    Readers readers = {0};
    gc_timeline_init(&gc, &driver->recording, comparison->filter);
    DRIVER_RUN(driver, &gc.analysis);
    choose_readers(&readers, comparison, driver, &gc);
    driver_run(driver, readers.chosen, readers.count);
    compare_pauses(comparison, side, &gc);
    if (readers.allocations.profile.recording)
        compare_allocations(comparison, side, &readers.allocations.profile);
    if (readers.cpu.profile.recording) compare_cpu(comparison, side, &readers.cpu.profile);
    if (readers.activity.recording) compare_exceptions(comparison, side, &readers.activity);
    profiling_free(&readers.allocations);
    profiling_free(&readers.cpu);
    activity_free(&readers.activity);
    subjects_free(&readers.subjects);
    gc_timeline_free(&gc);
    if (comparison->can_compare[ASPECT_HEAP]) read_heap(comparison, side, driver);
}

/* -- Gates -- */

/* In the aspect's own unit; negative if a time cannot be told in samples. */
static double allowed_growth(const Comparison *comparison, Aspect aspect, Limit limit) {
    double amount = (double)limit.amount;
    if (limit.is_share)
        return (double)comparison->totals[aspect].of[BEFORE].amount * amount /
               (100.0 * ONE_PERCENT);
    if (aspect != ASPECT_CPU || comparison->cpu_kind != PROFILE_SAMPLES) return amount;
    uint64_t rate = sample_rate(&comparison->recordings[AFTER]->header);
    return rate ? amount * (double)rate / 1e9 : -1;
}

/* As by a misspelt --match. A run can well be without pauses. */
static bool is_filtered_away(const Comparison *comparison, Aspect aspect) {
    const Sums *of = comparison->totals[aspect].of;
    return aspect != ASPECT_PAUSES && !of[BEFORE].count && !of[AFTER].count;
}

/* Why a gate cannot be judged, or NULL. The caller frees it. */
static char *explain_gate(const Comparison *comparison, Aspect aspect, double allowed) {
    if (!comparison->can_compare[aspect]) return explain_obstacle(comparison, aspect);
    if (allowed < 0) return copy_string("these logs lack their sample rate; give a share");
    if (!is_filtered_away(comparison, aspect)) return NULL;
    return copy_string("nothing is left of either log; check --match, --thread, --from and --to");
}

/* Returns the exit status that this gate alone would give. */
static int judge(const Comparison *comparison, Aspect aspect, Limit limit) {
    const Difference *total = &comparison->totals[aspect];
    double allowed = allowed_growth(comparison, aspect, limit);
    char *obstacle = explain_gate(comparison, aspect, allowed);
    if (obstacle) {
        warn_user("%s cannot be judged: %s", gate_names[aspect], obstacle);
        release(obstacle);
        return EXIT_NO_ANSWER;
    }
    if ((double)amount_growth_of(total) <= allowed) return EXIT_DONE;
    bool is_chance = aspect == ASPECT_CPU && could_be_chance(comparison, total);
    char *range = describe_total(comparison, aspect);
    warn_user("%s went %s, which is more than %s %s%s", aspect_name(comparison, aspect), range,
              gate_names[aspect], limit.text,
              is_chance ? ", but could be chance and so passes; longer runs would tell" : "");
    release(range);
    return is_chance ? EXIT_DONE : EXIT_CHECK_FAILED;
}

static int judge_all(const Comparison *comparison, const Limit *limits) {
    const Recording *after = comparison->recordings[AFTER];
    int status = EXIT_DONE;
    bool has_gates = false;
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        int verdict = limits[aspect].text ? judge(comparison, aspect, limits[aspect]) : EXIT_DONE;
        status = GREATER(status, verdict);
        has_gates |= limits[aspect].text != NULL;
    }
    if (limits[ASPECT_PAUSES].text && comparison->majors_with_heapshots)
        warn_user("%s passed over the major collections that held a heapshot; record without "
                  "heapshots to judge those too",
                  gate_names[ASPECT_PAUSES]);
    if (has_gates && status == EXIT_DONE && may_lack_its_end(after))
        warn_user("%s: was judged only as far as it goes; %s", after->name, explain_ending(after));
    return status;
}

/* -- The command -- */

static void require_common_ground(const Comparison *comparison) {
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++)
        if (comparison->can_compare[aspect]) return;
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        char *obstacle = explain_obstacle(comparison, aspect);
        warn_user("%s", obstacle);
        release(obstacle);
    }
    fail(EXIT_NO_ANSWER, "the two logs have nothing that can be compared");
}

int run_diff(int count, char **words) {
    Choices choices = parse_choices(count, words);
    Driver drivers[SIDE_COUNT];
    Comparison comparison;
    Document document = {0};
    for (Side side = 0; side < SIDE_COUNT; side++)
        open_filtered(&drivers[side], &choices.requests[side], &choices.filter);
    comparison_init(&comparison, &drivers[BEFORE].recording, &drivers[AFTER].recording,
                    &choices.filter);
    require_common_ground(&comparison);
    for (Side side = 0; side < SIDE_COUNT; side++) read_side(&comparison, side, &drivers[side]);
    comparison_finish(&comparison);
    if (choices.as_json)
        report_diff_json(STANDARD_JSON, NULL, &comparison);
    else
        report_diff(&document, &comparison, choices.top);
    print_document(&document);
    int verdict = judge_all(&comparison, choices.limits), status = EXIT_DONE;
    comparison_free(&comparison);
    filter_free(&choices.filter);
    for (Side side = 0; side < SIDE_COUNT; side++)
        if (close_after_heapshots(&drivers[side]) != EXIT_DONE) status = EXIT_INCOMPLETE;
    return verdict != EXIT_DONE ? verdict : status;
}
