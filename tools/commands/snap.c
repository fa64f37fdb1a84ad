#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "commands/commands.h"
#include "commands/heap_reports.h"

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
    if (source.unpacker)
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

static void request_shot(const Log *log, const FileFacts *file) {
    const mlpd_header *header = &log->header;
    if (!header->port || !header->pid)
        fail(EXIT_NO_ANSWER, "%s: names no %s; record with --profile=log:heapshot=ondemand",
             log->name, header->port ? "process" : "command port");
    if (!system_process_exists(header->pid))
        fail(EXIT_NO_ANSWER, "%s: its process, %" PRIu32 ", is gone; nothing was sent", log->name,
             header->pid);
    if (is_evidently_another_process(header, file))
        fail(EXIT_NO_ANSWER,
             "%s: process %" PRIu32 " is not the one that writes this log; nothing was sent",
             log->name, header->pid);
    if (!system_send_to_loopback(header->port, "heapshot\n", CONNECT_TIMEOUT_MS))
        fail(EXIT_NO_ANSWER, "%s: cannot reach its process at 127.0.0.1:%d: %s", log->name,
             header->port, strerror(errno));
}

/* Follows the log until a shot has ended beyond its old size, or until waiting is interrupted.
   Returns that shot's last offset, or 0. */
static uint64_t wait_for_shot(Log *log, Heapshots *shots, uint64_t old_size) {
    uint64_t offset = 0;
    for (mlpd_event event; log_next(log, &event);) {
        const Heapshot *ended = heapshots_add_from_log(shots, log, &event);
        if (!ended || offset || ended->last_offset < old_size) continue;
        offset = ended->last_offset;
        system_interrupt();
    }
    system_interrupt();
    heapshots_finish(shots, log->is_cut);
    return offset;
}

static _Noreturn void fail_without_shot(const Log *log, uint64_t deadline_ms) {
    if (!system_process_exists(log->header.pid))
        fail(EXIT_NO_ANSWER, "%s: its process ended before a heapshot was whole", log->name);
    if (system_clock_ms() < deadline_ms)
        fail(EXIT_NO_ANSWER, "%s: stopped waiting; the heapshot may still come", log->name);
    fail(EXIT_NO_ANSWER,
         "%s: no heapshot came in time; --timeout waits longer, and up to Mono 5.8 the program has "
         "to run with --profile=log:heapshot=ondemand",
         log->name);
}

/* A log's first shot has none before it. People get its owners, and programs the usual keys. */
static void report(HeapView view, Log *log, const Heapshots *shots, uint64_t offset) {
    const Heapshot *previous = NULL, *shot = shots->list.items;
    for (; shot->last_offset != offset; shot++)
        if (heapshot_is_usable(shot)) previous = shot;
    heapshots_choose(shots, log, shot->number);
    if (previous || view.as_json)
        report_heap_growth(view, log, shots, previous, shot);
    else
        report_heapshot(view, log, shots, shot);
}

int run_snap(int count, char **words) {
    LogRequest request = {.follow = true};
    HeapView view = DEFAULT_HEAP_VIEW;
    uint64_t timeout = 60000000000u;
    const Option options[] = {{"--timeout", "SECONDS", OPTION_SECONDS, &timeout,
                               "wait this long for the shot (default 60)"},
                              HEAP_VIEW_OPTIONS(&view),
                              {0}};
    const Usage usage = {
        "snap",
        "Asks the running program that writes LOG for a heapshot, waits for it, and\n"
        "shows what grew since the one before. It connects only to this machine.\n",
        options};
    parse_arguments(&usage, count, words, &request);

    Log log;
    Heapshots shots = {0};
    FileFacts file = examine_file(request.path);
    uint64_t timeout_ms = timeout / 1000000, deadline_ms = system_clock_ms() + timeout_ms;
    system_interrupt_later(timeout_ms);
    log_open(&log, &request, LOG_NAMES);
    log_begin_pass(&log, HEAPSHOT_KINDS | KIND(ALLOC), FILE_ORDER);
    request_shot(&log, &file);
    system_watch_process(log.header.pid);
    uint64_t offset = wait_for_shot(&log, &shots, file.size);
    if (!offset) fail_without_shot(&log, deadline_ms);
    report(view, &log, &shots, offset);
    heapshots_free(&shots);
    return log_close(&log);
}
