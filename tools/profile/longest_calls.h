/* The longest calls of methods that were called more than once. The one call of any other method
   is its total, which a profile shows. */
#ifndef PROFILE_LONGEST_CALLS_H
#define PROFILE_LONGEST_CALLS_H

#include "model/stacks.h"

enum { MOST_LONG_CALLS = 2000 };

typedef struct LongCall {
    uint64_t length, begin, thread;
    Label method;
} LongCall;

/* Starts as all zero. */
typedef struct LongestCalls {
    ARRAY(LongCall) calls; /* once finished, the longest first */
    ARRAY(Sums) of_method; /* by Label: all its calls */
    uint64_t cutoff;       /* calls that took less were left out; 0 if none was */
} LongestCalls;

/* Wrappers and calls that never ended do not count. */
void longest_calls_add(LongestCalls *longest, const Stacks *stacks, const Call *call);
void longest_calls_finish(LongestCalls *longest);

#endif
