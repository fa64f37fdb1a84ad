#include "heap/paths.h"

#include <string.h>

enum { CACHE_BITS = 8 };

/* How a breadth-first search from the owners came to a node. They are kept in its order, in which
   their holders rise too, so that going through them reads memory in sequence. */
typedef struct Arrival {
    uint32_t node;
    uint32_t holder; /* an arrival; once done, the path from 1 that its bytes count for */
    uint32_t offset; /* of the field; once done, its last step */
} Arrival;

typedef struct RecentStep {
    uint64_t place, way;
    uint32_t number;
} RecentStep;

typedef struct Finder {
    HeapPaths *paths;
    const Cut *cut;
    const HeapGraph *graph;
    Arrival *arrivals; /* one for each node */
    Numbers level_ends;
    Map place_numbers; /* a step's key is too wide for one map, so its first half is numbered */
    Map step_numbers;
    RecentStep recent[1 << CACHE_BITS];
} Finder;

/* Statics go first: of two paths that are as short, theirs is the one that a user can cut. */
static void search(Finder *finder) {
    const HeapGraph *graph = finder->graph;
    uint8_t *unseen = memcpy(allocate(graph->node_count, 1), graph->tiers, graph->node_count);
    Arrival *arrivals = finder->arrivals;
    uint32_t count = 0;
    for (int statics = 1; statics >= 0; statics--)
        for (uint32_t node = graph->object_count; node < graph->node_count; node++)
            if ((owner_at(graph, node)->standing <= LIBRARY_STATIC) == statics)
                arrivals[count++].node = node;
    ARRAY_PUSH(finder->level_ends, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t node = arrivals[i].node, tier = graph->tiers[node];
        if (i == ARRAY_LAST(finder->level_ends)) ARRAY_PUSH(finder->level_ends, count);
        for (uint32_t edge = edges_begin(graph, node); edge < edges_end(graph, node); edge++) {
            uint32_t target = graph->targets.items[edge];
            if (unseen[target] != tier) continue; /* seen, or the edge does not hold */
            unseen[target] = TIER_COUNT;
            arrivals[count++] = (Arrival){target, i, graph->offsets.items[edge]};
        }
    }
    release(unseen);
}

/* Returns a flag for each arrival that is at a chosen object or leads to one. */
static bool *find_arrivals_on_paths(const Finder *finder) {
    bool *is_on_path = allocate(finder->graph->node_count, sizeof *is_on_path);
    for (uint32_t i = finder->graph->node_count; i-- > finder->graph->owners.count;) {
        is_on_path[i] |= finder->cut->chosen[finder->arrivals[i].node];
        is_on_path[finder->arrivals[i].holder] |= is_on_path[i];
    }
    return is_on_path;
}

/* `field` is what sets the step apart from others of its class after the same one. */
static uint32_t intern_step(Finder *finder, uint32_t previous, Step step, uint32_t field) {
    HeapPaths *paths = finder->paths;
    uint64_t place = (uint64_t)previous << 32 | step.name;
    uint64_t way = (uint64_t)step.follows_gap << 32 | field;
    RecentStep *recent = &finder->recent[cache_slot(place, field, CACHE_BITS)];
    if (recent->place == place && recent->way == way) return recent->number;
    uint64_t place_number = map_index(&finder->place_numbers, place);
    uint64_t *number = map_insert(&finder->step_numbers, place_number << 33 | way);
    if (!*number) {
        uint32_t depth = paths->steps.items[previous].depth + 1;
        *number = paths->steps.count;
        ARRAY_PUSH(paths->steps, (PathStep){step, previous, depth, 0});
    }
    *recent = (RecentStep){place, way, (uint32_t)*number};
    return recent->number;
}

