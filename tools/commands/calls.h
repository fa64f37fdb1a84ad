/* Reading the calls of one method, for `slow` and `report`. */
#ifndef COMMANDS_CALLS_H
#define COMMANDS_CALLS_H

#include "activity/slow_calls.h"
#include "commands/driver.h"

/* This can be the run that shares the survey. */
void read_calls(Driver *driver, MethodCalls *calls, const char *method);

/* Selects among those calls, and looks into the `most` slowest. NULL if none is left. */
const SlowCalls *read_slow_calls(Driver *driver, MethodCalls *calls, const Filter *filter,
                                 uint64_t most);

#endif
