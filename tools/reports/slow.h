/* Which calls of a method were slow, and why. */
#ifndef REPORTS_SLOW_H
#define REPORTS_SLOW_H

#include "activity/slow_calls.h"
#include "formats/document.h"
#include "formats/json.h"

/* Why calls may be missing, and the remedy, for calls->at_calldepth over 0. The caller frees it. */
char *explain_calldepth(const MethodCalls *calls);

/* These need at least one call. */
void report_slow(Document *document, const SlowCalls *slow);
void report_slow_json(Json *json, const char *key, const SlowCalls *slow);

#endif
