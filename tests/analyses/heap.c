/* Retained sizes, holders and cuts against their definitions, by brute force on random heaps: a
   node retains what can no longer be reached once it is taken away. */
#include "heap/leaks.h"
#include "heap/paths.h"
#include "heap/summary.h"
#include "support/fixture.h"

/* A set of nodes is a bit mask. Objects come first, then the statics, a stack and the ephemerons.
   An object is made only as the target of an edge, so that all are reached. */
enum { HEAPS = 400, MOST_OBJECTS = 48, STATICS = 7, STACK = MOST_OBJECTS + STATICS, EPHEMERONS };
enum { NODES = EPHEMERONS + 1, CLASSES = 6 };
typedef uint64_t Nodes;

#define NODE(node) ((Nodes)1 << (node))
#define OBJECTS (NODE(MOST_OBJECTS) - 1)
#define OWNERS (NODE(NODES) - NODE(MOST_OBJECTS))

typedef struct Heap {
    size_t count, sizes[MOST_OBJECTS], classes[MOST_OBJECTS];
    Nodes edges[NODES]; /* after drop_idle_edges, only those that hold */
} Heap;

static Nodes reach(const Heap *heap, Nodes from, Nodes removed) {
    Nodes seen = from & ~removed;
    for (Nodes before = 0; seen != before;) {
        before = seen;
        for (size_t node = 0; node < NODES; node++)
            if (seen & NODE(node)) seen |= heap->edges[node] & ~removed;
    }
    return seen;
}

static Nodes retained_by(const Heap *heap, size_t node) {
    return reach(heap, OWNERS, 0) & ~reach(heap, OWNERS, NODE(node));
}

static uint64_t bytes_of(const Heap *heap, Nodes nodes) {
    uint64_t bytes = 0;
    for (size_t i = 0; i < heap->count; i++) bytes += nodes & NODE(i) ? heap->sizes[i] : 0;
    return bytes;
}

static uint64_t count_of(Nodes nodes) {
    uint64_t count = 0;
    for (; nodes; nodes &= nodes - 1) count++;
    return count;
}

static size_t random_owner(void) {
    return MOST_OBJECTS + random_below(NODES - MOST_OBJECTS);
}

static Heap random_heap(void) {
    Heap heap = {.count = 2 + random_below(MOST_OBJECTS - 1)};
    for (size_t node = 0; node < heap.count; node++) {
        size_t from = !node || !random_below(10) ? random_owner()
                      : random_below(2)          ? node - 1
                                                 : random_below(node);
        heap.edges[from] |= NODE(node);
        heap.sizes[node] = 8 + 8 * random_below(30);
        heap.classes[node] = random_below(CLASSES);
    }
    size_t odds_against_root = 1 + random_below(6);
    for (size_t left = random_below(heap.count + 2); left; left--) {
        size_t from = random_below(odds_against_root) ? random_below(heap.count) : random_owner();
        heap.edges[from] |= NODE(random_below(heap.count));
    }
    return heap;
}

static void drop_idle_edges(Heap *heap) {
    Nodes lasting = reach(heap, NODE(STACK) - NODE(MOST_OBJECTS), 0);
    Nodes not_ephemeral = lasting | reach(heap, NODE(STACK), 0);
    for (size_t node = 0; node < NODES; node++) {
        if (!(lasting & NODE(node))) heap->edges[node] &= ~lasting;
        if (!(not_ephemeral & NODE(node))) heap->edges[node] &= ~not_ephemeral;
    }
}

/* The statics are named S0 to S6, and the classes C0 to C5. */
static void encode_heap(Bytes *log, const Heap *heap) {
    encode(log, "header:17 buffer:1:1000");
    for (size_t i = 0; i < CLASSES; i++) encode(log, "22 u:0 01 s:%zu s:1 t:C%zu", i + 1, i);
    for (size_t node = MOST_OBJECTS; node < NODES; node++) {
        encode(log, "22 u:0 01 s:%zu s:1 t:S%zu", node, node - MOST_OBJECTS);
        encode(log, "46 u:0 s:%zu u:8 %s s:%zu t:", node * 8,
               node == STACK        ? "01"
               : node == EPHEMERONS ? "0f"
                                    : "03",
               node);
    }
    encode(log, "06 u:1");
    for (size_t node = 0; node < NODES; node++) {
        if (node < heap->count)
            encode(log, "26 u:0 s:%zu s:%zu u:%zu 01 u:%zu", (node + 1) * 32,
                   heap->classes[node] + 1, heap->sizes[node], (size_t)count_of(heap->edges[node]));
        for (size_t to = 0; to < heap->count; to++) {
            if (!(heap->edges[node] & NODE(to))) continue;
            if (node >= MOST_OBJECTS) encode(log, "36 u:0 u:1 s:%zu", node * 8);
            encode(log, node < MOST_OBJECTS ? "u:8 s:%zu" : "s:%zu", (to + 1) * 32);
        }
    }
    encode(log, "16 u:1 end");
}

