#include <string.h>

#include "commands/calls.h"
#include "commands/command.h"
#include "reports/advice.h"
#include "reports/slow.h"

static _Noreturn void fail_without_calls(const MethodCalls *calls) {
    const Recording *recording = calls->recording;
    const char *wanted = calls->wanted;
    if (calls->names.count)
        fail(EXIT_NO_ANSWER, "%s: no call of '%s' begins within --thread, --from and --to",
             recording->name, wanted);
    if (starts_with(wanted, "M:") && strchr(wanted + 2, ':')) wanted += 2;
    warn_user("%s: has no call of '%s'; unless it is precompiled, they are recorded with %s",
              recording->name, calls->wanted, how_to_record_calls(recording, wanted));
    if (calls->at_calldepth)
        warn_user("%s: it may have been called too deep: %s", recording->name,
                  explain_calldepth(calls));
    Texts names = called_methods(calls);
    fail_with_suggestions(&names, wanted);
}

int run_slow(int count, char **words) {
    Run run = NEW_RUN;
    const char *method = NULL;
    uint64_t top = 0, max_call = UINT64_MAX;
    const Option options[] = {
        {"METHOD", NULL, OPTION_OPERAND, &method, "such as Game:Frame"},
        JSON_OPTION(&run.as_json),
        {"--top", "N", OPTION_COUNT, &top, "list the N slowest; 10, or in JSON all"},
        {"--max-call", "MS", OPTION_MILLISECONDS, &max_call, "exit with 4 if a call is longer"},
        THREAD_OPTION(&run.filter),
        TIME_RANGE_OPTIONS(&run.filter.range),
        {0}};
    const Usage usage = {"slow",
                         "Shows how long the calls of one method took, such as a game's frames or\n"
                         "a server's requests, and what happened during the slowest.\n",
                         options};
    run_parse(&run, &usage, count, words);
    if (top || run.as_json) run.out.top = top ? top : UINT64_MAX;

    MethodCalls calls;
    Driver *driver = run_open(&run, &run.request, DRIVER_SHARE);
    read_calls(driver, &calls, method);
    require_threads(&driver->recording, &run.filter);
    const SlowCalls *slow = read_slow_calls(driver, &calls, &run.filter, run.out.top);
    if (!slow) fail_without_calls(&calls);
    report_slow(&run.out, slow);
    if (max_call != UINT64_MAX) run_judge(&run, judge_calls(slow, max_call));
    return run_finish(&run);
}
