#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "commands/heapshots.h"
#include "formats/short_names.h"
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

/* Whether it is the name without some namespaces or outer classes, or without its arguments. */
static bool is_short_for(const char *wanted, const char *name) {
    size_t length = strlen(wanted), name_length = strlen(name);
    for (const char *at = name; *at && *at != '<'; at++) {
        if ((at != name && at[-1] != '.' && at[-1] != '/') || !starts_with(at, wanted)) continue;
        if (!at[length] || (at[length] == '<' && name[name_length - 1] == '>')) return true;
    }
    return false;
}

/* The class of this full name, or NO_LABEL if `may_lack`, or else the one of this short name. */
static Label class_named(const HeapGraph *graph, const char *wanted, bool may_lack) {
    Texts names = list_classes(graph), meant = {0};
    const char *name = NULL;
    for (size_t i = 0; i < names.count && !name; i++)
        if (strcmp(names.items[i], wanted) == 0) name = wanted;
    for (size_t i = 0; i < names.count && !name; i++)
        if (is_short_for(wanted, names.items[i]) || is_shortened(wanted, names.items[i]))
            ARRAY_PUSH(meant, names.items[i]);
    if (meant.count == 1) name = meant.items[0];
    if (!name && !may_lack) {
        warn_user("%s: heapshot %" PRIu64 " has %s '%s'", graph->recording->name,
                  graph->shot->number, meant.count ? "several classes named" : "no object of class",
                  wanted);
        release(meant.count ? names.items : meant.items);
        fail_with_suggestions(meant.count ? &meant : &names, wanted);
    }
    release(names.items);
    release(meant.items);
    return name ? label_of_text(graph->labels, name) : NO_LABEL;
}

static void explain(Driver *driver, const HeapGraph *graph, const char *wanted,
                    const HeapView *view) {
    uint64_t address = 0;
    HeapHolders holders;
    Origins origins;
    Document document = {0};
    Label class_name = class_named(graph, wanted, parse_address(wanted, &address));
    Explanation why = {&holders, class_name ? NO_NODE : object_at(graph, address), NULL};
    bool *chosen = allocate(graph->node_count, sizeof *chosen);
    for (uint32_t object = 0; object < graph->object_count; object++)
        chosen[object] = graph->names.items[object] == class_name || object == why.object;
    heap_holders_find(&holders, graph, chosen);
    release(chosen);
    if (!class_name && has_events_of(graph->recording, TOPIC_ALLOCATIONS)) {
        origins_init(&origins, graph->recording, NULL, graph->shot,
                     graph->addresses.items[why.object]);
        DRIVER_RUN(driver, &origins.analysis);
        why.origins = &origins;
    }
    if (view->as_json)
        report_why_json(STANDARD_JSON, NULL, &why, &view->filter);
    else
        report_why(&document, &why, &view->filter, view->top);
    print_document(&document);
    if (why.origins) origins_free(&origins);
    heap_holders_free(&holders);
}

int run_why(int count, char **words) {
    LogRequest request = {0};
    HeapView view = {.filter = NO_FILTER, .top = 5};
    const char *wanted = "", *shot_name = "last";
    const Option options[] = {
        {"CLASS|ADDRESS", NULL, OPTION_OPERAND, &wanted, "a class's name, or 0x and hex digits"},
        SHOT_OPTION(&shot_name),
        MATCH_OPTION(&view.filter, "list only owners whose names have this; may be repeated"),
        BY_COUNT_OPTION(&view.filter),
        {"--top", "N", OPTION_COUNT, &view.top, "holders and paths to show; 5 by default"},
        JSON_OPTION(&view.as_json),
        {0}};
    const Usage usage = {
        "why",
        "Shows why objects are alive: every owner that holds them, and the shortest\n"
        "paths. +N is the field's offset in the object above; +* means several.\n",
        options};
    parse_arguments(&usage, count, words, &request);
    check_shot_name(&usage, shot_name);

    Driver driver;
    HeapGraph graph;
    driver_open(&driver, &request, DRIVER_SURVEY);
    read_heap_graph(&driver, choose_heapshot(&driver, shot_name),
                    HEAP_WITH_ADDRESSES | HEAP_WITH_OFFSETS, &graph);
    explain(&driver, &graph, wanted, &view);
    heap_graph_free(&graph);
    filter_free(&view.filter);
    return close_after_heapshots(&driver);
}
