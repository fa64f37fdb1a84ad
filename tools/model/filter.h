/* The part of a recording that the user asked about. Every report takes the same one. */
#ifndef MODEL_FILTER_H
#define MODEL_FILTER_H

#include "model/recording.h"

/* In nanoseconds since the log's start, both included. */
typedef struct TimeRange {
    uint64_t from, to;
} TimeRange;

typedef struct Filter {
    TimeRange range;
    Texts threads; /* names or ids; none means all */
    Texts matches; /* parts of names; none means all */
    bool shows_stacks, by_count;
} Filter;

/* clang-format off */
#define WHOLE_LOG {0, UINT64_MAX}
#define NO_FILTER {.range = WHOLE_LOG}
/* clang-format on */

static inline bool filter_has_time(const Filter *filter, const Recording *recording,
                                   uint64_t time) {
    uint64_t elapsed = recording_elapsed(recording, time);
    return elapsed >= filter->range.from && elapsed <= filter->range.to;
}

/* Whether the thread that had this id at this time is a chosen one. */
bool filter_has_thread(const Filter *filter, const Recording *recording, uint64_t id,
                       uint64_t time);

/* Both, for the event's time and for its thread, which for a sample is the one that was sampled. */
bool filter_has_event(const Filter *filter, const Recording *recording, const mlpd_event *event);

bool filter_matches(const Filter *filter, const char *name);

bool filter_has_range(const Filter *filter);

/* The range on the recording's clock, for an analysis that needs no events from outside it. */
Extent filter_extent(const Filter *filter, const Recording *recording);

/* The part of a complete recording's span that is in the range. */
mlpd_span filter_span(const Filter *filter, const Recording *recording);

/* The first of filter->threads that no thread of a complete recording answers to, or NULL. */
const char *filter_unknown_thread(const Filter *filter, const Recording *recording);

#endif
