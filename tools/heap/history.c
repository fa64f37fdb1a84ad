#include "heap/history.h"

#include <string.h>

/* Every program keeps something, so the less a gain looks like a leak, the larger it has to be. */
enum {
    LEAST_UNSURE = 100000,   /* of growth that may not go on, unless it is of the user's objects */
    LEAST_OBJECTS = 10,      /* and then so many */
    LEAST_KEPT = 1000000,    /* of one object, or of what statics gained by the exit */
    LEAST_PEAK = 8000000,    /* of a peak, or of what the only shot has */
    LEAST_CACHE = 32000000,  /* of a collection that has stopped growing */
    LEAST_PART_OF_HEAP = 10, /* for all but growth */
    MOST_SLOWING = 3         /* lasting growth has at least this part of its rate in each stretch */
};

typedef struct Inquiry {
    HeapHistory *history;
    const ShotSource *source;
    const Heapshot *const *shots;
    size_t count;
    HeapGraph last;
} Inquiry;

static bool share_a_keeper(const Leak *a, const Leak *b) {
    for (size_t i = 0; i < a->keeper_count; i++)
        for (size_t k = 0; k < b->keeper_count; k++)
            if (a->keepers[i].place == b->keepers[k].place ||
                is_same_keeper(&a->keepers[i], &b->keepers[k]))
                return true;
    return false;
}

/* A stack has what its thread is working on, so it takes more to be a leak there. */
static bool is_work_in_hand(const Leak *leak, Verdict verdict) {
    if (strcmp(leak->keepers->kind, "stack") != 0) return false;
    return verdict == IS_HELD ? leak->growth < LEAST_CACHE
                              : leak->count_growth <= 1 && leak->growth < LEAST_KEPT;
}

static void add_leak(HeapHistory *history, const Leak *leak, Verdict verdict) {
    if (is_work_in_hand(leak, verdict)) return;
    for (size_t i = 0; i < history->leaks.count; i++)
        if (share_a_keeper(&history->leaks.items[i], leak)) return;
    ARRAY_PUSH(history->leaks, *leak);
    ARRAY_PUSH(history->verdicts, verdict);
}

/* The last shot is read once, and one other at a time. */
static Leaks compare(Inquiry *inquiry, const Heapshot *from, const Heapshot *to) {
    const HeapGraph *last = &inquiry->last;
    const Heapshot *shot = to != last->shot ? to : from;
    HeapGraph other = {0};
    Leaks leaks;
    if (shot) inquiry->source->read(inquiry->source->context, shot, shot == to, &other);
    find_leaks(&leaks, !from ? NULL : from == shot ? &other : last, to == shot ? &other : last);
    if (to == shot && leaks.list.count) inquiry->source->check(inquiry->source->context, &other);
    heap_graph_free(&other);
    return leaks;
}

static Ledger read_ledger(const Inquiry *inquiry, size_t index) {
    Ledger ledger = {0};
    HeapGraph graph;
    inquiry->source->read(inquiry->source->context, inquiry->shots[index], false, &graph);
    ledger_add_shot(&ledger, &graph, &inquiry->history->fixed);
    heap_graph_free(&graph);
    return ledger;
}

/* The first of the largest, or of the smallest, from `begin` up to `end`. */
static size_t find_extreme(const Inquiry *inquiry, size_t begin, size_t end, int sign) {
    size_t best = begin;
    for (size_t i = begin; i < end; i++)
        if (COMPARE(inquiry->shots[i]->bytes, inquiry->shots[best]->bytes) == sign) best = i;
    return best;
}

/* The first shot from this part of the run on. Shots can be dense early or late, so it is by their
   numbers, unless by their times it is clearly later. */
static size_t shot_at_part(const Inquiry *inquiry, size_t numerator, size_t denominator) {
    uint64_t begin = inquiry->shots[0]->begin, length = inquiry->last.shot->begin - begin;
    size_t index = inquiry->count * numerator / denominator;
    while (inquiry->shots[index]->begin - begin < length / (denominator + 1) * numerator) index++;
    return index;
}

