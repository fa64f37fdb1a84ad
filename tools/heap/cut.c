/* The zone is what leads to the objects without passing a place. The cut is every place that points
   into the zone, and that the roots reach without passing one of the objects. Any path to them
   leaves its last place by such a reference, so the cut is whole. It need not be minimal: a minimal
   one can hide the user's event behind a static of the library. */
#include "heap/cut.h"

#include <string.h>

#include "heap/ledger.h"

enum {
    /* A place that was crowded out needs a search of the whole zone for its route. */
    MOST_WIDE_SEARCHES = 16,
    /* Places are ranked by growth if one has gained this part of the objects. */
    NOTABLE_PART = 50
};

/* For each node, the first tier whose owners reach it, or TIER_COUNT. The walk goes through no node
   in `stops`, and along no edge in `is_cut`; either may be NULL. */
static uint8_t *mark(const HeapGraph *graph, const bool *stops, const bool *is_cut) {
    uint8_t *marks = memset(allocate(graph->node_count, 1), TIER_COUNT, graph->node_count);
    Numbers pending = {0};
    for (unsigned tier = 0; tier < TIER_COUNT; tier++) {
        for (uint32_t node = graph->object_count; node < graph->node_count; node++)
            if (graph->tiers[node] == tier) marks[ARRAY_PUSH(pending, node)] = (uint8_t)tier;
        while (pending.count) {
            uint32_t node = pending.items[--pending.count];
            for (uint32_t edge = edges_begin(graph, node); edge < edges_end(graph, node); edge++) {
                uint32_t object = graph->targets.items[edge];
                if (marks[object] != TIER_COUNT || (is_cut && is_cut[edge])) continue;
                marks[object] = (uint8_t)tier;
                if (!stops || !stops[object]) ARRAY_PUSH(pending, object);
            }
        }
    }
    release(pending.items);
    return marks;
}

static bool *find_zone(const HeapGraph *graph, const bool *chosen, const bool *is_fixed) {
    uint32_t count = graph->object_count, edge_count = edges_begin(graph, count);
    uint32_t *firsts = allocate((size_t)count + 1, sizeof *firsts);
    uint32_t *referrers = allocate(edge_count, sizeof *referrers);
    for (uint32_t edge = 0; edge < edge_count; edge++) firsts[graph->targets.items[edge]]++;
    for (uint32_t object = 0; object < count; object++) firsts[object + 1] += firsts[object];
    for (uint32_t object = 0; object < count; object++)
        for (uint32_t edge = edges_begin(graph, object); edge < edges_end(graph, object); edge++)
            referrers[--firsts[graph->targets.items[edge]]] = object;

    bool *zone = memcpy(allocate(graph->node_count, sizeof *zone), chosen, count * sizeof *zone);
    Numbers pending = {0};
    for (uint32_t start = 0; start < count; start++) {
        if (chosen[start]) ARRAY_PUSH(pending, start);
        while (pending.count) {
            uint32_t object = pending.items[--pending.count];
            for (uint32_t at = firsts[object]; at < firsts[object + 1]; at++)
                if (!zone[referrers[at]] && !is_fixed[referrers[at]])
                    zone[ARRAY_PUSH(pending, referrers[at])] = true;
        }
    }
    release(pending.items);
    release(referrers);
    release(firsts);
    return zone;
}

/* -- The holders -- */

typedef struct Ranked {
    uint64_t count;
    uint32_t place;
} Ranked;

static int compare_ranked(const void *left, const void *right) {
    return COMPARE(((const Ranked *)right)->count, ((const Ranked *)left)->count);
}

