#include "heap/graph.h"

#include <stdlib.h>
#include <string.h>

/* In place of a tier, while they are being given out. */
enum { NO_TIER = TIER_COUNT, EXPLORED };

#define ARRAY_RESERVE(array, needed)                                                               \
    ((array).items = array_reserve((array).items, &(array).capacity, needed, ITEM_SIZE(array)))

/* -- Objects -- */

static Label class_of(GraphReader *reader, uint64_t type) {
    MapEntry *recent = &reader->recent_types[cache_slot(type, 0, TYPE_CACHE_BITS)];
    if (!recent->value || recent->key != type)
        *recent =
            (MapEntry){type, label_of_type(reader->graph->labels, type, reader->graph->shot->end)};
    return (Label)recent->value;
}

/* Offsets are summed afresh in a continuation, but from the object's start all the same. */
static void add_object(GraphReader *reader, const mlpd_heap_object *object) {
    HeapGraph *graph = reader->graph;
    if (object->size) {
        ARRAY_PUSH(graph->addresses, object->object);
        ARRAY_PUSH(graph->sizes, (uint32_t)object->size);
        ARRAY_PUSH(graph->names, class_of(reader, object->type));
        ARRAY_PUSH(graph->first_edges, (uint32_t)reader->target_addresses.count);
    } else if (!graph->addresses.count || ARRAY_LAST(graph->addresses) != object->object) {
        graph->dangling_references += object->ref_count;
        return;
    }
    size_t count = reader->target_addresses.count, total = count + object->ref_count;
    uint64_t *targets = ARRAY_RESERVE(reader->target_addresses, total);
    uint32_t *offsets = ARRAY_RESERVE(graph->offsets, total);
    uint64_t no_offset = graph->recording->header.format > 1 ? 0 : NO_OFFSET;
    for (uint32_t i = 0; i < object->ref_count; i++) {
        targets[count + i] = object->refs[i].target;
        offsets[count + i] = (uint32_t)LESSER(object->refs[i].offset | no_offset, NO_OFFSET);
    }
    reader->target_addresses.count = graph->offsets.count = total;
    reader->is_too_large =
        GREATER(graph->addresses.count, reader->target_addresses.count) >= MOST_HEAP_ITEMS;
}

/* Keeps the first record of each address. */
static void drop_repeated_objects(GraphReader *reader, AddressIndex *index) {
    HeapGraph *graph = reader->graph;
    uint32_t kept = 0, kept_edges = 0;
    for (uint32_t object = 0; object < graph->object_count; object++)
        if (address_index_find(index, graph->addresses.items[object]) != object)
            graph->sizes.items[object] = 0;
    for (uint32_t object = 0; object < graph->object_count; object++) {
        if (!graph->sizes.items[object]) continue;
        uint32_t edge = edges_begin(graph, object), end = edges_end(graph, object);
        graph->addresses.items[kept] = graph->addresses.items[object];
        graph->sizes.items[kept] = graph->sizes.items[object];
        graph->names.items[kept] = graph->names.items[object];
        graph->first_edges.items[kept++] = kept_edges;
        for (; edge < end; edge++, kept_edges++) {
            reader->target_addresses.items[kept_edges] = reader->target_addresses.items[edge];
            graph->offsets.items[kept_edges] = graph->offsets.items[edge];
        }
    }
    graph->first_edges.items[kept] = kept_edges;
    graph->repeated_objects = graph->object_count - kept;
    graph->addresses.count = graph->sizes.count = graph->names.count = graph->object_count = kept;
    graph->first_edges.count = (size_t)kept + 1;
}

static void index_objects(GraphReader *reader, AddressIndex *index) {
    HeapGraph *graph = reader->graph;
    graph->object_count = (uint32_t)graph->addresses.count;
    ARRAY_PUSH(graph->first_edges, (uint32_t)reader->target_addresses.count);
    address_index_build(index, graph->addresses.items, graph->object_count);
    if (!index->are_distinct) {
        drop_repeated_objects(reader, index);
        address_index_free(index);
        address_index_build(index, graph->addresses.items, graph->object_count);
    }
    graph->node_count = graph->object_count;
    for (uint32_t object = 0; object < graph->object_count; object++)
        graph->bytes += graph->sizes.items[object];
}

