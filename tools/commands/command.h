/* What all commands have in common: options, the driver, and the steps around a report. */
#ifndef COMMANDS_COMMAND_H
#define COMMANDS_COMMAND_H

#include "commands/commands.h"
#include "commands/run.h"
#include "model/topics.h"

/* These exit, saying why and what would help, unless the topic was recorded; or unless the log has
   events of it; or unless each thread of the filter is in the log. */
void require_topic(Driver *driver, Topic topic);
void require_events(Driver *driver, Topic topic);
void require_threads(const Recording *recording, const Filter *filter);

/* After a warning that nothing is named `wanted`: offers the nearest of `names`, and exits. */
_Noreturn void fail_with_suggestions(Texts *names, const char *wanted);

#endif
