/* All counters, and the samples of those that have one name. */
#ifndef ACTIVITY_COUNTER_HISTORY_H
#define ACTIVITY_COUNTER_HISTORY_H

#include "model/analysis.h"
#include "model/counters.h"
#include "model/filter.h"

typedef struct CounterSample {
    uint64_t counter; /* an index of the table */
    uint64_t time;
    CounterValue value; /* a text is its own */
} CounterSample;

typedef struct CounterHistory {
    Analysis analysis;
    const Recording *recording;
    const Filter *filter;
    const char *name; /* of the counters to keep samples of, or NULL */
    CounterTable table;
    ARRAY(CounterSample) samples; /* one counter after another */
} CounterHistory;

/* Its one pass can be a streamed survey, unless the filter has a range. With one, a counter's
   figures are of the values that it has in the range. */
void counter_history_init(CounterHistory *history, const Recording *recording, const Filter *filter,
                          const char *name);

/* Whether a counter answers to NAME or SECTION/NAME, whatever the case. */
bool counter_is_named(const Counter *counter, const char *name);

#endif
