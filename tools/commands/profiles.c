#include "commands/profiles.h"

void prepare_profile(Driver *driver, Profiling *profiling, const Filter *filter, ProfileKind kind,
                     StackDepth depth) {
    static const Topic topics[PROFILE_KIND_COUNT] = {TOPIC_ALLOCATIONS, TOPIC_SAMPLES, TOPIC_CALLS};
    require_events(driver, topics[kind]);
    profile_init(&profiling->profile, &driver->recording, filter, kind, depth);
    if (kind != PROFILE_SAMPLES) return;
    samples_init(&profiling->samples, &driver->recording);
    DRIVER_RUN(driver, &profiling->samples.analysis);
    profiling->profile.samples = &profiling->samples;
}

void profiling_free(Profiling *profiling) {
    profile_free(&profiling->profile);
    samples_free(&profiling->samples);
}