/* -- Growth -- */

/* Growth is from the smallest shot of the middle third, which leaves out a warm-up. A third shot
   tells whether it goes on, and the largest before the base whether it is merely back again. */
typedef struct Evidence {
    size_t high, base, third, last;
    Leaks leaks;
    const Heapshot *const *shots;
    Ledger at_third, at_high;
} Evidence;

/* In a tangle, bytes pass from place to place all the time, so only the whole heap can tell. */
static double bytes_in(const Evidence *evidence, size_t index, const Ledger *ledger,
                       const Leak *leak) {
    return (double)(leak->is_tangled
                        ? evidence->shots[index]->bytes
                        : sums_at(&ledger->held, leak->keepers->place, NO_LABEL).amount);
}

static Verdict judge_growth(const Evidence *evidence, const Leak *leak) {
    double base = bytes_in(evidence, evidence->base, &evidence->leaks.before, leak);
    double third = bytes_in(evidence, evidence->third, &evidence->at_third, leak);
    double last = bytes_in(evidence, evidence->last, &evidence->leaks.after, leak);
    double least_rate = (last - base) / (double)(evidence->last - evidence->base) / MOST_SLOWING;
    if (last - bytes_in(evidence, evidence->high, &evidence->at_high, leak) < (last - base) / 2)
        return WAS_KEPT;
    if (evidence->third == evidence->base) return HAS_GROWN;
    /* With three shots, the growth before the base may have been a warm-up of any size. */
    if (evidence->third < evidence->base) {
        if (base - third < least_rate) return HAS_GROWN;
        return last - base >= (base - third) / MOST_SLOWING ? KEEPS_GROWING : HAS_GROWN;
    }
    /* An array that doubles rests for longer each time. */
    if (last - third < least_rate * (double)(evidence->last - evidence->third))
        return leak->count_growth > 0 ? WAS_KEPT : HAS_GROWN;
    bool grew_before = third - base >= least_rate * (double)(evidence->third - evidence->base);
    return grew_before ? KEEPS_GROWING : HAS_GROWN;
}

static bool is_worth_doubt(Labels *labels, const Leak *leak) {
    return leak->growth >= LEAST_UNSURE ||
           (leak->count_growth >= LEAST_OBJECTS && is_own_class(labels, leak->item));
}

static void find_growth(Inquiry *inquiry) {
    size_t last = inquiry->count - 1, latest_base = last > 2 ? last - 2 : last - 1;
    size_t base = find_extreme(inquiry, LESSER(shot_at_part(inquiry, 1, 3), latest_base),
                               LESSER(shot_at_part(inquiry, 2, 3), latest_base + 1), -1);
    size_t high = find_extreme(inquiry, 0, base + 1, 1);
    size_t third = base + 1 < last ? last - (last - base + 2) / 3 : 0;
    Evidence evidence = {high,
                         base,
                         third,
                         last,
                         .shots = inquiry->shots,
                         .leaks = compare(inquiry, inquiry->shots[base], inquiry->shots[last])};
    Leaks *leaks = &evidence.leaks;
    inquiry->history->fixed = leaks->fixed;
    bool needs_ledgers = false;
    for (size_t i = 0; i < leaks->list.count; i++)
        needs_ledgers |= !leaks->list.items[i].is_tangled;
    if (needs_ledgers && third != base) evidence.at_third = read_ledger(inquiry, third);
    if (needs_ledgers && high != base) evidence.at_high = read_ledger(inquiry, high);
    for (Verdict wanted = KEEPS_GROWING; wanted <= HAS_GROWN; wanted++)
        for (size_t i = 0; i < leaks->list.count; i++) {
            const Leak *leak = &leaks->list.items[i];
            if (judge_growth(&evidence, leak) == wanted &&
                (wanted == KEEPS_GROWING || is_worth_doubt(inquiry->last.labels, leak)))
                add_leak(inquiry->history, leak, wanted);
        }
    ledger_free(&evidence.at_third);
    ledger_free(&evidence.at_high);
    leaks_trim(leaks);
}

