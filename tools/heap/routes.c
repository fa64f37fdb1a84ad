#include "heap/routes.h"

/* So many of the objects, evenly spread, vote with their shortest paths. */
enum { VOTERS = 16 };

/* A search ends once it has found so many. */
enum { ENOUGH_ENDS = 100000 };

/* A route from its end backwards. Each step has the object that it goes on to. */
typedef struct Trail {
    struct {
        uint32_t node, onward;
        bool loops; /* the way came back to its class before it went on */
    } steps[MOST_STEPS];
    size_t length;
    size_t gap;     /* the step, from 1, after which some were left out; or 0 */
    uint32_t first; /* the object that the place points at */
    size_t votes;
} Trail;

bool is_destination(const Places *places, uint32_t place, Destination to, uint32_t object) {
    if (to.flags) return to.flags[object];
    const PlaceSet *set = holders_of(places, object);
    return places->graph->names.items[object] == to.class_name &&
           is_among_first(set, count_credited(set), place) &&
           !is_among_first(set, count_credited(set), to.other_place - 1);
}

static bool may_pass(const Places *places, uint32_t place, Destination to, bool goes_anywhere,
                     uint32_t object) {
    const PlaceSet *set = holders_of(places, object);
    if (places->is_fixed[object]) return false;
    if (goes_anywhere) return places->may_be_held[object];
    return is_among_first(set, to.flags ? set->size : count_credited(set), place);
}

/* Returns the ends, nearest first. A parent counts from 1, and an object that the place points at
   is its own. */
static Numbers search(RouteFinder *finder, uint32_t place, Destination to, bool goes_anywhere) {
    const Places *places = finder->places;
    const HeapGraph *graph = places->graph;
    const Numbers *edges = &places->list.items[place].edges;
    Numbers reached = {0}, ends = {0};
    if (!finder->parents) finder->parents = allocate(graph->object_count, sizeof(uint32_t));
    uint32_t *parents = finder->parents;
    for (size_t i = 0; i < finder->reached.count; i++) parents[finder->reached.items[i]] = 0;
    release(finder->reached.items);
    for (size_t i = 0; i < edges->count; i++) {
        uint32_t object = graph->targets.items[edges->items[i]];
        if (!parents[object]) ARRAY_PUSH(reached, object);
        parents[object] = object + 1;
    }
    for (size_t i = 0; i < reached.count && ends.count < ENOUGH_ENDS; i++) {
        uint32_t node = reached.items[i];
        if (is_destination(places, place, to, node)) ARRAY_PUSH(ends, node);
        if (!may_pass(places, place, to, goes_anywhere, node)) continue;
        for (uint32_t edge = edges_begin(graph, node); edge < edges_end(graph, node); edge++) {
            uint32_t object = graph->targets.items[edge];
            if (parents[object]) continue;
            parents[object] = node + 1;
            ARRAY_PUSH(reached, object);
        }
    }
    finder->reached = reached;
    return ends;
}

/* A class that is met again closes a loop, as in a list or a tree, and the loop is left out. One
   of the library's does so only if none of the user's lies between. */
static void step_back(Trail *trail, const HeapGraph *graph, uint32_t node, uint32_t onward) {
    Label name = graph->names.items[node];
    bool is_own = is_own_class(graph->labels, name);
    for (size_t i = trail->length; i--;) {
        Label other = graph->names.items[trail->steps[i].node];
        if (other == name) {
            trail->length = i + 1;
            trail->steps[i].loops = true;
            if (trail->gap > trail->length) trail->gap = 0;
            return;
        }
        if (!is_own && is_own_class(graph->labels, other)) break;
    }
    if (trail->length == MOST_STEPS) trail->gap = trail->length--;
    trail->steps[trail->length].node = node;
    trail->steps[trail->length].loops = false;
    trail->steps[trail->length++].onward = onward;
}

static Trail trail_from(const RouteFinder *finder, uint32_t end) {
    const HeapGraph *graph = finder->places->graph;
    Trail trail = {.first = NO_NODE};
    for (uint32_t node = end; node != trail.first; node = finder->parents[node] - 1) {
        step_back(&trail, graph, node, trail.first);
        trail.first = node;
    }
    return trail;
}

static bool are_alike(const HeapGraph *graph, const Trail *a, const Trail *b) {
    for (size_t i = 0; i < a->length && a->length == b->length; i++)
        if (graph->names.items[a->steps[i].node] != graph->names.items[b->steps[i].node])
            return false;
    return a->length == b->length;
}

static uint32_t holder_of_edge(const HeapGraph *graph, uint32_t edge) {
    uint32_t low = 0, high = graph->node_count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(edges_begin(graph, middle) <= edge ? &low : &high) = middle;
    }
    return low;
}

static uint32_t first_edge_of(const HeapGraph *graph, const Place *place, const Trail *trail) {
    const uint32_t *edge = place->edges.items;
    while (graph->targets.items[*edge] != trail->first) edge++;
    return *edge;
}

static Route route_along(const HeapGraph *graph, const Place *place, const Trail *trail) {
    Route route = {0};
    uint32_t edge = first_edge_of(graph, place, trail), holder = holder_of_edge(graph, edge);
    ARRAY_PUSH(route, (Step){holder, .name = graph->names.items[holder]});
    for (size_t i = trail->length; i--;) {
        uint32_t node = trail->steps[i].node;
        ARRAY_PUSH(route,
                   (Step){node, graph->names.items[node],
                          field_at(graph, holder, graph->offsets.items[edge]),
                          .follows_gap = i + 2 == trail->gap,
                          .follows_loop = i + 1 < trail->length && trail->steps[i + 1].loops});
        holder = node;
        edge = edges_begin(graph, holder);
        while (i && graph->targets.items[edge] != trail->steps[i].onward) edge++;
    }
    return route;
}

Route find_route(RouteFinder *finder, uint32_t place, Destination to, bool goes_anywhere) {
    const Places *places = finder->places;
    const HeapGraph *graph = places->graph;
    const Place *start = &places->list.items[place];
    Trail trails[VOTERS];
    size_t count = 0, best = 0;
    Map holders = {0};
    Numbers ends = search(finder, place, to, goes_anywhere);
    for (size_t i = 0; i < ends.count; i += ends.count / VOTERS + 1) {
        size_t alike = 0;
        trails[count] = trail_from(finder, ends.items[i]);
        map_insert(&holders, holder_of_edge(graph, first_edge_of(graph, start, &trails[count])));
        while (!are_alike(graph, &trails[alike], &trails[count])) alike++;
        count += alike == count;
        if (++trails[alike].votes > trails[best].votes) best = alike;
    }
    finder->start_count = (uint32_t)holders.count;
    map_free(&holders);
    release(ends.items);
    return count ? route_along(graph, start, &trails[best]) : (Route){0};
}

void route_finder_free(RouteFinder *finder) {
    release(finder->parents);
    release(finder->reached.items);
}
