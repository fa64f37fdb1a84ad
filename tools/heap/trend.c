#include "heap/trend.h"

static TrendRow new_row(const HeapTrend *trend, Label name) {
    return (TrendRow){.name = name, .points = allocate(trend->shot_count, sizeof(TrendPoint))};
}

static void choose_shots(HeapTrend *trend) {
    const ShotList *all = &trend->history->shots;
    trend->shot_count = LESSER(all->count, MOST_TREND_SHOTS);
    for (size_t i = 0; i < all->count; i++) {
        size_t stretch = (size_t)((uint64_t)i * trend->shot_count / all->count);
        if (trend->shots[stretch] && trend->shots[stretch]->bytes <= all->items[i]->bytes) continue;
        trend->shots[stretch] = all->items[i];
        trend->positions[stretch] = i;
    }
}

static void add_places(HeapTrend *trend, TrendRows *rows, size_t index, const HeapGraph *graph,
                       Grouping grouping) {
    Numbers fixed = grouping == BY_OWNER ? (Numbers){0} : trend->history->fixed;
    Places places = {graph, grouping, .is_fixed = flag_classes(graph, &fixed)};
    Ledger ledger = {0};
    if (grouping != BY_OWNER) places.may_hold = flag_tiers(graph, last_tier_that_holds(graph));
    places_find(&places);
    ledger_add_places(&ledger, &places);
    for (size_t i = 0; i < places.list.count; i++) {
        const Place *place = &places.list.items[i];
        Sums sums = sums_at(&ledger.held, place->name, NO_LABEL);
        if (!sums.count) continue;
        TrendRow *row = KEYED_ITEM(*rows, place->name, new_row(trend, place->name));
        row->points[index] = (TrendPoint){sums.amount, sums.count};
        row->field = place->field;
        row->kind = place->kind;
    }
    ledger_free(&ledger);
    places_free(&places);
}

static void add_classes(HeapTrend *trend, size_t index, const HeapGraph *graph) {
    Ledger census = {0};
    ledger_add_classes(&census, graph, NULL);
    for (size_t i = 0; i < census.held.rows.count; i++) {
        TallyRow class = census.held.rows.items[i];
        TrendRow *row =
            !class.subkey ? &trend->total
                          : KEYED_ITEM(trend->classes, class.subkey, new_row(trend, class.subkey));
        row->points[index] = (TrendPoint){class.sums.amount, class.sums.count};
    }
    ledger_free(&census);
}

static void judge(const HeapTrend *trend, TrendRow *row, bool by_count) {
    int64_t values[MOST_TREND_SHOTS] = {0};
    for (size_t i = 0; i < trend->shot_count; i++)
        values[i] = (int64_t)(by_count ? row->points[i].count : row->points[i].bytes);
    row->course = course_of((Sizes){values, trend->positions}, trend->shot_count - 1, &row->rate);
}

static int compare_rows(const void *left, const void *right) {
    const TrendRow *a = left, *b = right;
    return a->course != b->course ? COMPARE(a->course, b->course) : COMPARE(b->rate, a->rate);
}

static void rank(const HeapTrend *trend, TrendRows *rows, bool by_count) {
    for (size_t i = 0; i < rows->count; i++) judge(trend, &rows->items[i], by_count);
    ARRAY_SORT(*rows, compare_rows);
}

void heap_trend_find(HeapTrend *trend, const HeapHistory *history, const ShotSource *source,
                     bool by_count, bool with_owners) {
    *trend = (HeapTrend){history->recording, history, .by_count = by_count};
    choose_shots(trend);
    trend->total = new_row(trend, NO_LABEL);
    for (size_t i = 0; i < trend->shot_count; i++) {
        HeapGraph graph;
        source->read(source->context, trend->shots[i], false, &graph);
        add_classes(trend, i, &graph);
        add_places(trend, &trend->places, i, &graph, BY_FIELD_ACROSS_THREADS);
        if (with_owners) add_places(trend, &trend->owners, i, &graph, BY_OWNER);
        if (i + 1 == trend->shot_count) source->check(source->context, &graph);
        heap_graph_free(&graph);
    }
    judge(trend, &trend->total, false);
    rank(trend, &trend->places, false);
    rank(trend, &trend->owners, false);
    rank(trend, &trend->classes, by_count);
}
