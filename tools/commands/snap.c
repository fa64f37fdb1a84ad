#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "commands/heapshots.h"
#include "reports/advice.h"
#include "reports/field_notes.h"

/* A header's time is rounded down to a second, and the wall clock may have been adjusted since. */
enum { START_SLACK_MS = 3000, CONNECT_TIMEOUT_MS = 2000 };

/* Exits unless a program could be writing this file, in a way that can be read at once. */
static FileFacts examine_file(const char *path) {
    FileFacts facts;
    if (system_facts_of_path(path, &facts) && !facts.is_regular && !facts.is_directory)
        fail(EXIT_NO_ANSWER, "%s: snap needs the file that the program is writing, not a pipe",
             path);
    Source source;
    source_open(&source, path, false);
    if (source.unpacking.unpacker)
        fail(EXIT_NO_ANSWER,
             "%s: is compressed, so a new shot would not appear in it; record without zip",
             source.name);
    if (!source.facts.size)
        fail(EXIT_NO_ANSWER, "%s: is empty; the program has written nothing yet", source.name);
    facts = source.facts;
    source_close(&source);
    return facts;
}

/* Process ids and ports are both used again, and logs are copied between machines. A writer need
   not have the file open itself, since it can write through a pipe. */
static bool is_evidently_another_process(const mlpd_header *header, const FileFacts *file) {
    return system_process_listens_on(header->pid, header->port) == ANSWER_NO ||
           (system_process_has_open(header->pid, file) != ANSWER_YES &&
            system_process_started_by(header->pid, header->start_unix_ms + START_SLACK_MS) ==
                ANSWER_NO);
}

typedef struct Waiter {
    Analysis analysis;
    const Recording *recording;
    FileFacts file;  /* from before the request */
    size_t seen;     /* of the shots that have ended */
    uint64_t offset; /* the last of the first new shot, or 0 */
} Waiter;

static void request_shot(void *self) {
    const Waiter *waiter = self;
    const Recording *log = waiter->recording;
    const mlpd_header *header = &log->header;
    if (!header->port || !header->pid)
        fail(EXIT_NO_ANSWER, "%s: names no %s; record with %s", log->name,
             header->port ? "process" : "command port", how_to_record(log, TOPIC_HEAP));
    if (!system_process_exists(header->pid))
        fail(EXIT_NO_ANSWER, "%s: its process, %" PRIu32 ", is gone; nothing was sent", log->name,
             header->pid);
    if (is_evidently_another_process(header, &waiter->file))
        fail(EXIT_NO_ANSWER,
             "%s: process %" PRIu32 " is not the one that writes this log; nothing was sent",
             log->name, header->pid);
    if (!system_send_to_loopback(header->port, "heapshot\n", CONNECT_TIMEOUT_MS))
        fail(EXIT_NO_ANSWER, "%s: cannot reach its process at 127.0.0.1:%d: %s", log->name,
             header->port, strerror(errno));
    system_watch_process(header->pid);
}

/* Stops following the log once a shot has ended beyond its old size. */
static void look_for_shot(void *self, const mlpd_event *event) {
    Waiter *waiter = self;
    const Heapshots *shots = &waiter->recording->heapshots;
    (void)event;
    for (; waiter->seen < shots->list.count && !waiter->offset; waiter->seen++) {
        if (shots->list.items[waiter->seen].last_offset < waiter->file.size) continue;
        waiter->offset = shots->list.items[waiter->seen].last_offset;
        system_interrupt();
    }
}

static _Noreturn void fail_without_shot(const Recording *log, uint64_t deadline_ms) {
    if (!system_process_exists(log->header.pid))
        fail(EXIT_NO_ANSWER, "%s: its process ended before a heapshot was whole", log->name);
    if (system_clock_ms() < deadline_ms)
        fail(EXIT_NO_ANSWER, "%s: stopped waiting; the heapshot may still come", log->name);
    fail(EXIT_NO_ANSWER,
         "%s: no heapshot came in time; --timeout waits longer, and up to Mono 5.8 the program has "
         "to run with heapshot=ondemand",
         log->name);
}

/* A log's first shot has none before it. People get its owners, and programs the usual keys. */
static void report(Run *run, Driver *driver, uint64_t offset) {
    const Heapshot *previous = NULL, *shot = driver->recording.heapshots.list.items;
    for (; shot->last_offset != offset; shot++)
        if (heapshot_is_usable(shot)) previous = shot;
    accept_heapshot(driver, shot);
    if (previous || run->as_json)
        show_heap_growth(&run->out, driver, &run->filter, previous, shot);
    else
        show_heap(&run->out, driver, &run->filter, shot, &(HeapSummary){0});
    out_field_notes(&run->out, &driver->recording);
}

int run_snap(int count, char **words) {
    Run run = NEW_RUN;
    uint64_t timeout = 60000000000u;
    const Option options[] = {{"--timeout", "SECONDS", OPTION_SECONDS, &timeout,
                               "wait this long for the shot (default 60)"},
                              HEAP_VIEW_OPTIONS(&run),
                              {0}};
    const Usage usage = {
        "snap",
        "Asks the running program that writes LOG for a heapshot, waits for it, and\n"
        "shows what grew since the one before. It connects only to this machine.\n",
        options};
    run_parse(&run, &usage, count, words);
    run.request.follow = true;

    Waiter waiter = {{.kinds = HEAPSHOT_KINDS, .begin = request_shot, .add = look_for_shot},
                     .file = examine_file(run.request.path)};
    uint64_t timeout_ms = timeout / 1000000, deadline_ms = system_clock_ms() + timeout_ms;
    system_interrupt_later(timeout_ms);
    Driver *driver = run_open(&run, &run.request, DRIVER_SHARE);
    waiter.recording = &driver->recording;
    DRIVER_RUN(driver, &waiter.analysis);
    system_interrupt();
    if (!waiter.offset) fail_without_shot(waiter.recording, deadline_ms);
    report(&run, driver, waiter.offset);
    return run_finish(&run);
}