static Holders list_holders(const Places *places, const bool *chosen, bool with_routes) {
    Ranked *ranked = allocate(places->list.count, sizeof *ranked);
    RouteFinder finder = {.places = places};
    Holders holders = {0};
    uint64_t total = 0;
    for (uint32_t place = 0; place < places->list.count; place++) ranked[place].place = place;
    for (uint32_t object = 0; object < places->graph->object_count; object++) {
        total += chosen[object];
        for (size_t i = 0; chosen[object] && i < holders_of(places, object)->size; i++)
            ranked[holders_of(places, object)->places[i]].count++;
    }
    sort(ranked, places->list.count, sizeof *ranked, compare_ranked);
    for (size_t i = 0, wide = 0; i < places->list.count; i++) {
        const Place *place = &places->list.items[ranked[i].place];
        Holder holder = {
            place->name,     place->field,
            place->kind,     place->rank,
            ranked[i].count, .is_lower_bound = place->is_crowded_out && ranked[i].count < total};
        if (holder.is_lower_bound) holder.count = GREATER(holder.count, 1);
        if (holder.count && with_routes)
            holder.route = find_route(&finder, ranked[i].place, (Destination){.flags = chosen},
                                      holder.is_lower_bound && wide++ < MOST_WIDE_SEARCHES);
        ARRAY_PUSH(holders, holder);
    }
    route_finder_free(&finder);
    release(ranked);
    return holders;
}

Holders find_owners_of(const HeapGraph *graph, const bool *chosen) {
    Places places = {graph, BY_OWNER, .is_fixed = flag_classes(graph, &(Numbers){0})};
    places.may_be_held = find_zone(graph, chosen, places.is_fixed);
    places_find(&places);
    Holders holders = list_holders(&places, chosen, true);
    places_free(&places);
    return holders;
}

/* -- The cut -- */

/* The user's other classes that have one object, or fewer than half as many as were chosen. */
static void choose_fixed(Cut *cut) {
    Ledger census = {0};
    ledger_add_classes(&census, cut->graph, NULL);
    for (size_t i = 0; i < census.held.rows.count; i++) {
        TallyRow row = census.held.rows.items[i];
        if (row.subkey && row.subkey != cut->class_name &&
            (row.sums.count == 1 || row.sums.count * 2 < cut->count) &&
            is_own_class(cut->graph->labels, row.subkey))
            ARRAY_PUSH(cut->fixed, row.subkey);
    }
    ledger_free(&census);
}

/* `marks` are from a walk that stops at the chosen objects. */
static Places find_cut_places(const Cut *cut, const HeapGraph *graph, const bool *chosen,
                              const uint8_t *marks) {
    bool *may_hold = allocate(graph->node_count, sizeof *may_hold);
    for (uint32_t node = 0; node < graph->node_count; node++)
        may_hold[node] = marks[node] <= TIER_STACK;
    Places places = {graph, BY_FIELD, flag_classes(graph, &cut->fixed), .may_hold = may_hold};
    places.may_be_held = find_zone(graph, chosen, places.is_fixed);
    places_find(&places);
    return places;
}

/* Marks the heap anew without the places' references. It shares nothing with how they were found.
 */
static void check(Cut *cut, const Places *places) {
    const HeapGraph *graph = cut->graph;
    bool *is_cut = allocate(graph->targets.count, sizeof *is_cut);
    for (const Place *place = places->list.items; place != places->list.items + places->list.count;
         place++)
        for (size_t i = 0; i < place->edges.count; i++) is_cut[place->edges.items[i]] = true;
    uint8_t *marks = mark(graph, NULL, is_cut);
    for (uint32_t object = 0; object < graph->object_count; object++) {
        uint8_t tier = graph->tiers[object];
        if (tier <= TIER_STACK && marks[object] > TIER_STACK)
            cut->freed += graph->sizes.items[object];
        if (!cut->chosen[object]) continue;
        cut->survivors += marks[object] <= TIER_STACK;
        cut->weakly_held += tier == TIER_EPHEMERON;
        cut->unrooted += tier == TIER_UNREACHED;
    }
    release(marks);
    release(is_cut);
}

