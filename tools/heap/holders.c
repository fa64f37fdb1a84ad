#include "heap/holders.h"

enum {
    /* Counting for every owner can take owners times references, so it stops after this many. */
    MOST_COUNTING_STEPS = 1 << 27,
    /* A typical path takes a search of the whole heap. */
    MOST_TYPICAL_PATHS = 4,
    MOST_OTHER_WAYS = 3,
    /* Of the references on a holder's shortest path, those after so many are left out. */
    LONGEST_WALK = 200
};

/* The start of a shortest way from a node to a chosen object. */
typedef struct Departure {
    uint32_t edge;
    uint32_t end; /* that object, from 1; 0 if there is no way */
} Departure;

typedef struct Inquiry {
    HeapHolders *found;
    const HeapGraph *graph;
    Holdings holdings;
    ChosenObjects chosen;
    uint32_t *chosen_under; /* for each vertex: how many it dominates, itself included */
    Departure *departures;  /* for each node */
} Inquiry;

static void weigh_chosen(Inquiry *inquiry) {
    const DominatorTree *tree = &inquiry->holdings.tree;
    uint64_t *retained = inquiry->chosen.retained = allocate(tree->count, sizeof *retained);
    uint32_t *under = inquiry->chosen_under = allocate(tree->count, sizeof *under);
    for (uint32_t vertex = tree->count - 1; vertex > 0; vertex--) {
        uint32_t node = tree->nodes[vertex], dominator = tree->dominators[vertex];
        if (node < inquiry->graph->object_count)
            retained[node] += inquiry->graph->sizes.items[node];
        if (dominator && !inquiry->chosen.flags[node])
            retained[tree->nodes[dominator]] += retained[node];
        under[vertex] += inquiry->chosen.flags[node];
        under[dominator] += under[vertex];
    }
}

/* The objects that dominate a majority form one line, from the top down. The last of the user's
   own classes says most, and failing that the top. */
static void find_meeting(Inquiry *inquiry) {
    const HeapGraph *graph = inquiry->graph;
    const DominatorTree *tree = &inquiry->holdings.tree;
    HeapHolders *found = inquiry->found;
    for (uint32_t vertex = 1; vertex < tree->count; vertex++) {
        uint32_t node = tree->nodes[vertex], count = inquiry->chosen_under[vertex];
        if (count <= inquiry->chosen_under[0] / 2 || node >= graph->object_count) continue;
        if (inquiry->chosen.flags[node] || count < found->meeting_count) return;
        if (found->meeting != NO_NODE &&
            label_is(graph->labels, graph->names.items[node], IS_FOREIGN | IS_ARRAY))
            continue;
        found->meeting = node;
        found->meeting_count = count;
    }
}

/* -- The way back -- */

/* Each node's referrers run up to the first of the next. */
typedef struct Referrers {
    uint32_t *firsts, *nodes, *edges;
} Referrers;

static Referrers list_referrers(const HeapGraph *graph) {
    Referrers list = {allocate((size_t)graph->node_count + 1, sizeof(uint32_t)),
                      allocate(graph->targets.count, sizeof(uint32_t)),
                      allocate(graph->targets.count, sizeof(uint32_t))};
    for (size_t edge = 0; edge < graph->targets.count; edge++)
        list.firsts[graph->targets.items[edge]]++;
    for (uint32_t node = 0; node < graph->node_count; node++)
        list.firsts[node + 1] += list.firsts[node];
    for (uint32_t node = graph->node_count; node--;) {
        for (uint32_t edge = edges_end(graph, node); edge-- > edges_begin(graph, node);) {
            uint32_t place = --list.firsts[graph->targets.items[edge]];
            list.nodes[place] = node;
            list.edges[place] = edge;
        }
    }
    return list;
}

