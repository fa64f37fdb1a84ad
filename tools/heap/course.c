#include "heap/course.h"

#include <stdbool.h>

#include "base/memory.h"

/* A series is cut into three stretches, or fewer if it is too short. Steady growth may slow to a
   third. A twentieth of earlier growth is as good as none. */
enum { STRETCHES = 3, MOST_SLOWING = 3, TRICKLE = 20 };

/* Rounded up, so that any growth shows. */
static int64_t rate_between(Sizes sizes, size_t from, size_t to) {
    int64_t change = sizes.values[to] - sizes.values[from];
    int64_t length = (int64_t)(sizes.positions[to] - sizes.positions[from]);
    return (change + (change > 0 ? length - 1 : 0)) / length;
}

/* From a peak to a later low: what noise alone is seen to do. */
static int64_t deepest_fall(const int64_t *values, size_t from, size_t to) {
    int64_t peak = 0, fall = 0;
    for (size_t i = from; i <= to; i++) {
        peak = GREATER(peak, values[i]);
        fall = GREATER(fall, peak - values[i]);
    }
    return fall;
}

static bool outgrows_noise(const int64_t *values, size_t from, size_t to, int64_t times) {
    int64_t change = values[to] - values[from];
    return change > 0 && (change - 1) / times >= deepest_fall(values, from, to);
}

/* A list that doubles its room rests twice as long each time, so a rest has to be longer still. */
static bool has_stopped(const int64_t *values, size_t steps, int64_t trickle) {
    size_t rest = 0, longest_before = 0;
    for (size_t i = 0; i < steps; i++) {
        bool grows = values[i + 1] - values[i] > trickle;
        if (grows) longest_before = GREATER(longest_before, rest);
        rest = grows ? 0 : rest + 1;
    }
    return rest > 2 * longest_before + (steps > 2) || 3 * rest >= 2 * steps;
}

static bool rises_at_every_step(const int64_t *values, size_t from, size_t to) {
    while (from < to && values[from + 1] > values[from]) from++;
    return from == to;
}

/* The last stretch is held against the slower of those before, and noise is measured after the
   first, so that a large load at the start does not hide a small leak. */
Course course_of(Sizes sizes, size_t steps, int64_t *rate) {
    const int64_t *values = sizes.values;
    *rate = steps ? rate_between(sizes, steps / 2, steps) : 0;
    if (steps < 2) return *rate > 0 ? COURSE_UNCLEAR : COURSE_FLAT;
    size_t stretches = LESSER(steps, STRETCHES);
    size_t second = steps / stretches, last = (stretches - 1) * steps / stretches;
    int64_t earlier = rate_between(sizes, 0, second), lately = rate_between(sizes, last, steps);
    if (second < last) earlier = LESSER(earlier, rate_between(sizes, second, last));
    bool stopped = has_stopped(values, steps, GREATER(earlier, 0) / TRICKLE);
    if (earlier > 0 && lately > (earlier - 1) / MOST_SLOWING && !stopped &&
        outgrows_noise(values, second, steps, 2)) {
        *rate = LESSER(earlier, lately);
        return COURSE_STEADY;
    }
    bool grew_later = outgrows_noise(values, second, steps, 1);
    if (!outgrows_noise(values, 0, steps, 1)) return grew_later ? COURSE_UNCLEAR : COURSE_FLAT;
    bool grew_little = values[steps] - values[second] <= (values[steps] - values[0]) / TRICKLE;
    return (stopped || !grew_later || grew_little) && !rises_at_every_step(values, last, steps)
               ? COURSE_SETTLED
               : COURSE_UNCLEAR;
}
