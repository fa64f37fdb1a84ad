/* The logs that a recorded program is writing, one for each Mono process, and their heapshots. */
#ifndef COMMANDS_RECORD_LOGS_H
#define COMMANDS_RECORD_LOGS_H

#include "base/map.h"
#include "base/text.h"
#include "mlpd.h"
#include "model/shot_schedule.h"

typedef struct LiveLog {
    const char *path;
    uint32_t pid;
    uint64_t size;
    uint64_t begin_ms, end_ms; /* when it was first seen, and last seen running */
    bool is_running;
    uint64_t samples; /* so far */
    bool awaits_shot;
    uint64_t shot_ms; /* when the latest shot came, after begin_ms; or 0 */
    ShotSchedule schedule;

    /* Private. */
    int file;
    mlpd_decoder decoder;
    uint64_t size_when_asked, shot_size;
    uint64_t pause_begin; /* of the latest pause, on the log's clock */
} LiveLog;

typedef struct LiveLogs {
    const char *folder;
    KEYED(LiveLog *) list; /* by process, in order of appearance */
    uint64_t size;         /* of all */
    size_t running;
} LiveLogs;

/* What Mono is to be given as output=, before any quoting. */
#define LIVE_LOG_NAME "%p.mlpd"

/* Finds new logs, and reads what has been added to those of running processes. Any other may
   still grow, if its process cannot be seen from here, as in a container. */
void live_logs_update(LiveLogs *logs, bool measures_all);

/* Whether it is time for the next shot, and that would likely take less than `room` bytes. */
bool is_shot_due(const LiveLog *log, uint64_t room);

/* Asks for one, unless one is awaited or the log's port is not that of the program's process. */
void ask_for_shot(LiveLog *log);

#endif
