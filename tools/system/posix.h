/* What the files for Linux, macOS and the BSDs share. It has to be included first. */
#ifndef SYSTEM_POSIX_H
#define SYSTEM_POSIX_H

/* Only Linux's C libraries need asking. Naming a standard, as with _XOPEN_SOURCE, would make macOS
   and the BSDs hide INADDR_LOOPBACK and the size of a terminal. */
#define _DEFAULT_SOURCE
#define _FILE_OFFSET_BITS 64

#include "system/system.h"

typedef void (*SignalHandler)(int);

/* Returns the previous handler. */
SignalHandler handle_signal(int number, SignalHandler handler);

/* Nanoseconds since 1970. */
uint64_t wall_clock_ns(void);

#endif