/* The first step of this route that the other takes too, in the same object; or 0. */
static size_t find_common_step(Labels *labels, const Route *route, const Route *other) {
    for (size_t i = 1; i + 1 < route->count; i++)
        for (size_t k = 1; k + 1 < other->count; k++)
            if (route->items[i].node == other->items[k].node &&
                route->items[i + 1].field.offset == other->items[k + 1].field.offset &&
                !is_plumbing(labels, route->items[i].name))
                return i;
    return 0;
}

/* Within a framework, many places can lead to one of its objects that has them all. Or else the
   first place may be nearly enough by itself. */
static void find_meeting(Cut *cut) {
    const HeapGraph *graph = cut->graph;
    const Holder *first = cut->places.items;
    if (!cut->places.count || first->count <= cut->count / 2 || !first->route.count) return;
    bool has_rival = cut->places.count > 1 && first[1].count > cut->count / 2;
    size_t at = has_rival ? find_common_step(graph->labels, &first->route, &first[1].route) : 0;
    if (!at && (has_rival || first->field.is_root)) return;
    Route route = {first->route.items + at, first->route.count - at, 0};
    bool *is_cut = allocate(graph->targets.count, sizeof *is_cut);
    for (uint32_t edge = edges_begin(graph, route.items->node);
         edge < edges_end(graph, route.items->node); edge++)
        is_cut[edge] = graph->offsets.items[edge] == route.items[1].field.offset;
    uint8_t *marks = mark(graph, NULL, is_cut);
    for (uint32_t object = 0; object < graph->object_count; object++)
        cut->meeting_count += cut->chosen[object] && marks[object] != graph->tiers[object];
    if (cut->meeting_count > cut->count / 2) cut->meeting = route;
    release(marks);
    release(is_cut);
}

void cut_find(Cut *cut, const HeapGraph *graph, const bool *chosen, Label class_name) {
    *cut = (Cut){graph, chosen, .class_name = class_name};
    for (uint32_t object = 0; object < graph->object_count; object++) cut->count += chosen[object];
    choose_fixed(cut);
    uint8_t *marks = mark(graph, chosen, NULL);
    Places places = find_cut_places(cut, graph, chosen, marks);
    cut->is_retained = allocate(graph->node_count, sizeof *cut->is_retained);
    for (uint32_t object = 0; object < graph->object_count; object++)
        cut->is_retained[object] = chosen[object] || marks[object] != graph->tiers[object];
    release(marks);
    Holders holders = list_holders(&places, chosen, true);
    for (size_t i = 0; i < holders.count; i++) {
        Holders *list = holders.items[i].count ? &cut->places : &cut->passing;
        ARRAY_PUSH(*list, holders.items[i]);
    }
    check(cut, &places);
    places_free(&places);
    find_meeting(cut);
}

static int compare_growth(const void *left, const void *right) {
    return COMPARE(GREATER(((const Holder *)right)->count_growth, 0),
                   GREATER(((const Holder *)left)->count_growth, 0));
}

void cut_compare(Cut *cut, const HeapGraph *earlier) {
    bool *chosen = flag_classes(earlier, &(Numbers){&cut->class_name, 1, 1}), is_notable = false;
    uint8_t *marks = mark(earlier, chosen, NULL);
    Places places = find_cut_places(cut, earlier, chosen, marks);
    Holders before = list_holders(&places, chosen, false);
    Map counts = {0};
    for (size_t i = 0; i < before.count; i++)
        *map_insert(&counts, before.items[i].name) = before.items[i].count;
    for (size_t i = 0; i < cut->places.count; i++) {
        Holder *place = &cut->places.items[i];
        place->count_growth = difference(*map_insert(&counts, place->name), place->count);
        is_notable |= place->count_growth > (int64_t)(cut->count / NOTABLE_PART);
    }
    if (is_notable) ARRAY_SORT(cut->places, compare_growth);
    cut->earlier = earlier->shot;
    places_free(&places);
    release(marks);
    release(chosen);
}
