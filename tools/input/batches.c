#include "input/batches.h"

#include "base/memory.h"

_Static_assert(MLPD_METHOD_ENTER == MLPD_METHOD_LEAVE + 1, "a kind tells enter from leave");

/* Calls in order of time are the most frequent events by far, and need half the work. */
static Batch batch_of(const mlpd_event *begin, const mlpd_event *end) {
    const mlpd_event *event = begin;
    Batch batch = {begin, end, 0, {begin->time, begin->time}, 0};
    for (; event < end && event->kind - MLPD_METHOD_LEAVE <= 1 && event->time >= batch.span.end;
         event++) {
        batch.enters += event->kind - MLPD_METHOD_LEAVE;
        batch.span.end = event->time;
    }
    if (event > begin) batch.kinds = CALL_KINDS;
    for (; event < end; event++) {
        batch.kinds |= MLPD_KIND_BIT(event->kind);
        batch.enters += event->kind == MLPD_METHOD_ENTER;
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
