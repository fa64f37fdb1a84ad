#include <inttypes.h>

#include "commands/commands.h"
#include "commands/heap_reports.h"

int run_heap(int count, char **words) {
    LogRequest request = {0};
    HeapView view = DEFAULT_HEAP_VIEW;
    uint64_t number = 0, diff[2] = {0}, max_growth = UINT64_MAX;
    const Option options[] = {
        SHOT_OPTION(&number),
        {"--diff", "A B", OPTION_TWO_COUNTS, diff, "show what grew from shot A to shot B"},
        {"--max-growth", "BYTES", OPTION_BYTES, &max_growth,
         "with --diff, exit with 4 if the heap grew by more"},
        HEAP_VIEW_OPTIONS(&view),
        {0}};
    const Usage usage = {
        "heap",
        "Lists the heapshots, and shows who holds the memory in one: the owners by\n"
        "the bytes that they keep alive, and the classes.\n",
        options};
    parse_arguments(&usage, count, words, &request);
    if (number && diff[0]) fail_usage(&usage, "give --shot or --diff, not both");
    if (max_growth != UINT64_MAX && !diff[0]) fail_usage(&usage, "--max-growth needs --diff A B");

    Log log;
    Heapshots shots;
    int64_t growth = 0;
    log_open(&log, &request, LOG_NAMES | LOG_MANY_PASSES);
    heapshots_read(&shots, &log);
    if (diff[0]) {
        const Heapshot *from = heapshots_choose(&shots, &log, diff[0]);
        const Heapshot *to = heapshots_choose(&shots, &log, diff[1]);
        growth = report_heap_growth(view, &log, &shots, from, to);
    } else {
        report_heapshot(view, &log, &shots, heapshots_choose(&shots, &log, number));
    }
    int status = heapshots_close(&shots, &log);
    if (growth <= 0 || (uint64_t)growth <= max_growth) return status;
    warn_user("the heap grew by %" PRId64 " bytes, and --max-growth is %" PRIu64, growth,
              max_growth);
    return EXIT_CHECK_FAILED;
}
