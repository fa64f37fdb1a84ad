/* Makes batches of the events that a decoder gave. */
#ifndef INPUT_BATCHES_H
#define INPUT_BATCHES_H

#include "base/kinds.h"
#include "input/clock.h"

enum { LONGEST_BATCH = 128 }; /* events; with their lists they stay in the fastest cache */

/* Takes at least one of these events, and as many as have the same correction of their clock. Their
   times are made steady. */
Batch take_batch(Clock *clock, mlpd_event *begin, const mlpd_event *end);

#endif
