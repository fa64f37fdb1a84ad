#include <stdlib.h>

#include "commands/commands.h"
#include "commands/heap_reports.h"
#include "system/file.h"
#include "output/heapsnapshot.h"

int run_export_heapsnapshot(int count, char **words) {
    LogRequest request = {0};
    const char *path = NULL;
    uint64_t number = 0;
    const Option options[] = {
        {"-o", "FILE", OPTION_TEXT, &path, "where to write (required); - is standard output"},
        SHOT_OPTION(&number),
        {0}};
    const Usage usage = {
        "export heapsnapshot",
        "Writes a heapshot for the Memory panel of Chrome's DevTools, which wants the\n"
        "name to end in .heapsnapshot. Two shots of one log can be compared there.\n",
        options};
    parse_arguments(&usage, count, words, &request);
    if (!path) fail_usage(&usage, "-o FILE is missing");

    Log log;
    Heapshots shots;
    HeapGraph graph;
    log_open(&log, &request, LOG_NAMES | LOG_MANY_PASSES);
    heapshots_read(&shots, &log);
    const Heapshot *shot = heapshots_choose(&shots, &log, number);
    FILE *out = output_file_begin(path, request.path);
    heap_graph_read(&graph, &log, shot, log_recording(&log)->labels,
                    HEAP_WITH_ADDRESSES | HEAP_WITH_OFFSETS);
    uint32_t *ids = heap_ids_read(&log, &shots, shot, &graph);
    write_heapsnapshot(out, &graph, ids);
    output_file_finish(out, path);
    free(ids);
    heap_graph_free(&graph);
    return heapshots_close(&shots, &log);
}
