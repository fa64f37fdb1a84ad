/* Where the logs of a recording are written, and the names that they get when it is over. */
#ifndef COMMANDS_RECORD_FILES_H
#define COMMANDS_RECORD_FILES_H

#include "commands/record_logs.h"
#include "commands/record_mono.h"

/* Makes a folder that this Mono can write to, beside `output`, which may be NULL. Exits if the log
   could not be saved there. */
const char *make_log_folder(const Mono *mono, const char *output);

/* The log of the first process or, if that was no Mono, of the one that ran longest. NULL if no
   process wrote anything. */
const LiveLog *find_main_log(const LiveLogs *logs, uint32_t first_pid);

/* Moves the main log to `output`, or to a new file named after the command, and the others to new
   files beside it. Removes the folder, and returns the main log's path. One that cannot be moved
   stays, and the user is told. */
const char *save_logs(const LiveLogs *logs, const LiveLog *main_log, const char *output,
                      const Texts *command);

#endif
