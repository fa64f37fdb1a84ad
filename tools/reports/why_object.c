#include <inttypes.h>

#include "reports/advice.h"
#include "reports/sites.h"
#include "reports/why.h"

/* A reference from or to the object: its other end, and the field's offset. */
typedef struct Neighbour {
    uint32_t node, offset;
} Neighbour;

typedef ARRAY(Neighbour) Neighbours;

/* The caller frees the items of these two. */
static Neighbours list_references(const HeapGraph *graph, uint32_t object) {
    Neighbours list = {0};
    for (uint32_t edge = edges_begin(graph, object); edge < edges_end(graph, object); edge++)
        ARRAY_PUSH(list, (Neighbour){graph->targets.items[edge], graph->offsets.items[edge]});
    return list;
}

static Neighbours list_referrers(const HeapGraph *graph, uint32_t object) {
    Neighbours list = {0};
    for (uint32_t node = graph->node_count; node--;)
        for (uint32_t edge = edges_begin(graph, node); edge < edges_end(graph, node); edge++)
            if (graph->targets.items[edge] == object && !is_unreached_owner(graph, node))
                ARRAY_PUSH(list, (Neighbour){node, graph->offsets.items[edge]});
    return list;
}

/* NULL if its allocation is not in the log. */
static const TallyRow *allocation_of(const Explanation *why) {
    return why->origins && why->origins->survivors.rows.count ? why->origins->survivors.rows.items
                                                              : NULL;
}

static void add_neighbours(Document *document, const char *title, const HeapGraph *graph,
                           Neighbours list, uint64_t top) {
    document_heading(document, "%s: %s", title, format_count(list.count).text);
    if (!list.count) return;
    Table *table = document_table(document, "rlrn", "Field|Address|Own size|Class");
    for (size_t i = 0, shown = table_top(table, list.count, top); i < shown; i++) {
        uint32_t node = list.items[i].node;
        bool is_object = node < graph->object_count;
        if (list.items[i].offset == NO_OFFSET)
            table_cell(table, "");
        else
            table_format(table, "+%" PRIu32, list.items[i].offset);
        table_cell(table, is_object ? format_address(graph->addresses.items[node]).text : "(root)");
        table_cell(table, is_object ? format_bytes(graph->sizes.items[node]).text : "");
        table_cell(table, node_text(graph, node));
    }
    release(list.items);
}

void add_object_details(Document *document, const Explanation *why, uint64_t top) {
    const HeapGraph *graph = why->found->graph;
    const TallyRow *allocation = allocation_of(why);
    add_neighbours(document, "Referrers", graph, list_referrers(graph, why->object), top);
    add_neighbours(document, "References", graph, list_references(graph, why->object), top);
    document_heading(document, "Where it was allocated");
    if (!why->origins)
        document_note(document, "Not known: %s.",
                      explain_absence(graph->recording, TOPIC_ALLOCATIONS).text);
    else if (!allocation)
        document_note(document,
                      "Not known: its allocation, or one of its moves, is not in the log.");
    else if (allocation->key == EMPTY_STACK && lacks_backtraces(graph->recording))
        document_note(document, "Not recorded: %s.", explain_missing_sites(graph->recording).text);
    else
        table_stack_rows(document_table(document, "n", NULL), &why->origins->stacks,
                         stack_outside(&why->origins->stacks, allocation->key, 0));
}

static void write_neighbours(Json *json, const char *key, const HeapGraph *graph, Neighbours list) {
    json_begin_array(json, key);
    for (size_t i = 0; i < list.count; i++) {
        uint32_t node = list.items[i].node;
        json_begin_object(json, NULL);
        json_string(json, node < graph->object_count ? "class" : "owner", node_text(graph, node));
        if (node < graph->object_count) json_address(json, "address", graph->addresses.items[node]);
        json_optional(json, "offset", list.items[i].offset != NO_OFFSET, list.items[i].offset);
        json_end_object(json);
    }
    json_end_array(json);
    release(list.items);
}

void write_object_details(Json *json, const Explanation *why) {
    const HeapGraph *graph = why->found->graph;
    const TallyRow *allocation = allocation_of(why);
    json_address(json, "address", graph->addresses.items[why->object]);
    write_neighbours(json, "referrers", graph, list_referrers(graph, why->object));
    write_neighbours(json, "references", graph, list_references(graph, why->object));
    if (!allocation) {
        json_null(json, "site");
        return;
    }
    Frame top = stack_top(&why->origins->stacks, allocation->key);
    json_begin_object(json, "site");
    write_site(json, graph->labels, &(Site){.method = top.site, .caller = top.own});
    write_frames(json, &why->origins->stacks, allocation->key);
    json_end_object(json);
}
