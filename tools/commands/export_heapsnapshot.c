#include "commands/heapshots.h"
#include "reports/heapsnapshot.h"
#include "system/file.h"

int run_export_heapsnapshot(int count, char **words) {
    LogRequest request = {0};
    const char *path = NULL, *shot_name = "last";
    const Option options[] = {
        {"-o", "FILE", OPTION_TEXT, &path, "where to write (required); - is standard output"},
        SHOT_OPTION(&shot_name),
        {0}};
    const Usage usage = {
        "export heapsnapshot",
        "Writes a heapshot for the Memory panel of Chrome's DevTools, which wants the\n"
        "name to end in .heapsnapshot. Two shots of one log can be compared there.\n",
        options};
    parse_arguments(&usage, count, words, &request);
    if (!path) fail_usage(&usage, "-o FILE is missing");
    check_shot_name(&usage, shot_name);

    Driver driver;
    HeapGraph graph;
    HeapIds ids;
    const Recording *recording = driver_open(&driver, &request, DRIVER_SURVEY);
    const Heapshot *shot = choose_heapshot(&driver, shot_name);
    FILE *out = output_file_begin(path, request.path);
    read_heap_graph(&driver, shot, true, &graph);
    heap_ids_init(&ids, &graph);
    DRIVER_RUN(&driver, &ids.analysis);
    if (ids.last_id > LAST_OBJECT_ID)
        fail(EXIT_NO_ANSWER, "%s: its heapshots hold over %d different objects", recording->name,
             LAST_OBJECT_ID);
    write_heapsnapshot(out, &graph, ids.ids);
    output_file_finish(out, path);
    release(ids.ids);
    heap_graph_free(&graph);
    return close_after_heapshots(&driver);
}
