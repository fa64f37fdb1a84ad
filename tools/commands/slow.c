#include <string.h>

#include "commands/command.h"
#include "reports/advice.h"
#include "reports/slow.h"

typedef struct Choices {
    LogRequest request;
    Filter filter;
    const char *method;
    uint64_t top, max_call;
    bool as_json;
} Choices;

static Choices parse_choices(int count, char **words) {
    Choices choices = {.filter = NO_FILTER, .max_call = UINT64_MAX};
    const Option options[] = {
        {"METHOD", NULL, OPTION_OPERAND, &choices.method, "such as Game:Frame"},
        JSON_OPTION(&choices.as_json),
        {"--top", "N", OPTION_COUNT, &choices.top, "list the N slowest; 10, or in JSON all"},
        {"--max-call", "MS", OPTION_MILLISECONDS, &choices.max_call,
         "exit with 4 if a call is longer"},
        THREAD_OPTION(&choices.filter),
        TIME_RANGE_OPTIONS(&choices.filter.range),
        {0}};
    const Usage usage = {"slow",
                         "Shows how long the calls of one method took, such as a game's frames or\n"
                         "a server's requests, and what happened during the slowest.\n",
                         options};
    parse_arguments(&usage, count, words, &choices.request);
    if (!choices.top) choices.top = choices.as_json ? UINT64_MAX : 10;
    return choices;
}

static void warn_of_calldepth(const MethodCalls *calls, const char *consequence) {
    if (!calls->at_calldepth) return;
    char *reason = explain_calldepth(calls);
    warn_user("%s: %s: %s", calls->recording->name, consequence, reason);
    release(reason);
}

static _Noreturn void fail_without_calls(const MethodCalls *calls) {
    const Recording *recording = calls->recording;
    const char *wanted = calls->wanted;
    if (calls->names.count)
        fail(EXIT_NO_ANSWER, "%s: no call of '%s' begins within --thread, --from and --to",
             recording->name, wanted);
    if (starts_with(wanted, "M:") && strchr(wanted + 2, ':')) wanted += 2;
    const char *spec = strchr(wanted, ':') ? wanted : "Class:Method";
    char *options = format_text("gc,calls,callspec=M:%.*s", (int)strcspn(spec, " ("), spec);
    warn_user("%s: has no call of '%s'; they are recorded with %s, unless the method is "
              "precompiled or inlined",
              recording->name, calls->wanted, spell_options(recording, options).text);
    release(options);
    warn_of_calldepth(calls, "it may have been called too deep");
    Texts names = called_methods(calls);
    fail_with_suggestions(&names, wanted);
}

static void print_report(Driver *driver, MethodCalls *calls, const Choices *choices) {
    const Filter everything = NO_FILTER;
    GcTimeline gc;
    Compilation compilation;
    Samples samples = {0};
    SlowCalls slow;
    Document document = {0};
    gc_timeline_init(&gc, calls->recording, &everything);
    compilation_init(&compilation, calls->recording, &everything);
    DRIVER_RUN(driver, &gc.analysis, &compilation.analysis);
    if (has_events_of(calls->recording, TOPIC_SAMPLES)) {
        samples_init(&samples, calls->recording);
        DRIVER_RUN(driver, &samples.analysis);
    }
    slow_calls_init(&slow, (SlowCallSources){calls, &gc, &compilation, &samples}, choices->top);
    DRIVER_RUN(driver, &slow.analysis);
    if (choices->as_json)
        report_slow_json(STANDARD_JSON, NULL, &slow);
    else
        report_slow(&document, &slow);
    print_document(&document);
    slow_calls_free(&slow);
    gc_timeline_free(&gc);
}

/* Says so if one does, and says what the limit could not be applied to. */
static bool any_exceeds(const MethodCalls *calls, uint64_t limit) {
    if (limit == UINT64_MAX) return false;
    const MethodCall *slowest = calls->calls.items;
    const char *log = calls->recording->name;
    size_t count = 0;
    for (size_t i = 0; i < calls->calls.count; i++) {
        const MethodCall *call = &calls->calls.items[i];
        count += call_length(call) > limit;
        if (call_length(call) > call_length(slowest)) slowest = call;
    }
    if (count) {
        warn_user("%s: %s call%s longer than --max-call %s; the slowest is call %s, of %s", log,
                  format_count(count).text, count == 1 ? " was" : "s were",
                  format_duration(limit).text, format_count(slowest->index).text,
                  format_duration(call_length(slowest)).text);
        return true;
    }
    if (calls->unfinished)
        warn_user("%s: --max-call judged %s call%s that never ended only as far as the log goes",
                  log, format_count(calls->unfinished).text, plural(calls->unfinished));
    warn_of_calldepth(calls, "--max-call judged only the recorded calls");
    return false;
}

int run_slow(int count, char **words) {
    Choices choices = parse_choices(count, words);
    Driver driver;
    MethodCalls calls;
    const Recording *recording = open_to_share(&driver, &choices.request, &choices.filter);
    method_calls_init(&calls, recording, &choices.filter, choices.method);
    DRIVER_RUN(&driver, &calls.analysis);
    if (recording->labels->were_guessed_wrong) {
        method_calls_free(&calls);
        method_calls_init(&calls, recording, &choices.filter, choices.method);
        DRIVER_RUN(&driver, &calls.analysis);
    }
    if (!calls.calls.count) fail_without_calls(&calls);
    print_report(&driver, &calls, &choices);
    bool failed_check = any_exceeds(&calls, choices.max_call);
    method_calls_free(&calls);
    filter_free(&choices.filter);
    int status = driver_close(&driver);
    return failed_check ? EXIT_CHECK_FAILED : status;
}
