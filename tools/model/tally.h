/* Sums by a key of two small numbers, such as a site and a class. */
#ifndef MODEL_TALLY_H
#define MODEL_TALLY_H

#include "base/map.h"
#include "base/memory.h"

typedef struct Sums {
    uint64_t count;
    uint64_t amount;       /* bytes, samples or nanoseconds */
    uint64_t at_calldepth; /* how many of `count` may belong to a call too deep to be recorded */
} Sums;

typedef struct TallyRow {
    uint32_t key, subkey;
    Sums sums;
} TallyRow;

/* Starts as all zero. */
typedef struct Tally {
    KEYED(TallyRow) rows;
    Sums total;
} Tally;

/* These stop at UINT64_MAX. */
uint64_t add_capped(uint64_t a, uint64_t b);
void sums_add(Sums *sums, Sums more);

void tally_add(Tally *tally, uint32_t key, uint32_t subkey, Sums sums);

/* Puts the rows in falling order of amount, then of count. Nothing can be added afterwards. */
void tally_rank(Tally *tally);

/* The same, or with `by_count` the other way round. */
void tally_rank_by(Tally *tally, bool by_count);

void tally_free(Tally *tally);

#endif
