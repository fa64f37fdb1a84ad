#include "model/durations.h"

#include "model/tally.h"

void durations_add(Durations *durations, uint64_t duration) {
    ARRAY_PUSH(durations->each, duration);
    durations->total = add_capped(durations->total, duration);
    durations->longest = GREATER(durations->longest, duration);
}

void durations_finish(Durations *durations) {
    ARRAY_SORT(durations->each, compare_numbers);
}

uint64_t percentile(const Durations *durations, unsigned percent) {
    uint64_t count = durations->each.count, rank = (count * percent + 99) / 100;
    return rank ? durations->each.items[rank - 1] : 0;
}
