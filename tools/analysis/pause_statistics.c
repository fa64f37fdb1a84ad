#include "analysis/pause_statistics.h"

static int compare_longest_first(const void *left, const void *right) {
    return COMPARE(pause_length(right), pause_length(left));
}

/* The shortest pause that this share of the pauses does not exceed. */
static uint64_t percentile(const PauseStatistics *statistics, unsigned percent) {
    uint64_t count = statistics->worst.count, rank = (count * percent + 99) / 100;
    return count ? pause_length(&statistics->worst.items[count - rank]) : 0;
}

PauseStatistics take_pause_statistics(const GcTimeline *gc) {
    PauseStatistics statistics = {0};
    for (size_t i = 0; i < gc->pauses.count; i++) {
        const Pause *pause = &gc->pauses.items[i];
        Tally *tally = &statistics.by_cause[pause->cause];
        tally->count++;
        tally->total = add_durations(tally->total, pause_length(pause));
        if (pause_length(pause) > tally->longest) tally->longest = pause_length(pause);
        if (pause->cause == CAUSE_GC) ARRAY_PUSH(statistics.worst, *pause);
    }
    ARRAY_SORT(statistics.worst, compare_longest_first);
    statistics.p50 = percentile(&statistics, 50);
    statistics.p90 = percentile(&statistics, 90);
    statistics.p99 = percentile(&statistics, 99);
    for (size_t i = 0; i < gc->collections.count; i++) {
        const Collection *collection = &gc->collections.items[i];
        statistics.nursery_collections += collection->generation == 0;
        statistics.major_collections += collection->generation > 0;
        statistics.concurrent_collections += collection->is_concurrent;
    }
    return statistics;
}
