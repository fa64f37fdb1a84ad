#include "model/durations.h"

#include "model/tally.h"

void durations_add(Durations *durations, uint64_t duration) {
    ARRAY_PUSH(durations->each, duration);
    durations->total = add_capped(durations->total, duration);
    durations->longest = GREATER(durations->longest, duration);
}

/* A radix sort, since a method can have millions of calls, and most of their digits are 0. */
void durations_finish(Durations *durations) {
    enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };
    size_t count = durations->each.count;
    uint64_t *from = durations->each.items, *to = allocate(count, sizeof *to);
    for (unsigned shift = 0; shift < 64 && durations->longest >> shift; shift += DIGIT_BITS) {
        size_t starts[DIGITS + 1] = {0};
        for (size_t i = 0; i < count; i++) starts[(from[i] >> shift) % DIGITS + 1]++;
        for (size_t digit = 1; digit < DIGITS; digit++) starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < count; i++) to[starts[(from[i] >> shift) % DIGITS]++] = from[i];
        uint64_t *sorted = to;
        to = from;
        from = sorted;
    }
    durations->each.items = from;
    durations->each.capacity = count;
    release(to);
}

uint64_t percentile(const Durations *durations, unsigned percent) {
    uint64_t count = durations->each.count, rank = (count * percent + 99) / 100;
    return rank ? durations->each.items[rank - 1] : 0;
}