static void resolve_references(GraphReader *reader, AddressIndex *index) {
    HeapGraph *graph = reader->graph;
    uint32_t count = edges_begin(graph, graph->object_count), kept = 0;
    uint32_t *targets = ARRAY_RESERVE(graph->targets, graph->offsets.capacity);
    size_t missing = address_index_find_all(index, reader->target_addresses.items, count, targets);
    for (uint32_t object = 0, edge = 0; object < graph->object_count && missing; object++) {
        for (uint32_t end = edges_end(graph, object); edge < end; edge++) {
            targets[kept] = targets[edge];
            graph->offsets.items[kept] = graph->offsets.items[edge];
            kept += targets[edge] != NO_NODE;
        }
        graph->first_edges.items[object + 1] = kept;
    }
    graph->dangling_references += missing;
    graph->offsets.count = graph->targets.count = count - missing;
}

/* -- Owners -- */

static void add_owner(HeapGraph *graph, Owner owner) {
    ARRAY_PUSH(graph->owners, owner);
    ARRAY_PUSH(graph->names, owner.name);
    ARRAY_PUSH(graph->first_edges, (uint32_t)graph->targets.count);
    graph->node_count++;
}

/* Gives the latest owner an edge. */
static void add_root(GraphReader *reader, uint32_t object, uint32_t offset) {
    ARRAY_PUSH(reader->graph->targets, object);
    ARRAY_PUSH(reader->graph->offsets, offset);
    ARRAY_LAST(reader->graph->first_edges)++;
}

/* Marks the node, and all that it reaches through nodes marked `old`. */
static void flood(HeapGraph *graph, Numbers *pending, uint32_t start, uint8_t old, uint8_t mark) {
    graph->tiers[start] = mark;
    ARRAY_PUSH(*pending, start);
    while (pending->count) {
        uint32_t node = pending->items[--pending->count];
        for (uint32_t edge = edges_begin(graph, node); edge < edges_end(graph, node); edge++) {
            uint32_t target = graph->targets.items[edge];
            if (graph->tiers[target] != old) continue;
            graph->tiers[target] = mark;
            ARRAY_PUSH(*pending, target);
        }
    }
}

/* The unreached get as few roots as will do, so that a structure among them still has its head on
   top. Of the places where a search had to start, only later ones can reach earlier ones. */
static void own_unreached(GraphReader *reader, Numbers *pending) {
    HeapGraph *graph = reader->graph;
    Numbers starts = {0};
    for (uint32_t object = 0; object < graph->object_count; object++) {
        if (graph->tiers[object] == TIER_STACK) graph->gaps.passing += graph->sizes.items[object];
        if (graph->tiers[object] >= NO_TIER) graph->gaps.unreached += graph->sizes.items[object];
        if (graph->tiers[object] != NO_TIER) continue;
        ARRAY_PUSH(starts, object);
        flood(graph, pending, object, NO_TIER, EXPLORED);
    }
    if (starts.count) {
        graph->tiers[graph->node_count] = TIER_UNREACHED;
        add_owner(graph, (Owner){label_of_text(graph->labels, "(no recorded root)"), TIER_UNREACHED,
                                 OTHER_ROOT, "unreached", NO_LABEL});
    }
    while (starts.count) {
        uint32_t object = starts.items[--starts.count];
        if (graph->tiers[object] != EXPLORED) continue;
        add_root(reader, object, NO_OFFSET);
        flood(graph, pending, object, EXPLORED, TIER_UNREACHED);
    }
    release(starts.items);
}

