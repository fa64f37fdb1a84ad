#include "commands/profiles.h"
#include "reports/cpu.h"

int run_cpu(int count, char **words) {
    Run run = NEW_RUN;
    const char *method = NULL;
    bool from_calls = false, keeps_idle = false;
    const Option options[] = {
        JSON_OPTION(&run.as_json),
        TOP_OPTION(&run.out.top),
        CALLERS_OPTION(&method),
        {"--calls", NULL, OPTION_FLAG, &from_calls, "time the calls, even if there are samples"},
        IDLE_OPTION(&keeps_idle),
        STACKS_OPTION(&run.filter),
        BY_COUNT_OPTION(&run.filter),
        PROFILE_FILTER_OPTIONS(&run.filter),
        {0}};
    const Usage usage = {"cpu",
                         "Shows the methods that took the most time, by themselves and with their\n"
                         "callees. It counts samples or, if there are none, times the calls.\n",
                         options};
    run_parse(&run, &usage, count, words);

    Profiling profiling = {0};
    read_profile(&run, &profiling, from_calls ? PROFILE_CALLS : PROFILE_SAMPLES, WHOLE_STACKS,
                 keeps_idle);
    if (method)
        show_neighbours(&run, &profiling.profile, method);
    else
        report_cpu(&run.out, &profiling.profile);
    return run_finish(&run);
}
