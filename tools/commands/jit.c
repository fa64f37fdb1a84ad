#include "reports/jit.h"
#include "commands/command.h"

int run_jit(int count, char **words) {
    LogRequest request = {0};
    Filter filter = NO_FILTER;
    uint64_t top = 10;
    bool as_json = false;
    const Option options[] = {
        JSON_OPTION(&as_json),
        TOP_OPTION(&top),
        BY_COUNT_OPTION(&filter),
        MATCH_OPTION(&filter, "only what has TEXT in its name; may be repeated"),
        TIME_RANGE_OPTIONS(&filter.range),
        {0}};
    const Usage usage = {"jit",
                         "Shows the methods that were compiled and the size of their code, and\n"
                         "when each assembly and domain was loaded.\n",
                         options};
    parse_arguments(&usage, count, words, &request);

    Driver driver;
    Compilation compilation;
    Document document = {0};
    const Recording *recording = driver_open(&driver, &request, DRIVER_STREAM);
    Analysis names = also_survey(MLPD_NAME_KINDS);
    compilation_init(&compilation, recording, &filter);
    DRIVER_RUN(&driver, &compilation.analysis, &names);
    require_topic(&driver, TOPIC_COMPILATION);
    if (as_json)
        report_jit_json(STANDARD_JSON, NULL, &compilation);
    else
        report_jit(&document, &compilation, top);
    print_document(&document);
    compilation_free(&compilation);
    filter_free(&filter);
    return driver_close(&driver);
}
