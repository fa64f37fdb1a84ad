#include "heap/places.h"

#include <string.h>

enum { EMPTY_SET, CACHE_BITS = 12 };

/* In a level of the walk, this marks a place. The objects that it has reached follow. */
#define PLACE_MARK 0x80000000u

/* Beside an object's set, so that most visits read nothing else. */
#define TAKES_NO_MORE (1u << SET_NUMBER_BITS)
#define PASSES_NOTHING_ON (2u << SET_NUMBER_BITS)

bool *flag_classes(const HeapGraph *graph, const Numbers *classes) {
    bool *by_label = allocate(graph->labels->texts.count + 1, sizeof *by_label);
    bool *flags = allocate(graph->node_count, sizeof *flags);
    for (size_t i = 0; i < classes->count; i++) by_label[classes->items[i]] = true;
    for (uint32_t object = 0; object < graph->object_count && classes->count; object++)
        flags[object] = by_label[graph->names.items[object]];
    release(by_label);
    return flags;
}

/* -- Gathering the places -- */

typedef struct Gatherer {
    Places *places;
    Label thread_classes[2];
    Map by_field; /* from a holder's name and an offset, to a place from 1 */
    MapEntry recent[1 << CACHE_BITS];
} Gatherer;

static uint32_t number_of(Places *places, Place place) {
    (void)KEYED_ITEM(places->list, (uint64_t)place.rank << 32 | place.name, place);
    return (uint32_t)places->list.at;
}

static Place place_named(const Places *places, const char *name, const char *kind, Rank rank) {
    Label label = label_of_lasting_text(places->graph->labels, name);
    return (Place){label, {label, .offset = NO_OFFSET, .is_root = true}, kind, .rank = rank};
}

static Place place_at(const Places *places, uint32_t node, uint32_t offset) {
    static const Rank ranks[] = {RANK_LASTING, RANK_STACK, RANK_EPHEMERON, RANK_UNREACHED};
    const HeapGraph *graph = places->graph;
    Field field = field_at(graph, node, places->grouping == BY_OWNER ? NO_OFFSET : offset);
    Label name = place_label(graph->recording, field, places->is_by_field_name);
    if (!field.is_root) return (Place){name, field, "field", .is_own = true};
    const Owner *owner = owner_at(graph, node);
    if (places->grouping != BY_OWNER && strcmp(owner->kind, "gc_handle") == 0)
        return place_named(places, "GC handles", owner->kind, RANK_LASTING);
    if (places->grouping == BY_FIELD_ACROSS_THREADS && strcmp(owner->kind, "stack") == 0)
        return place_named(places, "stacks", owner->kind, RANK_STACK);
    return (Place){name, field, owner->kind, ranks[owner->tier],
                   .is_own = owner->standing == OWN_STATIC};
}

static bool is_root_of_thread(const Gatherer *gatherer, uint32_t node, uint32_t edge) {
    const HeapGraph *graph = gatherer->places->graph;
    if (node < graph->object_count || gatherer->places->grouping == BY_OWNER) return false;
    Label class_name = graph->names.items[graph->targets.items[edge]];
    return (class_name == gatherer->thread_classes[0] ||
            class_name == gatherer->thread_classes[1]) &&
           owner_at(graph, node)->standing > LIBRARY_STATIC && !is_unreached_owner(graph, node);
}

/* A place's name is put together only once, since it can be long. */
static uint32_t place_of_edge(Gatherer *gatherer, uint32_t node, uint32_t edge) {
    Places *places = gatherer->places;
    const HeapGraph *graph = places->graph;
    if (is_root_of_thread(gatherer, node, edge))
        return number_of(places, place_named(places, "threads", "threads", RANK_THREADS));
    uint32_t offset = graph->offsets.items[edge];
    uint64_t key = (uint64_t)graph->names.items[node] << 32 | offset;
    MapEntry *recent = &gatherer->recent[cache_slot(key, 0, CACHE_BITS)];
    if (recent->key != key) {
        uint64_t *known = map_insert(&gatherer->by_field, key);
        if (!*known) *known = 1 + number_of(places, place_at(places, node, offset));
        *recent = (MapEntry){key, *known - 1};
    }
    return (uint32_t)recent->value;
}

/* The order decides between places that are as near, and so has to be the same in every shot. */
static int compare_places(const void *left, const void *right) {
    const Place *a = left, *b = right;
    if (a->rank != b->rank) return COMPARE(a->rank, b->rank);
    return a->is_own != b->is_own ? COMPARE(b->is_own, a->is_own) : COMPARE(a->name, b->name);
}

