#include "heap/summary.h"

#include <stdlib.h>
#include <string.h>

#include "heap/ledger.h"

/* A chain ends where no class has even this part of its bytes: a tenth. */
enum { LEAST_PART_OF_CHAIN = 10 };

static Label name_of(const Holdings *holdings, uint32_t vertex) {
    return holdings->graph->names.items[holdings->tree.nodes[vertex]];
}

static bool is_object(const Holdings *holdings, uint32_t vertex) {
    return holdings->tree.nodes[vertex] < holdings->graph->object_count;
}

/* -- Chains -- */

/* One buffer or string for each of many objects says less than those objects' class. */
static bool is_mere_payload(Labels *labels, const Branch *holders, const Branch *link) {
    return link->holds_nothing && holders->count > 1 && link->count <= holders->count &&
           (label_is(labels, link->class_name, IS_ARRAY) ||
            strcmp(label_text(labels, link->class_name), "System.String") == 0);
}

/* Appends a link, and returns true, unless the chain is full or is better without it. */
static bool chain_extend(Chain *chain, const HeapSummary *summary, const Branch *link) {
    if (chain->length &&
        is_mere_payload(summary->recording->labels, chain->links[chain->length - 1], link))
        return false;
    chain->goes_on = chain->length == LONGEST_CHAIN;
    if (!chain->goes_on) chain->links[chain->length++] = link;
    return !chain->goes_on;
}

Chain chain_of(const HeapSummary *summary, const OwnerSummary *owner, const Branch *first) {
    Chain chain = {0};
    if (!owner->trunk.branch_count) return chain;
    uint64_t least = (first ? first : &owner->trunk)->retained / LEAST_PART_OF_CHAIN;
    const Branch *link = first ? first : branch_at(summary, &owner->trunk, 0);
    while (chain_extend(&chain, summary, link) && link->branch_count) {
        link = branch_at(summary, link, 0);
        if (link->retained < least) break;
    }
    return chain;
}

/* -- Owners -- */

static Label name_of_set(Labels *labels, const OwnerSummary *row) {
    char text[(LONGEST_NAME_IN_A_SET + 16) * (MOST_NAMED_HOLDERS + 1)];
    size_t length = 0, count = row->holder_count + row->has_more_holders;
    for (size_t i = 0; i < count; i++) {
        const char *joint = !i ? "shared by " : i + 1 < count ? ", " : " and ";
        const char *name = i < row->holder_count ? label_text(labels, row->holders[i]) : "others";
        length += (size_t)snprintf(text + length, sizeof text - length, "%s%.*s", joint,
                                   LONGEST_NAME_IN_A_SET, name);
    }
    return label_of_text(labels, text);
}

static const Owner *owner_at_top(const Holdings *holdings, uint32_t top) {
    return owner_at(holdings->graph, holdings->tree.nodes[holdings->tops.vertices.items[top]]);
}

OwnerSummary owner_of_top(const Holdings *holdings, uint32_t top) {
    const HeapGraph *graph = holdings->graph;
    uint32_t node = holdings->tree.nodes[holdings->tops.vertices.items[top]];
    OwnerSummary row = {.name = graph->names.items[node], .tier = graph->tiers[node]};
    if (node >= graph->object_count) {
        row.kind = owner_at(graph, node)->kind;
        return row;
    }
    row.kind = "shared";
    const HolderSet *sets = holdings->holders.sets.items;
    const HolderSet *set = &sets[holdings->holders.of_top[top]];
    row.has_more_holders = set->owner == NO_NODE;
    if (row.has_more_holders) set = &sets[set->smaller];
    for (row.holder_count = set->size; set->size; set = &sets[set->smaller])
        row.holders[set->size - 1] = owner_at_top(holdings, set->owner)->name;
    row.name = name_of_set(graph->labels, &row);
    return row;
}

/* The owners come in the graph's order, and so keep it where their sizes are equal. */
static void summarize_owners(const Holdings *holdings, BranchGrower *grower, HeapSummary *summary) {
    const DominatorTree *tree = &holdings->tree;
    Numbers children = {0};
    for (uint32_t top = 0; top < holdings->tops.owner_count; top++)
        ARRAY_PUSH(summary->owners, (OwnerSummary){0});
    for (uint32_t top = 0; top < holdings->tops.owner_count; top++) {
        uint32_t vertex = holdings->tops.vertices.items[top];
        OwnerSummary row = owner_of_top(holdings, top);
        children.count = 0;
        for (uint32_t at = tree->first_children[vertex]; at; at = tree->next_siblings[at])
            ARRAY_PUSH(children, at);
        row.trunk = grow_branches(grower, children.items, children.count);
        summary->owners.items[tree->nodes[vertex] - holdings->graph->object_count] = row;
    }
    release(children.items);
}

