#include "heap/branches.h"

static Label class_of(const BranchGrower *grower, uint32_t vertex) {
    return grower->graph->names.items[grower->tree->nodes[vertex]];
}

static int compare_branches(const void *left, const void *right) {
    const Branch *a = left, *b = right;
    return COMPARE(b->retained, a->retained);
}

/* The dominator's field that points at the vertex; NO_OFFSET if none is known to. */
static uint32_t offset_of(const BranchGrower *grower, uint32_t vertex) {
    const DominatorTree *tree = grower->tree;
    uint32_t holder = tree->nodes[tree->dominators[vertex]], edge = tree->edges[vertex];
    return holder != NO_NODE && edge >= edges_begin(grower->graph, holder) &&
                   edge < edges_end(grower->graph, holder)
               ? grower->graph->offsets.items[edge]
               : NO_OFFSET;
}

/* Returns the vertex's branch. Until that is grown, its `count` is that of such vertices. */
static uint32_t add_to_branch(BranchGrower *grower, uint32_t vertex, bool splits_fields) {
    Branches *branches = grower->branches;
    const DominatorTree *tree = grower->tree;
    Label name = class_of(grower, vertex);
    uint32_t offset = offset_of(grower, vertex);
    bool is_apart = splits_fields && offset != NO_OFFSET;
    uint32_t number = is_apart ? 0 : grower->places[name];
    if (!number) {
        Branch branch = {.class_name = name};
        if (offset != NO_OFFSET)
            branch.field = field_at(grower->graph, tree->nodes[tree->dominators[vertex]], offset);
        ARRAY_PUSH(*branches, branch);
        number = (uint32_t)branches->count;
        if (!is_apart) grower->places[name] = number;
    }
    Branch *branch = &branches->items[number - 1];
    if (offset == NO_OFFSET)
        branch->field.holder = NO_LABEL;
    else if (branch->field.holder && offset != branch->field.offset)
        field_merge(&branch->field, offset);
    branch->count++;
    branch->retained += tree->retained[vertex];
    return number - 1;
}

/* Gives `parent` its branches that retain at least `least`, puts the vertices in their order, and
   drops those that have none. */
static void sort_into_branches(BranchGrower *grower, Branch *parent, Numbers *vertices,
                               uint64_t least) {
    Branches *branches = grower->branches;
    uint32_t first = (uint32_t)branches->count, total = 0;
    uint32_t *branch_of = reallocate(NULL, vertices->count, sizeof *branch_of);
    bool splits =
        parent->count <= 1 && !label_is(grower->graph->labels, parent->class_name, IS_ARRAY);
    for (size_t i = 0; i < vertices->count; i++)
        branch_of[i] = add_to_branch(grower, vertices->items[i], splits) - first;
    uint32_t *ends = allocate(branches->count - first, sizeof *ends); /* from 1 */
    for (uint32_t i = first; i < branches->count; i++) {
        grower->places[branches->items[i].class_name] = 0;
        branches->items[i].first = i - first;
    }
    sort(branches->items + first, branches->count - first, sizeof(Branch), compare_branches);
    while (branches->count > first && ARRAY_LAST(*branches).retained < least) branches->count--;
    for (uint32_t i = first; i < branches->count; total += branches->items[i++].count)
        ends[branches->items[i].first] = total + 1;
    Numbers *arranged = &grower->members, spare = *vertices;
    arranged->items = array_reserve(arranged->items, &arranged->capacity, total, sizeof(uint32_t));
    for (size_t i = 0; i < vertices->count; i++)
        if (ends[branch_of[i]]) arranged->items[ends[branch_of[i]]++ - 1] = vertices->items[i];
    *vertices = *arranged;
    *arranged = (Numbers){spare.items, 0, spare.capacity};
    parent->first = first;
    parent->branch_count = (uint32_t)branches->count - first;
    release(ends);
    release(branch_of);
}

/* Takes the heads' children of their own class as members too, so that a list or a tree is one
   branch, and lists the other children. */
static void descend(BranchGrower *grower, Branch *branch, const uint32_t *heads,
                    Numbers *children) {
    const DominatorTree *tree = grower->tree;
    Numbers *members = &grower->members;
    uint32_t head_count = branch->count;
    children->count = branch->count = 0;
    for (uint32_t i = 0; i < head_count || members->count; branch->count++) {
        uint32_t member = members->count ? members->items[--members->count] : heads[i++];
        for (uint32_t child = tree->first_children[member]; child;
             child = tree->next_siblings[child]) {
            Numbers *list = class_of(grower, child) == branch->class_name ? members : children;
            ARRAY_PUSH(*list, child);
        }
    }
    branch->holds_nothing = !children->count;
}

/* The parent's children are in the level of this depth. */
/* NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST_OF_ALL_BRANCHES */
static void grow(BranchGrower *grower, Branch *parent, size_t depth, uint64_t least) {
    Numbers *vertices = &grower->levels[depth];
    size_t deepest = grower->extent == ALL_BRANCHES ? DEEPEST_OF_ALL_BRANCHES : DEEPEST_BRANCH;
    if (!vertices->count || depth == deepest) return;
    sort_into_branches(grower, parent, vertices, depth ? least : 0);
    const uint32_t *heads = vertices->items;
    for (uint32_t i = parent->first; i < parent->first + parent->branch_count; i++) {
        Branch branch = grower->branches->items[i];
        descend(grower, &branch, heads, &grower->levels[depth + 1]);
        heads += grower->branches->items[i].count;
        grow(grower, &branch, depth + 1, least);
        grower->branches->items[i] = branch;
    }
}

Branch grow_branches(BranchGrower *grower, const uint32_t *vertices, size_t count) {
    Branch trunk = {0};
    grower->levels[0].count = 0;
    for (size_t i = 0; i < count; i++) {
        ARRAY_PUSH(grower->levels[0], vertices[i]);
        trunk.retained += grower->tree->retained[vertices[i]];
    }
    grow(grower, &trunk, 0,
         grower->extent == ALL_BRANCHES ? 0 : trunk.retained / LEAST_PART_OF_TREE);
    return trunk;
}

void branch_grower_init(BranchGrower *grower, const HeapGraph *graph, const DominatorTree *tree,
                        Branches *branches) {
    *grower = (BranchGrower){.graph = graph,
                             .tree = tree,
                             .branches = branches,
                             .places = allocate(graph->labels->texts.count + 1, sizeof(uint32_t))};
}

void branch_grower_free(BranchGrower *grower) {
    for (size_t i = 0; i < COUNT_OF(grower->levels); i++) release(grower->levels[i].items);
    release(grower->members.items);
    release(grower->places);
}
