/* All that goes to stderr, and the exit statuses. */
#ifndef SYSTEM_MESSAGES_H
#define SYSTEM_MESSAGES_H

#include <stdint.h>

#include "base/text.h"

enum {
    EXIT_DONE = 0,
    EXIT_NO_ANSWER = 1,
    EXIT_USAGE = 2,
    EXIT_INCOMPLETE = 3, /* answered, but from a log that is cut or damaged */
    EXIT_CHECK_FAILED = 4
};

/* Prints one line, after "mlpd: ". The whole line is escaped, so it may quote a log or a path. */
void warn_user(const char *format, ...) PRINTF_LIKE(1);

/* The same, and then exits. */
_Noreturn void fail(int exit_status, const char *format, ...) PRINTF_LIKE(2);

/* From now on `fail` exits with this status, whichever it is given. */
void settle_exit_status(int status);

/* Shows how far long work has come, if stderr is a terminal. `total` is 0 if unknown, and then
   `done` is shown as bytes. It limits its own rate, but reads the clock on every call. */
void progress_show(const char *activity, uint64_t done, uint64_t total);
void progress_clear(void);
void progress_disable(void);

#endif
