#include "commands/profiles.h"
#include "reports/cpu.h"

int run_cpu(int count, char **words) {
    LogRequest request = {0};
    Filter filter = NO_FILTER;
    uint64_t top = 10;
    bool as_json = false, from_calls = false, keeps_idle = false;
    const Option options[] = {
        JSON_OPTION(&as_json),
        TOP_OPTION(&top),
        {"--calls", NULL, OPTION_FLAG, &from_calls, "time the calls, even if there are samples"},
        IDLE_OPTION(&keeps_idle),
        STACKS_OPTION(&filter),
        BY_COUNT_OPTION(&filter),
        PROFILE_FILTER_OPTIONS(&filter),
        {0}};
    const Usage usage = {"cpu",
                         "Shows the methods that took the most time, by themselves and with their\n"
                         "callees. It counts samples or, if there are none, times the calls.\n",
                         options};
    parse_arguments(&usage, count, words, &request);

    Driver driver;
    Profiling profiling = {0};
    Profile *profile = &profiling.profile;
    Document document = {0};
    read_profile(&driver, &request, &profiling, &filter,
                 from_calls ? PROFILE_CALLS : PROFILE_SAMPLES, keeps_idle);
    if (as_json)
        report_cpu_json(STANDARD_JSON, NULL, profile);
    else
        report_cpu(&document, profile, top);
    print_document(&document);
    profiling_free(&profiling);
    filter_free(&filter);
    return driver_close(&driver);
}
