#include "gc/reasons.h"

#include <string.h>

#include "base/writers.h"
#include "model/tally.h"

enum {
    MEGABYTE = 1 << 20,
    USUAL_NURSERY = 4 * MEGABYTE,
    LARGEST_NURSERY = 256 * MEGABYTE,
    LEAST_GAPS = MEGABYTE / 4,
    FULL_PERCENT = 97, /* of the nursery; its end is too short for the last request */
    SMALL_FULL_PERCENT = 90,
    DENSE_PERCENT = 80, /* of the part that was used; pins leave gaps that stay empty */
    MANY_PINS = 500     /* of buffers of a few kB */
};

/* What the old heap gained between the end of one major collection and the start of the next. */
typedef struct Cycle {
    uint64_t large_bytes, promoted_bytes, degraded_bytes, filled_blocks, least_heap_size;
    uint64_t pauses; /* the one that starts it included */
} Cycle;

/* What holds for the whole log, and for the pauses so far. */
typedef struct Judge {
    const GcTimeline *gc;
    Nursery nursery;
    bool sees_nursery;  /* the evidence has every allocation, and the nursery is where it seems */
    bool has_been_full; /* at some time, which proves its size */
    bool is_concurrent;
    Cycle cycle;
    Reason latest;
    Reason of_concurrent; /* the major collection that is under way */
} Judge;

const char *reason_name(Reason reason) {
    static const char *const names[REASON_COUNT] = {
        NULL, "forced", "large objects", "old heap full", "nursery full", "pinning"};
    return names[reason];
}

bool unloads_domain(const GcTimeline *gc, const Pause *pause) {
    const char *thread = thread_name_at(&gc->recording->threads, pause->thread, pause->begin);
    return thread && strcmp(thread, "Domain unloader") == 0;
}

/* -- The collector -- */

/* The nursery's size is a power of two, and its address is a multiple of that. A major collection
   can move old objects too, but there are none before the first. */
Nursery nursery_of(const GcTimeline *gc) {
    uint64_t size = USUAL_NURSERY, lowest = UINT64_MAX, highest = 0;
    for (size_t i = 0; i < gc->every_pause.count; i++) {
        const Pause *pause = &gc->every_pause.items[i];
        if (i && pause->work != WORK_NURSERY) continue;
        lowest = LESSER(lowest, pause->sources.begin);
        highest = GREATER(highest, pause->sources.end);
    }
    while (size <= LARGEST_NURSERY && lowest / size != highest / size) size *= 2;
    return highest && size <= LARGEST_NURSERY ? (Nursery){lowest / size * size, size}
                                              : (Nursery){0};
}

/* Whether the major collections that SGen starts by itself take two pauses. Only such a collector
   has workers to count. It is the default from format 14, except on WebAssembly. */
static bool is_concurrent(const GcTimeline *gc) {
    bool has_counters = false, has_workers = false;
    if (gc->saw_concurrent) return true;
    for (size_t i = 0; i < gc->counters.counters.count; i++) {
        const char *name = gc->counters.counters.items[i].name;
        has_counters |= name && strcmp(name, "Minor GC collections") == 0;
        has_workers |= name && strcmp(name, "# workers finished") == 0;
    }
    if (has_counters) return has_workers;
    return gc->recording->header.format >= 14 && !is_from_webassembly(&gc->recording->header);
}

static bool reaches(uint64_t part, uint64_t whole, unsigned percent) {
    return part >= whole / 100 * percent;
}

static bool has_every_pause(const GcTimeline *gc) {
    return !gc->recording->damage.count && !gc->broken_pauses && !gc->recording->header.assumed;
}

/* Lost events would pass for an empty nursery. Nothing is degraded before the first collection, so
   if it seems so, the nursery is larger than the moves have shown. */
