/* `mlpd threads`: what each thread did; locks, exceptions and finalizers. */
#ifndef REPORTS_THREADS_H
#define REPORTS_THREADS_H

#include "activity/activity.h"
#include "formats/document.h"
#include "formats/json.h"

/* With `shows_all`, the profiler's own threads are listed too. */
void report_threads(Document *document, const Activity *activity, bool shows_all, uint64_t top);
void report_threads_json(Json *json, const char *key, const Activity *activity, bool shows_all);

#endif
