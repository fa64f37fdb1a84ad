#include "heap/trend.h"

static TrendRow new_row(const HeapTrend *trend, Label name) {
    return (TrendRow){.name = name, .points = allocate(trend->shot_count, sizeof(TrendPoint))};
}

void heap_trend_init(HeapTrend *trend, const Recording *recording) {
    const Heapshot *last = default_heapshot(&recording->heapshots);
    ARRAY(size_t) usable = {0};
    for (size_t i = 0; last && i < last->number; i++)
        if (heapshot_is_usable(&recording->heapshots.list.items[i])) ARRAY_PUSH(usable, i);
    size_t count = LESSER(usable.count, MOST_TREND_SHOTS);
    *trend = (HeapTrend){
        .recording = recording, .shot_count = count, .shots_passed_over = usable.count - count};
    for (size_t i = 0; i < count; i++)
        trend->shots[i] = recording->heapshots.list.items +
                          usable.items[i ? (uint64_t)i * (usable.count - 1) / (count - 1) : 0];
    trend->steps = GREATER(count, 1) - 1;
    while (trend->steps > 1 && trend->shots[trend->steps]->is_at_exit) trend->steps--;
    trend->total = new_row(trend, NO_LABEL);
    trend->threads = new_row(trend, NO_LABEL);
    release(usable.items);
}

void heap_trend_add(HeapTrend *trend, size_t index, const HeapSummary *summary) {
    trend->total.points[index] = (TrendPoint){summary->bytes, summary->objects};
    trend->threads.points[index].bytes = bytes_of_many_threads(summary);
    trend->gaps = summary->gaps;
    for (size_t i = 0; i < summary->owners.count; i++) {
        const OwnerSummary *owner = &summary->owners.items[i];
        Label name = owner->main_holder;
        TrendRow *row = KEYED_ITEM(trend->owners, name, new_row(trend, name));
        if (!row->points[index].bytes) row->owner = *owner;
        row->owner.trunk.branch_count = 0;
        row->points[index].bytes += owner->trunk.retained;
    }
    for (size_t i = 0; i < summary->classes.count; i++) {
        const ClassSummary *class = &summary->classes.items[i];
        KEYED_ITEM(trend->classes, class->name, new_row(trend, class->name))->points[index] =
            (TrendPoint){class->bytes, class->count};
    }
}

static void judge(TrendRow *row, size_t steps, bool by_count) {
    int64_t values[MOST_TREND_SHOTS] = {0};
    for (size_t i = 0; i <= steps; i++)
        values[i] = (int64_t)(by_count ? row->points[i].count : row->points[i].bytes);
    row->course = course_of(values, steps, &row->rate);
}

static int compare_rows(const void *left, const void *right) {
    const TrendRow *a = left, *b = right;
    return a->course != b->course ? COMPARE(a->course, b->course) : COMPARE(b->rate, a->rate);
}

static void rank(TrendRows *rows, size_t steps, bool by_count) {
    for (size_t i = 0; i < rows->count; i++) judge(&rows->items[i], steps, by_count);
    ARRAY_SORT(*rows, compare_rows);
}

void heap_trend_rank(HeapTrend *trend, bool by_count) {
    trend->by_count = by_count;
    if (!trend->shot_count) return;
    judge(&trend->total, trend->steps, false);
    judge(&trend->threads, trend->steps, false);
    rank(&trend->owners, trend->steps, false);
    rank(&trend->classes, trend->steps, by_count);
}

static void free_rows(TrendRows *rows) {
    for (size_t i = 0; i < rows->count; i++) release(rows->items[i].points);
    KEYED_FREE(*rows);
}

void heap_trend_free(HeapTrend *trend) {
    free_rows(&trend->owners);
    free_rows(&trend->classes);
    release(trend->total.points);
    release(trend->threads.points);
}