static size_t owner_named(const char *name) {
    if (starts_with(name, "static S")) return MOST_OBJECTS + (size_t)(name[8] - '0');
    return starts_with(name, "stack") ? STACK : EPHEMERONS;
}

/* The objects that exactly these owners reach; with `has_more`, these first and then others. */
static Nodes reached_by_just(const Heap *heap, Nodes owners, bool has_more) {
    Nodes objects = OBJECTS, by_later = 0;
    for (size_t owner = MOST_OBJECTS; owner < NODES; owner++) {
        Nodes reached = reach(heap, NODE(owner), 0);
        if (has_more && NODE(owner) > owners)
            by_later |= reached;
        else
            objects &= owners & NODE(owner) ? reached : ~reached;
    }
    return has_more ? objects & by_later : objects;
}

static size_t sets_seen, open_sets_seen, fields_cut;

static void check_owners(const Heap *heap, const HeapSummary *summary) {
    const Labels *labels = summary->recording->labels;
    uint64_t total = 0;
    for (size_t i = 0; i < summary->owners.count; i++) {
        const OwnerSummary *row = &summary->owners.items[i];
        Nodes owners = 0;
        uint64_t in_branches = 0;
        for (size_t k = 0; k < row->holder_count; k++)
            owners |= NODE(owner_named(label_text(labels, row->holders[k])));
        Nodes expected = owners ? reached_by_just(heap, owners, row->has_more_holders)
                                : retained_by(heap, owner_named(label_text(labels, row->name)));
        CHECK(row->trunk.retained == bytes_of(heap, expected));
        for (size_t k = 0; k < row->trunk.branch_count; k++)
            in_branches += branch_at(summary, &row->trunk, k)->retained;
        CHECK(in_branches == row->trunk.retained);
        total += row->trunk.retained;
        sets_seen += owners != 0;
        open_sets_seen += row->has_more_holders;
    }
    CHECK(total == bytes_of(heap, OBJECTS));
}

static uint64_t retained_by_class(const Heap *heap, size_t class) {
    Nodes lost = 0;
    for (size_t node = 0; node < heap->count; node++)
        if (heap->classes[node] == class) lost |= retained_by(heap, node);
    return bytes_of(heap, lost);
}

static void check_classes(const Heap *heap, const HeapSummary *summary) {
    for (size_t i = 0; i < summary->classes.count; i++) {
        const ClassSummary *row = &summary->classes.items[i];
        size_t class = (size_t)(label_text(summary->recording->labels, row->name)[1] - '0');
        CHECK(row->retained == retained_by_class(heap, class));
    }
}

static bool is_route_real(const Heap *heap, const HeapGraph *graph, const Route *route) {
    const Step *first = route->items;
    size_t start =
        first->node < heap->count ? first->node : owner_named(node_text(graph, first->node));
    for (size_t i = 1; i < route->count; start = route->items[i++].node)
        if (!(reach(heap, NODE(start), 0) & NODE(route->items[i].node))) return false;
    return true;
}

static void check_owners_of(const Heap *heap, const Heap *whole, const HeapGraph *graph,
                            const bool *flags, Nodes chosen) {
    Holders holders = find_owners_of(graph, flags);
    size_t expected = 0, listed = 0;
    for (size_t owner = MOST_OBJECTS; owner < NODES; owner++)
        expected += (reach(heap, NODE(owner), 0) & chosen) != 0;
    for (const Holder *holder = holders.items; holder < holders.items + holders.count; holder++) {
        size_t owner = owner_named(label_text(graph->labels, holder->name));
        uint64_t count = count_of(reach(heap, NODE(owner), 0) & chosen);
        CHECK(holder->is_lower_bound ? holder->count <= count : holder->count == count);
        if (!holder->count) continue;
        CHECK(flags[ARRAY_LAST(holder->route).node] && is_route_real(whole, graph, &holder->route));
        listed++;
    }
    CHECK(listed == expected);
}