/* -- What is large -- */

static void find_large(Inquiry *inquiry, const Heapshot *from, const Heapshot *to, Verdict verdict,
                       uint64_t least) {
    Leaks leaks = compare(inquiry, from, to);
    for (size_t i = 0; i < leaks.list.count; i++) {
        const Leak *leak = &leaks.list.items[i];
        bool is_one = leak->count_growth == 1 && is_own_class(inquiry->last.labels, leak->item);
        if (leak->growth >= (verdict == WAS_KEPT && !is_one ? LEAST_CACHE : least) &&
            leak->growth >= to->bytes / LEAST_PART_OF_HEAP)
            add_leak(inquiry->history, leak, verdict);
    }
    leaks_trim(&leaks);
}

/* What the heap has gained since the first shot, beyond what the leaks so far would have added. */
static bool has_unexplained_growth(const Inquiry *inquiry, const Heapshot *first) {
    uint64_t explained = first->bytes + LEAST_KEPT;
    for (size_t i = 0; i < inquiry->history->leaks.count; i++)
        explained += inquiry->history->leaks.items[i].bytes;
    return inquiry->last.bytes >= explained;
}

static uint64_t lasting_bytes(const HeapGraph *graph) {
    uint64_t bytes = 0;
    for (uint32_t object = 0; object < graph->object_count; object++)
        if (graph->tiers[object] == TIER_LASTING) bytes += graph->sizes.items[object];
    return bytes;
}

/* What a program builds in the first tenth of its run is what it is made of. */
static const Heapshot *shot_after_start_up(const Inquiry *inquiry) {
    const Recording *recording = inquiry->history->recording;
    uint64_t start_up = recording_elapsed(recording, inquiry->last.shot->begin) / 10;
    size_t index = 0;
    while (index + 2 < inquiry->count &&
           recording_elapsed(recording, inquiry->shots[index + 1]->begin) < start_up)
        index++;
    return inquiry->shots[index];
}

static void find_the_rest(Inquiry *inquiry) {
    const Heapshot *first = shot_after_start_up(inquiry), *last = inquiry->last.shot;
    const Heapshot *peak = inquiry->shots[find_extreme(inquiry, 0, inquiry->count, 1)];
    const Heapshot *at_exit = exit_heapshot(&inquiry->history->recording->heapshots);
    if (at_exit && at_exit != last && at_exit->bytes >= lasting_bytes(&inquiry->last) + LEAST_KEPT)
        find_large(inquiry, last, at_exit, GREW_BY_EXIT, LEAST_KEPT);
    if (inquiry->count > 2 && has_unexplained_growth(inquiry, first))
        find_large(inquiry, first, last, WAS_KEPT, LEAST_KEPT);
    if (peak->bytes >= last->bytes + GREATER(last->bytes, LEAST_PEAK))
        find_large(inquiry, NULL, peak, WAS_PEAK, GREATER(last->bytes, LEAST_PEAK / 4));
    uint64_t least = inquiry->count == 1 ? LEAST_PEAK : LEAST_CACHE;
    if (LESSER(first->bytes, last->bytes) >= least) find_large(inquiry, NULL, last, IS_HELD, least);
}

void heap_history_find(HeapHistory *history, const ShotSource *source) {
    const Heapshots *shots = &source->recording->heapshots;
    const Heapshot *last = default_heapshot(shots);
    *history = (HeapHistory){.recording = source->recording};
    if (!last) return;
    for (const Heapshot *shot = shots->list.items; shot <= last; shot++)
        if (heapshot_is_usable(shot)) ARRAY_PUSH(history->shots, shot);
    Inquiry inquiry = {history, source, history->shots.items, .count = history->shots.count};
    source->read(source->context, last, true, &inquiry.last);
    history->gaps = inquiry.last.gaps;
    if (inquiry.count > 1) find_growth(&inquiry);
    find_the_rest(&inquiry);
    if (history->leaks.count) source->check(source->context, &inquiry.last);
    heap_graph_free(&inquiry.last);
}
