#include "reports/threads.h"
#include "commands/profiles.h"
#include "commands/waiting.h"

int run_threads(int count, char **words) {
    Run run = NEW_RUN;
    bool shows_all = false;
    const Option options[] = {
        JSON_OPTION(&run.as_json),
        TOP_OPTION(&run.out.top),
        {"--all", NULL, OPTION_FLAG, &shows_all, "show the profiler's own threads too"},
        STACKS_OPTION(&run.filter),
        BY_COUNT_OPTION(&run.filter),
        PROFILE_FILTER_OPTIONS(&run.filter),
        {0}};
    const Usage usage = {
        "threads",
        "Shows what each thread did and where it was held up, and then the most\n"
        "contended locks, the most thrown exceptions and the time in finalizers.\n",
        options};
    run_parse(&run, &usage, count, words);

    GcTimeline gc;
    Subjects subjects;
    Activity activity;
    Samples samples = {0};
    Waiting waiting;
    Driver *driver = run_survey(&run, &run.request);
    gc_timeline_init(&gc, &driver->recording, &run.filter);
    subjects_init(&subjects, &driver->recording);
    DRIVER_RUN(driver, &gc.analysis, &subjects.analysis);
    activity_init(&activity, &subjects, &gc, &run.filter);
    DRIVER_RUN(driver, &activity.analysis);
    read_waiting(driver, &activity, &samples, &waiting);
    report_threads(&run.out, &waiting, shows_all);
    return run_finish(&run);
}