/* Goes on from the nodes in the queue: along edges that hold, or else through stacks' objects. */
static void search_back(Inquiry *inquiry, const Referrers *referrers, Numbers *queue,
                        bool through_stacks) {
    const HeapGraph *graph = inquiry->graph;
    Departure *departures = inquiry->departures;
    for (size_t i = 0; i < queue->count; i++) {
        uint32_t node = queue->items[i];
        for (uint32_t at = referrers->firsts[node]; at < referrers->firsts[node + 1]; at++) {
            uint32_t from = referrers->nodes[at];
            bool leads =
                through_stacks ? graph->tiers[from] == TIER_STACK : edge_holds(graph, from, node);
            if (departures[from].end || !leads) continue;
            departures[from] = (Departure){referrers->edges[at], departures[node].end};
            ARRAY_PUSH(*queue, from);
            if (through_stacks && from >= graph->object_count)
                ARRAY_PUSH(inquiry->found->stacks, from);
        }
    }
}

static void find_departures(Inquiry *inquiry) {
    const HeapGraph *graph = inquiry->graph;
    Referrers referrers = list_referrers(graph);
    Numbers queue = {0};
    inquiry->departures = allocate(graph->node_count, sizeof(Departure));
    for (uint32_t object = 0; object < graph->object_count; object++) {
        if (!inquiry->chosen.flags[object]) continue;
        inquiry->departures[object].end = object + 1;
        ARRAY_PUSH(queue, object);
    }
    search_back(inquiry, &referrers, &queue, false);
    search_back(inquiry, &referrers, &queue, true);
    for (size_t i = 0; i < inquiry->found->stacks.count; i++)
        inquiry->departures[inquiry->found->stacks.items[i]].end = 0;
    release(queue.items);
    release(referrers.firsts);
    release(referrers.nodes);
    release(referrers.edges);
}

static Path shortest_path(const Inquiry *inquiry, uint32_t node) {
    const HeapGraph *graph = inquiry->graph;
    Path path = {{{.node = node, .offset = NO_OFFSET}}, 1};
    for (size_t walked = 0; !inquiry->chosen.flags[node]; walked++) {
        Departure way = inquiry->departures[node];
        bool skips = walked == LONGEST_WALK;
        node = skips ? way.end - 1 : graph->targets.items[way.edge];
        path_append(&path, graph, node, skips ? NO_OFFSET : graph->offsets.items[way.edge]);
        path.steps[path.length - 1].follows_gap |= skips;
    }
    return path;
}

/* -- Holders -- */

static bool top_leads_to_chosen(const Inquiry *inquiry, uint32_t top) {
    const Holdings *holdings = &inquiry->holdings;
    return inquiry->departures[holdings->tree.nodes[holdings->tops.vertices.items[top]]].end;
}

/* `visitors` has, for each top, the latest owner that came by, from 1. */
static Holder count_for_owner(const Inquiry *inquiry, uint32_t owner, uint32_t *visitors,
                              uint64_t *steps) {
    const TopGraph *tops = &inquiry->holdings.tops;
    Holder holder = {.node = inquiry->holdings.tree.nodes[tops->vertices.items[owner]]};
    Numbers pending = {0};
    ARRAY_PUSH(pending, owner);
    while (pending.count) {
        uint32_t top = pending.items[--pending.count];
        const uint32_t *edges = &tops->first_edges.items[top];
        holder.count += inquiry->chosen_under[tops->vertices.items[top]];
        holder.is_lower_bound |= *steps > MOST_COUNTING_STEPS && edges[0] < edges[1];
        for (uint32_t edge = edges[0]; edge < edges[1] && !holder.is_lower_bound; edge++) {
            uint32_t target = tops->targets.items[edge];
            ++*steps;
            if (visitors[target] == owner + 1) continue;
            visitors[target] = owner + 1;
            if (top_leads_to_chosen(inquiry, target)) ARRAY_PUSH(pending, target);
        }
    }
    release(pending.items);
    holder.count = GREATER(holder.count, 1);
    holder.path = shortest_path(inquiry, holder.node);
    return holder;
}

static int compare_holders(const void *left, const void *right) {
    const Holder *a = left, *b = right;
    return COMPARE(b->count, a->count);
}

static void list_holders(Inquiry *inquiry) {
    const TopGraph *tops = &inquiry->holdings.tops;
    uint32_t *visitors = allocate(tops->vertices.count, sizeof *visitors);
    uint64_t steps = 0;
    for (uint32_t owner = 0; owner < tops->owner_count; owner++)
        if (top_leads_to_chosen(inquiry, owner))
            ARRAY_PUSH(inquiry->found->holders, count_for_owner(inquiry, owner, visitors, &steps));
    ARRAY_SORT(inquiry->found->holders, compare_holders);
    release(visitors);
}

