#include "heap/summary.h"

#include <stdlib.h>
#include <string.h>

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

bool chain_extend(Chain *chain, const HeapSummary *summary, const Branch *link) {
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

static bool is_thread(const Owner *owner) {
    return owner->tier == TIER_STACK || owner->standing == THREAD_STATIC;
}

OwnerSummary owner_of_top(const Holdings *holdings, uint32_t top) {
    const HeapGraph *graph = holdings->graph;
    uint32_t node = holdings->tree.nodes[holdings->tops.vertices.items[top]];
    OwnerSummary row = {.name = graph->names.items[node], .tier = graph->tiers[node]};
    row.main_holder = row.name;
    if (node >= graph->object_count) {
        row.kind = owner_at(graph, node)->kind;
        row.is_of_threads = is_thread(owner_at(graph, node));
        return row;
    }
    row.kind = "shared";
    const HolderSet *sets = holdings->holders.sets.items;
    const HolderSet *set = &sets[holdings->holders.of_top[top]];
    row.has_more_holders = set->owner == NO_NODE;
    if (row.has_more_holders) set = &sets[set->smaller];
    uint32_t first = 0, nearest = holdings->holders.nearest[top];
    for (row.holder_count = set->size; set->size; set = &sets[set->smaller])
        row.holders[set->size - 1] = owner_at_top(holdings, first = set->owner)->name;
    bool prefers_first = owner_at_top(holdings, first)->standing == OWN_STATIC &&
                         owner_at_top(holdings, nearest)->standing != OWN_STATIC;
    row.main_holder = owner_at_top(holdings, prefers_first ? first : nearest)->name;
    row.is_of_threads = is_thread(owner_at_top(holdings, first));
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
    const uint64_t *retained = holdings->tree.retained;
    struct {
        Numbers vertices;
        uint32_t largest; /* a top */
    } *heads = allocate(holders->sets.count, sizeof *heads);
    for (uint32_t top = tops->owner_count; top < tops->vertices.count; top++) {
        uint32_t set = holders->of_top[top], vertex = tops->vertices.items[top];
        if (!heads[set].vertices.count ||
            retained[vertex] > retained[tops->vertices.items[heads[set].largest]])
            heads[set].largest = top;
        ARRAY_PUSH(heads[set].vertices, vertex);
    }
    for (size_t set = 0; set < holders->sets.count; set++) {
        if (!heads[set].vertices.count) continue;
        OwnerSummary row = owner_of_top(holdings, heads[set].largest);
        row.trunk = grow_branches(grower, heads[set].vertices.items, heads[set].vertices.count);
        ARRAY_PUSH(summary->owners, row);
        release(heads[set].vertices.items);
    }
    release(heads);
}

void crowd_add(Crowd *crowd, const OwnerSummary *owner, int64_t bytes) {
    if (!owner->is_of_threads) return;
    crowd->of_all_threads += bytes;
    if (bytes > 0 && bytes <= crowd->of_all_threads / 4) crowd->bytes = crowd->of_all_threads;
}

uint64_t bytes_of_many_threads(const HeapSummary *summary) {
    Crowd crowd = {0};
    for (size_t i = summary->owners.count; i-- > 0;)
        crowd_add(&crowd, &summary->owners.items[i],
                  (int64_t)summary->owners.items[i].trunk.retained);
    return (uint64_t)crowd.bytes;
}

/* -- Classes -- */

/* Walks the tree, knowing how many objects of each class are above: only the topmost count towards
   the class's retained size. */
static void summarize_classes(const Holdings *holdings, HeapSummary *summary) {
    const DominatorTree *tree = &holdings->tree;
    size_t label_count = holdings->graph->labels->texts.count + 1;
    ClassSummary *classes = allocate(label_count, sizeof *classes);
    uint32_t *above = allocate(label_count, sizeof *above);
    for (uint32_t vertex = tree->first_children[0]; vertex;) {
        if (is_object(holdings, vertex)) {
            Label name = name_of(holdings, vertex);
            classes[name].name = name;
            classes[name].count++;
            classes[name].bytes += holdings->graph->sizes.items[tree->nodes[vertex]];
            if (above[name]++ == 0) classes[name].retained += tree->retained[vertex];
        }
        uint32_t next = tree->first_children[vertex];
        for (; !next && vertex; vertex = tree->dominators[vertex]) {
            if (is_object(holdings, vertex)) above[name_of(holdings, vertex)]--;
            next = tree->next_siblings[vertex];
        }
        vertex = next;
    }
    for (size_t name = 0; name < label_count; name++)
        if (classes[name].count) ARRAY_PUSH(summary->classes, classes[name]);
    release(classes);
    release(above);
}

static int compare_owners(const void *left, const void *right) {
    const OwnerSummary *a = left, *b = right;
    return COMPARE(b->trunk.retained, a->trunk.retained);
}

static int compare_classes(const void *left, const void *right) {
    const ClassSummary *a = left, *b = right;
    return COMPARE(b->retained, a->retained);
}

void heap_summarize(HeapSummary *summary, const HeapGraph *graph) {
    Holdings holdings;
    BranchGrower grower;
    *summary = (HeapSummary){.recording = graph->recording,
                             .shot = graph->shot,
                             .objects = graph->object_count,
                             .bytes = graph->bytes,
                             .dangling_references = graph->dangling_references,
                             .repeated_objects = graph->repeated_objects,
                             .gaps = graph->gaps};
    holdings_find(&holdings, graph);
    branch_grower_init(&grower, graph, &holdings.tree, &summary->branches);
    summarize_owners(&holdings, &grower, summary);
    summarize_sets(&holdings, &grower, summary);
    branch_grower_free(&grower);
    summarize_classes(&holdings, summary);
    holdings_free(&holdings);
    ARRAY_SORT(summary->owners, compare_owners);
    ARRAY_SORT(summary->classes, compare_classes);
}

void heap_summary_free(HeapSummary *summary) {
    release(summary->owners.items);
    release(summary->classes.items);
    release(summary->branches.items);
}
