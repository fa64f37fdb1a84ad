#include "commands/profiles.h"

#include "model/options.h"
#include "profile/method_costs.h"
#include "reports/profile.h"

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

bool survey_with_profile(Driver *driver, Profile *profile, const Filter *filter, ProfileKind kind,
                         StackDepth depth) {
    const Recording *recording = &driver->recording;
    bool expects_calls =
        kind == PROFILE_SAMPLES && !recording_has_option(&recording->header, "sample");
    if (recording->is_complete) return false;
    if (kind == PROFILE_SAMPLES && !expects_calls) {
        driver_run(driver, NULL, 0);
        return false;
    }
    profile_init(profile, recording, filter, expects_calls ? PROFILE_CALLS : kind, depth);
    DRIVER_RUN(driver, &profile->analysis);
    bool stands = !profile->needs_survey_first && profile->costs.total.count &&
                  (!expects_calls || cpu_profile_kind(recording) == PROFILE_CALLS);
    if (!stands) profile_free(profile);
    return stands;
}

void read_profile(Run *run, Profiling *profiling, ProfileKind kind, StackDepth depth,
                  bool keeps_idle) {
    const Filter *filter = &run->filter;
    Driver *driver = run_share(run);
    if (survey_with_profile(driver, &profiling->profile, filter, kind, depth)) return;
    if (kind == PROFILE_SAMPLES) require_events(driver, TOPIC_CPU);
    prepare_profile(driver, profiling, filter,
                    kind == PROFILE_SAMPLES ? cpu_profile_kind(&driver->recording) : kind, depth);
    profiling->profile.keeps_idle = keeps_idle;
    DRIVER_RUN(driver, &profiling->profile.analysis);
}

void show_neighbours(Run *run, const Profile *profile, const char *name) {
    Neighbours neighbours = neighbours_of(profile, name);
    Texts names = {0};
    if (neighbours.methods.count) {
        report_neighbours(&run->out, profile, &neighbours);
        return;
    }
    MethodCosts methods = method_costs_of(profile);
    for (size_t i = 0; i < methods.count; i++)
        ARRAY_PUSH(names, label_text(profile->stacks.labels, methods.items[i].method));
    warn_user("%s: no stack has a method '%s'; it may have been inlined", profile->recording->name,
              name);
    fail_with_suggestions(&names, name);
}