/* The last object that a path's objects all hang on, such as a list's array; or NO_NODE. */
static uint32_t last_single_object(const Path *path) {
    size_t end = 1;
    while (end + 1 < path->length && !path->steps[end].is_many) end++;
    return end > 1 ? path->steps[end - 1].node : NO_NODE;
}

/* Cuts each path that is found, and looks whether most of its objects can still be reached. */
static void find_other_ways(Holder *holder, const HeapGraph *graph, ChosenObjects typical,
                            uint64_t count) {
    PathQuery query = {.chosen = typical, .start = holder->node};
    uint32_t cut = last_single_object(&holder->path);
    while (cut != NO_NODE && !typical.flags[cut] && holder->other_ways.count < MOST_OTHER_WAYS) {
        HeapPaths paths;
        ARRAY_PUSH(query.barred, cut);
        heap_paths_find(&paths, graph, &query);
        cut = NO_NODE;
        if (paths.count > count / 2) {
            ARRAY_PUSH(holder->other_ways,
                       (Way){paths.count, heap_path_steps(&paths, paths.merged.items)});
            cut = last_single_object(&ARRAY_LAST(holder->other_ways).path);
        }
        heap_paths_free(&paths);
    }
    release(query.barred.items);
}

/* The shortest path can be to a stray one, as through a field that names the latest. The paths from
   all owners serve as a sole holder's own. */
static void find_paths(HeapHolders *found, ChosenObjects chosen) {
    const HeapGraph *graph = found->graph;
    bool has_one = found->holders.count == 1;
    bool *is_typical =
        leads_with_meeting(found) ? NULL : allocate(graph->node_count, sizeof *is_typical);
    heap_paths_find(&found->paths, graph,
                    &(PathQuery){chosen, NO_NODE, {0}, has_one ? is_typical : NULL});
    for (size_t i = 0; i < found->holders.count && i < MOST_TYPICAL_PATHS; i++) {
        Holder *holder = &found->holders.items[i];
        HeapPaths own = {0}, *paths = has_one ? &found->paths : &own;
        if (holder->count == 1 && found->paths.count > 1) break;
        if (!has_one)
            heap_paths_find(&own, graph, &(PathQuery){chosen, holder->node, {0}, is_typical});
        holder->path = heap_path_steps(paths, paths->merged.items);
        holder->count = paths->count;
        holder->is_lower_bound = false;
        if (is_typical && !is_unreached_owner(graph, holder->node))
            find_other_ways(holder, graph, (ChosenObjects){is_typical, chosen.retained},
                            paths->merged.items->count);
        heap_paths_free(&own);
    }
    release(is_typical);
}

void heap_holders_find(HeapHolders *found, const HeapGraph *graph, const bool *flags) {
    Inquiry inquiry = {.found = found, .graph = graph, .chosen.flags = flags};
    *found = (HeapHolders){.graph = graph, .meeting = NO_NODE};
    holdings_find(&inquiry.holdings, graph);
    dominator_tree_trim(&inquiry.holdings.tree);
    weigh_chosen(&inquiry);
    find_meeting(&inquiry);
    find_departures(&inquiry);
    list_holders(&inquiry);
    release(inquiry.departures);
    release(inquiry.chosen_under);
    holdings_free(&inquiry.holdings);
    find_paths(found, inquiry.chosen);
    if (found->meeting != NO_NODE)
        heap_paths_find(&found->from_meeting, graph,
                        &(PathQuery){.chosen = inquiry.chosen, .start = found->meeting});
    release(inquiry.chosen.retained);
}

void heap_holders_free(HeapHolders *found) {
    heap_paths_free(&found->paths);
    heap_paths_free(&found->from_meeting);
    for (size_t i = 0; i < found->holders.count; i++)
        release(found->holders.items[i].other_ways.items);
    release(found->holders.items);
    release(found->stacks.items);
}
