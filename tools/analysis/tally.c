#include "analysis/tally.h"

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
    uint64_t *number = map_insert(&tally->row_numbers, (uint64_t)key << 32 | subkey);
    if (!*number) {
        ARRAY_PUSH(tally->rows, (TallyRow){.key = key, .subkey = subkey});
        *number = tally->rows.count;
    }
    sums_add(&tally->rows.items[*number - 1].sums, sums);
    sums_add(&tally->total, sums);
}

static int compare_rows(const void *left, const void *right) {
    const Sums *a = &((const TallyRow *)left)->sums, *b = &((const TallyRow *)right)->sums;
    return a->amount != b->amount ? COMPARE(b->amount, a->amount) : COMPARE(b->count, a->count);
}

void tally_rank(Tally *tally) {
    map_free(&tally->row_numbers);
    ARRAY_SORT(tally->rows, compare_rows);
}

void tally_free(Tally *tally) {
    free(tally->rows.items);
    map_free(&tally->row_numbers);
}
