#include "heap/sharing.h"

#include <string.h>

typedef struct RankedOwner {
    Standing standing;
    const char *name;
    uint32_t vertex;
} RankedOwner;

static int compare_owners(const void *left, const void *right) {
    const RankedOwner *a = left, *b = right;
    return a->standing != b->standing ? COMPARE(a->standing, b->standing)
                                      : strcmp(a->name, b->name);
}

static void list_tops(TopGraph *tops, const HeapGraph *graph, const DominatorTree *tree) {
    ARRAY(RankedOwner) owners = {0};
    for (uint32_t vertex = tree->first_children[0]; vertex; vertex = tree->next_siblings[vertex]) {
        uint32_t node = tree->nodes[vertex];
        if (node < graph->object_count) continue;
        ARRAY_PUSH(owners,
                   (RankedOwner){owner_at(graph, node)->standing, node_text(graph, node), vertex});
    }
    ARRAY_SORT(owners, compare_owners);
    for (size_t i = 0; i < owners.count; i++) ARRAY_PUSH(tops->vertices, owners.items[i].vertex);
    tops->owner_count = (uint32_t)owners.count;
    for (uint32_t vertex = tree->first_children[0]; vertex; vertex = tree->next_siblings[vertex])
        if (tree->nodes[vertex] < graph->object_count) ARRAY_PUSH(tops->vertices, vertex);
    release(owners.items);
}

uint32_t *find_tops_of_nodes(const TopGraph *tops, const DominatorTree *tree) {
    uint32_t *top_of = allocate(tree->count, sizeof *top_of);
    for (uint32_t top = 0; top < tops->vertices.count; top++)
        top_of[tree->nodes[tops->vertices.items[top]]] = top;
    for (uint32_t vertex = 1; vertex < tree->count; vertex++)
        if (tree->dominators[vertex])
            top_of[tree->nodes[vertex]] = top_of[tree->nodes[tree->dominators[vertex]]];
    return top_of;
}

typedef struct Crossing {
    uint32_t from, to;
} Crossing;

/* An edge that leaves what a top dominates can only lead to another top. */
static void link_tops(TopGraph *tops, const HeapGraph *graph, const uint32_t *top_of) {
    ARRAY(Crossing) crossings = {0};
    uint32_t *ends = tops->first_edges.items = allocate(tops->vertices.count + 1, sizeof *ends);
    for (uint32_t node = 0; node < graph->node_count; node++) {
        uint32_t from = top_of[node], end = edges_end(graph, node);
        for (uint32_t edge = edges_begin(graph, node); edge < end; edge++) {
            uint32_t target = graph->targets.items[edge], to = top_of[target];
            if (to == from || !edge_holds(graph, node, target)) continue;
            ARRAY_PUSH(crossings, (Crossing){from, to});
            ends[from]++;
        }
    }
    for (size_t top = 0; top < tops->vertices.count; top++) ends[top + 1] += ends[top];
    tops->targets.items = allocate(crossings.count, sizeof(uint32_t));
    for (size_t i = 0; i < crossings.count; i++)
        tops->targets.items[--ends[crossings.items[i].from]] = crossings.items[i].to;
    release(crossings.items);
}

static void build_top_graph(TopGraph *tops, const HeapGraph *graph, const DominatorTree *tree) {
    *tops = (TopGraph){0};
    list_tops(tops, graph, tree);
    uint32_t *top_of = find_tops_of_nodes(tops, tree);
    link_tops(tops, graph, top_of);
    release(top_of);
}

/* -- Sets of holders -- */

/* Returns whether that changed the top's set. If not, nor would it those of the tops beyond. */
static bool add_holder(HolderSets *holders, uint32_t top, uint32_t owner) {
    uint32_t number = holders->of_top[top];
    HolderSet set = holders->sets.items[number];
    if (set.size > MOST_NAMED_HOLDERS || (set.size && set.owner == owner)) return false;
    if (set.size == MOST_NAMED_HOLDERS) owner = NO_NODE;
    if (!set.larger || holders->sets.items[set.larger].owner != owner) {
        set.larger = holders->sets.items[number].larger = (uint32_t)holders->sets.count;
        ARRAY_PUSH(holders->sets, (HolderSet){number, owner, set.size + 1, 0});
    }
    holders->of_top[top] = set.larger;
    return true;
}

static void find_holder_sets(HolderSets *holders, const TopGraph *tops) {
    Numbers pending = {0};
    *holders = (HolderSets){.of_top = allocate(tops->vertices.count, sizeof(uint32_t))};
    ARRAY_PUSH(holders->sets, (HolderSet){0});
    for (uint32_t owner = 0; owner < tops->owner_count; owner++) {
        ARRAY_PUSH(pending, owner);
        while (pending.count) {
            const uint32_t *edges = &tops->first_edges.items[pending.items[--pending.count]];
            for (uint32_t edge = edges[0]; edge < edges[1]; edge++)
                if (add_holder(holders, tops->targets.items[edge], owner))
                    ARRAY_PUSH(pending, tops->targets.items[edge]);
        }
    }
    release(pending.items);
}

void holdings_find(Holdings *holdings, const HeapGraph *graph) {
    holdings->graph = graph;
    dominator_tree_build(&holdings->tree, graph);
    build_top_graph(&holdings->tops, graph, &holdings->tree);
    find_holder_sets(&holdings->holders, &holdings->tops);
}

void holdings_free(Holdings *holdings) {
    dominator_tree_free(&holdings->tree);
    release(holdings->tops.vertices.items);
    release(holdings->tops.first_edges.items);
    release(holdings->tops.targets.items);
    release(holdings->holders.sets.items);
    release(holdings->holders.of_top);
}
