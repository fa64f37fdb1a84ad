#include "activity/allocation_rate.h"

enum { SHORTEST_STEP_NS = 1000000 };

static void add(void *self, const mlpd_event *event) {
    AllocationRate *rate = self;
    uint64_t step = (GREATER(event->time, rate->begin) - rate->begin) / rate->step;
    if (step < RATE_STEPS && filter_has_event(rate->filter, rate->recording, event))
        rate->bytes[step] += (double)event->as.alloc.size;
}

void allocation_rate_init(AllocationRate *rate, const Recording *recording, const Filter *filter) {
    mlpd_span span = filter_span(filter, recording);
    uint64_t length = span.end - span.begin,
             step = GREATER(length / RATE_STEPS + 1, SHORTEST_STEP_NS);
    *rate = (AllocationRate){
        .analysis = {.kinds = KIND(ALLOC), .extent = filter_extent(filter, recording), .add = add},
        .recording = recording,
        .filter = filter,
        .begin = span.begin,
        .step = step,
        .step_count = recording->kinds & KIND(ALLOC) ? (size_t)(length / step) + 1 : 0};
}
