#include "commands/command.h"
#include "reports/trace.h"
#include "system/file.h"

/* Some hundreds of MB, which a viewer in a browser may not be able to hold. */
enum { MANY_EVENTS = 2000000 };

/* Returns the number of events written. */
static uint64_t export_trace(Driver *driver, FILE *out, const Filter *filter) {
    const Recording *recording = &driver->recording;
    TraceSources sources;
    TraceReport report;
    gc_timeline_init(&sources.gc, recording, NULL);
    subjects_init(&sources.subjects, recording);
    samples_init(&sources.samples, recording);
    allocation_rate_init(&sources.rate, recording, filter);
    DRIVER_RUN(driver, &sources.gc.analysis, &sources.subjects.analysis, &sources.samples.analysis,
               &sources.rate.analysis);
    trace_report_begin(&report, out, &sources, filter);
    DRIVER_RUN(driver, &report.analysis);
    return report.trace.events;
}

int run_export_trace(int count, char **words) {
    Run run = NEW_RUN;
    const char *path = NULL;
    const Option options[] = {
        OUTPUT_OPTION(&path),
        MATCH_OPTION(&run.filter,
                     "only calls and compilations with TEXT in their names; may be repeated"),
        THREAD_OPTION(&run.filter),
        TIME_RANGE_OPTIONS(&run.filter.range),
        {0}};
    const Usage usage = {
        "export trace",
        "Writes a timeline of pauses, collections, threads and counters as Trace\n"
        "Event JSON, for Perfetto or the Performance panel of Chrome's DevTools.\n",
        options};
    run_parse(&run, &usage, count, words);
    if (!path) fail_usage(&usage, "-o FILE is missing");

    FILE *out = output_file_begin(path, run.request.path);
    Driver *driver = run_survey(&run, &run.request);
    const Recording *recording = &driver->recording;
    if (run.filter.range.from > recording_length(recording))
        fail(EXIT_NO_ANSWER, "%s: --from is past the log's end, at %s", recording->name,
             format_moment(recording_length(recording)).text);
    uint64_t events = export_trace(driver, out, &run.filter);
    output_file_finish(out, path);
    if (events > MANY_EVENTS)
        warn_user("%s events may be too many for a viewer; --from and --to select a part",
                  format_count(events).text);
    return run_finish(&run);
}
