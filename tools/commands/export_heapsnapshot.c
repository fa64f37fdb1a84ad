#include "commands/heapshots.h"
#include "reports/field_notes.h"
#include "reports/heapsnapshot.h"
#include "system/file.h"

int run_export_heapsnapshot(int count, char **words) {
    Run run = NEW_RUN;
    const char *path = NULL, *shot_name = "last";
    const Option options[] = {
        {"-o", "FILE", OPTION_TEXT, &path, "where to write (required); - is standard output"},
        SHOT_OPTION(&shot_name),
        ASSEMBLY_OPTIONS(&run.request),
        {0}};
    const Usage usage = {
        "export heapsnapshot",
        "Writes a heapshot for the Memory panel of Chrome's DevTools, which wants the\n"
        "name to end in .heapsnapshot. Two shots of one log can be compared there.\n",
        options};
    run_parse(&run, &usage, count, words);
    if (!path) fail_usage(&usage, "-o FILE is missing");
    check_shot_name(&usage, shot_name);

    HeapGraph graph;
    HeapIds ids;
    Driver *driver = run_survey(&run, &run.request);
    const Recording *recording = &driver->recording;
    const Heapshot *shot = choose_heapshot(driver, shot_name);
    FILE *out = output_file_begin(path, run.request.path);
    read_heap_graph(driver, shot, true, &graph);
    heap_ids_init(&ids, &graph);
    DRIVER_RUN(driver, &ids.analysis);
    if (ids.last_id > LAST_OBJECT_ID)
        fail(EXIT_NO_ANSWER, "%s: its heapshots hold over %d different objects", recording->name,
             LAST_OBJECT_ID);
    write_heapsnapshot(out, &graph, ids.ids);
    output_file_finish(out, path);
    Texts notes = field_notes(recording);
    for (size_t i = 0; i < notes.count; i++) warn_user("%s", notes.items[i]);
    note_broken_heapshots(&run, recording);
    return run_finish(&run);
}
