#include "commands/command.h"
#include "reports/counters.h"

static void require_named_counter(const CounterHistory *history) {
    Texts names = {0};
    for (size_t i = 0; i < history->table.counters.count; i++) {
        const Counter *counter = &history->table.counters.items[i];
        if (counter_is_named(counter, history->name)) {
            release(names.items);
            return;
        }
        if (counter->name) ARRAY_PUSH(names, counter->name);
    }
    warn_user("%s: no counter is named '%s'; 'mlpd counters --all' lists them",
              history->recording->name, history->name);
    fail_with_suggestions(&names, history->name);
}

int run_counters(int count, char **words) {
    LogRequest request = {0};
    Filter filter = NO_FILTER;
    const char *name = NULL;
    bool as_json = false, shows_zeros = false;
    const Option options[] = {
        {"--name", "NAME", OPTION_TEXT, &name, "one counter over time, by NAME or SECTION/NAME"},
        {"--all", NULL, OPTION_FLAG, &shows_zeros, "include counters that always read 0"},
        MATCH_OPTION(&filter, "only counters with TEXT in their names; may be repeated"),
        TIME_RANGE_OPTIONS(&filter.range),
        JSON_OPTION(&as_json),
        {0}};
    const Usage usage = {"counters", "Shows each counter's last, least and greatest value.\n",
                         options};
    parse_arguments(&usage, count, words, &request);

    Driver driver;
    CounterHistory history;
    Document document = {0};
    const Recording *recording =
        driver_open(&driver, &request, filter_has_range(&filter) ? 0 : DRIVER_STREAMS);
    counter_history_init(&history, recording, &filter, name);
    DRIVER_RUN(&driver, &history.analysis);
    require_events(&driver, TOPIC_COUNTERS);
    if (name) require_named_counter(&history);
    if (as_json)
        report_counters_json(STANDARD_JSON, NULL, &history);
    else
        report_counters(&document, &history, shows_zeros);
    print_document(&document);
    if (recording->damage.count)
        warn_user("%s: most counters are logged as changes, so values after the damage can be off",
                  recording->name);
    counter_history_free(&history);
    filter_free(&filter);
    return driver_close(&driver);
}
