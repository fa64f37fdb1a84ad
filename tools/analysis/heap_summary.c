#include "analysis/heap_summary.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/dominators.h"
#include "analysis/heap_search.h"

/* A chain ends where no class has even this part of its owner's bytes: a tenth. */
enum { LEAST_PART_OF_OWNER = 10 };

typedef struct Summarizer {
    const HeapGraph *graph;
    DominatorTree tree;
    uint64_t *retained_by_class; /* by Label; all zero between uses */
    Numbers members, children;   /* the vertices of a chain's latest link, and those under them */
} Summarizer;

/* An object that no one owner dominates, and the owner with the shortest path to it. */
typedef struct Share {
    uint32_t owner, vertex;
} Share;

static Label name_of(const Summarizer *summarizer, uint32_t vertex) {
    return summarizer->graph->names.items[summarizer->tree.nodes[vertex]];
}

static bool is_object(const Summarizer *summarizer, uint32_t vertex) {
    return summarizer->tree.nodes[vertex] < summarizer->graph->object_count;
}

/* -- Owners -- */

/* Takes the members' children of their own class as members too, so that a list or a tree is one
   link, and lists the other children. Returns how many members there were in all. */
static uint64_t descend(Summarizer *summarizer, Label class_name) {
    const DominatorTree *tree = &summarizer->tree;
    uint64_t count = 0;
    summarizer->children.count = 0;
    for (; summarizer->members.count; count++) {
        uint32_t member = summarizer->members.items[--summarizer->members.count];
        for (uint32_t child = tree->first_children[member]; child;
             child = tree->next_siblings[child]) {
            Numbers *list = name_of(summarizer, child) == class_name ? &summarizer->members
                                                                     : &summarizer->children;
            ARRAY_PUSH(*list, child);
        }
    }
    return count;
}

/* Finds the class that retains most among the children, and makes those of it the members. */
static ChainLink choose_link(Summarizer *summarizer) {
    const Numbers *children = &summarizer->children;
    ChainLink link = {0};
    for (size_t i = 0; i < children->count; i++) {
        Label name = name_of(summarizer, children->items[i]);
        uint64_t *retained = &summarizer->retained_by_class[name];
        *retained += summarizer->tree.retained[children->items[i]];
        if (*retained > link.retained) link = (ChainLink){name, 0, *retained};
    }
    for (size_t i = 0; i < children->count; i++) {
        Label name = name_of(summarizer, children->items[i]);
        summarizer->retained_by_class[name] = 0;
        if (name == link.class_name) ARRAY_PUSH(summarizer->members, children->items[i]);
    }
    return link;
}

/* One buffer or string for each of many objects says less than those objects' class. */
static bool is_mere_payload(const OwnerSummary *owner, ChainLink link, bool holds_nothing) {
    if (!holds_nothing || !owner->chain_length) return false;
    uint64_t holders = owner->chain[owner->chain_length - 1].count;
    return holders > 1 && link.count <= holders;
}

static bool is_string_or_array(const char *class_name) {
    return strcmp(class_name, "System.String") == 0 || is_array_class(class_name);
}

/* Starts from the children, which are the owner's own. */
static void trace_main_chain(Summarizer *summarizer, OwnerSummary *owner) {
    while (summarizer->children.count) {
        summarizer->members.count = 0;
        ChainLink link = choose_link(summarizer);
        if (owner->chain_length && link.retained < owner->retained / LEAST_PART_OF_OWNER) return;
        link.count = descend(summarizer, link.class_name);
        bool is_data = !summarizer->children.count &&
                       is_string_or_array(label_text(summarizer->graph->labels, link.class_name));
        if (is_mere_payload(owner, link, is_data)) return;
        owner->chain_goes_on = owner->chain_length == LONGEST_CHAIN;
        if (owner->chain_goes_on) return;
        owner->chain[owner->chain_length++] = link;
    }
}

static void summarize_owner(Summarizer *summarizer, HeapSummary *summary, uint32_t vertex) {
    const DominatorTree *tree = &summarizer->tree;
    const Owner *owner = owner_at(summarizer->graph, tree->nodes[vertex]);
    OwnerSummary row = {
        .name = owner->name, .kind = owner->kind, .retained = tree->retained[vertex]};
    summarizer->children.count = 0;
    for (uint32_t child = tree->first_children[vertex]; child; child = tree->next_siblings[child])
        ARRAY_PUSH(summarizer->children, child);
    trace_main_chain(summarizer, &row);
    ARRAY_PUSH(summary->owners, row);
}

