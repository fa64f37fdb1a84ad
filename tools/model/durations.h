/* What a number of pauses or calls add up to. All is in nanoseconds. */
#ifndef MODEL_DURATIONS_H
#define MODEL_DURATIONS_H

#include "base/memory.h"

/* Starts as all zero. */
typedef struct Durations {
    ARRAY(uint64_t) each; /* after durations_finish, the shortest first */
    uint64_t total, longest;
} Durations;

void durations_add(Durations *durations, uint64_t duration);
void durations_finish(Durations *durations);

/* By nearest rank: the shortest that this share of them does not exceed. 0 if there are none. */
uint64_t percentile(const Durations *durations, unsigned percent);

#endif
