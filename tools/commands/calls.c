#include "commands/calls.h"

/* In the survey, names are guesses. */
void read_calls(Driver *driver, MethodCalls *calls, const char *method) {
    bool is_shared = !driver->recording.is_complete;
    method_calls_init(calls, &driver->recording, method);
    DRIVER_RUN(driver, &calls->analysis);
    if (!is_shared || !driver->recording.labels->were_guessed_wrong) return;
    method_calls_init(calls, &driver->recording, method);
    DRIVER_RUN(driver, &calls->analysis);
}

const SlowCalls *read_slow_calls(Driver *driver, MethodCalls *calls, const Filter *filter,
                                 uint64_t most) {
    const Recording *recording = &driver->recording;
    const Filter everything = NO_FILTER;
    GcTimeline gc;
    Compilation compilation;
    MethodCalls steps;
    StateMachine *machine = allocate(1, sizeof *machine);
    Samples *samples = allocate(1, sizeof *samples);
    SlowCalls *slow = allocate(1, sizeof *slow);
    gc_timeline_init(&gc, recording, &everything);
    compilation_init(&compilation, recording, &everything);
    state_machine_init(machine, calls);
    DRIVER_RUN(driver, &gc.analysis, &compilation.analysis, &machine->analysis);
    if (machine->step) {
        read_calls(driver, &steps, machine->step);
        join_steps(calls, &steps, machine->kind);
    }
    select_calls(calls, filter);
    if (!calls->calls.count) return NULL;
    if (has_events_of(recording, TOPIC_SAMPLES)) {
        samples_init(samples, recording);
        DRIVER_RUN(driver, &samples->analysis);
    }
    slow_calls_init(slow, (SlowCallSources){calls, machine, &gc, &compilation, samples}, most);
    DRIVER_RUN(driver, &slow->analysis);
    return slow;
}
