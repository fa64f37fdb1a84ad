#include "model/distortion.h"

/* Nanoseconds that a desktop takes to log one event, without reading the clock, whose cost is in
   the header. They are on the low side of the gaps between events in an empty loop under Mono 6.8:
   writing the log adds up to six times as much on a busy machine. A backtrace is most of it. */
enum { BARE_EVENT_NS = 200, BACKTRACE_NS = 2000 };

static const struct {
    const char *events;
    Topic topic;
    uint32_t kind, ending; /* the kind that is counted, and another that goes with it, or 0 */
    bool has_backtrace;
} loggings[] = {{"finally blocks", TOPIC_EXCEPTIONS, MLPD_CLAUSE, 0, false},
                {"exceptions", TOPIC_EXCEPTIONS, MLPD_THROW, 0, true},
                {"calls", TOPIC_CALLS, MLPD_METHOD_ENTER, MLPD_METHOD_LEAVE, false},
                {"allocations", TOPIC_ALLOCATIONS, MLPD_ALLOC, 0, true},
                {"lock events", TOPIC_LOCKS, MLPD_MONITOR, 0, false},
                {"GC handles", TOPIC_HANDLES, MLPD_HANDLE_CREATE, MLPD_HANDLE_DESTROY, true}};

/* Logging is a large part from a tenth of the time. Under a millisecond of it misleads nobody. */
enum { LARGE_PART = 10, LEAST_COST_NS = 1000000 };

/* With calls on, Mono leaves backtraces empty. */
static bool walks_stacks(const Recording *recording) {
    return !recording->events_of_kind[MLPD_METHOD_ENTER] && !lacks_backtraces(recording);
}

Distortion distortion_within(const Recording *recording, const uint64_t counts[MLPD_KIND_LIMIT],
                             uint64_t timed) {
    Distortion costliest = {0};
    double total = 0, most = 0;
    for (size_t i = 0; i < COUNT_OF(loggings); i++) {
        uint64_t count = counts[loggings[i].kind];
        uint64_t endings = loggings[i].ending ? counts[loggings[i].ending] : 0;
        bool is_walked = loggings[i].has_backtrace && walks_stacks(recording);
        double each = is_walked ? BACKTRACE_NS : BARE_EVENT_NS;
        double cost = (double)(count + endings) * (each + recording->header.timer_overhead);
        if (cost > most)
            costliest = (Distortion){loggings[i].events, loggings[i].topic, count, timed};
        most = GREATER(most, cost);
        total += cost;
    }
    return total >= LEAST_COST_NS && total * LARGE_PART >= (double)timed ? costliest
                                                                         : (Distortion){0};
}

/* A log without samples and calls times no code. Whoever records allocations there wants their
   count and expects a slow run, so only what Mono logs unasked is held against it. */
Distortion distortion_of(const Recording *recording) {
    const uint64_t unasked[MLPD_KIND_LIMIT] = {[MLPD_CLAUSE] =
                                                   recording->events_of_kind[MLPD_CLAUSE]};
    uint64_t end = LESSER(recording->ending.exit_begin, recording->span.end);
    return distortion_within(
        recording, has_events_of(recording, TOPIC_CPU) ? recording->events_of_kind : unasked,
        recording_elapsed(recording, end));
}
