#include "analysis/heap_paths.h"

#include <stdlib.h>

#include "analysis/heap_search.h"

typedef struct Finder {
    HeapPaths *paths;
    const HeapGraph *graph;
    HeapSearch search;
    uint32_t *last_steps; /* for each node on a path */
    Map place_numbers;    /* a step's key is too wide for one map, so its first half is numbered */
    Map step_numbers, path_numbers;
} Finder;

/* Returns a flag for each node that is chosen or leads to one that is. */
static bool *find_nodes_on_paths(HeapSearch *search, const bool *chosen) {
    const HeapGraph *graph = search->graph;
    bool *is_on_path = allocate(graph->node_count, sizeof *is_on_path);
    for (uint32_t object = 0; object < graph->object_count; object++) {
        if (!chosen[object]) continue;
        for (uint32_t node = object; !is_on_path[node];) {
            is_on_path[node] = true;
            if (node < graph->object_count) node = heap_search_reach(search, node).holder;
        }
    }
    return is_on_path;
}

static void merge_offset(PathStep *step, uint32_t offset) {
    if (step->offset == offset) return;
    step->offset = NO_OFFSET;
    step->offset_varies = true;
}

/* `field` is what sets the step apart from others of its class after the same one. */
static uint32_t intern_step(Finder *finder, PathStep step, uint32_t field) {
    HeapPaths *paths = finder->paths;
    uint64_t place = (uint64_t)step.previous << 32 | finder->graph->names.items[step.node];
    uint64_t *place_number = map_insert(&finder->place_numbers, place);
    if (!*place_number) *place_number = finder->place_numbers.count;
    uint64_t *number = map_insert(&finder->step_numbers,
                                  *place_number << 33 | (uint64_t)step.follows_gap << 32 | field);
    if (!*number) {
        step.depth = paths->steps.items[step.previous].depth + 1;
        *number = paths->steps.count;
        ARRAY_PUSH(paths->steps, step);
    }
    merge_offset(&paths->steps.items[*number], step.offset);
    return (uint32_t)*number;
}

static uint32_t step_to_object(Finder *finder, uint32_t object) {
    const HeapGraph *graph = finder->graph;
    Arrival arrival = finder->search.arrivals[object];
    Label holder_name = graph->names.items[arrival.holder];
    PathStep step = {.previous = finder->last_steps[arrival.holder],
                     .node = object,
                     .offset = graph->offsets.items[arrival.edge]};
    PathStep *holder = &finder->paths->steps.items[step.previous];
    step.is_run = holder->depth && holder_name == graph->names.items[object];
    if (step.is_run && holder->is_run) {
        merge_offset(holder, step.offset);
        return step.previous;
    }
    if (holder->depth == MOST_STEPS) {
        PathStep after_gap = {.previous = finder->paths->steps.items[holder->previous].previous,
                              .node = arrival.holder,
                              .offset = NO_OFFSET,
                              .follows_gap = true};
        step.previous = intern_step(finder, after_gap, NO_OFFSET);
    }
    bool any_field = step.is_run || is_array_class(label_text(graph->labels, holder_name));
    return intern_step(finder, step, any_field ? NO_OFFSET : step.offset);
}

static void count_object(Finder *finder, uint32_t object) {
    HeapPaths *paths = finder->paths;
    Arrival arrival = finder->search.arrivals[object];
    uint64_t *number = map_insert(&finder->path_numbers, finder->last_steps[object]);
    if (!*number) {
        ARRAY_PUSH(paths->merged, (MergedPath){.last_step = finder->last_steps[object],
                                               .example = object,
                                               .shortest = arrival.length});
        *number = paths->merged.count;
    }
    MergedPath *path = &paths->merged.items[*number - 1];
    path->longest = arrival.length; /* the search gives them by length */
    path->count++;
    path->bytes += finder->graph->sizes.items[object];
    paths->count++;
    paths->bytes += finder->graph->sizes.items[object];
}

static int compare_paths(const void *left, const void *right) {
    const MergedPath *a = left, *b = right;
    return COMPARE(b->count, a->count);
}

void heap_paths_find(HeapPaths *paths, const HeapGraph *graph, const bool *chosen) {
    Finder finder = {.paths = paths,
                     .graph = graph,
                     .last_steps = allocate(graph->node_count, sizeof *finder.last_steps)};
    *paths = (HeapPaths){.graph = graph};
    ARRAY_PUSH(paths->steps, (PathStep){0});
    heap_search_begin(&finder.search, graph);
    bool *is_on_path = find_nodes_on_paths(&finder.search, chosen);
    for (size_t i = 0; i < finder.search.reached.count; i++) {
        uint32_t node = finder.search.reached.items[i];
        if (!is_on_path[node]) continue;
        if (node >= graph->object_count) {
            finder.last_steps[node] = (uint32_t)paths->steps.count;
            ARRAY_PUSH(paths->steps, (PathStep){.node = node, .offset = NO_OFFSET});
        } else {
            finder.last_steps[node] = step_to_object(&finder, node);
            if (chosen[node]) count_object(&finder, node);
        }
    }
    ARRAY_SORT(paths->merged, compare_paths);
    free(is_on_path);
    free(finder.last_steps);
    heap_search_free(&finder.search);
    map_free(&finder.place_numbers);
    map_free(&finder.step_numbers);
    map_free(&finder.path_numbers);
}

size_t heap_path_steps(const HeapPaths *paths, const MergedPath *path,
                       const PathStep *steps[MOST_STEPS + 1]) {
    for (uint32_t at = path->last_step; at; at = paths->steps.items[at].previous)
        steps[paths->steps.items[at].depth] = &paths->steps.items[at];
    return (size_t)paths->steps.items[path->last_step].depth + 1;
}

void heap_paths_free(HeapPaths *paths) {
    free(paths->steps.items);
    free(paths->merged.items);
}
