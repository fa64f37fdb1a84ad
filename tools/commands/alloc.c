#include "commands/profiles.h"
#include "reports/alloc.h"

int run_alloc(int count, char **words) {
    LogRequest request = {0};
    Filter filter = NO_FILTER;
    uint64_t top = 10;
    bool as_json = false;
    const Option options[] = {JSON_OPTION(&as_json),           TOP_OPTION(&top),
                              STACKS_OPTION(&filter),          BY_COUNT_OPTION(&filter),
                              PROFILE_FILTER_OPTIONS(&filter), {0}};
    const Usage usage = {"alloc",
                         "Shows what was allocated, by site and by class. A site is the innermost\n"
                         "method on the stack that is not one of the runtime's wrappers.\n",
                         options};
    parse_arguments(&usage, count, words, &request);

    Driver driver;
    Profiling profiling = {0};
    Profile *profile = &profiling.profile;
    Document document = {0};
    read_profile(&driver, &request, &profiling, &filter, PROFILE_ALLOCATIONS, false);
    if (filter.shows_stacks)
        profile->costs = merge_deep_stacks(&profile->stacks, &profile->costs, ranking_of(&filter));
    if (as_json)
        report_alloc_json(STANDARD_JSON, NULL, profile);
    else
        report_alloc(&document, profile, top);
    print_document(&document);
    profiling_free(&profiling);
    filter_free(&filter);
    return driver_close(&driver);
}
