#include "formats/size_tree.h"

#include "base/map.h"
#include "formats/html.h"

typedef struct Rank {
    uint64_t size;
    size_t index;
} Rank;

typedef ARRAY(Rank) Ranks;

/* What becomes of a node. */
typedef struct Fate {
    bool is_kept;
    size_t place; /* among those that are written, from 1; else 0 */
    uint64_t merged_children, merged_size;
} Fate;

static int compare_ranks(const void *left, const void *right) {
    return COMPARE(((const Rank *)right)->size, ((const Rank *)left)->size);
}

/* Returns how many nodes that adds, with those above it. */
static size_t keep_node(const SizeTree *tree, Fate *fates, size_t index) {
    size_t added = 0;
    for (; !fates[index].is_kept; index = tree->items[index].parent, added++)
        fates[index].is_kept = true;
    return added;
}

/* The largest first. The sort is stable, so a parent comes before a child of the same size. */
static Ranks choose_nodes(const SizeTree *tree, Fate *fates, size_t most_nodes) {
    Ranks ranks = {0};
    Map names = {0};
    for (size_t i = 0; i < tree->count; i++)
        if (!i || tree->items[i].size) ARRAY_PUSH(ranks, (Rank){tree->items[i].size, i});
    ARRAY_SORT(ranks, compare_ranks);
    for (size_t i = 0, kept = 0; i < ranks.count && kept < 2 * most_nodes; i++) {
        bool is_new = !(*map_insert(&names, (uintptr_t)tree->items[ranks.items[i].index].name))++;
        if (is_new || kept < most_nodes) kept += keep_node(tree, fates, ranks.items[i].index);
    }
    size_t count = 0;
    for (size_t i = 0; i < ranks.count; i++) {
        if (!fates[ranks.items[i].index].is_kept) continue;
        fates[ranks.items[i].index].place = count + 1;
        ranks.items[count++] = ranks.items[i];
    }
    ranks.count = count;
    map_free(&names);
    return ranks;
}

static void merge_the_rest(const SizeTree *tree, Fate *fates) {
    for (size_t i = 1; i < tree->count; i++) {
        const SizeNode *node = &tree->items[i];
        if (fates[i].place || !node->size) continue;
        fates[node->parent].merged_children++;
        fates[node->parent].merged_size += node->size;
    }
}

void write_size_tree(Json *json, const char *key, const SizeTree *tree, size_t most_nodes) {
    Fate *fates = allocate(tree->count, sizeof *fates);
    Ranks ranks = choose_nodes(tree, fates, most_nodes);
    KEYED(const char *) names = {0};
    merge_the_rest(tree, fates);
    json_begin_object(json, key);
    json_begin_array(json, "nodes");
    for (size_t i = 0; i < ranks.count; i++) {
        const SizeNode *node = &tree->items[ranks.items[i].index];
        const Fate *fate = &fates[ranks.items[i].index];
        const char **name = KEYED_ITEM(names, (uintptr_t)node->name, node->name);
        const uint64_t fields[] = {fates[node->parent].place - 1,
                                   (uint64_t)(name - names.items),
                                   node->size,
                                   node->count,
                                   fate->merged_children,
                                   fate->merged_size};
        json_begin_array(json, NULL);
        for (size_t at = 0; at < COUNT_OF(fields); at++) json_unsigned(json, NULL, fields[at]);
        json_end_array(json);
    }
    json_end_array(json);
    json_begin_array(json, "names");
    for (size_t i = 0; i < names.count; i++) html_string(json, NULL, names.items[i]);
    json_end_array(json);
    json_end_object(json);
    KEYED_FREE(names);
    release(ranks.items);
    release(fates);
}
