/* One run of a command, from its words to its exit status. Every command has this shape:

       Run run = NEW_RUN;
       const Option options[] = {JSON_OPTION(&run.as_json), TOP_OPTION(&run.out.top), {0}};
       run_parse(&run, &(Usage){"census", "Counts things.\n", options}, count, words);
       Driver *driver = run_survey(&run, &run.request);
       DRIVER_RUN(driver, &census.analysis);
       report_census(&run.out, &census);
       return run_finish(&run); */
#ifndef COMMANDS_RUN_H
#define COMMANDS_RUN_H

#include "commands/arguments.h"
#include "commands/driver.h"
#include "formats/out.h"
#include "model/gate.h"

typedef struct Run {
    LogRequest request;
    Filter filter;
    bool as_json;
    Out out;
    bool is_incomplete; /* set it if an analysis shows a loss that the decoder cannot see */

    /* Private. */
    Json json;
    ARRAY(Driver *) drivers;
    ARRAY(Gate) gates;
} Run;

/* clang-format off */
#define NEW_RUN {.filter = NO_FILTER, .out.top = 10}
/* clang-format on */

/* Fills run->request and the options' targets, and readies run->out. The run must then stay at its
   address. Exits after --help, and on bad usage. */
void run_parse(Run *run, const Usage *usage, int count, char **words);

/* Opens a log, which the run closes. */
Driver *run_open(Run *run, const LogRequest *request, DriverMode mode);

/* The same, surveys it, and checks run->filter against it. */
Driver *run_survey(Run *run, const LogRequest *request);

/* Opens run->request in DRIVER_SHARE, unless the filter needs the survey first. */
Driver *run_share(Run *run);

/* Prints what run->out has so far, as wide as the terminal or 120 columns, and begins it anew. */
void run_print(Run *run);

/* Hands in what a --max option found. It may do so more than once. */
void run_judge(Run *run, Gate gate);

/* Prints the rest, closes the logs, tells what the gates found, and returns the exit status. */
int run_finish(Run *run);

#endif
