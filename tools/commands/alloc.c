#include "reports/alloc.h"
#include "commands/profiles.h"

int run_alloc(int count, char **words) {
    Run run = NEW_RUN;
    const char *method = NULL;
    const Option options[] = {JSON_OPTION(&run.as_json),
                              TOP_OPTION(&run.out.top),
                              CALLERS_OPTION(&method),
                              STACKS_OPTION(&run.filter),
                              BY_COUNT_OPTION(&run.filter),
                              PROFILE_FILTER_OPTIONS(&run.filter),
                              {0}};
    const Usage usage = {
        "alloc", "Shows what was allocated: by your own method, by site and by class.\n", options};
    run_parse(&run, &usage, count, words);

    Profiling profiling = {0};
    read_profile(&run, &profiling, PROFILE_ALLOCATIONS,
                 method ? WHOLE_STACKS : depth_of(&run.filter), false);
    if (method)
        show_neighbours(&run, &profiling.profile, method);
    else
        report_alloc(&run.out, &profiling.profile);
    return run_finish(&run);
}
