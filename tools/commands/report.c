#include "commands/study.h"
#include "system/file.h"
#include "system/system.h"

static void print_findings(const Overview *overview, bool as_json) {
    Document document = {0};
    if (as_json)
        report_overview_json(STANDARD_JSON, NULL, overview);
    else
        report_overview(&document, overview);
    print_document(&document);
}

int run_report(int count, char **words) {
    LogRequest request = {0};
    Filter filter = NO_FILTER;
    const char *path = NULL;
    bool as_json = false;
    const Option options[] = {
        {"-o", "FILE", OPTION_TEXT, &path, "write the page there; - for standard output"},
        JSON_OPTION(&as_json),

        TIME_RANGE_OPTIONS(&filter.range),
        {0}};
    const Usage usage = {
        "report",
        "Shows what stands out in a log: pauses, leaks, hot code, allocations and\n"
        "stuck threads. With -o FILE.html, it writes a page instead that has these\n"
        "findings, a timeline, flame graphs and the heap, and opens offline.\n",
        options};
    parse_arguments(&usage, count, words, &request);
    if (path && as_json) fail_usage(&usage, "-o writes a page, so it cannot be used with --json");

    Driver driver;
    Study study;
    FILE *out = path ? output_file_begin(path, request.path) : NULL;
    open_filtered(&driver, &request, &filter);
    study_log(&study, &driver, &filter, out != NULL);
    if (out) {
        write_page(out, &study.page, system_random_seed());
        output_file_finish(out, path);
    } else {
        print_findings(&study.overview, as_json);
    }
    study_free(&study);
    filter_free(&filter);
    return close_after_heapshots(&driver);
}
