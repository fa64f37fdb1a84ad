/* Makes a log's clock steady. Windows multiplies its performance counter by 10^9 in signed 64 bits,
   so there the clock is negative half the time, crosses zero, and jumps back when the product
   overflows. Other clocks are left as they are. */
#ifndef INPUT_CLOCK_H
#define INPUT_CLOCK_H

#include <stdbool.h>
#include <stdint.h>

/* Starts as all zero. A copy carries on from the same place. */
typedef struct Clock {
    uint64_t reading;    /* the latest, as the log has it */
    uint64_t correction; /* what is added to it */
    uint64_t period;     /* of the jumps, or 0 before the first */
} Clock;

/* For the log's first reading. */
void clock_start(Clock *clock, uint64_t reading, bool is_windows);

void clock_change_sign(Clock *clock, uint64_t reading);

/* Whether the correction may be another at this reading. */
static inline bool clock_turns_at(const Clock *clock, uint64_t reading) {
    return (reading ^ clock->reading) >> 63;
}

/* Readings have to come within minutes of the one before, as they do in a file's order. */
static inline uint64_t clock_steady(Clock *clock, uint64_t reading) {
    if (clock_turns_at(clock, reading)) clock_change_sign(clock, reading);
    clock->reading = reading;
    return reading + clock->correction;
}

static inline bool clock_was_corrected(const Clock *clock) {
    return clock->correction || clock->period;
}

#endif
