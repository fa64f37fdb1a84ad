#include "heap/ledger.h"

enum { CACHE_BITS = 12 };

Sums sums_at(const Tally *tally, Label key, Label subkey) {
    const TallyRow *row = KEYED_FIND(tally->rows, (uint64_t)key << 32 | subkey);
    return row ? row->sums : (Sums){0};
}

bool *flag_tiers(const HeapGraph *graph, Tier last) {
    bool *flags = allocate(graph->node_count, sizeof *flags);
    for (uint32_t node = 0; node < graph->node_count; node++)
        flags[node] = graph->tiers[node] <= last;
    return flags;
}

void ledger_add_classes(Ledger *ledger, const HeapGraph *graph, const bool *counts) {
    size_t label_count = graph->labels->texts.count + 1;
    Sums *classes = allocate(label_count, sizeof *classes);
    for (uint32_t object = 0; object < graph->object_count; object++) {
        if (counts && !counts[object]) continue;
        classes[graph->names.items[object]].count++;
        classes[graph->names.items[object]].amount += graph->sizes.items[object];
    }
    for (Label name = 0; name < label_count; name++) {
        if (!classes[name].count) continue;
        tally_add(&ledger->held, NO_LABEL, name, classes[name]);
        tally_add(&ledger->held, NO_LABEL, NO_LABEL, classes[name]);
    }
    release(classes);
}

static void add_set(Ledger *ledger, const Places *places, const PlaceSet *set, Sums sums) {
    for (size_t i = 0; i < count_credited(set); i++) {
        Label name = places->list.items[set->places[i]].name;
        tally_add(&ledger->held, name, NO_LABEL, sums);
        for (size_t k = 0; k < count_credited(set); k++)
            if (k != i || set->size == MOST_HOLDERS)
                tally_add(&ledger->shared, name, places->list.items[set->places[k]].name, sums);
    }
}

/* Neighbours mostly have the same place and class, so sums gather in a cache before they go to the
   tally's map. */
static void credit(Ledger *ledger, TallyRow *cache, Label place, Label class_name, uint32_t size) {
    TallyRow *row = &cache[cache_slot(place, class_name, CACHE_BITS)];
    if (row->key != place || row->subkey != class_name) {
        if (row->key) tally_add(&ledger->held, row->key, row->subkey, row->sums);
        *row = (TallyRow){place, class_name, {0}};
    }
    row->sums.count++;
    row->sums.amount += size;
}

void ledger_add_places(Ledger *ledger, const Places *places) {
    const HeapGraph *graph = places->graph;
    TallyRow *cache = allocate(1 << CACHE_BITS, sizeof *cache);
    Sums *of_set = allocate(places->sets.count, sizeof *of_set);
    for (uint32_t object = 0; object < graph->object_count; object++) {
        const PlaceSet *set = holders_of(places, object);
        of_set[set_number(places, object)].count++;
        of_set[set_number(places, object)].amount += graph->sizes.items[object];
        for (size_t i = 0; i < count_credited(set); i++)
            credit(ledger, cache, places->list.items[set->places[i]].name,
                   graph->names.items[object], graph->sizes.items[object]);
    }
    for (const TallyRow *row = cache; row < cache + (1 << CACHE_BITS); row++)
        if (row->key) tally_add(&ledger->held, row->key, row->subkey, row->sums);
    for (size_t i = 0; i < places->sets.count; i++)
        if (of_set[i].count) add_set(ledger, places, &places->sets.items[i], of_set[i]);
    release(of_set);
    release(cache);
}

void ledger_add_shot(Ledger *ledger, const HeapGraph *graph, const Numbers *fixed) {
    Places places = {graph, BY_FIELD_ACROSS_THREADS, flag_classes(graph, fixed),
                     .may_hold = flag_tiers(graph, last_tier_that_holds(graph))};
    places_find(&places);
    ledger_add_classes(ledger, graph, NULL);
    ledger_add_places(ledger, &places);
    places_free(&places);
}

static Label translate(const Labels *from, Labels *to, Label label) {
    return label ? label_of_lasting_text(to, label_text(from, label)) : NO_LABEL;
}

static void translate_tally(Tally *tally, const Labels *from, Labels *to) {
    Tally translated = {0};
    for (size_t i = 0; i < tally->rows.count; i++) {
        TallyRow row = tally->rows.items[i];
        tally_add(&translated, translate(from, to, row.key), translate(from, to, row.subkey),
                  row.sums);
    }
    tally_free(tally);
    *tally = translated;
}

void ledger_translate(Ledger *ledger, const Labels *from, Labels *to) {
    if (from == to) return;
    translate_tally(&ledger->held, from, to);
    translate_tally(&ledger->shared, from, to);
}

void ledger_free(Ledger *ledger) {
    tally_free(&ledger->held);
    tally_free(&ledger->shared);
    *ledger = (Ledger){0};
}
