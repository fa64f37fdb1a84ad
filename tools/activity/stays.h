/* Where each thread was over time, from samples by the wall clock. Samples by the CPU clock give no
   stays, since they miss the time in which the process waits. */
#ifndef ACTIVITY_STAYS_H
#define ACTIVITY_STAYS_H

#include "profile/samples.h"

/* Successive samples of one thread with one stack, and half an interval on either side. */
typedef struct Stay {
    mlpd_span span;
    StackId stack;
    bool is_idle;
} Stay;

typedef ARRAY(Stay) ThreadStays;

typedef struct Stays {
    Analysis analysis;
    Samples *samples;
    Stacks stacks;
    ThreadStays *of_thread; /* in the order of the recording's threads, and then of time */
} Stays;

bool has_wall_clock_samples(const Recording *recording);

/* `samples` has been run to its end. If it is NULL, there are no stays and no need to run. */
void stays_init(Stays *stays, const Recording *recording, Samples *samples);

/* -- Sets of moments -- */

typedef ARRAY(mlpd_span) Periods;

/* Sorts them, joins those that touch, and returns their length in all. */
uint64_t periods_unite(Periods *periods);

/* How much time is in both, once they are united. */
uint64_t periods_overlap(const Periods *one, const Periods *other);

#endif
