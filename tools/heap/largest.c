#include "heap/largest.h"

typedef struct Candidate {
    uint64_t bytes;
    uint32_t vertex;
} Candidate;

/* The best so far. It is sorted and cut back whenever it has twice its limit. */
typedef struct Shortlist {
    ARRAY(Candidate) best;
    uint64_t limit, bar;
} Shortlist;

static int compare_candidates(const void *left, const void *right) {
    const Candidate *a = left, *b = right;
    return COMPARE(b->bytes, a->bytes);
}

static void cut_back(Shortlist *list) {
    ARRAY_SORT(list->best, compare_candidates);
    if (!list->best.count || list->best.count < list->limit) return;
    list->best.count = (size_t)list->limit;
    list->bar = ARRAY_LAST(list->best).bytes;
}

static void consider(Shortlist *list, Candidate candidate) {
    if (candidate.bytes <= list->bar) return;
    ARRAY_PUSH(list->best, candidate);
    if (list->best.count / 2 >= list->limit) cut_back(list);
}

static LargeObjects describe(const Holdings *holdings, const uint32_t *top_of, Shortlist *list) {
    const HeapGraph *graph = holdings->graph;
    LargeObjects objects = {0};
    cut_back(list);
    for (size_t i = 0; i < list->best.count; i++) {
        uint32_t vertex = list->best.items[i].vertex, node = holdings->tree.nodes[vertex];
        ARRAY_PUSH(objects, (LargeObject){graph->addresses.items[node], graph->sizes.items[node],
                                          holdings->tree.retained[vertex], graph->names.items[node],
                                          owner_of_top(holdings, top_of[node])});
    }
    release(list->best.items);
    return objects;
}

void largest_objects_find(LargestObjects *largest, const HeapGraph *graph, const Filter *filter,
                          uint64_t limit) {
    Holdings holdings;
    const DominatorTree *tree = &holdings.tree;
    Shortlist by_size = {.limit = limit}, by_retained = {.limit = limit};
    bool *matches = allocate(graph->labels->texts.count + 1, sizeof *matches);
    for (Label name = 1; name <= graph->labels->texts.count; name++)
        matches[name] = filter_matches(filter, label_text(graph->labels, name));
    holdings_find(&holdings, graph);
    for (uint32_t vertex = 1; vertex < tree->count; vertex++) {
        uint32_t node = tree->nodes[vertex], above = tree->nodes[tree->dominators[vertex]];
        if (node >= graph->object_count || !matches[graph->names.items[node]]) continue;
        consider(&by_size, (Candidate){graph->sizes.items[node], vertex});
        /* The head of a linked list stands for it, or its next nodes would fill the table. */
        if (above == NO_NODE || graph->names.items[above] != graph->names.items[node])
            consider(&by_retained, (Candidate){tree->retained[vertex], vertex});
    }
    uint32_t *top_of = find_tops_of_nodes(&holdings.tops, tree);
    *largest = (LargestObjects){.graph = graph};
    largest->by_size = describe(&holdings, top_of, &by_size);
    largest->by_retained = describe(&holdings, top_of, &by_retained);
}
