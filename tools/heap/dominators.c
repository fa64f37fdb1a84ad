/* Lengauer and Tarjan's algorithm, with path compression and no recursion. Vertices are numbered in
   the order of a depth-first search. */
#include "heap/dominators.h"

#include <stdlib.h>

typedef struct Predecessor {
    uint32_t vertex;
    uint32_t next; /* 0, which is no predecessor, ends the list */
} Predecessor;

typedef struct Solver {
    const HeapGraph *graph;
    uint32_t count;
    uint32_t *nodes, *edges;
    uint32_t *ancestors; /* at first the search's parents; path compression then shortens them */
    /* A vertex's predecessors, less its parent, which in a heap is most often the only one. */
    uint32_t *first_predecessors;
    Predecessor *predecessors;
    uint32_t predecessor_count;
    uint32_t *semidominators;
    uint32_t *best; /* the vertex of least semidominator on the way up to the ancestor */
    /* Three uses in turn: the first vertex that waits on this one as its semidominator, the next
       that waits with this one, and this one's dominator. */
    uint32_t *links;
    Numbers path;
} Solver;

static uint32_t *numbers_for_vertices(const Solver *solver) {
    return allocate(solver->count, sizeof(uint32_t));
}

static void add_predecessor(Solver *solver, uint32_t from, uint32_t to) {
    solver->predecessors[++solver->predecessor_count] =
        (Predecessor){from, solver->first_predecessors[to]};
    solver->first_predecessors[to] = solver->predecessor_count;
}

/* Follows the vertex's edges from `*next` on, as far as an object without a vertex; or NO_NODE. */
static uint32_t next_unseen(Solver *solver, uint32_t current, uint32_t *next) {
    const HeapGraph *graph = solver->graph;
    const uint32_t *targets = graph->targets.items, *vertices = solver->best;
    const uint8_t *tiers = graph->tiers;
    uint32_t node = solver->nodes[current], end = edges_end(graph, node), tier = tiers[node];
    for (uint32_t edge = *next; edge < end; edge++) {
        uint32_t target = targets[edge], vertex = vertices[target];
        if (tiers[target] != tier) continue;
        if (!vertex) {
            *next = edge + 1;
            return target;
        }
        add_predecessor(solver, current, vertex);
    }
    return NO_NODE;
}

/* The way back is through the parents, so there is no stack. Two arrays that are not yet in use
   are borrowed, since fresh memory costs about as much as the search itself. */
static void search(Solver *solver) {
    const HeapGraph *graph = solver->graph;
    uint32_t *vertices = solver->best, *next_edges = solver->semidominators;
    uint32_t count = 1, current = 0, next_owner = graph->object_count;
    solver->nodes[0] = NO_NODE;
    while (current || next_owner < graph->node_count) {
        uint32_t target =
            current ? next_unseen(solver, current, &next_edges[current]) : next_owner++;
        if (target == NO_NODE) {
            current = solver->ancestors[current];
            continue;
        }
        solver->nodes[count] = target;
        solver->edges[count] = next_edges[current] - 1;
        solver->ancestors[count] = current;
        next_edges[count] = edges_begin(graph, target);
        current = vertices[target] = count++;
    }
}

/* Of `vertex` and its ancestors that come after `current`, that with the least semidominator. */
static uint32_t evaluate(Solver *solver, uint32_t vertex, uint32_t current) {
    uint32_t *ancestors = solver->ancestors, *best = solver->best;
    for (uint32_t at = vertex; ancestors[at] > current; at = ancestors[at])
        ARRAY_PUSH(solver->path, at);
    while (solver->path.count) {
        uint32_t at = solver->path.items[--solver->path.count], above = ancestors[at];
        if (solver->semidominators[best[above]] < solver->semidominators[best[at]])
            best[at] = best[above];
        ancestors[at] = ancestors[above];
    }
    return best[vertex];
}

/* Gives each vertex that waits on `current` its dominator, or a vertex that has the same one. */
static void settle_waiting(Solver *solver, uint32_t current) {
    for (uint32_t vertex = solver->links[current], next; vertex; vertex = next) {
        uint32_t least = evaluate(solver, vertex, current);
        next = solver->links[vertex];
        solver->links[vertex] = solver->semidominators[least] < current ? least : current;
    }
}

static uint32_t find_semidominator(Solver *solver, uint32_t current) {
    uint32_t least = solver->ancestors[current];
    for (uint32_t next = solver->first_predecessors[current]; next;) {
        uint32_t source = solver->predecessors[next].vertex;
        next = solver->predecessors[next].next;
        if (source > current) source = solver->semidominators[evaluate(solver, source, current)];
        if (source < least) least = source;
    }
    return least;
}

static uint32_t *find_dominators(Solver *solver) {
    uint32_t *links = solver->links = numbers_for_vertices(solver);
    for (uint32_t current = solver->count - 1; current > 0; current--) {
        settle_waiting(solver, current);
        uint32_t semidominator = find_semidominator(solver, current);
        solver->semidominators[current] = semidominator;
        solver->best[current] = current;
        if (semidominator == solver->ancestors[current]) {
            links[current] = semidominator; /* a parent that is the semidominator dominates */
        } else {
            links[current] = links[semidominator];
            links[semidominator] = current;
        }
    }
    settle_waiting(solver, 0);
    links[0] = 0;
    for (uint32_t vertex = 1; vertex < solver->count; vertex++)
        if (links[vertex] != solver->semidominators[vertex]) links[vertex] = links[links[vertex]];
    return links;
}

static void link_children_and_sum(DominatorTree *tree, const HeapGraph *graph) {
    tree->first_children = allocate(tree->count, sizeof *tree->first_children);
    tree->next_siblings = allocate(tree->count, sizeof *tree->next_siblings);
    tree->retained = allocate(tree->count, sizeof *tree->retained);
    for (uint32_t vertex = tree->count - 1; vertex > 0; vertex--) {
        uint32_t node = tree->nodes[vertex], dominator = tree->dominators[vertex];
        if (node < graph->object_count) tree->retained[vertex] += graph->sizes.items[node];
        tree->retained[dominator] += tree->retained[vertex];
        tree->next_siblings[vertex] = tree->first_children[dominator];
        tree->first_children[dominator] = vertex;
    }
}

void dominator_tree_build(DominatorTree *tree, const HeapGraph *graph) {
    Solver solver = {.graph = graph, .count = graph->node_count + 1};
    solver.nodes = numbers_for_vertices(&solver);
    solver.edges = numbers_for_vertices(&solver);
    solver.ancestors = numbers_for_vertices(&solver);
    solver.first_predecessors = numbers_for_vertices(&solver);
    solver.semidominators = numbers_for_vertices(&solver);
    solver.best = numbers_for_vertices(&solver);
    /* Each edge is a predecessor or leads to a new vertex. The first item is none. */
    solver.predecessors =
        allocate(graph->targets.count - graph->object_count + 1, sizeof(Predecessor));
    search(&solver);
    *tree = (DominatorTree){.count = solver.count, .nodes = solver.nodes, .edges = solver.edges};
    tree->dominators = find_dominators(&solver);
    release(solver.ancestors);
    release(solver.first_predecessors);
    release(solver.predecessors);
    release(solver.semidominators);
    release(solver.best);
    release(solver.path.items);
    link_children_and_sum(tree, graph);
}

void dominator_tree_free(DominatorTree *tree) {
    release(tree->nodes);
    release(tree->dominators);
    release(tree->edges);
    release(tree->first_children);
    release(tree->next_siblings);
    release(tree->retained);
}
