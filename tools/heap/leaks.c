/* Growth by path and shared credit are from BLeak, and counting by class is from Cork. */
#include "heap/leaks.h"

#include <string.h>

#include "base/readable.h"

enum {
    /* A smaller gain within a larger one is told apart from it if it is this part of that. */
    LEAST_PART_APART = 5,
    MOST_ADDRESSES = 4096,
    MOST_WRAPPERS = 50,
    MOST_RETRIES = 2
};

typedef struct Gain {
    uint32_t place;
    int64_t bytes;
    Label chief; /* the class with the most bytes that are surely new */
    double weight;
    bool is_told;
} Gain;

typedef struct Search {
    Leaks *leaks;
    const HeapGraph *before, *after;
    Labels *labels;
    Places places;
    RouteFinder finder;
} Search;

static Sums held(const Ledger *ledger, Label place, Label class_name) {
    return sums_at(&ledger->held, place, class_name);
}

static int64_t more_objects(const Leaks *leaks, Label place, Label class_name) {
    return difference(held(&leaks->before, place, class_name).count,
                      held(&leaks->after, place, class_name).count);
}

static int64_t more_bytes(const Leaks *leaks, Label place, Label class_name) {
    return difference(held(&leaks->before, place, class_name).amount,
                      held(&leaks->after, place, class_name).amount);
}

static int64_t more_shared(const Leaks *leaks, Label place, Label other) {
    return difference(sums_at(&leaks->before.shared, place, other).amount,
                      sums_at(&leaks->after.shared, place, other).amount);
}

/* A place cannot gain or lose more of a class than the heap did. The rest only changed holder. */
static int64_t gained(const Leaks *leaks, Label place, Label class_name) {
    int64_t own = more_bytes(leaks, place, class_name),
            all = more_bytes(leaks, NO_LABEL, class_name);
    return own > 0 ? LESSER(own, GREATER(all, 0)) : GREATER(own, LESSER(all, 0));
}

/* How much of a class is new in a place, from 0 to 1. */
static double novelty(const Leaks *leaks, Label place, Label class_name) {
    uint64_t bytes = held(&leaks->after, place, class_name).amount;
    return bytes ? (double)GREATER(gained(leaks, place, class_name), 0) / (double)bytes : 0;
}

/* -- What each place gained -- */

static int compare_gains(const void *left, const void *right) {
    return COMPARE(((const Gain *)right)->bytes, ((const Gain *)left)->bytes);
}

typedef KEYED(Gain) Gains;

static void add_gains(Gains *gains, const Leaks *leaks, const Ledger *ledger) {
    for (size_t i = 0; i < ledger->held.rows.count; i++) {
        TallyRow row = ledger->held.rows.items[i];
        Gain *gain = row.subkey ? KEYED_FIND(*gains, row.key) : NULL;
        if (!gain || (ledger == &leaks->before && held(&leaks->after, row.key, row.subkey).count))
            continue;
        int64_t bytes = gained(leaks, row.key, row.subkey);
        double weight = bytes > 0 ? (double)bytes * (double)bytes / (double)row.sums.amount : 0;
        gain->bytes += bytes;
        if (weight > gain->weight) *gain = (Gain){gain->place, gain->bytes, row.subkey, weight, 0};
    }
}

/* Whether it is just a larger container for what has moved in from elsewhere. */
static bool only_makes_room(const Leaks *leaks, Label place, const Gain *gain) {
    return more_objects(leaks, place, gain->chief) <= 0 &&
           gain->bytes <= more_bytes(leaks, place, NO_LABEL) / 2;
}

static Gains rank_gains(const Search *search) {
    const Leaks *leaks = search->leaks;
    const Place *places = search->places.list.items;
    Gains gains = {0};
    for (uint32_t i = 0; i < search->places.list.count && places[i].rank < RANK_UNREACHED; i++)
        (void)KEYED_ITEM(gains, places[i].name, (Gain){.place = i});
    add_gains(&gains, leaks, &leaks->after);
    add_gains(&gains, leaks, &leaks->before);
    for (size_t i = 0; i < gains.count; i++)
        if (only_makes_room(leaks, places[gains.items[i].place].name, &gains.items[i]))
            gains.items[i].bytes = 0;
    ARRAY_SORT(gains, compare_gains);
    int64_t least = gains.count ? gains.items->bytes / LEAST_PART_OF_LARGEST : 0;
    least = GREATER(least, search->before ? LEAST_LEAK : 1);
    while (gains.count && ARRAY_LAST(gains).bytes < least) gains.count--;
    return gains;
}

/* -- Describing a gain -- */

/* Growth begins where there are several new objects, and about as large a part is new as anywhere.
   If there is no such step, it begins at a new object of the user's, or else at the end. */
