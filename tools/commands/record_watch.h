/* Looks after a recorded program until it has ended: its heapshots, the size of its logs, and a
   request to stop. */
#ifndef COMMANDS_RECORD_WATCH_H
#define COMMANDS_RECORD_WATCH_H

#include "commands/record_logs.h"

typedef struct Watch {
    LiveLogs logs; /* set its folder */
    uint64_t size_limit;
    bool takes_shots, saves_samples;

    /* Results. */
    int status;
    uint64_t held_ms; /* when the program was suspended to save its samples, or 0 */

    /* Private. */
    unsigned looks;
} Watch;

/* The program has been started. It is released on return. */
void watch_program(Watch *watch);

#endif
