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
    LogRequest request = {0};
    bool as_json = false;
    const Option options[] = {JSON_OPTION(&as_json), {0}};
    const Usage usage = {"info",
                         "Describes a log: its header, threads and events, how it ends, and which\n"
                         "questions it can answer.\n",
                         options};
    parse_arguments(&usage, count, words, &request);

    Driver driver;
    Analysis census = {.kinds = ALL_KINDS, .add = ignore_event, .add_calls = ignore_calls};
    const Recording *recording = driver_open(&driver, &request, DRIVER_STREAMS);
    if (!recording->is_complete) DRIVER_RUN(&driver, &census);
    if (as_json) {
        report_info_json(STANDARD_JSON, NULL, recording);
    } else {
        Document document = {0};
        report_info(&document, recording);
        print_document(&document);
    }
    return driver_close(&driver);
}
