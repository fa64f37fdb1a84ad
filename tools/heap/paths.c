#include "heap/paths.h"

#include <stdlib.h>

#include "heap/search.h"

typedef struct Finder {
    HeapPaths *paths;
    const HeapGraph *graph;
    const ChosenObjects *chosen;
    HeapSearch search;
    uint32_t *last_steps; /* for each node on a path */
    Map place_numbers;    /* a step's key is too wide for one map, so its first half is numbered */
    Map step_numbers;
} Finder;

/* Returns a flag for each node that is chosen or leads to one that is. */
static bool *find_nodes_on_paths(HeapSearch *search, const bool *chosen) {
    const HeapGraph *graph = search->graph;
    bool *is_on_path = allocate(graph->node_count, sizeof *is_on_path);
    for (uint32_t object = 0; object < graph->object_count; object++) {
        if (!chosen[object] || !heap_search_reach(search, object).length) continue;
        for (uint32_t node = object; !is_on_path[node];) {
            is_on_path[node] = true;
            if (search->arrivals[node].length) node = search->arrivals[node].holder;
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
    uint64_t place_number = map_index(&finder->place_numbers, place);
    uint64_t *number = map_insert(&finder->step_numbers,
                                  place_number << 33 | (uint64_t)step.follows_gap << 32 | field);
    if (!*number) {
        step.depth = paths->steps.items[step.previous].depth + 1;
        *number = paths->steps.count;
        ARRAY_PUSH(paths->steps, step);
    }
    merge_offset(&paths->steps.items[*number], step.offset);
    paths->steps.items[*number].is_many |= paths->steps.items[*number].node != step.node;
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
        holder->is_many = true;
        return step.previous;
    }
    if (holder->depth == MOST_STEPS) {
        PathStep after_gap = {.previous = finder->paths->steps.items[holder->previous].previous,
                              .node = arrival.holder,
                              .offset = NO_OFFSET,
                              .follows_gap = true};
        step.previous = intern_step(finder, after_gap, NO_OFFSET);
    }
    bool any_field =
        step.is_run || (holder->depth && label_is(graph->labels, holder_name, IS_ARRAY));
    return intern_step(finder, step, any_field ? NO_OFFSET : step.offset);
}

static void count_object(Finder *finder, uint32_t object) {
    HeapPaths *paths = finder->paths;
    Arrival arrival = finder->search.arrivals[object];
    uint32_t step = finder->last_steps[object];
    MergedPath *path =
        KEYED_ITEM(paths->merged, step,
                   (MergedPath){.last_step = step, .example = object, .shortest = arrival.length});
    path->longest = arrival.length; /* the search gives them by length */
    path->count++;
    path->bytes += finder->graph->sizes.items[object];
    path->retained += finder->chosen->retained[object];
    paths->retained += finder->chosen->retained[object];
    paths->count++;
    paths->bytes += finder->graph->sizes.items[object];
}

static int compare_paths(const void *left, const void *right) {
    const MergedPath *a = left, *b = right;
    return COMPARE(b->count, a->count);
}

static void mark_typical(const Finder *finder, bool *is_typical) {
    const HeapPaths *paths = finder->paths;
    for (uint32_t object = 0; object < finder->graph->object_count; object++)
        is_typical[object] = paths->count && finder->chosen->flags[object] &&
                             finder->last_steps[object] == paths->merged.items->last_step;
}

void heap_paths_find(HeapPaths *paths, const HeapGraph *graph, const PathQuery *query) {
    const ChosenObjects *chosen = &query->chosen;
    Finder finder = {.paths = paths,
                     .graph = graph,
                     .chosen = chosen,
                     .last_steps = allocate(graph->node_count, sizeof *finder.last_steps)};
    *paths = (HeapPaths){.graph = graph};
    ARRAY_PUSH(paths->steps, (PathStep){0});
    heap_search_begin(&finder.search, graph, query->start);
    for (size_t i = 0; i < query->barred.count; i++)
        heap_search_bar(&finder.search, query->barred.items[i]);
    bool *is_on_path = find_nodes_on_paths(&finder.search, chosen->flags);
    for (size_t i = 0; i < finder.search.reached.count; i++) {
        uint32_t node = finder.search.reached.items[i];
        if (!is_on_path[node]) continue;
        if (!finder.search.arrivals[node].length) {
            finder.last_steps[node] = (uint32_t)paths->steps.count;
            ARRAY_PUSH(paths->steps, (PathStep){.node = node, .offset = NO_OFFSET});
        } else {
            finder.last_steps[node] = step_to_object(&finder, node);
            if (chosen->flags[node]) count_object(&finder, node);
        }
    }
    ARRAY_SORT(paths->merged, compare_paths);
    if (query->is_typical) mark_typical(&finder, query->is_typical);
    release(is_on_path);
    release(finder.last_steps);
    heap_search_free(&finder.search);
    map_free(&finder.place_numbers);
    map_free(&finder.step_numbers);
}

Path heap_path_steps(const HeapPaths *paths, const MergedPath *merged) {
    Path path = {.length = (size_t)paths->steps.items[merged->last_step].depth + 1};
    for (uint32_t at = merged->last_step; at; at = paths->steps.items[at].previous)
        path.steps[paths->steps.items[at].depth] = paths->steps.items[at];
    return path;
}

void path_append(Path *path, const HeapGraph *graph, uint32_t object, uint32_t offset) {
    PathStep *last = &path->steps[path->length - 1];
    bool is_run = last->depth && graph->names.items[last->node] == graph->names.items[object];
    if (is_run && last->is_run) {
        merge_offset(last, offset);
        return;
    }
    if (last->depth == MOST_STEPS) {
        last[-1] = (PathStep){
            .depth = MOST_STEPS - 1, .node = last->node, .offset = NO_OFFSET, .follows_gap = true};
        path->length--;
    }
    path->steps[path->length] = (PathStep){
        .depth = (uint32_t)path->length, .node = object, .offset = offset, .is_run = is_run};
    path->length++;
}

void heap_paths_free(HeapPaths *paths) {
    release(paths->steps.items);
    KEYED_FREE(paths->merged);
}
