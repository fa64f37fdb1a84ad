#include "input/batches.h"

#include "base/memory.h"

static Batch batch_of(const mlpd_event *begin, const mlpd_event *end) {
    Batch batch = {begin, end, 0, {UINT64_MAX, 0}};
    for (const mlpd_event *event = begin; event < end; event++) {
        batch.kinds |= MLPD_KIND_BIT(event->kind);
        batch.span.begin = LESSER(batch.span.begin, event->time);
        batch.span.end = GREATER(batch.span.end, event->time);
    }
    return batch;
}

Batch take_batch(Clock *clock, mlpd_event *begin, const mlpd_event *end) {
    if (!clock->correction) {
        Batch batch = batch_of(begin, end);
        if (!clock_turns_at(clock, batch.span.begin) && !clock_turns_at(clock, batch.span.end)) {
            clock_steady(clock, end[-1].time);
            return batch;
        }
    }
    mlpd_event *event = begin;
    do event->time = clock_steady(clock, event->time);
    while (++event < end && !clock_turns_at(clock, event->time));
    return batch_of(begin, event);
}
