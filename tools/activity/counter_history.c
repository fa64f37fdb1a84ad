#include "activity/counter_history.h"

#include <ctype.h>

/* What follows `start` in `text`, or NULL if `text` starts otherwise. */
static const char *after(const char *text, const char *start) {
    for (; *start; text++, start++)
        if (tolower((unsigned char)*text) != tolower((unsigned char)*start)) return NULL;
    return text;
}

static bool is_same(const char *a, const char *b) {
    const char *rest = after(a, b);
    return rest && !*rest;
}

bool counter_is_named(const Counter *counter, const char *name) {
    if (!counter->name) return false;
    const char *section = counter_section_name(counter);
    const char *rest = section ? after(name, section) : NULL;
    return is_same(counter->name, name) ||
           (rest && *rest == '/' && is_same(counter->name, rest + 1));
}

static void add(void *self, const mlpd_event *event) {
    CounterHistory *history = self;
    uint64_t elapsed = recording_elapsed(history->recording, event->time);
    if (event->kind == MLPD_COUNTER && elapsed > history->filter->range.to) return;
    Counter *counter = counter_table_add(&history->table, history->recording, event);
    if (!counter) return;
    if (elapsed < history->filter->range.from) {
        if (is_number(counter->last)) counter->least = counter->greatest = counter->last;
        return;
    }
    if (!history->name || !counter_is_named(counter, history->name)) return;
    CounterSample sample = {(uint64_t)(counter - history->table.counters.items), event->time,
                            counter->last};
    if (sample.value.kind == VALUE_TEXT) sample.value.as.text = copy_string(sample.value.as.text);
    ARRAY_PUSH(history->samples, sample);
}

static bool finish(void *self) {
    CounterHistory *history = self;
    ARRAY_SORT(history->samples, compare_numbers);
    return false;
}

void counter_history_init(CounterHistory *history, const Recording *recording, const Filter *filter,
                          const char *name) {
    *history = (CounterHistory){.analysis = {.kinds = COUNTER_KINDS, .add = add, .finish = finish},
                                .recording = recording,
                                .filter = filter,
                                .name = name};
}
