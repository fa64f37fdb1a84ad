#include "commands/profiles.h"
#include "reports/threads.h"

int run_threads(int count, char **words) {
    LogRequest request = {0};
    Filter filter = NO_FILTER;
    uint64_t top = 10;
    bool as_json = false, shows_all = false;
    const Option options[] = {
        JSON_OPTION(&as_json),
        TOP_OPTION(&top),
        {"--all", NULL, OPTION_FLAG, &shows_all, "show the profiler's own threads too"},
        STACKS_OPTION(&filter),
        BY_COUNT_OPTION(&filter),
        PROFILE_FILTER_OPTIONS(&filter),
        {0}};
    const Usage usage = {"threads",
                         "Shows what each thread did, and then the most contended locks, the most\n"
                         "thrown exceptions and the time spent in finalizers.\n",
                         options};
    parse_arguments(&usage, count, words, &request);

    Driver driver;
    GcTimeline gc;
    Subjects subjects;
    Activity activity;
    Document document = {0};
    const Recording *recording = open_filtered(&driver, &request, &filter);
    gc_timeline_init(&gc, recording, &filter);
    subjects_init(&subjects, recording);
    DRIVER_RUN(&driver, &gc.analysis, &subjects.analysis);
    activity_init(&activity, &subjects, &gc, &filter);
    DRIVER_RUN(&driver, &activity.analysis);
    if (as_json)
        report_threads_json(STANDARD_JSON, NULL, &activity, shows_all);
    else
        report_threads(&document, &activity, shows_all, top);
    print_document(&document);
    activity_free(&activity);
    subjects_free(&subjects);
    gc_timeline_free(&gc);
    filter_free(&filter);
    return driver_close(&driver);
}