static Judge judge_of(const GcTimeline *gc, const Evidence *evidence) {
    Judge judge = {gc, nursery_of(gc), .is_concurrent = is_concurrent(gc),
                   .cycle.least_heap_size = GC_UNKNOWN};
    if (!evidence || !gc->every_pause.count) return judge;
    judge.sees_nursery = judge.nursery.size && (gc->recording->kinds & KIND(ALLOC)) &&
                         has_every_pause(gc) && evidence[0].degraded_bytes < MEGABYTE;
    for (size_t i = 0; i < gc->every_pause.count; i++)
        judge.has_been_full |= evidence[i].young_bytes > judge.nursery.size / 2;
    return judge;
}

/* -- Nursery collections -- */

/* Each thread leaves a few kB unused, which must not pass for the gaps that pins leave. */
bool is_starved(const Evidence *evidence, Nursery nursery, bool has_allocations) {
    uint64_t young = evidence->young_bytes;
    if (!has_allocations)
        return evidence->pinned_handles >= MANY_PINS * (nursery.size / USUAL_NURSERY);
    bool has_gaps =
        !reaches(young, evidence->top, DENSE_PERCENT) && evidence->top - young > LEAST_GAPS;
    return young < nursery.size / 2 && (has_gaps || evidence->degraded_bytes > MEGABYTE);
}

/* A nursery that was set smaller than usual is full at a lesser power of two. */
static bool may_be_small_and_full(const Judge *judge, uint64_t top) {
    uint64_t size = 1;
    while (size < top) size *= 2;
    return !judge->has_been_full && top && reaches(top, size, SMALL_FULL_PERCENT);
}

static Reason reason_for_nursery(const Judge *judge, const Evidence *evidence) {
    if (!judge->sees_nursery)
        return judge->nursery.size && is_starved(evidence, judge->nursery, false) ? REASON_PINNING
                                                                                  : REASON_UNKNOWN;
    if (is_starved(evidence, judge->nursery, true))
        return judge->has_been_full ? REASON_PINNING : REASON_UNKNOWN;
    if (judge->latest == REASON_PINNING && evidence->young_bytes < LEAST_GAPS)
        return REASON_PINNING;
    if (reaches(evidence->top, judge->nursery.size, FULL_PERCENT)) return REASON_NURSERY_FULL;
    if (!reaches(evidence->young_bytes, evidence->top, DENSE_PERCENT))
        return evidence->young_bytes >= judge->nursery.size / 2 ? REASON_NURSERY_FULL
                                                                : REASON_UNKNOWN;
    return may_be_small_and_full(judge, evidence->top) ? REASON_UNKNOWN : REASON_FORCED;
}

/* -- Major collections -- */

/* SGen lets the old heap gain at least four nurseries, of which three are sure to show. It notices
   that only when an allocation finds no room. */
static bool could_be_automatic(const Judge *judge, const Evidence *evidence) {
    const Cycle *cycle = &judge->cycle;
    uint64_t gain =
        add_capped(cycle->large_bytes, add_capped(cycle->promoted_bytes, cycle->degraded_bytes));
    return gain >= 3 * judge->nursery.size &&
           (reaches(evidence->top, judge->nursery.size, FULL_PERCENT) ||
            evidence->large_object_follows || is_starved(evidence, judge->nursery, true));
}

/* The blame goes to what filled the old heap, and not to the allocation that found it full. Without
   allocations, the blocks that objects were moved to show how much of its growth was promoted; and
   one nursery collection cannot have promoted more than a quarter of it. */
static Reason reason_for_automatic_major(const Judge *judge, const Pause *pause) {
    const Cycle *cycle = &judge->cycle;
    if (judge->sees_nursery) {
        if (cycle->degraded_bytes > GREATER(cycle->large_bytes, cycle->promoted_bytes))
            return REASON_PINNING;
        return cycle->large_bytes > cycle->promoted_bytes ? REASON_LARGE_OBJECTS
                                                          : REASON_OLD_HEAP_FULL;
    }
    if (judge->latest == REASON_PINNING) return REASON_PINNING;
    if (cycle->pauses <= 2 && has_every_pause(judge->gc)) return REASON_LARGE_OBJECTS;
    if (!judge->gc->has_moves || pause->heap_size == GC_UNKNOWN) return REASON_UNKNOWN;
    uint64_t growth = pause->heap_size - cycle->least_heap_size;
    return cycle->filled_blocks * OLD_BLOCK_SIZE < growth / 2 + MEGABYTE ? REASON_LARGE_OBJECTS
                                                                         : REASON_OLD_HEAP_FULL;
}

