#include "model/filter.h"

#include <stdlib.h>
#include <string.h>

#include "base/name_fit.h"
#include "model/tally.h"

static bool answers_to(const char *chosen, uint64_t id, const char *name) {
    char *end;
    if (name && strcmp(name, chosen) == 0) return true;
    return strtoull(chosen, &end, 0) == id && end > chosen && !*end;
}

bool filter_has_thread(const Filter *filter, const Recording *recording, uint64_t id,
                       uint64_t time) {
    if (!filter->threads.count) return true;
    const char *name = thread_name_at(&recording->threads, id, time);
    for (size_t i = 0; i < filter->threads.count; i++)
        if (answers_to(filter->threads.items[i], id, name)) return true;
    return false;
}

bool filter_has_event(const Filter *filter, const Recording *recording, const mlpd_event *event) {
    uint64_t id = event->kind == MLPD_SAMPLE ? event->as.sample.sampled_thread : event->thread;
    return filter_has_time(filter, recording, event->time) &&
           filter_has_thread(filter, recording, id, event->time);
}

bool filter_matches(const Filter *filter, const char *name) {
    for (size_t i = 0; i < filter->matches.count; i++)
        if (name_contains(name, filter->matches.items[i])) return true;
    return !filter->matches.count;
}

bool filter_has_range(const Filter *filter) {
    return filter->range.from > 0 || filter->range.to < UINT64_MAX;
}

Extent filter_extent(const Filter *filter, const Recording *recording) {
    TimeRange range = filter->range;
    return (Extent){.begin = range.from ? add_capped(recording->span.begin, range.from) : 0,
                    .end = add_capped(recording->span.begin, range.to)};
}

mlpd_span filter_span(const Filter *filter, const Recording *recording) {
    uint64_t begin = recording->span.begin, length = recording_length(recording);
    return (mlpd_span){begin + LESSER(filter->range.from, length),
                       begin + LESSER(filter->range.to, length)};
}

const char *filter_unknown_thread(const Filter *filter, const Recording *recording) {
    const Thread *threads = recording->threads.threads.items;
    for (size_t i = 0; i < filter->threads.count; i++) {
        const char *chosen = filter->threads.items[i];
        bool is_known = false;
        for (size_t at = 0; at < recording->threads.threads.count && !is_known; at++)
            is_known = answers_to(chosen, threads[at].id, threads[at].name);
        if (!is_known) return chosen;
    }
    return NULL;
}
