/* Runs analyses over a log. It is the one place that knows how often the log is read, and in what
   order its buffers are.

       Driver driver;
       const Recording *recording = driver_open(&driver, &request, DRIVER_SURVEY);
       DRIVER_RUN(&driver, &locks.analysis, &pauses.analysis);
       ... report ...
       return driver_close(&driver); */
#ifndef COMMANDS_DRIVER_H
#define COMMANDS_DRIVER_H

#include "input/replay.h"
#include "model/analysis.h"
#include "model/recording.h"

/* A pipe or a packed file is copied to a scratch file in the modes that allow a second pass. */
typedef enum DriverMode {
    /* driver_open surveys the whole log, so the Recording is complete before any analysis. */
    DRIVER_SURVEY,
    /* The first run shares the survey's pass, which saves a third of the time. During that run the
       Recording holds only what has been read so far. More runs may follow. */
    DRIVER_SHARE,
    /* One run of one pass, which is the survey too and reads only the kinds that are asked for. */
    DRIVER_STREAM,
    /* The same for a listing, which takes the file's order, whatever that is. */
    DRIVER_LIST
} DriverMode;

typedef struct Driver {
    Recording recording;

    /* Private. */
    DriverMode mode;
    Input input;
    BufferIndex index;
    bool has_begun;       /* the header has been read */
    const Replay *replay; /* during a later pass */
} Driver;

/* The driver must stay at this address until it is closed. Whatever leaves no answer exits.

   Until the survey, the Recording has only its name, and in DRIVER_SHARE also its header unless the
   log is followed. A followed log needs a mode other than DRIVER_SURVEY; any other log whose
   buffers can be out of order is surveyed first, except in DRIVER_LIST. For a run that prints as it
   reads, in DRIVER_LIST or a followed DRIVER_STREAM, span.begin is known from the first event. */
const Recording *driver_open(Driver *driver, const LogRequest *request, DriverMode mode);

/* Before the first run: turns DRIVER_STREAM into DRIVER_SHARE if the log's header passes a test,
   unless the log is followed. */
void driver_share_if(Driver *driver, bool (*test)(const mlpd_header *header));

/* An analysis that does nothing. It makes a streamed survey read these kinds too. */
Analysis also_survey(uint64_t kinds);

/* Runs the analyses to their end. Those that want the same order share their passes. */
void driver_run(Driver *driver, Analysis *const *analyses, size_t count);

#define DRIVER_RUN(driver, ...)                                                                    \
    driver_run(driver, (Analysis *[]){__VA_ARGS__}, COUNT_OF(((void *[]){__VA_ARGS__})))

/* The time of the event in hand as the log has it, which on Windows is not the steady one. */
uint64_t driver_logged_time(const Driver *driver, const mlpd_event *event);

/* After a followed run: whether the file was truncated or replaced, or a new recording began. If so
   the user has been told, and the driver is as just opened. */
bool driver_starts_again(Driver *driver);

/* Says what was lost, and returns EXIT_DONE or EXIT_INCOMPLETE. The Recording is gone. */
int driver_close(Driver *driver);

#endif
