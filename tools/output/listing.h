/* One event as one line on stdout. */
#ifndef OUTPUT_LISTING_H
#define OUTPUT_LISTING_H

#include "analysis/thread_table.h"
#include "input/log.h"

/* For programs: a JSON object, with ids and the log's own times. */
void list_as_json(const mlpd_event *event);

/* Where names come from. `threads` is NULL if the log has not been read through beforehand. */
typedef struct Naming {
    const Log *log;
    const ThreadTable *threads;
} Naming;

/* The name of the thread that had this id at this time, or NULL. */
const char *name_of_thread(Naming naming, uint64_t id, uint64_t time);

/* For people: with the time since the log's start, and with names for the ids that have one. */
void list_as_text(Naming naming, const mlpd_event *event);

#endif
