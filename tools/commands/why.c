#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/name_fit.h"
#include "commands/heapshots.h"
#include "reports/field_notes.h"
#include "reports/why.h"

static bool parse_address(const char *text, uint64_t *address) {
    if (text[0] != '0' || (text[1] != 'x' && text[1] != 'X')) return false;
    size_t digits = strspn(text + 2, "0123456789abcdefABCDEF");
    *address = strtoull(text, NULL, 16);
    return digits && !text[2 + digits];
}

/* An address inside an object means that object. */
static uint32_t object_at(const HeapGraph *graph, uint64_t address) {
    const uint64_t *starts = graph->addresses.items;
    uint32_t nearest = NO_NODE;
    for (uint32_t object = 0; object < graph->object_count; object++)
        if (starts[object] <= address && address - starts[object] < graph->sizes.items[object] &&
            (nearest == NO_NODE || starts[object] > starts[nearest]))
            nearest = object;
    if (nearest == NO_NODE)
        fail(EXIT_NO_ANSWER,
             "%s: heapshot %" PRIu64 " has no object at %s; objects move from shot to shot",
             graph->recording->name, graph->shot->number, format_address(address).text);
    return nearest;
}

static Texts list_classes(const HeapGraph *graph) {
    bool *is_listed = allocate(graph->labels->texts.count + 1, sizeof *is_listed);
    Texts names = {0};
    for (uint32_t object = 0; object < graph->object_count; object++) {
        Label label = graph->names.items[object];
        if (!is_listed[label]) ARRAY_PUSH(names, label_text(graph->labels, label));
        is_listed[label] = true;
    }
    release(is_listed);
    return names;
}

/* The one class that fits this name, or else NO_LABEL if `may_lack`. */
static Label class_named(const HeapGraph *graph, const char *wanted, bool may_lack) {
    Texts names = list_classes(graph);
    Texts meant = best_fits(names, wanted, may_lack ? FITS_EXACTLY : FITS_SHORT);
    if (meant.count == 1) return label_of_text(graph->labels, meant.items[0]);
    if (may_lack) return NO_LABEL;
    warn_user("%s: heapshot %" PRIu64 " has %s '%s'", graph->recording->name, graph->shot->number,
              meant.count ? "several classes named" : "no object of class", wanted);
    fail_with_suggestions(meant.count ? &meant : &names, wanted);
}

/* The first whole shot of the middle third of those up to this one, or NULL. */
static const Heapshot *earlier_shot(const Heapshots *shots, const Heapshot *shot) {
    for (const Heapshot *at = shots->list.items + shot->number / 3; at < shot; at++)
        if (heapshot_is_usable(at)) return at;
    return NULL;
}

/* Of several places, the one that grew is the one to look at. */
static void compare_with_earlier(Driver *driver, Cut *cut) {
    const Heapshot *shot = earlier_shot(&driver->recording.heapshots, cut->graph->shot);
    HeapGraph graph;
    if (!shot || cut->places.count < 2) return;
    read_heap_graph(driver, shot, false, &graph);
    cut_compare(cut, &graph);
    heap_graph_free(&graph);
}

static void explain(Run *run, Driver *driver, const HeapGraph *graph, const char *wanted) {
    uint64_t address = 0;
    Origins origins;
    Label class_name = class_named(graph, wanted, parse_address(wanted, &address));
    Explanation why = {.object = class_name ? NO_NODE : object_at(graph, address)};
    bool *chosen = flag_classes(graph, &(Numbers){&class_name, 1, 1});
    if (!class_name) chosen[why.object] = true;
    cut_find(&why.cut, graph, chosen, class_name ? class_name : graph->names.items[why.object]);
    heap_paths_find(&why.paths, &why.cut);
    if (run->as_json) why.owners = find_owners_of(graph, chosen);
    if (class_name) {
        compare_with_earlier(driver, &why.cut);
    } else if (has_events_of(graph->recording, TOPIC_ALLOCATIONS)) {
        origins_init(why.origins = &origins, graph->recording, NULL, graph->shot, WHOLE_STACKS);
        *map_insert(&origins.groups, graph->addresses.items[why.object]) = 1;
        DRIVER_RUN(driver, &origins.analysis);
    }
    report_why(&run->out, &why, &run->filter);
}

int run_why(int count, char **words) {
    Run run = {.filter = NO_FILTER, .out.top = 5};
    const char *wanted = "", *shot_name = "last";
    const Option options[] = {
        {"CLASS|ADDRESS", NULL, OPTION_OPERAND, &wanted, "a class's name, or 0x and hex digits"},
        SHOT_OPTION(&shot_name),
        MATCH_OPTION(&run.filter, "list only places whose names have this; may be repeated"),
        BY_COUNT_OPTION(&run.filter),
        {"--top", "N", OPTION_COUNT, &run.out.top, "places and paths to show; 5 by default"},
        JSON_OPTION(&run.as_json),
        ASSEMBLY_OPTIONS(&run.request),
        {0}};
    const Usage usage = {
        "why",
        "Shows why objects are alive: the fields and roots that have to let go of them,\n"
        "how much that would free, and the shortest paths from the roots.\n",
        options};
    run_parse(&run, &usage, count, words);
    check_shot_name(&usage, shot_name);

    HeapGraph graph;
    Driver *driver = run_survey(&run, &run.request);
    read_heap_graph(driver, choose_heapshot(driver, shot_name), true, &graph);
    explain(&run, driver, &graph, wanted);
    out_field_notes(&run.out, &driver->recording);
    note_broken_heapshots(&run, &driver->recording);
    return run_finish(&run);
}
