#include "reports/jit.h"
#include "commands/command.h"

int run_jit(int count, char **words) {
    Run run = NEW_RUN;
    const Option options[] = {
        JSON_OPTION(&run.as_json),
        TOP_OPTION(&run.out.top),
        BY_COUNT_OPTION(&run.filter),
        MATCH_OPTION(&run.filter, "only what has TEXT in its name; may be repeated"),
        TIME_RANGE_OPTIONS(&run.filter.range),
        {0}};
    const Usage usage = {"jit",
                         "Shows the methods that were compiled and the size of their code, and\n"
                         "when each assembly and domain was loaded.\n",
                         options};
    run_parse(&run, &usage, count, words);

    Compilation compilation;
    Driver *driver = run_open(&run, &run.request, DRIVER_STREAM);
    Analysis names = also_survey(MLPD_NAME_KINDS);
    compilation_init(&compilation, &driver->recording, &run.filter);
    DRIVER_RUN(driver, &compilation.analysis, &names);
    require_topic(driver, TOPIC_COMPILATION);
    report_jit(&run.out, &compilation, NULL);
    return run_finish(&run);
}
