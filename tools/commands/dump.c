#include <stdlib.h>
#include <string.h>

#include "base/writers.h"
#include "commands/command.h"
#include "reports/listing.h"
#include "system/file.h"

typedef struct Lister {
    Analysis analysis;
    Run run;
    Driver *driver;
    Json json; /* its sink takes the text too */
    bool found_thread;
} Lister;

static _Noreturn void fail_on_kind(const Usage *usage, const char *name, size_t length) {
    char all[MLPD_KIND_LIMIT * 24];
    size_t used = 0;
    for (uint32_t kind = 0; kind < MLPD_KIND_LIMIT; kind++)
        if (mlpd_kind_name(kind))
            used += (size_t)snprintf(all + used, sizeof all - used, " %s", mlpd_kind_name(kind));
    fail_usage(usage, "unknown kind '%.*s'; the kinds are%s", (int)length, name, all);
}

static uint64_t parse_kind(const Usage *usage, const char *name, size_t length) {
    for (uint32_t kind = 0; kind < MLPD_KIND_LIMIT; kind++) {
        const char *known = mlpd_kind_name(kind);
        if (known && strlen(known) == length && memcmp(known, name, length) == 0)
            return MLPD_KIND_BIT(kind);
    }
    fail_on_kind(usage, name, length);
}

static uint64_t parse_kinds(const Usage *usage, const Texts *lists) {
    uint64_t kinds = 0;
    for (size_t i = 0; i < lists->count; i++) {
        const char *name = lists->items[i];
        do {
            size_t length = strcspn(name, ",");
            kinds |= parse_kind(usage, name, length);
            name += length;
        } while (*name++);
    }
    return kinds ? kinds : ALL_KINDS;
}

static void list_event(void *self, const mlpd_event *event) {
    Lister *lister = self;
    const Recording *recording = &lister->driver->recording;
    if (!filter_has_thread(&lister->run.filter, recording, event->thread, event->time)) return;
    lister->found_thread = true;
    if (!filter_has_time(&lister->run.filter, recording, event->time)) return;
    if (lister->run.as_json)
        list_as_json(&lister->json, event, driver_logged_time(lister->driver, event));
    else
        list_as_text(&lister->json.out, recording, event);
    if (ferror(stdout)) flush_standard_output();
}

static void warn_of_delay(void *self) {
    const Recording *recording = &((Lister *)self)->driver->recording;
    if (!recording->is_complete && is_from_webassembly(&recording->header))
        warn_user("%s: on WebAssembly buffers are written out of order, so --sorted holds events "
                  "back until the log ends or is interrupted",
                  recording->name);
}

/* Events stream out as they are read, unless knowing the whole log first changes which are listed,
   or is free and gives them names. */
static DriverMode choose_mode(const LogRequest *request, const Lister *lister) {
    bool needs_whole_log = lister->analysis.order == TIME_ORDER ||
                           filter_has_range(&lister->run.filter) ||
                           lister->run.filter.threads.count;
    bool wants_names = !lister->run.as_json && source_is_file(request->path);
    return !request->follow && (needs_whole_log || wants_names) ? DRIVER_SURVEY : DRIVER_LIST;
}

static int dump(Lister *lister, const LogRequest *request) {
    if (system_is_terminal(stdout)) progress_disable(); /* it would land among the events */
    lister->driver = run_open(&lister->run, request, choose_mode(request, lister));
    const Recording *recording = &lister->driver->recording;
    Analysis names = also_survey(MLPD_NAME_KINDS);
    Analysis *analyses[] = {&lister->analysis, &names};
    if (!lister->run.filter.threads.count)
        lister->analysis.extent = filter_extent(&lister->run.filter, recording);
    do driver_run(lister->driver, analyses, lister->run.as_json || recording->is_complete ? 1 : 2);
    while (driver_starts_again(lister->driver));
    if (lister->run.filter.threads.count && !lister->found_thread)
        warn_user("%s: no such events are on that thread; 'mlpd info' lists the threads",
                  recording->name);
    return run_finish(&lister->run);
}

int run_dump(int count, char **words) {
    Lister lister = {.run = NEW_RUN, .json.out.file = stdout};
    Texts kinds = {0};
    bool is_sorted = false;
    const Option options[] = {
        {"--json", NULL, OPTION_FLAG, &lister.run.as_json, "print one JSON object a line"},
        {"--kind", "KINDS", OPTION_TEXTS, &kinds, "only these kinds, such as gc,gc_resize"},
        THREAD_OPTION(&lister.run.filter),
        TIME_RANGE_OPTIONS(&lister.run.filter.range),
        {"--sorted", NULL, OPTION_FLAG, &is_sorted, "in order of time, not of the file"},
        {"--follow", NULL, OPTION_FLAG, &lister.run.request.follow,
         "keep reading as the log grows, until interrupted"},
        {0}};
    const Usage usage = {"dump",
                         "Prints every event. From a pipe or with --follow, a name that has not\n"
                         "been seen yet prints as its id.\n",
                         options};
    run_parse(&lister.run, &usage, count, words);
    lister.analysis = (Analysis){.kinds = parse_kinds(&usage, &kinds),
                                 .order = is_sorted ? TIME_ORDER : FILE_ORDER,
                                 .add = list_event};
    if (is_sorted) lister.analysis.begin = warn_of_delay;
    return dump(&lister, &lister.run.request);
}