static size_t find_start_of_growth(const Search *search, Label place, const Route *route) {
    double highest = 0;
    for (size_t i = 1; i < route->count; i++)
        highest = GREATER(highest, novelty(search->leaks, place, route->items[i].name));
    for (int64_t least = 2; least > 0; least--)
        for (size_t i = 1; i < route->count; i++) {
            const Step *step = &route->items[i];
            if (step->more >= least && (least > 1 || is_own_class(search->labels, step->name)) &&
                novelty(search->leaks, place, step->name) >= highest / 2)
                return i;
        }
    return route->count - 1;
}

/* How much a class tells of what is kept. */
typedef enum Worth { MERE_DATA, OF_THE_LIBRARY, OF_THE_COMPILER, OF_THE_USER } Worth;

static Worth worth_of(Labels *labels, Label class_name) {
    const char *name = label_text(labels, class_name);
    if (is_own_class(labels, class_name))
        return make_readable(name) ? OF_THE_COMPILER : OF_THE_USER;
    return is_plumbing(labels, class_name) || strcmp(name, "System.String") == 0 ? MERE_DATA
                                                                                 : OF_THE_LIBRARY;
}

/* The first of the most telling on the route. If that tells little, as the keys of a dictionary do,
   it is one of the user's that the place has gained about as many of. */
static Label choose_item(const Search *search, Label place, const Route *route, size_t start) {
    const Leaks *leaks = search->leaks;
    Label item = ARRAY_LAST(*route).name;
    Worth worth = MERE_DATA;
    for (const Step *step = route->items + start; step < route->items + route->count; step++)
        if (step->more > 0 && worth_of(search->labels, step->name) > worth)
            worth = worth_of(search->labels, item = step->name);
    if (worth == OF_THE_USER || worth == OF_THE_LIBRARY) return item;
    int64_t count = GREATER(ARRAY_LAST(*route).more, 2), most_bytes = 0;
    for (size_t i = 0; i < leaks->after.held.rows.count; i++) {
        TallyRow row = leaks->after.held.rows.items[i];
        int64_t more = row.key == place && row.subkey ? more_objects(leaks, place, row.subkey) : 0;
        if (more > 1 && more >= count / 4 && more <= count * 4 &&
            worth_of(search->labels, row.subkey) == OF_THE_USER &&
            gained(leaks, place, row.subkey) > most_bytes)
            most_bytes = gained(leaks, place, item = row.subkey);
    }
    return item;
}

/* The library's class of which there is about one for each item, and that holds it; or NO_LABEL. */
static Label find_link(const Search *search, const Route *route, size_t start, const Leak *leak) {
    for (size_t i = start; i < route->count && route->items[i].name != leak->item; i++)
        if (worth_of(search->labels, route->items[i].name) == OF_THE_LIBRARY &&
            route->items[i].more > leak->count_growth / 2 && leak->count_growth > 1)
            return route->items[i].name;
    return NO_LABEL;
}

/* The step after the field that is to be named: the user's last above the growth, or the place. A
   field says too little if most objects of its class are elsewhere, as those of a wrapper are. In a
   tangle the place just happens to be near, so the library's last field says more. */
static size_t find_named_step(const Search *search, Label place, const Route *route, size_t start,
                              bool is_tangled) {
    const Ledger *ledger = &search->leaks->after;
    for (size_t named = start; named > 1; named--) {
        Label holder = route->items[named - 1].name;
        if (route->items[named].field.offset != NO_OFFSET &&
            worth_of(search->labels, holder) >= (is_tangled ? OF_THE_LIBRARY : OF_THE_COMPILER) &&
            held(ledger, place, holder).count * 2 > held(ledger, NO_LABEL, holder).count)
            return named;
    }
    return 1;
}

/* The last class from step `first` to `last` that is no array, or else the first. */
static Label find_container(Labels *labels, const Route *route, size_t first, size_t last) {
    while (last > first && label_is(labels, route->items[last].name, IS_ARRAY)) last--;
    return route->items[GREATER(first, last)].name;
}

