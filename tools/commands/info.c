#include "commands/command.h"
#include "reports/info.h"

int run_info(int count, char **words) {
    Run run = NEW_RUN;
    const Option options[] = {JSON_OPTION(&run.as_json), {0}};
    const Usage usage = {"info",
                         "Describes a log: its header, threads and events, how it ends, and which\n"
                         "questions it can answer.\n",
                         options};
    run_parse(&run, &usage, count, words);

    Analysis census = also_survey(ALL_KINDS);
    Driver *driver = run_open(&run, &run.request, DRIVER_STREAM);
    if (!driver->recording.is_complete) DRIVER_RUN(driver, &census);
    report_info(&run.out, &driver->recording);
    return run_finish(&run);
}
