#include "commands/study.h"
#include "system/file.h"

int run_report(int count, char **words) {
    Run run = NEW_RUN;
    const char *path = NULL;
    const Option options[] = {
        {"-o", "FILE", OPTION_TEXT, &path, "write the page there; - for standard output"},
        JSON_OPTION(&run.as_json),
        TIME_RANGE_OPTIONS(&run.filter.range),
        ASSEMBLY_OPTIONS(&run.request),
        {0}};
    const Usage usage = {
        "report",
        "Shows what stands out in a log: pauses, leaks, hot code, allocations and\n"
        "stuck threads. With -o FILE.html, it writes a page instead that has these\n"
        "findings, a timeline, flame graphs and the heap, and opens offline.\n",
        options};
    run_parse(&run, &usage, count, words);
    if (path && run.as_json)
        fail_usage(&usage, "-o writes a page, so it cannot be used with --json");

    FILE *page = path ? output_file_begin(path, run.request.path) : NULL;
    report_findings(&run, page, false);
    if (page) output_file_finish(page, path);
    return run_finish(&run);
}
