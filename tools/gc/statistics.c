#include "gc/statistics.h"

enum {
    NOTICEABLE_NS = 5000000,
    /* A runtime takes about this much more while it warms up, for code and metadata. */
    WARM_UP_BYTES = 40000000
};

static int compare_longest_first(const void *left, const void *right) {
    return COMPARE(pause_length(right), pause_length(left));
}

PauseStatistics take_pause_statistics(const GcTimeline *gc) {
    PauseStatistics statistics = {.gc = gc};
    for (size_t i = 0; i < gc->pauses.count; i++) {
        const Pause *pause = &gc->pauses.items[i];
        durations_add(&statistics.by_cause[pause->cause], pause_length(pause));
        if (pause->cause == CAUSE_GC) ARRAY_PUSH(statistics.worst, *pause);
        statistics.majors_with_heapshots +=
            pause->cause == CAUSE_HEAPSHOT && pause->work > WORK_NURSERY;
    }
    ARRAY_SORT(statistics.worst, compare_longest_first);
    durations_finish(&statistics.by_cause[CAUSE_GC]);
    for (size_t i = 0; i < gc->collections.count; i++) {
        const Collection *collection = &gc->collections.items[i];
        statistics.nursery_collections += collection->generation == 0;
        statistics.major_collections += collection->generation > 0;
        statistics.concurrent_collections += collection->is_concurrent;
    }
    return statistics;
}

void pause_statistics_free(PauseStatistics *statistics) {
    for (PauseCause cause = 0; cause < CAUSE_COUNT; cause++)
        release(statistics->by_cause[cause].each.items);
    release(statistics->worst.items);
}

bool is_mostly_suspending(const Pause *pause) {
    uint64_t suspending = time_between(pause->begin, pause->stopped);
    return suspending != GC_UNKNOWN && suspending >= NOTICEABLE_NS &&
           suspending > pause_length(pause) / 2;
}

static uint64_t growth_between(const Reading *before, const Reading *after) {
    uint64_t start = before ? before->size : 0;
    return after && after->size > start ? after->size - start : 0;
}

uint64_t native_growth(const GcTimeline *gc, uint64_t *heap_growth) {
    if (!gc->working_set.count || !gc->heap_sizes.count) return 0;
    const Reading *first = gc->working_set.items, *last = &ARRAY_LAST(gc->working_set);
    Reading peak = {.size = series_peak(&gc->heap_sizes)};
    uint64_t growth = growth_between(first, last);
    *heap_growth = growth_between(series_at(&gc->heap_sizes, first->time), &peak);
    return growth >= WARM_UP_BYTES && *heap_growth < (growth - WARM_UP_BYTES) / 2 ? growth : 0;
}
