/* The bytes allocated in each step of a part of the log. */
#ifndef ACTIVITY_ALLOCATION_RATE_H
#define ACTIVITY_ALLOCATION_RATE_H

#include "model/analysis.h"
#include "model/filter.h"

enum { RATE_STEPS = 1000 };

typedef struct AllocationRate {
    Analysis analysis;
    const Recording *recording;
    const Filter *filter;
    uint64_t begin, step; /* a thousandth of the filter's range, and at least 1 ms */
    size_t step_count;
    double bytes[RATE_STEPS];
} AllocationRate;

void allocation_rate_init(AllocationRate *rate, const Recording *recording, const Filter *filter);

static inline double bytes_per_second(const AllocationRate *rate, size_t step) {
    return rate->bytes[step] * 1e9 / (double)rate->step;
}

#endif
