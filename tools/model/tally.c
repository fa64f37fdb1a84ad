#include "model/tally.h"

#include <stdlib.h>

void tally_add(Tally *tally, uint32_t key, uint32_t subkey, Sums sums) {
    uint64_t both = (uint64_t)key << 32 | subkey;
    sums_add(&KEYED_ITEM(tally->rows, both, (TallyRow){.key = key, .subkey = subkey})->sums, sums);
    sums_add(&tally->total, sums);
}

int compare_sums(Sums a, Sums b, Ranking ranking) {
    int by_amount = COMPARE(b.amount, a.amount), by_count = COMPARE(b.count, a.count);
    return (ranking == BY_COUNT && by_count) || !by_amount ? by_count : by_amount;
}

static int compare_amounts(const void *left, const void *right) {
    return compare_sums(((const TallyRow *)left)->sums, ((const TallyRow *)right)->sums, BY_AMOUNT);
}

static int compare_counts(const void *left, const void *right) {
    return compare_sums(((const TallyRow *)left)->sums, ((const TallyRow *)right)->sums, BY_COUNT);
}

void tally_rank(Tally *tally, Ranking ranking) {
    map_free(&tally->rows.indexes);
    ARRAY_SORT(tally->rows, ranking == BY_COUNT ? compare_counts : compare_amounts);
}

void tally_free(Tally *tally) {
    KEYED_FREE(tally->rows);
}
