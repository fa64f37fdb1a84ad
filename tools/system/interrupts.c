/* When to stop waiting for input: the part that is the same on every system. */
#include "system/system.h"

#include <signal.h>

enum { GRACE_AFTER_EXIT_MS = 2000 };

static volatile sig_atomic_t interrupted;
static uint64_t deadline_ms = UINT64_MAX;
static uint32_t watched_pid;

void system_interrupt(void) {
    interrupted = 1;
}

void system_interrupt_later(uint64_t milliseconds) {
    uint64_t due_ms = system_clock_ms() + milliseconds;
    if (due_ms < deadline_ms) deadline_ms = due_ms;
}

void system_watch_process(uint32_t pid) {
    watched_pid = pid;
}

bool system_was_interrupted(void) {
    if (watched_pid && !system_process_exists(watched_pid)) {
        watched_pid = 0;
        system_interrupt_later(GRACE_AFTER_EXIT_MS);
    }
    return interrupted || (deadline_ms != UINT64_MAX && system_clock_ms() >= deadline_ms);
}