static Reason reason_for_pause(const Judge *judge, const Pause *pause, const Evidence *evidence) {
    if (evidence->is_in_gc_collect || unloads_domain(judge->gc, pause)) return REASON_FORCED;
    if (judge->gc->has_one_generation || !pause->work) return REASON_UNKNOWN;
    if (pause->work & WORK_MAJOR) {
        if (judge->is_concurrent) return REASON_FORCED;
        if (!judge->sees_nursery) return REASON_UNKNOWN;
        if (!could_be_automatic(judge, evidence)) return REASON_FORCED;
    }
    if (begins_major(pause)) return reason_for_automatic_major(judge, pause);
    if (pause->work & WORK_CONCURRENT_END) return judge->of_concurrent;
    return reason_for_nursery(judge, evidence);
}

static Reason judge_next(Judge *judge, const Pause *pause, const Evidence *evidence) {
    Cycle *cycle = &judge->cycle;
    cycle->large_bytes = add_capped(cycle->large_bytes, evidence->large_bytes);
    cycle->promoted_bytes += evidence->promoted_bytes;
    cycle->degraded_bytes += evidence->degraded_bytes;
    cycle->pauses++;
    cycle->filled_blocks += pause->filled_blocks;
    cycle->least_heap_size = LESSER(cycle->least_heap_size, pause->heap_size);
    Reason reason = judge->latest = reason_for_pause(judge, pause, evidence);
    if (pause->work & (WORK_MAJOR | WORK_CONCURRENT_END)) {
        *cycle = (Cycle){.least_heap_size = pause->heap_size};
        judge->of_concurrent = REASON_UNKNOWN;
    }
    if (pause->work & WORK_CONCURRENT_BEGIN) judge->of_concurrent = reason;
    return pause->cause == CAUSE_GC ? reason : REASON_UNKNOWN;
}

/* -- Results -- */

/* That of the pause under way at this time, or else of the next, which a collection encloses. */
static Reason reason_at(const GcTimeline *gc, uint64_t time) {
    size_t at = pauses_up_to(gc, time);
    if (at && gc->every_pause.items[at - 1].end >= time) at--;
    return at < gc->every_pause.count ? gc->every_pause.items[at].reason : REASON_UNKNOWN;
}

void give_reasons(GcTimeline *gc, const Evidence *evidence) {
    static const Evidence none;
    Judge judge = judge_of(gc, evidence);
    for (size_t i = 0; i < gc->every_pause.count; i++) {
        Pause *pause = &gc->every_pause.items[i];
        pause->reason = judge_next(&judge, pause, evidence ? &evidence[i] : &none);
    }
    for (size_t i = 0; i < gc->pauses.count; i++)
        gc->pauses.items[i].reason = reason_at(gc, gc->pauses.items[i].begin);
    for (size_t i = 0; i < gc->collections.count; i++) {
        Collection *collection = &gc->collections.items[i];
        bool is_known = collection->cause == CAUSE_GC && collection->resumed;
        collection->reason = is_known ? reason_at(gc, collection->begin) : REASON_UNKNOWN;
    }
}

Reason reason_so_far(const GcTimeline *gc, const Collection *collection) {
    return collection->cause == CAUSE_GC && collection->generation > 0 &&
                   !collection->is_concurrent && collection->resumed && is_concurrent(gc)
               ? REASON_FORCED
               : REASON_UNKNOWN;
}
