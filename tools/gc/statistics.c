#include "gc/statistics.h"

#include <string.h>

#include "base/writers.h"
#include "model/options.h"

enum {
    NOTICEABLE_NS = 5000000,
    /* A runtime takes about this much more while it warms up, for code and metadata. */
    WARM_UP_BYTES = 40000000
};

static int compare_longest_first(const void *left, const void *right) {
    return COMPARE(pause_length(right), pause_length(left));
}

/* With heapshot=ondemand, and on WebAssembly, the profiler collects for a shot's sake. Otherwise a
   shot rides on the program's collection, unless it was asked for through the port, which the
   finalizer's thread serves. */
static bool is_programs_own(const GcTimeline *gc, const Pause *pause) {
    const mlpd_header *header = &gc->recording->header;
    const char *thread = thread_name_at(&gc->recording->threads, pause->thread, pause->begin);
    const Heapshot *at_exit = exit_heapshot(&gc->recording->heapshots);
    if (recording_option_is(header, "heapshot", "ondemand") ||
        recording_option_is(header, "hsmode", "ondemand") || is_from_webassembly(header))
        return false;
    if (at_exit && at_exit->begin >= pause->begin && at_exit->begin <= pause->end) return false;
    return !is_profiler_name(thread) && !(thread && strcmp(thread, "Finalizer") == 0);
}

/* Mono writes its buffers out just before a pause's last event, so a kill can lose that alone. */
static uint64_t length_of_unended(const GcTimeline *gc) {
    const Pause *open = gc->open_pauses.items;
    if (!gc->open_pauses.count || open->cause != CAUSE_GC) return GC_UNKNOWN;
    uint64_t end = open->restarting != GC_UNKNOWN ? open->restarting : gc->recording->span.end;
    return end - LESSER(end, open->begin);
}

static uint64_t time_of_program(const GcTimeline *gc) {
    uint64_t run = gc->span.end - gc->span.begin;
    for (size_t i = 0; i < gc->every_pause.count + gc->open_pauses.count; i++) {
        const Pause *pause =
            i < gc->every_pause.count ? &gc->every_pause.items[i] : gc->open_pauses.items;
        uint64_t begin = GREATER(pause->begin, gc->span.begin);
        uint64_t end = LESSER(pause->end, gc->span.end);
        if (pause->cause != CAUSE_GC && begin < end) run -= LESSER(run, end - begin);
    }
    return run;
}

PauseStatistics take_pause_statistics(const GcTimeline *gc) {
    PauseStatistics statistics = {gc, .run = time_of_program(gc), .unended = length_of_unended(gc)};
    for (size_t i = 0; i < gc->pauses.count; i++) {
        const Pause *pause = &gc->pauses.items[i];
        durations_add(&statistics.by_cause[pause->cause], pause_length(pause));
        statistics.majors_with_heapshots +=
            pause->cause == CAUSE_HEAPSHOT && is_programs_own(gc, pause);
        if (pause->cause != CAUSE_GC) continue;
        ARRAY_PUSH(statistics.worst, *pause);
        durations_add(&statistics.by_reason[pause->reason], pause_length(pause));
        if (is_mostly_suspending(pause))
            statistics.slow_to_stop[pause->reason] += pause->stopped - pause->begin;
    }
    ARRAY_SORT(statistics.worst, compare_longest_first);
    durations_finish(&statistics.by_cause[CAUSE_GC]);
    for (size_t i = 0; i < gc->collections.count; i++) {
        const Collection *collection = &gc->collections.items[i];
        bool is_major = collection->generation > 0;
        statistics.nursery_collections += !is_major;
        statistics.major_collections += is_major;
        statistics.concurrent_collections += collection->is_concurrent;
        statistics.majors_by_reason[collection->reason] +=
            is_major && collection->cause == CAUSE_GC;
    }
    return statistics;
}

/* -- The gate -- */

const char *pause_obstacle(const PauseStatistics *statistics) {
    const GcTimeline *gc = statistics->gc;
    const Pause *open = gc->open_pauses.items;
    uint64_t with_shots = statistics->majors_with_heapshots;
    if (with_shots)
        return format_text("%s of the program's major collections held a heapshot, which makes a "
                           "pause longer; record without heapshots, or with heapshot=ondemand",
                           format_count(with_shots).text);
    if (statistics->unended != GC_UNKNOWN && open->restarting == GC_UNKNOWN)
        return format_text("the log ends inside a pause that began at %s; leave that out with "
                           "--to, or let the program exit",
                           recording_moment(gc->recording, open->begin).text);
    if (gc->broken_pauses)
        return format_text("the events of %s pause%s are damaged or missing; record again",
                           format_count(gc->broken_pauses).text, plural(gc->broken_pauses));
    if (statistics->worst.count) return NULL;
    if (filter_has_range(gc->filter) || gc->filter->threads.count)
        return "no GC pause is within the chosen threads and time; choose more of the log";
    if (!gc->recording->ending.saw_shutdown)
        return "the log has no GC pauses, but a crash or a kill may have lost them; let the "
               "program exit";
    return NULL;
}

Gate judge_pauses(const PauseStatistics *statistics, uint64_t limit) {
    const GcTimeline *gc = statistics->gc;
    const Pause *worst = statistics->worst.items;
    Gate gate = {"--max-pause", .obstacle = pause_obstacle(statistics)};
    size_t count = 0;
    while (count < statistics->worst.count && pause_length(&worst[count]) > limit) count++;
    if (statistics->unended != GC_UNKNOWN &&
        statistics->unended > (count ? pause_length(worst) : limit))
        gate.excess =
            format_text("the pause that began at %s had taken %s when the log ended, "
                        "which is longer than %s",
                        recording_moment(gc->recording, gc->open_pauses.items->begin).text,
                        format_duration(statistics->unended).text, format_duration(limit).text);
    else if (count)
        gate.excess =
            format_text("%s pause%s longer than %s; the worst took %s, at %s",
                        format_count(count).text, count == 1 ? " was" : "s were",
                        format_duration(limit).text, format_duration(pause_length(worst)).text,
                        recording_moment(gc->recording, worst->begin).text);
    return gate;
}

/* -- Other troubles -- */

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
