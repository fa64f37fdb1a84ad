#include "commands/run.h"

#include "commands/command.h"
#include "formats/document_text.h"
#include "system/system.h"

enum { PIPE_COLUMNS = 120 };

void run_parse(Run *run, const Usage *usage, int count, char **words) {
    parse_arguments(usage, count, words, &run->request);
    run->json.out.file = stdout;
    if (run->as_json) run->out.json = &run->json;
}

Driver *run_open(Run *run, const LogRequest *request, DriverMode mode) {
    Driver *driver = allocate(1, sizeof *driver);
    driver_open(driver, request, mode);
    ARRAY_PUSH(run->drivers, driver);
    run->out.start = &driver->recording.span.begin;
    return driver;
}

Driver *run_survey(Run *run, const LogRequest *request) {
    Driver *driver = run_open(run, request, DRIVER_SURVEY);
    require_threads(&driver->recording, &run->filter);
    return driver;
}

Driver *run_share(Run *run) {
    if (filter_has_range(&run->filter) || run->filter.threads.count)
        return run_survey(run, &run->request);
    return run_open(run, &run->request, DRIVER_SHARE);
}

void run_print(Run *run) {
    out_finish(&run->out);
    size_t columns = system_terminal_columns();
    write_document_text(stdout, &run->out.document, columns ? columns : PIPE_COLUMNS);
    run->out.document.blocks.count = 0;
}

void run_judge(Run *run, Gate gate) {
    ARRAY_PUSH(run->gates, gate);
}

int run_finish(Run *run) {
    bool has_failed = false, is_unjudged = false;
    run_print(run);
    for (size_t i = 0; i < run->drivers.count; i++)
        run->is_incomplete |= driver_close(run->drivers.items[i]) == EXIT_INCOMPLETE;
    for (size_t i = 0; i < run->gates.count; i++) {
        const Gate *gate = &run->gates.items[i];
        if (gate->excess)
            warn_user("%s failed: %s", gate->option, gate->excess);
        else if (gate->obstacle)
            warn_user("%s cannot be judged: %s", gate->option, gate->obstacle);
        has_failed |= gate->excess != NULL;
        is_unjudged |= gate->obstacle != NULL;
    }
    if (has_failed) return EXIT_CHECK_FAILED;
    if (run->is_incomplete) return EXIT_INCOMPLETE;
    return is_unjudged ? EXIT_NO_ANSWER : EXIT_DONE;
}
