#include "commands/record_logs.h"

#include <string.h>

#include "base/kinds.h"
#include "system/program.h"

enum { CONNECT_TIMEOUT_MS = 500 };

/* It stops at the size that was last seen, since the program may write faster than we read. */
static ptrdiff_t read_more(void *self, void *bytes, size_t capacity) {
    const LiveLog *log = self;
    bool is_behind = system_position(log->file) < log->size;
    ptrdiff_t count = is_behind ? system_read(log->file, bytes, capacity) : 0;
    return count > 0 ? count : MLPD_READ_AGAIN;
}

static LiveLog *open_log(const char *folder, const char *name, uint32_t pid) {
    const mlpd_options options = {.kinds = KIND(GC) | KIND(HEAP_END) | KIND(SAMPLE)};
    LiveLog *log = allocate(1, sizeof *log);
    *log = (LiveLog){.path = format_text("%s/%s", folder, name),
                     .pid = pid,
                     .begin_ms = system_clock_ms(),
                     .is_running = true};
    log->file = system_open(log->path);
    mlpd_open_stream(&log->decoder, read_more, log, &options);
    return log;
}

/* Threads' buffers come in any order, but a shot is in the same buffers as the start of its pause.
 */
static void note_event(LiveLog *log, const mlpd_event *event) {
    log->samples += event->kind == MLPD_SAMPLE;
    if (is_phase(event, MLPD_PHASE_PRE_STOP_WORLD)) log->pause_begin = event->time;
    if (event->kind != MLPD_HEAP_END) return;
    log->schedule.pause_ns =
        log->pause_begin ? event->time - LESSER(log->pause_begin, event->time) : 0;
    log->schedule.pauses_ns += log->schedule.pause_ns;
    log->shot_ms = log->end_ms - log->begin_ms;
    log->shot_size = log->size - LESSER(log->size_when_asked, log->size);
    log->awaits_shot = false;
}

static void measure(LiveLog *log) {
    FileFacts facts;
    if (system_facts_of_path(log->path, &facts)) log->size = facts.size;
}

static void update_log(LiveLog *log) {
    mlpd_event event;
    log->is_running = system_program_includes(log->pid);
    log->end_ms = system_clock_ms();
    measure(log);
    while (log->is_running) {
        mlpd_status status = mlpd_next_event(&log->decoder, &event);
        if (status == MLPD_OK) note_event(log, &event);
        if (status == MLPD_AGAIN || !mlpd_can_continue(status)) return;
    }
    log->awaits_shot = false;
    mlpd_close(&log->decoder);
    system_close(log->file);
}

void live_logs_update(LiveLogs *logs, bool measures_all) {
    Texts names = {0};
    system_list_folder(logs->folder, &names);
    for (size_t i = 0; i < names.count; i++) {
        uint32_t pid = (uint32_t)strtoul(names.items[i], NULL, 10);
        if (pid) (void)KEYED_ITEM(logs->list, pid, open_log(logs->folder, names.items[i], pid));
        release((void *)names.items[i]);
    }
    release(names.items);
    logs->size = logs->running = 0;
    for (size_t i = 0; i < logs->list.count; i++) {
        LiveLog *log = logs->list.items[i];
        if (log->is_running) update_log(log);
        if (measures_all) measure(log);
        logs->size += log->size;
        logs->running += log->is_running;
    }
}

bool is_shot_due(const LiveLog *log, uint64_t room) {
    uint64_t age_ms = system_clock_ms() - log->begin_ms;
    return age_ms >= next_shot_ms(&log->schedule) && can_afford_shot(&log->schedule, age_ms) &&
           log->shot_size <= room / 2;
}

/* Only the program's processes know the folder. Where the system tells whose a port is, that is
   checked too: Mono closes its port a second before it exits. */
void ask_for_shot(LiveLog *log) {
    if (!log->is_running || log->awaits_shot) return;
    const mlpd_header *header = mlpd_get_header(&log->decoder);
    if (!header) return;
    log->schedule.asked_ms = system_clock_ms() - log->begin_ms;
    log->size_when_asked = log->size;
    log->awaits_shot = header->port && header->pid == log->pid &&
                       system_program_includes(log->pid) &&
                       system_process_listens_on(log->pid, header->port) != ANSWER_NO &&
                       system_send_to_loopback(header->port, "heapshot\n", CONNECT_TIMEOUT_MS);
}
