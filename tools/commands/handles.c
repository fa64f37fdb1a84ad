#include "reports/handles.h"
#include "commands/profiles.h"

int run_handles(int count, char **words) {
    LogRequest request = {0};
    Filter filter = NO_FILTER;
    uint64_t top = 10;
    bool as_json = false;
    const Option options[] = {
        JSON_OPTION(&as_json),
        TOP_OPTION(&top),
        STACKS_OPTION(&filter),
        {"--by-count", NULL, OPTION_FLAG, &filter.by_count, "rank by handles made, not alive"},
        PROFILE_FILTER_OPTIONS(&filter),
        {0}};
    const Usage usage = {"handles",
                         "Shows how many GC handles of each type were made and freed, and where\n"
                         "those that are still alive were made.\n",
                         options};
    parse_arguments(&usage, count, words, &request);

    Driver driver;
    Handles handles;
    Document document = {0};
    const Recording *recording = open_filtered(&driver, &request, &filter);
    require_topic(&driver, TOPIC_HANDLES);
    handles_init(&handles, recording, &filter);
    DRIVER_RUN(&driver, &handles.analysis);
    if (as_json)
        report_handles_json(STANDARD_JSON, NULL, &handles);
    else
        report_handles(&document, &handles, top);
    print_document(&document);
    handles_free(&handles);
    filter_free(&filter);
    return driver_close(&driver);
}
