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
static inline uint64_t add_capped(uint64_t a, uint64_t b) {
    return b > UINT64_MAX - a ? UINT64_MAX : a + b;
}

static inline void sums_add(Sums *sums, Sums more) {
    sums->count += more.count;
    sums->amount = add_capped(sums->amount, more.amount);
    sums->at_calldepth += more.at_calldepth;
}

void tally_add(Tally *tally, uint32_t key, uint32_t subkey, Sums sums);

/* What decides first which comes first. The other then breaks ties. */
typedef enum Ranking { BY_AMOUNT, BY_COUNT } Ranking;

/* For sorting the greatest first. */
int compare_sums(Sums a, Sums b, Ranking ranking);

/* Puts the rows in falling order. Nothing can be added afterwards. */
void tally_rank(Tally *tally, Ranking ranking);

void tally_free(Tally *tally);

#endif