/* Takes the shares of one owner from the start of the list, and returns how many those are. */
static size_t summarize_shares(Summarizer *summarizer, HeapSummary *summary, const Share *shares,
                               size_t count) {
    const HeapGraph *graph = summarizer->graph;
    const char *nearest = label_text(graph->labels, graph->names.items[shares->owner]);
    OwnerSummary row = {.name = label_of_parts(graph->labels, "shared by ", nearest, " and others"),
                        .kind = "shared"};
    size_t taken = 0;
    summarizer->children.count = 0;
    for (; taken < count && shares[taken].owner == shares->owner; taken++) {
        ARRAY_PUSH(summarizer->children, shares[taken].vertex);
        row.retained += summarizer->tree.retained[shares[taken].vertex];
    }
    trace_main_chain(summarizer, &row);
    ARRAY_PUSH(summary->owners, row);
    return taken;
}

static int compare_shares(const void *left, const void *right) {
    const Share *a = left, *b = right;
    return COMPARE(a->owner, b->owner);
}

/* In a large program most of the heap can be shared, so that part too is given names. */
static void summarize_owners(Summarizer *summarizer, HeapSummary *summary) {
    const DominatorTree *tree = &summarizer->tree;
    ARRAY(Share) shares = {0};
    HeapSearch search;
    heap_search_begin(&search, summarizer->graph);
    for (uint32_t vertex = tree->first_children[0]; vertex; vertex = tree->next_siblings[vertex]) {
        if (is_object(summarizer, vertex))
            ARRAY_PUSH(shares,
                       (Share){heap_search_reach(&search, tree->nodes[vertex]).owner, vertex});
        else
            summarize_owner(summarizer, summary, vertex);
    }
    heap_search_free(&search);
    ARRAY_SORT(shares, compare_shares);
    for (size_t i = 0; i < shares.count;)
        i += summarize_shares(summarizer, summary, shares.items + i, shares.count - i);
    free(shares.items);
}

/* -- Classes -- */

/* Walks the tree, knowing how many objects of each class are above: only the topmost count towards
   the class's retained size. */
static void summarize_classes(const Summarizer *summarizer, HeapSummary *summary) {
    const DominatorTree *tree = &summarizer->tree;
    size_t label_count = summary->labels->texts.count + 1;
    ClassSummary *classes = allocate(label_count, sizeof *classes);
    uint32_t *above = allocate(label_count, sizeof *above);
    for (uint32_t vertex = tree->first_children[0]; vertex;) {
        if (is_object(summarizer, vertex)) {
            Label name = name_of(summarizer, vertex);
            classes[name].name = name;
            classes[name].count++;
            classes[name].bytes += summarizer->graph->sizes.items[tree->nodes[vertex]];
            if (above[name]++ == 0) classes[name].retained += tree->retained[vertex];
        }
        uint32_t next = tree->first_children[vertex];
        for (; !next && vertex; vertex = tree->dominators[vertex]) {
            if (is_object(summarizer, vertex)) above[name_of(summarizer, vertex)]--;
            next = tree->next_siblings[vertex];
        }
        vertex = next;
    }
    for (size_t name = 0; name < label_count; name++)
        if (classes[name].count) ARRAY_PUSH(summary->classes, classes[name]);
    free(classes);
    free(above);
}

static int compare_owners(const void *left, const void *right) {
    const OwnerSummary *a = left, *b = right;
    return COMPARE(b->retained, a->retained);
}

static int compare_classes(const void *left, const void *right) {
    const ClassSummary *a = left, *b = right;
    return COMPARE(b->retained, a->retained);
}

void heap_summary_read(HeapSummary *summary, Log *log, const Heapshot *shot, Labels *labels) {
    HeapGraph graph;
    Summarizer summarizer = {.graph = &graph};
    heap_graph_read(&graph, log, shot, labels, 0);
    dominator_tree_build(&summarizer.tree, &graph);
    *summary = (HeapSummary){.shot = shot,
                             .labels = labels,
                             .objects = graph.object_count,
                             .bytes = graph.bytes,
                             .dangling_references = graph.dangling_references,
                             .repeated_objects = graph.repeated_objects};
    summarizer.retained_by_class = allocate(labels->texts.count + 1, sizeof(uint64_t));
    summarize_owners(&summarizer, summary);
    summarize_classes(&summarizer, summary);
    ARRAY_SORT(summary->owners, compare_owners);
    ARRAY_SORT(summary->classes, compare_classes);
    free(summarizer.retained_by_class);
    free(summarizer.members.items);
    free(summarizer.children.items);
    dominator_tree_free(&summarizer.tree);
    heap_graph_free(&graph);
}

void heap_summary_free(HeapSummary *summary) {
    free(summary->owners.items);
    free(summary->classes.items);
}
