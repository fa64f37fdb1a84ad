#include "commands/command.h"
#include "reports/info.h"

/* The survey does the counting. */
static void ignore_event(void *self, const mlpd_event *event) {
    (void)self;
    (void)event;
}

static void ignore_calls(void *self, const CallRun *run) {
    (void)self;
    (void)run;
}

int run_info(int count, char **words) {
    Run run = NEW_RUN;
    const Option options[] = {JSON_OPTION(&run.as_json), {0}};
    const Usage usage = {"info",
                         "Describes a log: its header, threads and events, how it ends, and which\n"
                         "questions it can answer.\n",
                         options};
    run_parse(&run, &usage, count, words);

    Analysis census = {.kinds = ALL_KINDS, .add = ignore_event, .add_calls = ignore_calls};
    Driver *driver = run_open(&run, &run.request, DRIVER_STREAMS);
    if (!driver->recording.is_complete) DRIVER_RUN(driver, &census);
    report_info(&run.out, &driver->recording);
    return run_finish(&run);
}