/* In a large program most of the heap can be shared, so that part too is given names. */
static void summarize_sets(const Holdings *holdings, BranchGrower *grower, HeapSummary *summary) {
    const TopGraph *tops = &holdings->tops;
    const HolderSets *holders = &holdings->holders;
    Numbers *heads = allocate(holders->sets.count, sizeof *heads); /* tops, and then vertices */
    for (uint32_t top = tops->owner_count; top < tops->vertices.count; top++)
        ARRAY_PUSH(heads[holders->of_top[top]], top);
    for (Numbers *set = heads; set < heads + holders->sets.count; set++) {
        if (!set->count) continue;
        OwnerSummary row = owner_of_top(holdings, set->items[0]);
        for (size_t i = 0; i < set->count; i++) set->items[i] = tops->vertices.items[set->items[i]];
        row.trunk = grow_branches(grower, set->items, set->count);
        ARRAY_PUSH(summary->owners, row);
        release(set->items);
    }
    release(heads);
}

/* -- Classes -- */

/* Walks the tree, knowing how many objects of each class are above: only the topmost count towards
   the class's retained size. */
static void retain_by_class(const Holdings *holdings, HeapSummary *summary) {
    const DominatorTree *tree = &holdings->tree;
    struct {
        uint64_t retained, above;
    } *classes = allocate(holdings->graph->labels->texts.count + 1, sizeof *classes);
    for (uint32_t vertex = tree->first_children[0]; vertex;) {
        if (is_object(holdings, vertex) && classes[name_of(holdings, vertex)].above++ == 0)
            classes[name_of(holdings, vertex)].retained += tree->retained[vertex];
        uint32_t next = tree->first_children[vertex];
        for (; !next && vertex; vertex = tree->dominators[vertex]) {
            if (is_object(holdings, vertex)) classes[name_of(holdings, vertex)].above--;
            next = tree->next_siblings[vertex];
        }
        vertex = next;
    }
    for (size_t i = 0; i < summary->classes.count; i++)
        summary->classes.items[i].retained = classes[summary->classes.items[i].name].retained;
    release(classes);
}

static int compare_owners(const void *left, const void *right) {
    const OwnerSummary *a = left, *b = right;
    return COMPARE(b->trunk.retained, a->trunk.retained);
}

static int compare_classes(const void *left, const void *right) {
    const ClassSummary *a = left, *b = right;
    return COMPARE(b->retained, a->retained);
}

void heap_count(HeapSummary *summary, const HeapGraph *graph) {
    Ledger census = {0};
    *summary = (HeapSummary){.recording = graph->recording,
                             .shot = graph->shot,
                             .objects = graph->object_count,
                             .bytes = graph->bytes,
                             .dangling_references = graph->dangling_references,
                             .repeated_objects = graph->repeated_objects,
                             .gaps = graph->gaps};
    ledger_add_classes(&census, graph, NULL);
    for (size_t i = 0; i < census.held.rows.count; i++) {
        TallyRow row = census.held.rows.items[i];
        if (row.subkey)
            ARRAY_PUSH(summary->classes,
                       (ClassSummary){row.subkey, row.sums.count, row.sums.amount, 0});
    }
    ledger_free(&census);
}

void heap_summarize(HeapSummary *summary, const HeapGraph *graph) {
    heap_summarize_to(summary, graph, MAIN_BRANCHES);
}

void heap_summarize_to(HeapSummary *summary, const HeapGraph *graph, TreeExtent extent) {
    Holdings holdings;
    BranchGrower grower;
    heap_count(summary, graph);
    holdings_find(&holdings, graph);
    branch_grower_init(&grower, graph, &holdings.tree, &summary->branches);
    grower.extent = extent;
    summarize_owners(&holdings, &grower, summary);
    summarize_sets(&holdings, &grower, summary);
    branch_grower_free(&grower);
    retain_by_class(&holdings, summary);
    holdings_free(&holdings);
    ARRAY_SORT(summary->owners, compare_owners);
    ARRAY_SORT(summary->classes, compare_classes);
}

void heap_summary_free(HeapSummary *summary) {
    release(summary->owners.items);
    release(summary->classes.items);
    release(summary->branches.items);
}
