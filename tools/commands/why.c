#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "commands/commands.h"
#include "commands/heap_reports.h"
#include "output/heap_json.h"
#include "output/heap_text.h"
#include "base/nearest.h"

enum { SUGGESTIONS = 5 };

static bool parse_address(const char *text, uint64_t *address) {
    if (text[0] != '0' || (text[1] != 'x' && text[1] != 'X')) return false;
    size_t digits = strspn(text + 2, "0123456789abcdefABCDEF");
    *address = strtoull(text, NULL, 16);
    return digits && !text[2 + digits];
}

/* An address inside an object means that object. */
static bool choose_by_address(const HeapGraph *graph, uint64_t address, bool *chosen) {
    const uint64_t *starts = graph->addresses.items;
    uint32_t nearest = NO_NODE;
    for (uint32_t object = 0; object < graph->object_count; object++)
        if (starts[object] <= address && address - starts[object] < graph->sizes.items[object] &&
            (nearest == NO_NODE || starts[object] > starts[nearest]))
            nearest = object;
    if (nearest != NO_NODE) chosen[nearest] = true;
    return nearest != NO_NODE;
}

static bool choose_by_class(const HeapGraph *graph, const char *name, bool *chosen) {
    Label label = label_of_text(graph->labels, name);
    bool is_found = false;
    for (uint32_t object = 0; object < graph->object_count; object++) {
        chosen[object] = graph->names.items[object] == label;
        is_found |= chosen[object];
    }
    return is_found;
}

static void suggest_classes(const HeapGraph *graph, const char *wanted) {
    bool *is_listed = allocate(graph->labels->texts.count + 1, sizeof *is_listed);
    Texts names = {0};
    for (uint32_t object = 0; object < graph->object_count; object++) {
        Label label = graph->names.items[object];
        if (!is_listed[label]) ARRAY_PUSH(names, label_text(graph->labels, label));
        is_listed[label] = true;
    }
    sort_by_nearness(names.items, names.count, wanted);
    for (size_t i = 0; i < names.count && i < SUGGESTIONS; i++) warn_user("  %s", names.items[i]);
    free(names.items);
    free(is_listed);
}

/* Returns whether the shot has any such object, and if not tells the user. */
static bool choose(const Log *log, const Heapshot *shot, const HeapGraph *graph, const char *wanted,
                   bool *chosen) {
    uint64_t address;
    if (choose_by_class(graph, wanted, chosen)) return true;
    if (!parse_address(wanted, &address)) {
        warn_user("%s: heapshot %" PRIu64 " has no object of class '%s'; the nearest names are:",
                  log->name, shot->number, wanted);
        suggest_classes(graph, wanted);
        return false;
    }
    if (choose_by_address(graph, address, chosen)) return true;
    warn_user("%s: heapshot %" PRIu64 " has no object at %s; objects move from shot to shot",
              log->name, shot->number, wanted);
    return false;
}

int run_why(int count, char **words) {
    LogRequest request = {0};
    const char *wanted = "";
    uint64_t number = 0, top = 5;
    bool as_json = false;
    const Option options[] = {{"CLASS|ADDRESS", NULL, OPTION_OPERAND, &wanted,
                               "a class's full name, or 0x and hex digits"},
                              SHOT_OPTION(&number),
                              {"--top", "N", OPTION_COUNT, &top, "show N paths (default 5)"},
                              JSON_OPTION(&as_json),
                              {0}};
    const Usage usage = {
        "why",
        "Shows why objects are alive: the shortest paths to them from the roots, like\n"
        "ones merged. +N is the field's offset in the object above; +* means several.\n",
        options};
    parse_arguments(&usage, count, words, &request);

    Log log;
    Heapshots shots;
    HeapGraph graph;
    log_open(&log, &request, LOG_NAMES | LOG_MANY_PASSES);
    heapshots_read(&shots, &log);
    const Heapshot *shot = heapshots_choose(&shots, &log, number);
    heap_graph_read(&graph, &log, shot, log_recording(&log)->labels,
                    HEAP_WITH_ADDRESSES | HEAP_WITH_OFFSETS);
    bool *chosen = allocate(graph.object_count, sizeof *chosen);
    bool is_found = choose(&log, shot, &graph, wanted, chosen);
    if (is_found) {
        HeapPaths paths;
        heap_paths_find(&paths, &graph, chosen);
        if (as_json)
            write_heap_paths_json(shot, &paths);
        else
            print_heap_paths(shot, &paths, top);
        heap_paths_free(&paths);
    }
    free(chosen);
    heap_graph_free(&graph);
    int status = heapshots_close(&shots, &log);
    return is_found ? status : EXIT_NO_ANSWER;
}
