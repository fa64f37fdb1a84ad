/* Reading what held threads up, for `threads` and `report`. */
#ifndef COMMANDS_WAITING_H
#define COMMANDS_WAITING_H

#include "commands/driver.h"
#include "reports/waits.h"

/* `activity` has been run to its end. So has `samples`, unless it is all zero. */
void read_waiting(Driver *driver, const Activity *activity, Samples *samples, Waiting *waiting);

#endif
