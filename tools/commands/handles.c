#include "reports/handles.h"
#include "commands/profiles.h"

int run_handles(int count, char **words) {
    Run run = NEW_RUN;
    const Option options[] = {
        JSON_OPTION(&run.as_json),
        TOP_OPTION(&run.out.top),
        STACKS_OPTION(&run.filter),
        {"--by-count", NULL, OPTION_FLAG, &run.filter.by_count, "rank by handles made, not alive"},
        PROFILE_FILTER_OPTIONS(&run.filter),
        {0}};
    const Usage usage = {"handles",
                         "Shows how many GC handles of each type were made and freed, and where\n"
                         "those that are still alive were made.\n",
                         options};
    run_parse(&run, &usage, count, words);

    Handles handles;
    Driver *driver = run_survey(&run, &run.request);
    require_topic(driver, TOPIC_HANDLES);
    handles_init(&handles, &driver->recording, &run.filter);
    DRIVER_RUN(driver, &handles.analysis);
    report_handles(&run.out, &handles);
    return run_finish(&run);
}