/* The leak's first keeper also decides its item. */
static Keeper describe_keeper(Search *search, const Gain *gain, const Gain *apart, Leak *leak) {
    const Place *place = &search->places.list.items[gain->place];
    Destination chief = {NULL, gain->chief, apart ? apart->place + 1 : 0};
    Route route = find_route(&search->finder, gain->place, chief, false);
    if (!route.count)
        route = find_route(&search->finder, gain->place, (Destination){.class_name = gain->chief},
                           false);
    Keeper keeper = {place->name, place->field, place->kind, place->is_own, 1, NO_LABEL, route};
    for (size_t i = 1; i < route.count; i++)
        route.items[i].more = more_objects(search->leaks, place->name, route.items[i].name);
    size_t start = find_start_of_growth(search, place->name, &route);
    size_t named = find_named_step(search, place->name, &route, start, leak->is_tangled);
    const Step *holder = &route.items[named - 1];
    if (!leak->item) {
        leak->item = choose_item(search, place->name, &route, start);
        leak->count = held(&search->leaks->after, place->name, leak->item).count;
        leak->count_growth = more_objects(search->leaks, place->name, leak->item);
        leak->link = find_link(search, &route, start, leak);
    }
    if (named > 1) {
        keeper.field = holder[1].field;
        keeper.kind = "field";
        keeper.is_own = is_own_class(search->labels, holder->name);
        keeper.holder_count = held(&search->leaks->after, place->name, holder->name).count;
    } else if (!holder[1].field.is_root) {
        keeper.holder_count = place->holder_count;
    } else if (place->rank == RANK_STACK && search->finder.start_count == 1) {
        keeper.field = holder[1].field;
    }
    keeper.container = find_container(search->labels, &route, named,
                                      keeper.is_own || named > 1 ? named : start - 1);
    if (keeper.container == leak->item) keeper.container = NO_LABEL;
    for (size_t i = 1; i < route.count; i++)
        if (i != start && route.items[i].name != leak->item) route.items[i].more = 0;
    return keeper;
}

static void sample_items(const Search *search, uint32_t place, Leak *leak) {
    const HeapGraph *graph = search->after;
    for (uint32_t object = 0, seen = 0; object < graph->object_count && graph->addresses.items;
         object++)
        if (graph->names.items[object] == leak->item &&
            is_destination(&search->places, place, (Destination){.class_name = leak->item},
                           object) &&
            seen++ % (leak->count / MOST_ADDRESSES + 1) == 0)
            ARRAY_PUSH(leak->addresses, graph->addresses.items[object]);
}

bool is_same_keeper(const Keeper *a, const Keeper *b) {
    return a->field.holder == b->field.holder && a->field.offset == b->field.offset;
}

static int compare_keepers(const void *left, const void *right) {
    const Keeper *a = left, *b = right;
    return a->is_own != b->is_own ? COMPARE(b->is_own, a->is_own)
                                  : COMPARE(a->route.count, b->route.count);
}

/* How much of the other's gain is within this one, if most of it is; else 0. */
static int64_t overlap(const Search *search, const Gain *gain, const Gain *other) {
    const Place *places = search->places.list.items;
    int64_t shared =
        more_shared(search->leaks, places[gain->place].name, places[other->place].name);
    return !other->is_told && shared > other->bytes / 2 ? LESSER(shared, other->bytes) : 0;
}

static void add_keeper(Leak *leak, Keeper keeper) {
    for (size_t i = 0; i < leak->keeper_count; i++)
        if (is_same_keeper(&leak->keepers[i], &keeper)) return;
    leak->keepers[leak->keeper_count++] = keeper;
}

/* Places that share half of a gain are one leak. A smaller gain within it is a leak of its own, and
   is then left out of this one, unless it is too small for that. */
static Leak describe_leak(Search *search, Gain *gain, const Gain *end) {
    Label name = search->places.list.items[gain->place].name;
    const Gain *apart = NULL;
    for (const Gain *other = gain + 1; other != end && !apart; other++)
        if (overlap(search, gain, other) > gain->bytes / LEAST_PART_APART &&
            overlap(search, gain, other) < gain->bytes / 2)
            apart = other;
    Leak leak = {.from = search->before ? search->before->shot : NULL,
                 .to = search->after->shot,
                 .growth = (uint64_t)(gain->bytes - (apart ? overlap(search, gain, apart) : 0)),
                 .bytes = held(&search->leaks->after, name, NO_LABEL).amount,
                 .is_tangled = more_shared(search->leaks, name, name) > gain->bytes / 2};
    add_keeper(&leak, describe_keeper(search, gain, apart, &leak));
    sample_items(search, gain->place, &leak);
    for (Gain *other = gain + 1; other != end; other++) {
        int64_t shared = overlap(search, gain, other);
        if (!shared || (shared > gain->bytes / LEAST_PART_APART && shared < gain->bytes / 2))
            continue;
        other->is_told = true;
        if (shared >= gain->bytes / 2 && leak.keeper_count < MOST_HOLDERS)
            add_keeper(&leak, describe_keeper(search, other, apart, &leak));
    }
    sort(leak.keepers, leak.keeper_count, sizeof(Keeper), compare_keepers);
    return leak;
}

static int compare_leaks(const void *left, const void *right) {
    return COMPARE(((const Leak *)right)->growth, ((const Leak *)left)->growth);
}

/* -- Comparing -- */

