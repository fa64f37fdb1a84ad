#include "commands/command.h"
#include "reports/counters.h"

static void require_named_counter(const CounterHistory *history) {
    Texts names = {0};
    for (size_t i = 0; i < history->table.counters.count; i++) {
        const Counter *counter = &history->table.counters.items[i];
        if (counter_is_named(counter, history->name)) return;
        if (counter->name) ARRAY_PUSH(names, counter->name);
    }
    warn_user("%s: no counter is named '%s'; 'mlpd counters --all' lists them",
              history->recording->name, history->name);
    fail_with_suggestions(&names, history->name);
}

int run_counters(int count, char **words) {
    Run run = NEW_RUN;
    const char *name = NULL;
    bool shows_zeros = false;
    const Option options[] = {
        {"--name", "NAME", OPTION_TEXT, &name, "one counter over time, by NAME or SECTION/NAME"},
        {"--all", NULL, OPTION_FLAG, &shows_zeros, "include counters that always read 0"},
        MATCH_OPTION(&run.filter, "only counters with TEXT in their names; may be repeated"),
        TIME_RANGE_OPTIONS(&run.filter.range),
        JSON_OPTION(&run.as_json),
        {0}};
    const Usage usage = {"counters", "Shows each counter's last, least and greatest value.\n",
                         options};
    run_parse(&run, &usage, count, words);

    CounterHistory history;
    Driver *driver =
        run_open(&run, &run.request, filter_has_range(&run.filter) ? DRIVER_SURVEY : DRIVER_STREAM);
    counter_history_init(&history, &driver->recording, &run.filter, name);
    DRIVER_RUN(driver, &history.analysis);
    require_events(driver, TOPIC_COUNTERS);
    if (name) require_named_counter(&history);
    report_counters(&run.out, &history, shows_zeros);
    run_print(&run);
    if (driver->recording.damage.count)
        warn_user("%s: most counters are logged as changes, so values after the damage can be off",
                  driver->recording.name);
    return run_finish(&run);
}
