/* The PackedProfile of tools/page/data.js. */
#include "formats/html.h"
#include "reports/page.h"
#include "reports/sites.h"

typedef struct FrameName {
    Label label; /* NO_LABEL for the lack of a site */
    bool is_class;
} FrameName;

typedef struct Packing {
    Json *json;
    const History *history;
    uint32_t *nodes; /* by StackId: the number of its node, once that is written */
    uint32_t node_count;
    KEYED(FrameName) names;
    ARRAY(StackId) unwritten;
} Packing;

static void write_node(Packing *packing, Label label, bool is_class) {
    (void)KEYED_ITEM(packing->names, 2 * (uint64_t)label + is_class, (FrameName){label, is_class});
    json_unsigned(packing->json, NULL, packing->names.at);
    packing->node_count++;
}

/* The node that the origin hangs on, and then the names of those that it adds. The entry of the
   empty stack is that of the node for no site, and not of the root. */
static void write_nodes(Packing *packing, Origin origin) {
    const Stacks *stacks = &packing->history->stacks;
    StackId stack = origin.stack;
    for (; stack && !packing->nodes[stack]; stack = stack_top(stacks, stack).caller)
        ARRAY_PUSH(packing->unwritten, stack);
    if (!origin.stack && !packing->nodes[EMPTY_STACK]) ARRAY_PUSH(packing->unwritten, EMPTY_STACK);
    json_unsigned(packing->json, NULL, stack || !origin.stack ? packing->nodes[stack] : 0);
    json_begin_array(packing->json, NULL);
    while (packing->unwritten.count) {
        stack = packing->unwritten.items[--packing->unwritten.count];
        write_node(packing, stack_top(stacks, stack).method, false);
        packing->nodes[stack] = packing->node_count;
    }
    if (origin.subject) write_node(packing, origin.subject, true);
    json_end_array(packing->json);
}

static void write_stacks(Packing *packing) {
    const History *history = packing->history;
    const Slice *slices = history->slices.items;
    Json *json = packing->json;
    json_begin_array(json, "stacks");
    for (size_t i = 0; i < history->slices.count;) {
        uint32_t origin = slices[i].origin, step = 0;
        json_begin_array(json, NULL);
        write_nodes(packing, history->origins.items[origin]);
        json_begin_array(json, NULL);
        for (; i < history->slices.count && slices[i].origin == origin; step = slices[i++].step) {
            json_unsigned(json, NULL, slices[i].step - step);
            json_unsigned(json, NULL, slices[i].amount);
            if (history->kind == HISTORY_ALLOCATIONS) json_unsigned(json, NULL, slices[i].count);
        }
        json_end_array(json);
        json_end_array(json);
    }
    json_end_array(json);
}

static const char *style_of(Labels *labels, FrameName name) {
    const char *text = label_text(labels, name.label);
    if (name.is_class) return "class";
    if (!text) return "plain";
    if (strcmp(text, CUT_STACKS_TEXT) == 0) return "cut";
    if (strcmp(text, SHORTENED_STACKS_TEXT) == 0) return "shortened";
    return label_is(labels, name.label, IS_FOREIGN) ? "other" : "own";
}

void write_page_profile(Json *json, const char *key, const History *history) {
    static const char *const units[HISTORY_KIND_COUNT] = {"bytes", "samples", "samples",
                                                          "nanoseconds"};
    const Recording *recording = history->recording;
    Packing packing = {json, history,
                       .nodes = allocate(history->stacks.frames.count, sizeof *packing.nodes)};
    json_begin_object(json, key);
    json_string(json, "unit", units[history->kind]);
    json_unsigned(json, "step", history->step);
    write_stacks(&packing);
    json_begin_array(json, "names");
    for (size_t i = 0; i < packing.names.count; i++) {
        json_begin_array(json, NULL);
        html_string(json, NULL, site_text(recording, packing.names.items[i].label));
        json_word(json, NULL, style_of(recording->labels, packing.names.items[i]));
        json_end_array(json);
    }
    json_end_array(json);
    json_end_object(json);
    KEYED_FREE(packing.names);
    release(packing.nodes);
}
