/* `mlpd export pprof` and `mlpd export folded`, which differ only in how they write. */
#include "commands/profiles.h"
#include "reports/folded.h"
#include "reports/pprof.h"
#include "system/file.h"

typedef struct Choice {
    bool allocations, cpu, calls;
} Choice;

static ProfileKind choose_kind(Driver *driver, Choice choice) {
    bool has_allocations = has_events_of(&driver->recording, TOPIC_ALLOCATIONS);
    if (choice.calls) return PROFILE_CALLS;
    if (choice.allocations || (!choice.cpu && has_allocations)) return PROFILE_ALLOCATIONS;
    require_events(driver, TOPIC_CPU);
    return cpu_profile_kind(&driver->recording);
}

/* The file has no place for these. */
static void warn_of_limits(const Profile *profile, Choice choice) {
    const char *name = profile->recording->name;
    if (profile->kind == PROFILE_ALLOCATIONS && !choice.allocations &&
        has_events_of(profile->recording, TOPIC_CPU))
        warn_user("%s: exported the allocations; --cpu exports the time instead", name);
    if (profile->costs.total.at_calldepth)
        warn_user("%s: %s of the %s were at calldepth, where stacks lack their innermost frames",
                  name, format_count(profile->costs.total.at_calldepth).text,
                  profile->kind == PROFILE_CALLS ? "calls" : "allocations");
    if (!profile->costs.rows.count)
        warn_user("%s: the profile is empty: %s", name,
                  profile->unmatched.count         ? "no stack has a method that --match accepts"
                  : profile->waits.total.count     ? "every sample is idle, and --idle keeps those"
                  : profile->filter->threads.count ? "nothing is on that thread in that time"
                                                   : "nothing is between --from and --to");
}

static int export_profile(const char *command, const char *description,
                          void (*write)(FILE *, const Profile *), int count, char **words) {
    Run run = NEW_RUN;
    Choice choice = {0};
    const char *path = NULL;
    bool keeps_idle = false;
    const Option options[] = {
        OUTPUT_OPTION(&path),
        {"--alloc", NULL, OPTION_FLAG, &choice.allocations,
         "export allocations; the default if there are any"},
        {"--cpu", NULL, OPTION_FLAG, &choice.cpu, "export samples or, if there are none, calls"},
        {"--calls", NULL, OPTION_FLAG, &choice.calls, "export the time of calls"},
        IDLE_OPTION(&keeps_idle),
        BY_COUNT_OPTION(&run.filter),
        PROFILE_FILTER_OPTIONS(&run.filter),
        {0}};
    const Usage usage = {command, description, options};
    run_parse(&run, &usage, count, words);
    if (!path) fail_usage(&usage, "-o FILE is missing");
    if (choice.allocations && (choice.cpu || choice.calls))
        fail_usage(&usage, "--alloc cannot be used with --cpu or --calls");

    Profiling profiling = {0};
    Profile *profile = &profiling.profile;
    FILE *out = output_file_begin(path, run.request.path);
    Driver *driver = run_survey(&run, &run.request);
    prepare_profile(driver, &profiling, &run.filter, choose_kind(driver, choice), WHOLE_STACKS);
    profile->keeps_idle = keeps_idle;
    DRIVER_RUN(driver, &profile->analysis);
    profile->costs = merge_deep_stacks(&profile->stacks, &profile->costs, ranking_of(&run.filter));
    write(out, profile);
    output_file_finish(out, path);
    warn_of_limits(profile, choice);
    return run_finish(&run);
}

int run_export_pprof(int count, char **words) {
    return export_profile(
        "export pprof",
        "Writes allocations, samples or the time of calls as a profile for 'go tool pprof'.\n",
        write_pprof, count, words);
}

int run_export_folded(int count, char **words) {
    return export_profile(
        "export folded",
        "Writes folded stacks for flamegraph.pl or speedscope, weighted by bytes allocated,\n"
        "by samples, or by nanoseconds in calls.\n",
        write_folded, count, words);
}
