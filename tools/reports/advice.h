/* What to tell a user whose log cannot answer. All advice on how to record is worded here, so that
   none names an option that was on, or one that the log's runtime lacks. */
#ifndef REPORTS_ADVICE_H
#define REPORTS_ADVICE_H

#include "model/distortion.h"

/* In lower case and without a full stop, to follow a colon. It holds nothing from the log. */
typedef struct Sentence {
    char text[480];
} Sentence;

/* For a topic without events, such as "the log has no samples; record them with
   'mlpd record --for cpu' or ...". */
Sentence explain_absence(const Recording *recording, Topic topic);

/* The second half of that: why not, and what to do. */
Sentence explain_remedy(const Recording *recording, Topic topic);

/* For events whose backtraces are all empty: why, and what records their sites. */
Sentence explain_missing_sites(const Recording *recording);

/* That the profiler's logging has stretched the times, and the remedy; NULL if it has not. It is
   worded as a Sentence is. */
const char *explain_distortion(const Recording *recording, Distortion distortion);

/* To follow "record with": the command and the options that record a topic, or the calls of a
   method, in the log's runtime. */
const char *how_to_record(const Recording *recording, Topic topic);
const char *how_to_record_calls(const Recording *recording, const char *method);

/* Why the log ends without a shutdown, or "" if it has one or cannot show one. */
const char *explain_ending(const Recording *recording);

#endif
