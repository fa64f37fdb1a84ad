/* Runs analyses over a log. It is the one place that knows how often the log is read, and in what
   order its buffers are.

       Driver driver;
       const Recording *recording = driver_open(&driver, &request, 0);
       DRIVER_RUN(&driver, &locks.analysis, &pauses.analysis);
       ... report ...
       return driver_close(&driver); */
#ifndef COMMANDS_DRIVER_H
#define COMMANDS_DRIVER_H

#include "input/replay.h"
#include "model/analysis.h"
#include "model/recording.h"

/* Without flags, driver_open surveys the whole log, so the Recording is complete before any
   analysis begins. A pipe or a packed file is then first copied to a scratch file. */
enum {
    /* The first run is the survey too, so there is no copy, but the Recording is complete only when
       the analyses finish, and they get one pass. A followed log needs this. If the log's buffers
       can be out of order and it is not followed, the flag is ignored. */
    DRIVER_STREAMS = 1,
    DRIVER_NAMES = 2,   /* when streaming: learn the names of classes and methods too */
    DRIVER_REREADS = 4, /* when streaming: allow further runs, and so copy a pipe after all */
    /* Output is written during a pass. When streaming, span.begin is then fixed by looking a few
       MiB ahead, and is known from the first event. */
    DRIVER_PRINTS = 8,
    DRIVER_LISTS = 16 /* when streaming: the analysis takes the file's order, whatever that is */
};

typedef struct Driver {
    Recording recording;

    /* Private. */
    unsigned flags;
    Input input;
    BufferIndex index;
    bool has_begun;          /* the header has been read */
    const Replay *replay;    /* during a later pass */
    uint64_t earlier_damage; /* in the recordings that were followed before this one */
} Driver;

/* The driver must stay at this address until it is closed. Whatever leaves no answer exits. When
 * streaming, the Recording has only its name until the first run, or with DRIVER_REREADS and no
 * following also its header. */
const Recording *driver_open(Driver *driver, const LogRequest *request, unsigned flags);

/* Runs the analyses to their end. Those that want the same order share their passes. */
void driver_run(Driver *driver, Analysis *const *analyses, size_t count);

#define DRIVER_RUN(driver, ...)                                                                    \
    driver_run(driver, (Analysis *[]){__VA_ARGS__}, COUNT_OF(((void *[]){__VA_ARGS__})))

/* The time of the event in hand as the log has it, which on Windows is not the steady one. */
uint64_t driver_logged_time(const Driver *driver);

/* After a followed run: whether the file was truncated or replaced, or a new recording began. If so
   the user has been told, and the driver is as just opened. */
bool driver_starts_again(Driver *driver);

/* Says what was lost, and returns EXIT_DONE or EXIT_INCOMPLETE. The Recording is gone. */
int driver_close(Driver *driver);

#endif
