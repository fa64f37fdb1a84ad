#include "commands/profiles.h"

#include "model/options.h"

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

/* Shares the survey's pass, and returns whether the result stands. */
static bool guess_profile(Driver *driver, Profile *profile, const Filter *filter,
                          ProfileKind kind) {
    const Recording *recording = &driver->recording;
    bool expects_calls =
        kind == PROFILE_SAMPLES && !recording_has_option(&recording->header, "sample");
    if (kind == PROFILE_SAMPLES && !expects_calls) {
        driver_run(driver, NULL, 0);
        return false;
    }
    profile_init(profile, recording, filter, expects_calls ? PROFILE_CALLS : kind,
                 depth_of(filter));
    DRIVER_RUN(driver, &profile->analysis);
    bool stands = !profile->needs_survey_first && profile->costs.total.count &&
                  (!expects_calls || cpu_profile_kind(recording) == PROFILE_CALLS);
    if (!stands) profile_free(profile);
    return stands;
}

void read_profile(Driver *driver, const LogRequest *request, Profiling *profiling,
                  const Filter *filter, ProfileKind kind, bool keeps_idle) {
    const Recording *recording = open_to_share(driver, request, filter);
    if (!recording->is_complete && guess_profile(driver, &profiling->profile, filter, kind)) return;
    if (kind == PROFILE_SAMPLES) require_events(driver, TOPIC_CPU);
    prepare_profile(driver, profiling, filter,
                    kind == PROFILE_SAMPLES ? cpu_profile_kind(recording) : kind, depth_of(filter));
    profiling->profile.keeps_idle = keeps_idle;
    DRIVER_RUN(driver, &profiling->profile.analysis);
}

void profiling_free(Profiling *profiling) {
    profile_free(&profiling->profile);
    samples_free(&profiling->samples);
}
