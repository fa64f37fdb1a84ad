/* Which calls of a method were slow, and why. */
#ifndef REPORTS_SLOW_H
#define REPORTS_SLOW_H

#include "activity/slow_calls.h"
#include "formats/out.h"
#include "model/gate.h"

/* Why calls may be missing, and the remedy, for calls->at_calldepth over 0. */
const char *explain_calldepth(const MethodCalls *calls);

/* These need at least one call. The limit is in nanoseconds. */
void report_slow(Out *out, const SlowCalls *slow);
Gate judge_calls(const SlowCalls *slow, uint64_t limit);

#endif
