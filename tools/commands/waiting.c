#include "commands/waiting.h"

void read_waiting(Driver *driver, const Activity *activity, Samples *samples, Waiting *waiting) {
    const Recording *recording = &driver->recording;
    bool has_stays = has_wall_clock_samples(recording);
    Stays stays;
    if (has_stays && !samples->recording) {
        samples_init(samples, recording);
        DRIVER_RUN(driver, &samples->analysis);
    }
    stays_init(&stays, recording, has_stays ? samples : NULL);
    if (has_stays) DRIVER_RUN(driver, &stays.analysis);
    *waiting = (Waiting){activity, .sites = find_waits(activity, &stays)};
    if (deadlocks_init(&waiting->deadlocks, activity))
        DRIVER_RUN(driver, &waiting->deadlocks.analysis);
}
