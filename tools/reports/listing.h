/* `mlpd dump`: one event as one line. Each line has reached the file when these return. */
#ifndef REPORTS_LISTING_H
#define REPORTS_LISTING_H

#include "formats/json.h"
#include "model/recording.h"

/* For programs: a JSON object, with ids, and with the time as the log has it. */
void list_as_json(Json *json, const mlpd_event *event, uint64_t logged_time);

/* For people: with the time since the log's start, and with names for the ids that have one. */
void list_as_text(Sink *out, const Recording *recording, const mlpd_event *event);

#endif
