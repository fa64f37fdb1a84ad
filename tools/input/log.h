/* One recording of a log, read in passes. This is where every command gets its events, so that all
   treat stdin, gzip, noise, damage and several recordings alike.

       Log log;
       log_open(&log, &request, LOG_NAMES);
       log_begin_pass(&log, kinds, FILE_ORDER);
       for (mlpd_event e; log_next(&log, &e);) ...
       ... report ...
       return log_close(&log);

   Whatever leaves no answer exits with a message. */
#ifndef INPUT_LOG_H
#define INPUT_LOG_H

#include "input/input.h"
#include "model/recording.h"

/* Flags for log_open. */
enum {
    LOG_NAMES = 1,       /* the first pass fills log->names; filtering then saves little time */
    LOG_MANY_PASSES = 2, /* a pipe or gzip is first copied to a scratch file; not with `follow` */
    /* Output is written during a pass. If that is the only one, span.begin is fixed by looking a
       few MiB ahead, and is known from the first event. */
    LOG_PRINTS_AS_IT_READS = 4
};

/* TIME_ORDER is exact with LOG_MANY_PASSES, where it maps the file and is never the first pass: one
   is put before it if need be. Otherwise it holds only between sync points. */
typedef Order LogOrder;

typedef struct Log {
    /* For commands to read. */
    const char *name;   /* for messages */
    mlpd_header header; /* its offset, like those of events, counts from the start of the input */
    uint64_t recording; /* its number, from 1 */
    mlpd_names names;
    uint64_t
        faults; /* the damage and cuts met so far in this pass; in time order, all come first */
    /* Known once the first pass has ended. */
    mlpd_span span;           /* times are shown from span.begin */
    uint64_t size;            /* of the recording, inflated */
    uint64_t recording_count; /* in the input */
    uint64_t bytes_lost, damaged_places;
    bool is_cut, has_allocations;

    /* Private. */
    LogRequest request;
    unsigned flags, passes;
    uint64_t kinds;
    bool in_pass, start_is_fixed, shows_progress;
    Source source;
    Splitter splitter;
    mlpd_decoder decoder;
    uint64_t part_offset, part_size, part_position;
    const uint8_t *mapping;
    size_t mapping_size;
} Log;

/* The log must stay at this address until it is closed. */
void log_open(Log *log, const LogRequest *request, unsigned flags);

/* `kinds` is a mask of MLPD_KIND_BITs. The header is known from the first pass's start. That pass
   must be read to its end; later ones can be left early. */
void log_begin_pass(Log *log, uint64_t kinds, LogOrder order);

/* Returns false at the end of the pass. When it has to wait for input, it flushes stdout. */
bool log_next(Log *log, mlpd_event *event);

/* A first pass that wants no events, for the names and the span. */
void log_survey(Log *log);

/* After a followed pass: whether the file was truncated or replaced, or a new recording began. If
   so the user has been told, and the log is as just opened, for another first pass. */
bool log_starts_again(Log *log);

/* Nanoseconds since the start of the log; 0 for a time before it. */
uint64_t log_elapsed(const Log *log, uint64_t time);

/* Says what was lost, and returns EXIT_DONE or EXIT_INCOMPLETE. */
int log_close(Log *log);

/* Its header and labels, for stacks_init. */
const Recording *log_recording(const Log *log);

#endif
