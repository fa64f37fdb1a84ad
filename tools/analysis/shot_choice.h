/* Reading and choosing heapshots, for commands that do not use the driver yet. */
#ifndef ANALYSIS_SHOT_CHOICE_H
#define ANALYSIS_SHOT_CHOICE_H

#include "input/log.h"
#include "model/heapshots.h"

const Heapshot *heapshots_add_from_log(Heapshots *shots, Log *log, const mlpd_event *event);
void heapshots_read(Heapshots *shots, Log *log);

/* The shot of this number, or for 0 the last whole one with objects. Exits if there is none, and
   warns if it is not whole. */
const Heapshot *heapshots_choose(const Heapshots *shots, Log *log, uint64_t number);

/* Frees the shots and closes the log. An unfinished shot reveals a cut between two buffers, which
   the decoder cannot see, so that gives EXIT_INCOMPLETE too. */
int heapshots_close(Heapshots *shots, Log *log);

#endif