static void gather(Places *places) {
    const HeapGraph *graph = places->graph;
    Gatherer *gatherer = allocate(1, sizeof *gatherer);
    gatherer->places = places;
    gatherer->thread_classes[0] = label_of_text(graph->labels, "System.Threading.Thread");
    gatherer->thread_classes[1] = label_of_text(graph->labels, "System.Threading.InternalThread");
    for (uint32_t node = 0; node < graph->node_count; node++) {
        if (node < graph->object_count && !places->is_fixed[node]) continue;
        if (places->may_hold && !places->may_hold[node]) continue;
        for (uint32_t edge = edges_begin(graph, node); edge < edges_end(graph, node); edge++) {
            if (places->may_be_held && !places->may_be_held[graph->targets.items[edge]]) continue;
            uint32_t number = place_of_edge(gatherer, node, edge);
            Place *place = &places->list.items[number];
            place->holder_count += !place->holder_count || place->last_holder != node;
            place->last_holder = node;
            ARRAY_PUSH(place->edges, edge);
        }
    }
    ARRAY_SORT(places->list, compare_places);
    map_free(&gatherer->by_field);
    release(gatherer);
}

/* -- Spreading them -- */

/* Returns whether the set can take the place, and then has the result as its latest_set. */
static bool extend_set(Places *places, uint32_t number, uint32_t place) {
    PlaceSet *set = &places->sets.items[number];
    Place *holder = &places->list.items[place];
    if ((number != EMPTY_SET && set->rank != holder->rank) || is_among_first(set, set->size, place))
        return false;
    if (set->size == MOST_HOLDERS) {
        holder->is_crowded_out = true;
        return false;
    }
    if (places->sets.count >> SET_NUMBER_BITS) run_out_of_memory();
    PlaceSet larger = *set;
    larger.places[larger.size++] = place;
    larger.rank = (uint8_t)holder->rank;
    larger.latest_place = NO_NODE;
    set->latest_place = place;
    set->latest_set = (uint32_t)places->sets.count;
    ARRAY_PUSH(places->sets, larger);
    return true;
}

/* Only a search within bounds needs to know which places were crowded out. */
static void visit(Places *places, Numbers *level, uint32_t place, uint32_t object) {
    uint32_t number = set_number(places, object), flags = places->set_of[object] - number;
    if (places->sets.items[number].latest_place != place && !extend_set(places, number, place))
        return;
    const PlaceSet *set = &places->sets.items[number];
    if (set->size == MOST_HOLDERS - 1 && !places->may_be_held) flags |= TAKES_NO_MORE;
    places->set_of[object] = set->latest_set | flags;
    if (!(flags & PASSES_NOTHING_ON)) ARRAY_PUSH(*level, object);
}

static void begin_place(Numbers *level, uint32_t place) {
    if (level->count && ARRAY_LAST(*level) & PLACE_MARK) level->count--;
    ARRAY_PUSH(*level, place | PLACE_MARK);
}

/* Breadth first, from all places of a rank at once. */
static void spread(Places *places, Rank rank) {
    const HeapGraph *graph = places->graph;
    const uint32_t *targets = graph->targets.items, *set_of = places->set_of;
    Numbers level = {0}, next = {0};
    for (uint32_t place = 0; place < places->list.count; place++) {
        if (places->list.items[place].rank != rank) continue;
        Numbers edges = places->list.items[place].edges;
        begin_place(&next, place);
        for (size_t i = 0; i < edges.count; i++)
            if (!(set_of[targets[edges.items[i]]] & TAKES_NO_MORE))
                visit(places, &next, place, targets[edges.items[i]]);
    }
    while (next.count > 1) {
        Numbers spare = level;
        level = next;
        next = spare;
        next.count = 0;
        for (uint32_t i = 0, place = 0; i < level.count; i++) {
            uint32_t item = level.items[i];
            if (item & PLACE_MARK) {
                begin_place(&next, place = item & ~PLACE_MARK);
                continue;
            }
            for (uint32_t edge = edges_begin(graph, item), end = edges_end(graph, item); edge < end;
                 edge++)
                if (!(set_of[targets[edge]] & TAKES_NO_MORE))
                    visit(places, &next, place, targets[edge]);
        }
    }
    release(level.items);
    release(next.items);
}

void places_find(Places *places) {
    const HeapGraph *graph = places->graph;
    gather(places);
    ARRAY_PUSH(places->sets, (PlaceSet){.latest_place = NO_NODE});
    places->set_of = allocate(graph->object_count, sizeof *places->set_of);
    for (uint32_t object = 0; object < graph->object_count; object++) {
        bool is_end =
            places->is_fixed[object] || edges_begin(graph, object) == edges_end(graph, object);
        bool is_closed = places->may_be_held && !places->may_be_held[object];
        places->set_of[object] = (is_end ? PASSES_NOTHING_ON : 0) | (is_closed ? TAKES_NO_MORE : 0);
    }
    for (Rank rank = 0; rank < RANK_COUNT; rank++) spread(places, rank);
}

void places_free(Places *places) {
    for (size_t i = 0; i < places->list.count; i++) release(places->list.items[i].edges.items);
    KEYED_FREE(places->list);
    release(places->sets.items);
    release(places->set_of);
    release(places->is_fixed);
    release(places->may_hold);
    release(places->may_be_held);
}
