#include <inttypes.h>

#include "reports/advice.h"
#include "reports/places.h"
#include "reports/sites.h"
#include "reports/why.h"

/* A reference from or to the object: its other end, and where it is stored. */
typedef struct Neighbour {
    uint32_t node;
    Field field;
} Neighbour;

typedef ARRAY(Neighbour) Neighbours;

static Neighbours list_references(const HeapGraph *graph, uint32_t object) {
    Neighbours list = {0};
    for (uint32_t edge = edges_begin(graph, object); edge < edges_end(graph, object); edge++)
        ARRAY_PUSH(list, (Neighbour){graph->targets.items[edge],
                                     field_at(graph, object, graph->offsets.items[edge])});
    return list;
}

static Neighbours list_referrers(const HeapGraph *graph, uint32_t object) {
    Neighbours list = {0};
    for (uint32_t node = graph->node_count; node--;)
        for (uint32_t edge = edges_begin(graph, node); edge < edges_end(graph, node); edge++)
            if (graph->targets.items[edge] == object && !is_unreached_owner(graph, node))
                ARRAY_PUSH(list,
                           (Neighbour){node, field_at(graph, node, graph->offsets.items[edge])});
    return list;
}

static void add_neighbours(Out *out, const char *key, const char *title, const HeapGraph *graph,
                           Neighbours list) {
    out_heading(out, "%s: %s", title, format_count(list.count).text);
    EACH_TOP_ROW (i, out, key, list.count) {
        uint32_t node = list.items[i].node, offset = list.items[i].field.offset;
        const char *field = field_text(graph->recording, list.items[i].field);
        bool is_object = node < graph->object_count;
        out_optional(out, "offset", NULL, offset != NO_OFFSET, offset, NULL);
        out_name(out, "field", NULL, field);
        if (!field && !out->json)
            field = offset == NO_OFFSET ? "" : format_text("+%" PRIu32, offset);
        out_words(out, NULL, "Field", field);
        if (is_object)
            out_address(out, "address", "Address", graph->addresses.items[node]);
        else
            out_words(out, NULL, "Address", "(root)");
        out_optional(out, NULL, "Own size", is_object, is_object ? graph->sizes.items[node] : 0,
                     format_bytes);
        out_name(out, is_object ? "class" : "owner", "Class", node_text(graph, node));
    }
}

static void add_site(Out *out, const Recording *recording, Stacks *stacks, StackId stack) {
    Frame top = stack_top(stacks, stack);
    if (out->json) {
        out_begin(out, "site");
        out_site(out, NULL, recording, &(Site){.method = top.site, .caller = top.own});
        out_frames(out, stacks, stack);
        out_end(out);
    } else if (stack == EMPTY_STACK && lacks_backtraces(recording)) {
        out_note(out, "Not recorded: %s.", explain_missing_sites(recording).text);
    } else {
        stack = stack_outside(stacks, stack, 0);
        EACH_ROW (i, out, NULL, 1) {
            out_name(out, NULL, "", site_text(recording, stack_top(stacks, stack).method));
            if (stack != EMPTY_STACK) out_frames(out, stacks, stack_top(stacks, stack).caller);
        }
    }
}

void out_object_details(Out *out, const Explanation *why) {
    const HeapGraph *graph = why->cut.graph;
    out_address(out, "address", NULL, graph->addresses.items[why->object]);
    add_neighbours(out, "referrers", "Referrers", graph, list_referrers(graph, why->object));
    add_neighbours(out, "references", "References", graph, list_references(graph, why->object));
    out_heading(out, "Where it was allocated");
    if (why->origins && why->origins->chosen.rows.count) {
        add_site(out, graph->recording, &why->origins->stacks,
                 why->origins->chosen.rows.items->key);
        return;
    }
    out_null(out, "site");
    out_note(out, "Not known: %s.",
             why->origins ? "its allocation, or one of its moves, is not in the log"
                          : explain_absence(graph->recording, TOPIC_ALLOCATIONS).text);
}
