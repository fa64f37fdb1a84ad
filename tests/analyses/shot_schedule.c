/* The heapshots of `mlpd record`, on simulated runs from half a second to a day. */
#include "model/shot_schedule.h"
#include "support/fixture.h"

typedef struct Outcome {
    unsigned shots;
    uint64_t last_ms, paused_ms;
} Outcome;

/* A shot takes `base_ms`, and `per_second_ms` more for each second that the program has leaked. */
static Outcome simulate(uint64_t length_ms, uint64_t base_ms, uint64_t per_second_ms) {
    ShotSchedule schedule = {0};
    Outcome outcome = {0};
    for (uint64_t now_ms = 0; now_ms < length_ms; now_ms += 10 + now_ms / 1000) {
        if (now_ms < next_shot_ms(&schedule) || !can_afford_shot(&schedule, now_ms)) continue;
        uint64_t pause_ms = base_ms + per_second_ms * now_ms / 1000;
        schedule =
            (ShotSchedule){now_ms, pause_ms * 1000000, schedule.pauses_ns + pause_ms * 1000000};
        outcome = (Outcome){outcome.shots + 1, now_ms, outcome.paused_ms + pause_ms};
        now_ms += pause_ms;
    }
    return outcome;
}

int main(void) {
    for (uint64_t length_ms = 500; length_ms < 86400000; length_ms += length_ms / 7) {
        Outcome small = simulate(length_ms, 2, 5), large = simulate(length_ms, 40, 0);
        CHECK(small.shots >= 5 && small.shots <= 62 && small.last_ms >= length_ms / 4 * 3);
        CHECK(small.paused_ms < length_ms / 10 && large.paused_ms < length_ms / 10);
        CHECK(length_ms < 2000 || large.last_ms >= length_ms / 4 * 3);
    }
    return finish("shot_schedule");
}