/* The exit drops stacks and queues threads, so then only the rest can be compared. */
static bool *flag_holders(const Search *search, const HeapGraph *graph) {
    Tier last = last_tier_that_holds(graph);
    bool is_across_exit = search->before && search->after->shot->is_at_exit;
    return flag_tiers(graph, is_across_exit && last != TIER_UNREACHED ? TIER_LASTING : last);
}

static void take_census(const Search *search, Ledger *ledger, const HeapGraph *graph) {
    bool *holds = flag_holders(search, graph);
    ledger_free(ledger);
    ledger_add_classes(ledger, graph, holds);
    ledger_translate(ledger, graph->labels, search->labels);
    release(holds);
}

static void choose_fixed(const Search *search, const Map *cargo) {
    Leaks *leaks = search->leaks;
    leaks->fixed.count = 0;
    for (size_t i = 0; i < leaks->after.held.rows.count; i++) {
        TallyRow row = leaks->after.held.rows.items[i];
        if (row.subkey && is_own_class(search->labels, row.subkey) &&
            !map_find(cargo, row.subkey) &&
            (row.sums.count == 1 || more_objects(leaks, NO_LABEL, row.subkey) <= 0))
            ARRAY_PUSH(leaks->fixed, row.subkey);
    }
}

/* Leaves the search with the places of this graph. */
static void fill_ledger(Search *search, Ledger *ledger, const HeapGraph *graph) {
    Numbers fixed = {0};
    for (size_t i = 0; i < search->leaks->fixed.count; i++) {
        const char *name = label_text(search->labels, search->leaks->fixed.items[i]);
        ARRAY_PUSH(fixed, label_of_lasting_text(graph->labels, name));
    }
    bool *holds = flag_holders(search, graph);
    search->places =
        (Places){graph, BY_FIELD_ACROSS_THREADS, flag_classes(graph, &fixed), holds,
                 .is_by_field_name = search->before && search->before->labels != search->labels};
    places_find(&search->places);
    ledger_free(ledger);
    ledger_add_classes(ledger, graph, holds);
    ledger_add_places(ledger, &search->places);
    ledger_translate(ledger, graph->labels, search->labels);
    release(fixed.items);
}

static void compare_shots(Search *search, const Map *cargo) {
    Leaks *leaks = search->leaks;
    take_census(search, &leaks->after, search->after);
    if (search->before) take_census(search, &leaks->before, search->before);
    choose_fixed(search, cargo);
    if (search->before) {
        fill_ledger(search, &leaks->before, search->before);
        places_free(&search->places);
    }
    fill_ledger(search, &leaks->after, search->after);
    Gains gains = rank_gains(search);
    search->finder = (RouteFinder){.places = &search->places};
    leaks->list.count = 0;
    for (size_t i = 0; i < gains.count && leaks->list.count < MOST_LEAKS; i++)
        if (!gains.items[i].is_told)
            ARRAY_PUSH(leaks->list,
                       describe_leak(search, &gains.items[i], gains.items + gains.count));
    ARRAY_SORT(leaks->list, compare_leaks);
    KEYED_FREE(gains);
    route_finder_free(&search->finder);
    places_free(&search->places);
}

/* Two sorts of fixed class turn out to be cargo. A new object in which no collection grew is itself
   what was kept. And the few objects of a wrapper are best known by the fields that hold them.
   In a heap that is mostly a tangle, a second search would tell no more. */
static bool find_new_cargo(const Search *search, Map *cargo) {
    size_t known = cargo->count;
    if (!search->before || !search->leaks->list.count || search->leaks->list.items->is_tangled)
        return false;
    for (size_t i = 0; i < search->leaks->list.count; i++) {
        const Leak *leak = &search->leaks->list.items[i];
        const Step *holder = leak->keepers->route.items;
        if (leak->is_tangled || holder[1].field.is_root) continue;
        uint64_t count = held(&search->leaks->after, NO_LABEL, holder->name).count;
        bool is_new = !held(&search->leaks->before, NO_LABEL, holder->name).count;
        if ((is_new && leak->count_growth <= 1) || (count > 1 && count <= MOST_WRAPPERS))
            map_insert(cargo, holder->name);
    }
    return cargo->count > known;
}

void find_leaks(Leaks *leaks, const HeapGraph *before, const HeapGraph *after) {
    Search search = {leaks, before, after, .labels = after->labels};
    Map cargo = {0};
    *leaks = (Leaks){0};
    compare_shots(&search, &cargo);
    for (int i = 0; i < MOST_RETRIES && find_new_cargo(&search, &cargo); i++)
        compare_shots(&search, &cargo);
    map_free(&cargo);
}

void leaks_trim(Leaks *leaks) {
    ledger_free(&leaks->before);
    ledger_free(&leaks->after);
}
