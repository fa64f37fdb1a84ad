#include <inttypes.h>
#include <string.h>

#include "commands/heapshots.h"
#include "reports/heap.h"

static void print_trend(Driver *driver, const HeapView *view) {
    HeapTrend trend;
    Document document = {0};
    read_heap_trend(driver, view->filter.by_count, &trend, NULL);
    if (trend.shot_count < 2)
        fail(EXIT_NO_ANSWER, "%s: a trend takes at least two whole heapshots from before the exit",
             driver->recording.name);
    if (view->as_json)
        report_heap_trend_json(STANDARD_JSON, NULL, &trend, &view->filter);
    else
        report_heap_trend(&document, &trend, &view->filter, view->top);
    print_document(&document);
    heap_trend_free(&trend);
}

static void print_largest(Driver *driver, const HeapView *view, const Heapshot *shot) {
    HeapGraph graph;
    LargestObjects largest;
    Document document = {0};
    read_heap_graph(driver, shot, HEAP_WITH_ADDRESSES, &graph);
    largest_objects_find(&largest, &graph, &view->filter, view->top);
    if (view->as_json)
        report_largest_objects_json(STANDARD_JSON, NULL, &largest);
    else
        report_largest_objects(&document, &largest);
    print_document(&document);
    largest_objects_free(&largest);
    heap_graph_free(&graph);
}

/* The owner of that name, or else those whose names have it; then the sets that they are in. */
static OwnerChoice choose_owners(const HeapSummary *summary, const char *wanted) {
    const Labels *labels = summary->recording->labels;
    OwnerChoice chosen = {0};
    Texts names = {0};
    bool is_exact = false;
    for (size_t i = 0; i < summary->owners.count; i++) {
        ARRAY_PUSH(names, label_text(labels, summary->owners.items[i].name));
        is_exact |= strcmp(ARRAY_LAST(names), wanted) == 0;
    }
    for (size_t i = 0; i < summary->owners.count; i++) {
        const OwnerSummary *owner = &summary->owners.items[i];
        bool is_wanted =
            is_exact ? strcmp(names.items[i], wanted) == 0 : strstr(names.items[i], wanted) != NULL;
        for (size_t k = 0; k < owner->holder_count; k++)
            is_wanted |= strcmp(label_text(labels, owner->holders[k]), wanted) == 0;
        if (is_wanted) ARRAY_PUSH(chosen, *owner);
    }
    if (!chosen.count) {
        warn_user("%s: heapshot %" PRIu64 " has no owner '%s'", summary->recording->name,
                  summary->shot->number, wanted);
        fail_with_suggestions(&names, wanted);
    }
    release(names.items);
    return chosen;
}

static void print_owner(Driver *driver, const HeapView *view, const Heapshot *shot,
                        const char *name) {
    HeapSummary summary;
    Document document = {0};
    read_heap_summary(driver, shot, &summary);
    OwnerChoice owners = choose_owners(&summary, name);
    if (view->as_json)
        report_owner_trees_json(STANDARD_JSON, NULL, &summary, &owners);
    else
        report_owner_trees(&document, &summary, &owners, view->top);
    print_document(&document);
    release(owners.items);
    heap_summary_free(&summary);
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

/* Returns the growth in bytes, if that was asked for. */
static int64_t answer(Driver *driver, const HeapQuestion *asked, const HeapView *view) {
    if (asked->diff[0]) {
        const Heapshot *from = choose_heapshot(driver, asked->diff[0]);
        return print_heap_growth(driver, view, from, choose_heapshot(driver, asked->diff[1]));
    }
    const Heapshot *shot = choose_heapshot(driver, asked->shot ? asked->shot : "last");
    if (asked->trend)
        print_trend(driver, view);
    else if (asked->largest)
        print_largest(driver, view, shot);
    else if (asked->owner)
        print_owner(driver, view, shot, asked->owner);
    else
        print_heap(driver, view, shot);
    return 0;
}

int run_heap(int count, char **words) {
    LogRequest request = {0};
    HeapView view = DEFAULT_HEAP_VIEW;
    HeapQuestion asked = {.max_growth = UINT64_MAX};
    const Option options[] = {
        SHOT_OPTION(&asked.shot),
        {"--diff", "A B", OPTION_TWO_TEXTS, asked.diff, "show what grew from shot A to shot B"},
        {"--max-growth", "BYTES", OPTION_BYTES, &asked.max_growth,
         "with --diff, exit with 4 if the heap grew by more"},
        {"--trend", NULL, OPTION_FLAG, &asked.trend, "show what keeps growing across the shots"},
        {"--owner", "NAME", OPTION_TEXT, &asked.owner, "show what an owner retains, as a tree"},
        {"--largest", NULL, OPTION_FLAG, &asked.largest, "list the largest single objects"},
        HEAP_VIEW_OPTIONS(&view),
        {0}};
    const Usage usage = {
        "heap",
        "Lists the heapshots, and shows who holds the memory in one: the owners by\n"
        "the bytes that they keep alive, and the classes.\n",
        options};
    parse_arguments(&usage, count, words, &request);
    check_question(&usage, &asked, &view.filter);

    Driver driver;
    driver_open(&driver, &request, DRIVER_SURVEY);
    int64_t growth = answer(&driver, &asked, &view);
    filter_free(&view.filter);
    int status = close_after_heapshots(&driver);
    if (growth <= 0 || (uint64_t)growth <= asked.max_growth) return status;
    warn_user("the heap grew by %" PRId64 " bytes, and --max-growth is %" PRIu64, growth,
              asked.max_growth);
    return EXIT_CHECK_FAILED;
}
