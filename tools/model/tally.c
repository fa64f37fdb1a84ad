#include "model/tally.h"

#include <stdlib.h>

uint64_t add_capped(uint64_t a, uint64_t b) {
    return b > UINT64_MAX - a ? UINT64_MAX : a + b;
}

void sums_add(Sums *sums, Sums more) {
    sums->count += more.count;
    sums->amount = add_capped(sums->amount, more.amount);
    sums->at_calldepth += more.at_calldepth;
}

void tally_add(Tally *tally, uint32_t key, uint32_t subkey, Sums sums) {
    uint64_t both = (uint64_t)key << 32 | subkey;
    sums_add(&KEYED_ITEM(tally->rows, both, (TallyRow){.key = key, .subkey = subkey})->sums, sums);
    sums_add(&tally->total, sums);
}

static int compare_rows(const void *left, const void *right) {
    const Sums *a = &((const TallyRow *)left)->sums, *b = &((const TallyRow *)right)->sums;
    return a->amount != b->amount ? COMPARE(b->amount, a->amount) : COMPARE(b->count, a->count);
}

void tally_rank(Tally *tally) {
    map_free(&tally->rows.indexes);
    ARRAY_SORT(tally->rows, compare_rows);
}

static int compare_counts(const void *left, const void *right) {
    return COMPARE(((const TallyRow *)right)->sums.count, ((const TallyRow *)left)->sums.count);
}

void tally_rank_by(Tally *tally, bool by_count) {
    tally_rank(tally);
    if (by_count) ARRAY_SORT(tally->rows, compare_counts);
}

void tally_free(Tally *tally) {
    KEYED_FREE(tally->rows);
}
