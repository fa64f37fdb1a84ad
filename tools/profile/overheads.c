#include "profile/overheads.h"

#include <string.h>

/* Compiled code tells the profiler of an event through a wrapper, whose name says of which. */
static const struct {
    const char *hook, *option;
} hooks[] = {{"mono_profiler_raise_gc_allocation", "alloc"},
             {"mono_profiler_allocation", "alloc"},
             {"mono_profiler_raise_method_", "calls"},
             {"mono_profiler_method_", "calls"},
             {"mono_profiler_raise_exception_", "exception"}};

enum { IN_RUNTIME = COUNT_OF(hooks), IN_PROGRAM, PLACES };

static size_t place_of(const char *method) {
    for (size_t i = 0; i < COUNT_OF(hooks); i++)
        if (strstr(method, hooks[i].hook)) return i;
    return starts_with(method, RUNTIME_TEXT) ? IN_RUNTIME : IN_PROGRAM;
}

Overheads overheads_of(const Profile *profile) {
    Tally by_method = {0};
    uint64_t samples[PLACES] = {0}, most = 0;
    for (size_t i = 0; i < profile->costs.rows.count; i++) {
        const TallyRow *row = &profile->costs.rows.items[i];
        tally_add(&by_method, stack_top(&profile->stacks, row->key).method, 0, row->sums);
    }
    for (size_t i = 0; i < by_method.rows.count; i++) {
        const TallyRow *row = &by_method.rows.items[i];
        samples[place_of(label_text(profile->stacks.labels, row->key))] += row->sums.count;
    }
    tally_free(&by_method);
    Overheads overheads = {.in_runtime = samples[IN_RUNTIME]};
    for (size_t i = 0; i < COUNT_OF(hooks); i++) {
        overheads.in_profiler += samples[i];
        if (samples[i] > most) overheads.costliest_option = hooks[i].option;
        most = GREATER(most, samples[i]);
    }
    return overheads;
}