static void assign_tiers(GraphReader *reader) {
    HeapGraph *graph = reader->graph;
    Numbers pending = {0};
    graph->tiers = memset(allocate((size_t)graph->node_count + 1, 1), NO_TIER, graph->node_count);
    for (unsigned tier = 0; tier < TIER_UNREACHED; tier++)
        for (uint32_t node = graph->object_count; node < graph->node_count; node++)
            if (owner_at(graph, node)->tier == tier)
                flood(graph, &pending, node, NO_TIER, (uint8_t)tier);
    own_unreached(reader, &pending);
    release(pending.items);
}

static void add_owners(GraphReader *reader, const HeapRoots *roots) {
    reader->is_too_large |= roots->owned.count >= MOST_HEAP_ITEMS;
    for (size_t i = 0; i < roots->owned.count && !reader->is_too_large; i++) {
        OwnedRoot root = roots->owned.items[i];
        if (root.owner == reader->graph->owners.count)
            add_owner(reader->graph, roots->owners.items[root.owner]);
        add_root(reader, root.object, root.offset);
    }
}

/* -- The passes -- */

static void build_graph(GraphReader *reader) {
    HeapGraph *graph = reader->graph;
    HeapRoots *roots = &reader->roots;
    AddressIndex index;
    index_objects(reader, &index);
    resolve_references(reader, &index);
    release(reader->target_addresses.items);
    heap_roots_resolve(roots, &index);
    address_index_free(&index);
    if (!reader->keeps_addresses) {
        release(graph->addresses.items);
        graph->addresses.items = NULL;
    }
    graph->gaps.lacks_roots = !roots->are_recorded;
    graph->gaps.lacks_moves =
        roots->are_recorded && !roots->have_slots && !(graph->recording->kinds & KIND(GC_MOVES));
    add_owners(reader, roots);
    heap_roots_free(roots);
    assign_tiers(reader);
}

static void add_batch(void *self, const Batch *batch) {
    GraphReader *reader = self;
    for (const mlpd_event *event = batch->begin; event < batch->end; event++) {
        if (!is_among(event, reader->analysis.kinds)) continue;
        if (event->kind != MLPD_HEAP_OBJECT)
            heap_roots_add(&reader->roots, event);
        else if (heapshot_holds(reader->graph->shot, event) && !reader->is_too_large)
            add_object(reader, &event->as.heap_object);
    }
}

/* The first pass is for the root regions, and the second reads only the shot's own buffers. */
static bool finish(void *self) {
    GraphReader *reader = self;
    if (reader->analysis.kinds != REGION_KINDS) {
        build_graph(reader);
        return false;
    }
    HeapGraph *graph = reader->graph;
    size_t count = (size_t)LESSER(graph->shot->objects, MOST_HEAP_ITEMS);
    ARRAY_RESERVE(graph->addresses, count);
    ARRAY_RESERVE(graph->sizes, count);
    ARRAY_RESERVE(graph->names, count);
    ARRAY_RESERVE(graph->first_edges, count);
    /* After format 15 every root has a slot, and so its final address. */
    reader->analysis.kinds = KIND(HEAP_OBJECT) | KIND(HEAP_ROOTS) |
                             (graph->recording->header.format > 15 ? 0 : KIND(GC_MOVES));
    reader->analysis.extent = heapshot_extent(reader->graph->shot);
    return true;
}

void graph_reader_init(GraphReader *reader, HeapGraph *graph, const Recording *recording,
                       const Heapshot *shot, bool keeps_addresses) {
    *graph = (HeapGraph){.recording = recording, .shot = shot, .labels = recording->labels};
    *reader = (GraphReader){.analysis = {.kinds = REGION_KINDS,
                                         .extent.end = shot->end,
                                         .add_batch = add_batch,
                                         .finish = finish},
                            .graph = graph,
                            .keeps_addresses = keeps_addresses,
                            .roots = {.recording = recording, .shot = shot}};
}

void heap_graph_free(HeapGraph *graph) {
    release(graph->addresses.items);
    release(graph->sizes.items);
    release(graph->names.items);
    release(graph->first_edges.items);
    release(graph->tiers);
    release(graph->targets.items);
    release(graph->offsets.items);
    release(graph->owners.items);
}
