#include "input/clock.h"

/* The counter runs at 1 MHz or more, so no reading is further from zero than this. */
#define FARTHEST_NS 10000000000000u

/* 2^64 / 10^7: the period at 10 MHz, which is the counter's rate since Windows 10. */
#define USUAL_PERIOD_NS 1844674407371u

static uint64_t distance_from_zero(uint64_t reading) {
    return reading >> 63 ? 0 - reading : reading;
}

/* A log that starts just after zero can still hold events from just before it. */
void clock_start(Clock *clock, uint64_t reading, bool is_windows) {
    const uint64_t minute = 60000000000u;
    bool may_be_negative =
        reading >> 63 ? distance_from_zero(reading) < FARTHEST_NS : is_windows && reading < minute;
    *clock = (Clock){.reading = reading, .correction = may_be_negative ? FARTHEST_NS : 0};
}

/* A short step has crossed zero, and a long one the jump: forwards, or back to a late event. At a
   rate that is not the usual one, the first jump is taken to last no time. */
void clock_change_sign(Clock *clock, uint64_t reading) {
    uint64_t before = distance_from_zero(clock->reading), after = distance_from_zero(reading);
    if (before >= FARTHEST_NS || after >= FARTHEST_NS) return; /* damage */
    if (before < USUAL_PERIOD_NS / 4 || after < USUAL_PERIOD_NS / 4) return;
    if (!clock->period)
        clock->period = before + after > USUAL_PERIOD_NS ? before + after : USUAL_PERIOD_NS;
    clock->correction += reading >> 63 ? clock->period : 0 - clock->period;
}
