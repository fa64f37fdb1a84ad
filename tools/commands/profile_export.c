#include "commands/profile_export.h"

#include <stdlib.h>

#include "system/file.h"
#include "base/units.h"

typedef struct Choice {
    bool allocations, cpu, calls;
} Choice;

static unsigned kinds_of(const Usage *usage, Choice choice) {
    if (choice.allocations && (choice.cpu || choice.calls))
        fail_usage(usage, "--alloc cannot be used with --cpu or --calls");
    if (choice.allocations) return PROFILE_BIT(PROFILE_ALLOCATIONS);
    if (choice.calls) return PROFILE_BIT(PROFILE_CALLS);
    return choice.cpu ? CPU_PROFILES : CPU_PROFILES | PROFILE_BIT(PROFILE_ALLOCATIONS);
}

/* The file has no place for these. */
static void warn_of_limits(const Profile *profile, const ProfileRequest *request, const Log *log) {
    if (profile->kind == PROFILE_ALLOCATIONS &&
        (request->kinds & profile->kinds_in_log & CPU_PROFILES))
        warn_user("%s: exported the allocations; --cpu exports the time instead", log->name);
    if (profile->costs.total.at_calldepth)
        warn_user("%s: %s of the %s were at calldepth, where stacks lack their innermost frames",
                  log->name, format_count(profile->costs.total.at_calldepth).text,
                  profile->kind == PROFILE_CALLS ? "calls" : "allocations");
    if (!profile->costs.rows.count)
        warn_user("%s: the profile is empty: %s", log->name,
                  profile->unmatched.count ? "no stack has a method that --match accepts"
                  : profile->idle_samples  ? "every sample is idle, and --idle keeps those"
                                           : "nothing is between --from and --to");
}

int export_profile(const ProfileExport *format, int count, char **words) {
    LogRequest source = {0};
    ProfileRequest request = {.range = WHOLE_LOG};
    Choice choice = {0};
    const char *path = NULL;
    const Option options[] = {
        {"-o", "FILE", OPTION_TEXT, &path, "where to write it; - for standard output"},
        {"--alloc", NULL, OPTION_FLAG, &choice.allocations,
         "export allocations; the default if there are any"},
        {"--cpu", NULL, OPTION_FLAG, &choice.cpu, "export samples or, if there are none, calls"},
        {"--calls", NULL, OPTION_FLAG, &choice.calls, "export the time of calls"},
        IDLE_OPTION(&request),
        MATCH_OPTION(&request),
        TIME_RANGE_OPTIONS(&request.range),
        {0}};
    const Usage usage = {format->command, format->description, options};
    parse_arguments(&usage, count, words, &source);
    check_time_range(&usage, request.range);
    if (!path) fail_usage(&usage, "-o FILE is missing");
    request.kinds = kinds_of(&usage, choice);

    Log log;
    Profile profile;
    FILE *out = output_file_begin(path, source.path);
    profile_read(&profile, &log, &source, &request);
    format->write(out, &profile);
    output_file_finish(out, path);
    warn_of_limits(&profile, &request, &log);
    profile_free(&profile);
    free(request.matches.items);
    return log_close(&log);
}