static uint32_t step_after(Finder *finder, uint32_t number, Arrival arrival) {
    const HeapGraph *graph = finder->graph;
    const PathStep *holder = &finder->paths->steps.items[number];
    Step step = {arrival.node, graph->names.items[arrival.node],
                 .field = field_at(graph, holder->step.node, arrival.offset)};
    step.repeats = holder->depth && holder->step.name == step.name;
    bool any_field =
        step.repeats || (holder->depth && label_is(graph->labels, holder->step.name, IS_ARRAY));
    if (holder->depth == MOST_STEPS) {
        Step after_gap = {holder->step.node, holder->step.name, holder->step.field,
                          .follows_gap = true};
        after_gap.field.offset = NO_OFFSET;
        number = intern_step(finder, finder->paths->steps.items[holder->previous].previous,
                             after_gap, NO_OFFSET);
    }
    return intern_step(finder, number, step, any_field ? NO_OFFSET : arrival.offset);
}

static uint32_t step_to(Finder *finder, Arrival arrival) {
    uint32_t number = finder->arrivals[arrival.holder].offset;
    const Step *holder = &finder->paths->steps.items[number].step;
    if (!holder->repeats || holder->name != finder->graph->names.items[arrival.node])
        number = step_after(finder, number, arrival);
    field_merge(&finder->paths->steps.items[number].step.field, arrival.offset);
    return number;
}

/* Returns its path, from 1. The search gives the objects by length. */
static uint32_t count_object(Finder *finder, uint32_t object, uint32_t step, uint32_t length) {
    HeapPaths *paths = finder->paths;
    uint32_t *number = &paths->steps.items[step].path;
    if (!*number) {
        ARRAY_PUSH(paths->merged, (MergedPath){step, object, .shortest = length});
        *number = (uint32_t)paths->merged.count;
    }
    MergedPath *path = &paths->merged.items[*number - 1];
    path->longest = length;
    path->count++;
    path->bytes += finder->graph->sizes.items[object];
    paths->bytes += finder->graph->sizes.items[object];
    return *number;
}

static void follow(Finder *finder, Arrival *arrival, bool is_on_path, uint32_t length) {
    HeapPaths *paths = finder->paths;
    uint32_t node = arrival->node;
    if (!length) {
        arrival->offset = (uint32_t)paths->steps.count;
        ARRAY_PUSH(paths->steps,
                   (PathStep){.step = {node, .name = finder->graph->names.items[node]}});
        return;
    }
    if (is_on_path) arrival->offset = step_to(finder, *arrival);
    if (!finder->cut->is_retained[node]) return;
    arrival->holder = finder->cut->chosen[node]
                          ? count_object(finder, node, arrival->offset, length)
                          : finder->arrivals[arrival->holder].holder;
    paths->merged.items[arrival->holder - 1].retained += finder->graph->sizes.items[node];
    paths->retained += finder->graph->sizes.items[node];
}

static int compare_paths(const void *left, const void *right) {
    return COMPARE(((const MergedPath *)right)->count, ((const MergedPath *)left)->count);
}

void heap_paths_find(HeapPaths *paths, const Cut *cut) {
    Finder finder = {paths, cut, cut->graph,
                     .arrivals = allocate(cut->graph->node_count, sizeof(Arrival))};
    *paths = (HeapPaths){0};
    ARRAY_PUSH(paths->steps, (PathStep){0});
    search(&finder);
    bool *is_on_path = find_arrivals_on_paths(&finder);
    for (uint32_t i = 0, length = 0; i < cut->graph->node_count; i++) {
        length += i == finder.level_ends.items[length];
        follow(&finder, &finder.arrivals[i], is_on_path[i], length);
    }
    ARRAY_SORT(paths->merged, compare_paths);
    release(is_on_path);
    release(finder.arrivals);
}

Route route_of_path(const HeapPaths *paths, const MergedPath *merged) {
    size_t length = (size_t)paths->steps.items[merged->last_step].depth + 1;
    Route route = {allocate(length, sizeof(Step)), length, length};
    for (uint32_t at = merged->last_step; at; at = paths->steps.items[at].previous)
        route.items[paths->steps.items[at].depth] = paths->steps.items[at].step;
    return route;
}
