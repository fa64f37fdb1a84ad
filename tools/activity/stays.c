#include "activity/stays.h"

#include "model/options.h"

bool has_wall_clock_samples(const Recording *recording) {
    return (recording->kinds & KIND(SAMPLE)) && samples_by_wall_clock(&recording->header);
}

static void add(void *self, const mlpd_event *event) {
    Stays *stays = self;
    const ThreadTable *threads = &stays->samples->recording->threads;
    const Thread *thread = sampled_thread(threads, event);
    if (!thread) return;
    ThreadStays *its = &stays->of_thread[thread - threads->threads.items];
    uint64_t half = stays->samples->rounds.times.interval / 2;
    Stay stay = {{event->time - LESSER(event->time, half), add_capped(event->time, half)},
                 stack_of_event(&stays->stacks, event),
                 is_idle_sample(stays->samples, event)};
    Stay *last = its->count ? &ARRAY_LAST(*its) : NULL;
    if (last && stay.span.end <= last->span.end) return;
    if (last && last->stack == stay.stack && last->is_idle == stay.is_idle) {
        last->span.end = stay.span.end;
        return;
    }
    if (last) stay.span.begin = GREATER(stay.span.begin, last->span.end);
    ARRAY_PUSH(*its, stay);
}

void stays_init(Stays *stays, const Recording *recording, Samples *samples) {
    *stays = (Stays){.analysis = {.kinds = KIND(SAMPLE), .order = TIME_ORDER, .add = add},
                     .samples = samples,
                     .of_thread = allocate(recording->threads.threads.count, sizeof(ThreadStays))};
    stacks_init(&stays->stacks, recording, WHOLE_STACKS);
}

/* -- Sets of moments -- */

uint64_t periods_unite(Periods *periods) {
    uint64_t length = 0;
    size_t kept = 0;
    ARRAY_SORT(*periods, compare_numbers);
    for (size_t i = 0; i < periods->count; i++) {
        mlpd_span period = periods->items[i];
        if (!kept || period.begin > periods->items[kept - 1].end)
            periods->items[kept++] = (mlpd_span){period.begin, period.begin};
        mlpd_span *last = &periods->items[kept - 1];
        length += GREATER(last->end, period.end) - last->end;
        last->end = GREATER(last->end, period.end);
    }
    periods->count = kept;
    return length;
}

uint64_t periods_overlap(const Periods *one, const Periods *other) {
    uint64_t length = 0;
    for (size_t i = 0, j = 0; i < one->count && j < other->count;) {
        mlpd_span a = one->items[i], b = other->items[j];
        uint64_t begin = GREATER(a.begin, b.begin), end = LESSER(a.end, b.end);
        length += GREATER(begin, end) - begin;
        i += a.end == end;
        j += b.end == end;
    }
    return length;
}
