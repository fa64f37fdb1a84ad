#include "heap/branches.h"

static Label class_of(const BranchGrower *grower, uint32_t vertex) {
    return grower->graph->names.items[grower->tree->nodes[vertex]];
}

static int compare_branches(const void *left, const void *right) {
    const Branch *a = left, *b = right;
    return COMPARE(b->retained, a->retained);
}

/* Gives `parent` a branch for each class among the vertices that retains at least `least`. Until
   the branch is grown, its `count` is that of those vertices. */
static void sum_by_class(BranchGrower *grower, Branch *parent, const Numbers *vertices,
                         uint64_t least) {
    Branches *branches = grower->branches;
    size_t first = branches->count;
    for (size_t i = 0; i < vertices->count; i++) {
        Label name = class_of(grower, vertices->items[i]);
        if (!grower->places[name]) {
            ARRAY_PUSH(*branches, (Branch){.class_name = name});
            grower->places[name] = (uint32_t)branches->count;
        }
        Branch *branch = &branches->items[grower->places[name] - 1];
        branch->count++;
        branch->retained += grower->tree->retained[vertices->items[i]];
    }
    for (size_t i = first; i < branches->count; i++)
        grower->places[branches->items[i].class_name] = 0;
    sort(branches->items + first, branches->count - first, sizeof(Branch), compare_branches);
    while (branches->count > first && ARRAY_LAST(*branches).retained < least) branches->count--;
    parent->first = (uint32_t)first;
    parent->branch_count = (uint32_t)(branches->count - first);
}

/* Puts the vertices in the order of their branches, and drops those that have none. */
static void arrange(BranchGrower *grower, const Branch *parent, Numbers *vertices) {
    const Branch *branches = grower->branches->items + parent->first;
    Numbers *arranged = &grower->members, spare = *vertices;
    uint32_t total = 0;
    for (uint32_t i = 0; i < parent->branch_count; total += branches[i++].count)
        grower->places[branches[i].class_name] = total + 1;
    arranged->items = array_reserve(arranged->items, &arranged->capacity, total, sizeof(uint32_t));
    for (size_t i = 0; i < vertices->count; i++) {
        uint32_t *place = &grower->places[class_of(grower, vertices->items[i])];
        if (*place) arranged->items[(*place)++ - 1] = vertices->items[i];
    }
    for (uint32_t i = 0; i < parent->branch_count; i++) grower->places[branches[i].class_name] = 0;
    *vertices = *arranged;
    *arranged = spare;
    arranged->count = 0;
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
/* NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST_BRANCH */
static void grow(BranchGrower *grower, Branch *parent, size_t depth, uint64_t least) {
    Numbers *vertices = &grower->levels[depth];
    if (!vertices->count || depth == DEEPEST_BRANCH) return;
    sum_by_class(grower, parent, vertices, depth ? least : 0);
    arrange(grower, parent, vertices);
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
    grow(grower, &trunk, 0, trunk.retained / LEAST_PART_OF_TREE);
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
