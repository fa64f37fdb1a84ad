/* When `mlpd record` asks a process for a heapshot. Times are milliseconds since its start. */
#ifndef MODEL_SHOT_SCHEDULE_H
#define MODEL_SHOT_SCHEDULE_H

#include <stdbool.h>
#include <stdint.h>

/* Starts as all zero. */
typedef struct ShotSchedule {
    uint64_t asked_ms;            /* for the latest shot */
    uint64_t pause_ns, pauses_ns; /* of the latest shot that came, and of all */
} ShotSchedule;

/* Each shot is a quarter later than the one before. That puts the last one in the final quarter of
   a run of any length, and makes 62 in a day. */
static inline uint64_t next_shot_ms(const ShotSchedule *schedule) {
    enum { FIRST_SHOT_MS = 100, LATER_BY = 4 };
    uint64_t next_ms = schedule->asked_ms + schedule->asked_ms / LATER_BY;
    return next_ms > FIRST_SHOT_MS ? next_ms : FIRST_SHOT_MS;
}

/* A shot waits until all shots would be under a tenth of the run, even if it paused the program
   half as long again as the latest. */
static inline bool can_afford_shot(const ShotSchedule *schedule, uint64_t now_ms) {
    enum { NS_PER_MS = 1000000, BUDGET_PART = 11 };
    uint64_t next_ms = schedule->pause_ns / 2 * 3 / NS_PER_MS;
    return schedule->pauses_ns / NS_PER_MS + next_ms <= (now_ms + next_ms) / BUDGET_PART;
}

#endif
