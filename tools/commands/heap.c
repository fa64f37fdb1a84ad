#include <inttypes.h>
#include <string.h>

#include "base/name_fit.h"
#include "commands/heapshots.h"
#include "reports/field_notes.h"
#include "reports/heap.h"
#include "reports/leaks.h"
#include "reports/shots.h"

static void show_trend(Run *run, Driver *driver) {
    HeapHistory history;
    HeapTrend trend;
    Piles piles;
    piles_init(&piles, &driver->recording);
    DRIVER_RUN(driver, &piles.analysis);
    read_heap_history(driver, &history);
    if (history.shots.count < 2) {
        out_leak_findings(&run->out, &history, &piles);
        run_print(run);
        choose_heapshot(driver, "last");
        fail(EXIT_NO_ANSWER, "%s: a trend takes at least two whole heapshots from before the exit",
             driver->recording.name);
    }
    read_heap_trend(driver, &history, run->filter.by_count, run->as_json, &trend);
    report_heap_trend(&run->out, &trend, &piles, &run->filter);
}

static void show_largest(Run *run, Driver *driver, const Heapshot *shot) {
    HeapGraph graph;
    LargestObjects largest;
    read_heap_graph(driver, shot, true, &graph);
    largest_objects_find(&largest, &graph, &run->filter, run->out.top);
    report_largest_objects(&run->out, &largest);
}

/* The owner of that name, or else those whose names have it; then the sets that they are in. */
static OwnerChoice choose_owners(const HeapSummary *summary, const char *wanted) {
    const Labels *labels = summary->recording->labels;
    OwnerChoice chosen = {0};
    Texts names = {0};
    bool is_exact = false;
    for (size_t i = 0; i < summary->owners.count; i++) {
        ARRAY_PUSH(names, label_text(labels, summary->owners.items[i].name));
        is_exact |= name_fit(ARRAY_LAST(names), wanted) == FITS_EXACTLY;
    }
    for (size_t i = 0; i < summary->owners.count; i++) {
        const OwnerSummary *owner = &summary->owners.items[i];
        bool is_wanted = name_fit(names.items[i], wanted) >= (is_exact ? FITS_EXACTLY : FITS_PART);
        for (size_t k = 0; k < owner->holder_count; k++)
            is_wanted |= name_fit(label_text(labels, owner->holders[k]), wanted) == FITS_EXACTLY;
        if (is_wanted) ARRAY_PUSH(chosen, *owner);
    }
    if (!chosen.count) {
        warn_user("%s: heapshot %" PRIu64 " has no owner '%s'", summary->recording->name,
                  summary->shot->number, wanted);
        fail_with_suggestions(&names, wanted);
    }
    return chosen;
}

typedef struct HeapQuestion {
    const char *shot, *diff[2], *owner;
    bool trend, largest;
    uint64_t max_growth;
} HeapQuestion;

static void check_question(const Usage *usage, const HeapQuestion *asked, const Filter *filter) {
    bool has_diff = asked->diff[0], has_owner = asked->owner;
    if (has_diff + has_owner + asked->trend + asked->largest > 1)
        fail_usage(usage, "give only one of --diff, --trend, --owner and --largest");
    if (asked->shot && (has_diff || asked->trend))
        fail_usage(usage, "give --shot or %s, not both", has_diff ? "--diff" : "--trend");
    if (asked->max_growth != UINT64_MAX && !has_diff)
        fail_usage(usage, "--max-growth needs --diff A B");
    if (filter->by_count && (has_owner || asked->largest))
        fail_usage(usage, "--by-count has no meaning with --owner or --largest");
    if (filter->matches.count && has_owner) fail_usage(usage, "give --match or --owner, not both");
    if (asked->shot) check_shot_name(usage, asked->shot);
    for (int i = 0; i < 2 && has_diff; i++) check_shot_name(usage, asked->diff[i]);
}

/* As B, "last" stands for the end of the run. So the shot at exit takes the place of one that is A
   too, and else it can still prove growth that came after the last shot. */
static void show_growth(Run *run, Driver *driver, const HeapQuestion *asked) {
    const Heapshot *from = choose_heapshot(driver, asked->diff[0]);
    const Heapshot *to = choose_heapshot(driver, asked->diff[1]);
    const Heapshot *at_exit =
        strcmp(asked->diff[1], "last") == 0 ? exit_heapshot(&driver->recording.heapshots) : NULL;
    if (at_exit && from == to) to = at_exit;
    int64_t growth = show_heap_growth(&run->out, driver, &run->filter, from, to);
    if (asked->max_growth == UINT64_MAX) return;
    Gate gate = {"--max-growth", .obstacle = growth_obstacle(from, to)};
    if (from->number > to->number) gate.obstacle = "shot A is later than shot B; swap them";
    if (at_exit && difference(from->bytes, at_exit->bytes) > growth) {
        growth = difference(from->bytes, at_exit->bytes);
        to = at_exit;
    }
    if (growth > 0 && (uint64_t)growth > asked->max_growth)
        gate.excess = format_text("the heap grew by %" PRId64 " bytes from shot %" PRIu64
                                  " to %s, and the limit is %" PRIu64,
                                  growth, from->number, format_shot(to).text, asked->max_growth);
    run_judge(run, gate);
}

static void show_shot(Run *run, Driver *driver, const HeapQuestion *asked) {
    const Heapshot *shot = choose_heapshot(driver, asked->shot ? asked->shot : "last");
    HeapSummary summary;
    if (asked->largest) {
        show_largest(run, driver, shot);
    } else if (asked->owner) {
        read_heap_summary(driver, shot, &summary);
        OwnerChoice owners = choose_owners(&summary, asked->owner);
        report_owner_trees(&run->out, &summary, &owners);
    } else {
        show_heap(&run->out, driver, &run->filter, shot, &summary);
    }
}

int run_heap(int count, char **words) {
    Run run = NEW_RUN;
    HeapQuestion asked = {.max_growth = UINT64_MAX};
    const Option options[] = {
        SHOT_OPTION(&asked.shot),
        {"--diff", "A B", OPTION_TWO_TEXTS, asked.diff, "show what grew from shot A to shot B"},
        {"--max-growth", "BYTES", OPTION_BYTES, &asked.max_growth,
         "with --diff, exit with 4 if the heap grew by more"},
        {"--trend", NULL, OPTION_FLAG, &asked.trend, "show what keeps growing across the shots"},
        {"--owner", "NAME", OPTION_TEXT, &asked.owner, "show what an owner retains, as a tree"},
        {"--largest", NULL, OPTION_FLAG, &asked.largest, "list the largest single objects"},
        HEAP_VIEW_OPTIONS(&run),
        {0}};
    const Usage usage = {
        "heap",
        "Lists the heapshots, and shows who holds the memory in one: the fields and\n"
        "roots that hold most, what each owner keeps alive, and the classes.\n",
        options};
    run_parse(&run, &usage, count, words);
    check_question(&usage, &asked, &run.filter);

    Driver *driver = run_survey(&run, &run.request);
    if (asked.diff[0])
        show_growth(&run, driver, &asked);
    else if (asked.trend)
        show_trend(&run, driver);
    else
        show_shot(&run, driver, &asked);
    out_field_notes(&run.out, &driver->recording);
    note_broken_heapshots(&run, &driver->recording);
    return run_finish(&run);
}