/* Sets a place to null, as a programmer would, knowing only its name. An object's references are at
   offsets 8, 16 and so on, in the order of their targets. */
static void cut_place(Heap *cut, const Heap *whole, const char *name) {
    if (*name != 'C') {
        cut->edges[owner_named(name)] = 0;
        return;
    }
    fields_cut++;
    for (size_t node = 0; node < whole->count; node++)
        for (size_t to = 0, offset = 0; to < whole->count; to++)
            if (whole->classes[node] == (size_t)(name[1] - '0') && whole->edges[node] & NODE(to) &&
                (offset += 8) == strtoul(name + 3, NULL, 10))
                cut->edges[node] &= ~NODE(to);
}

/* Asks why the objects of the last one's class are alive. `whole` has the idle edges too. */
static void check_cut(const Heap *heap, const Heap *whole, const HeapGraph *graph) {
    bool flags[NODES] = {0};
    Nodes chosen = 0, roots = OWNERS & ~NODE(EPHEMERONS);
    Heap rest = *whole;
    HeapPaths paths;
    Cut cut;
    for (size_t node = 0; node < heap->count; node++) {
        flags[node] = heap->classes[node] == heap->classes[heap->count - 1];
        chosen |= flags[node] ? NODE(node) : 0;
    }
    check_owners_of(heap, whole, graph, flags, chosen);
    cut_find(&cut, graph, flags, graph->names.items[heap->count - 1]);
    for (size_t i = 0; i < cut.places.count; i++) {
        cut_place(&rest, whole, label_text(graph->labels, cut.places.items[i].name));
        CHECK(is_route_real(whole, graph, &cut.places.items[i].route));
    }
    for (size_t i = 0; i < cut.passing.count; i++)
        cut_place(&rest, whole, label_text(graph->labels, cut.passing.items[i].name));
    Nodes live = reach(whole, roots, 0), left = reach(&rest, roots, 0);
    CHECK(!(left & chosen) && !cut.survivors);
    CHECK(cut.freed >= bytes_of(heap, live & chosen) && cut.freed <= bytes_of(heap, live & ~left));
    CHECK(cut.weakly_held == count_of(chosen & ~live));
    heap_paths_find(&paths, &cut);
    CHECK(paths.retained == bytes_of(heap, OBJECTS & ~reach(heap, OWNERS, chosen)));
}

/* What holds most in one shot is all there, and is reached as it is said to be. */
static void check_places(const Heap *whole, const HeapGraph *graph) {
    Leaks leaks;
    find_leaks(&leaks, NULL, graph);
    CHECK(leaks.list.count > 0);
    for (size_t i = 0; i < leaks.list.count; i++) {
        const Leak *leak = &leaks.list.items[i];
        CHECK(leak->growth <= leak->bytes && leak->bytes <= graph->bytes);
        for (size_t k = 0; k < leak->keeper_count; k++)
            CHECK(is_route_real(whole, graph, &leak->keepers[k].route));
    }
}

int main(void) {
    for (int i = 0; i < HEAPS; i++) {
        Heap heap = random_heap(), whole = heap;
        Fixture fixture = {0};
        GraphReader reader;
        HeapGraph graph;
        HeapSummary summary;
        subject("random heap %d", i);
        encode_heap(&fixture.log, &heap);
        drop_idle_edges(&heap);
        const Recording *recording = fixture_survey(&fixture);
        graph_reader_init(&reader, &graph, recording, default_heapshot(&recording->heapshots),
                          false);
        fixture_run(&fixture, &reader.analysis);
        heap_summarize(&summary, &graph);
        check_owners(&heap, &summary);
        check_classes(&heap, &summary);
        check_cut(&heap, &whole, &graph);
        check_places(&whole, &graph);
        heap_summary_free(&summary);
        heap_graph_free(&graph);
        fixture_free(&fixture);
    }
    subject("%zu sets, %zu open, %zu fields cut", sets_seen, open_sets_seen, fields_cut);
    CHECK(sets_seen > HEAPS && open_sets_seen > HEAPS / 20 && fields_cut > HEAPS / 20);
    return finish("heap");
}
