#include "system/messages.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "base/units.h"
#include "system/system.h"

enum { PROGRESS_DELAY_MS = 500, PROGRESS_INTERVAL_MS = 100 };

static bool progress_is_shown;
static bool status_is_settled;
static int settled_status;
static uint64_t due_ms; /* when progress is next shown; 0 before the first call */

static void print_line(const char *format, va_list arguments) {
    char line[2048];
    vsnprintf(line, sizeof line, format, arguments);
    progress_clear();
    fflush(stdout); /* keeps the order when both go to one place */
    fputs("mlpd: ", stderr);
    text_write(stderr, line);
    fputc('\n', stderr);
    fflush(stderr);
}

void warn_user(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
}

void fail(int exit_status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
    exit(status_is_settled ? settled_status : exit_status);
}

void settle_exit_status(int status) {
    status_is_settled = true;
    settled_status = status;
}

void progress_show(const char *activity, uint64_t done, uint64_t total) {
    uint64_t now_ms = system_clock_ms();
    if (!due_ms) due_ms = system_is_terminal(stderr) ? now_ms + PROGRESS_DELAY_MS : UINT64_MAX;
    if (now_ms < due_ms) return;
    due_ms = now_ms + PROGRESS_INTERVAL_MS;
    if (total)
        fprintf(stderr, "\r%s: %.0f%%\033[K", activity, 100.0 * (double)done / (double)total);
    else
        fprintf(stderr, "\r%s: %s\033[K", activity, format_bytes(done).text);
    fflush(stderr);
    progress_is_shown = true;
}

void progress_disable(void) {
    due_ms = UINT64_MAX;
}

void progress_clear(void) {
    if (!progress_is_shown) return;
    fputs("\r\033[K", stderr);
    fflush(stderr);
    progress_is_shown = false;
}
