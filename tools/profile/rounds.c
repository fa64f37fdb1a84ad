#include "profile/rounds.h"

#include <string.h>

#include "model/options.h"

enum {
    /* Blocked threads are woken ahead of others, and answer within this of each other. */
    SILENCE_NS = 500000,
    /* The CPU time that taking a sample costs; 30 to 45 us on x86-64. */
    SAMPLE_COST_NS = 50000,
    /* An idle process ticks its CPU clock too, by being sampled, but so many times more slowly. */
    IDLE_SLOWDOWN = 15
};

/* -- The process's CPU time -- */

/* "Total Time" is of no use, since Mono gives twice the user time. Before format 13, neither is
   "User Time". */
void rounds_add_counter(Rounds *rounds, const Recording *recording, const mlpd_event *event) {
    const Counter *counter = counter_table_add(&rounds->counters, recording, event);
    if (!counter || counter->section != MLPD_SECTION_SYSTEM || recording->header.format < 13)
        return;
    bool is_user = strcmp(counter->name, "User Time") == 0;
    double value = value_as_double(counter->last) * (double)counter_tick(counter);
    if ((!is_user && strcmp(counter->name, "System Time") != 0) || value < 0 || value > 1e18)
        return;
    CpuReading reading = rounds->readings.count ? ARRAY_LAST(rounds->readings) : (CpuReading){0};
    if (!rounds->readings.count || event->time > reading.time) {
        reading.time = event->time;
        ARRAY_PUSH(rounds->readings, reading);
    }
    CpuReading *latest = &ARRAY_LAST(rounds->readings);
    *(is_user ? &latest->user : &latest->system) = (uint64_t)value;
}

/* The CPU time of an average round, or 0. Counters are read once a second, and at exit. A kill
   loses the latest samples, so then only a reading that they reach can be set against them. */
static double count_cpu_per_round(const Rounds *rounds, const Recording *recording) {
    size_t count = rounds->readings.count;
    size_t used =
        count_keys_up_to(rounds->readings.items, count, sizeof(CpuReading), 0, rounds->times.end);
    if (recording->ending.saw_shutdown && used < count) used++;
    if (!used || recording->damage.count) return 0;
    const CpuReading *reading = &rounds->readings.items[used - 1];
    size_t covered =
        count_keys_up_to(rounds->each.items, rounds->each.count, sizeof(Round), 0, reading->time);
    return covered ? (double)(reading->user + reading->system) / (double)covered : 0;
}

/* For the CPU clock without counters. Mono keeps rates up to its default, if need be by catching
   up. Higher ones are held back by the kernel's own tick, which shows as the usual short gap while
   threads are running. */
static double guess_cpu_per_round(const Rounds *rounds, const mlpd_header *header) {
    double most = (double)sample_interval(header), workers = 0;
    uint64_t rate = sample_rate(header);
    size_t count = rounds->each.count;
    if (rate && 1e9 / (double)rate >= most)
        return most * (double)GREATER(count, rounds->most_of_one_thread) / (double)count;
    uint64_t *gaps = allocate(count, sizeof *gaps);
    for (size_t i = 0; i < count; i++) {
        gaps[i] = rounds->each.items[i].gap;
        workers += rounds->each.items[i].workers;
    }
    sort(gaps, count, sizeof *gaps, compare_numbers);
    uint64_t short_gap = gaps[count / 10];
    release(gaps);
    double guess = (double)short_gap * GREATER(workers / (double)count, 1);
    return rate ? GREATER(guess, 1e9 / (double)rate) : guess;
}

/* -- Rounds -- */

/* Marks a burst of samples that follow each other closely, from `first` until `end`. */
static void mark_lateness(Sighting *first, const Sighting *end, uint32_t *answered_round) {
    bool has_blocked = false;
    for (const Sighting *each = first; each < end; each++) {
        has_blocked |= each->posture == SURELY_BLOCKED;
        if (each->posture == SURELY_BLOCKED) *answered_round = each->round;
    }
    for (; first < end; first++) first->is_late = !has_blocked && first->round == *answered_round;
}

/* A round ends when a thread is seen again; but not at once, as when the sampler catches up. Before
   format 11, all samples seem to be of one thread. */
static void group_sightings(Rounds *rounds, size_t thread_count) {
    const Sighting **latest = allocate(thread_count, sizeof(Sighting *));
    Sighting *burst = rounds->sightings.items, *end = burst + rounds->sightings.count;
    uint32_t answered_round = UINT32_MAX;
    uint64_t *counts = allocate(thread_count, sizeof *counts);
    rounds->each.count = 0;
    for (Sighting *each = burst; each < end; each++) {
        const Sighting *before = latest[each->thread];
        bool is_again = before && before->round + 1 == rounds->each.count;
        if (!rounds->each.count || (is_again && each->time - before->time > SILENCE_NS)) {
            uint64_t gap = rounds->each.count ? each->time - ARRAY_LAST(rounds->each).time : 0;
            ARRAY_PUSH(rounds->each, (Round){.time = each->time, .gap = gap});
            is_again = false;
        }
        each->round = (uint32_t)rounds->each.count - 1;
        ARRAY_LAST(rounds->each).samples++;
        ARRAY_LAST(rounds->each).workers +=
            each->posture == WORKS && (!is_again || thread_count == 1);
        rounds->times.working += each->posture == WORKS;
        counts[each->thread]++;
        rounds->most_of_one_thread = GREATER(rounds->most_of_one_thread, counts[each->thread]);
        if (!is_again) latest[each->thread] = each;
        if (each + 1 < end && each[1].time - each->time <= SILENCE_NS) continue;
        mark_lateness(burst, each + 1, &answered_round);
        burst = each + 1;
    }
    release(latest);
    if (rounds->each.count > 1) rounds->each.items[0].gap = rounds->each.items[1].gap;
}

/* The most CPU time that the working threads and the sampling can have used in a round. */
static double explained_time(const Round *round) {
    return (double)round->gap * round->workers + (double)round->samples * SAMPLE_COST_NS;
}

static uint64_t nanoseconds(double time) {
    return (uint64_t)LESSER(time + 0.5, 1e18);
}

/* Each round stands for as much CPU time as any other, though one that comes early leaves some of
   that to the next. */
static void time_by_cpu(Rounds *rounds, double per_round, bool is_counted) {
    double running = 0, busy_rounds = 0, left = 0;
    for (size_t i = 0; i < rounds->each.count; i++) {
        Round *round = &rounds->each.items[i];
        double gap = (double)round->gap, ran = LESSER(gap, per_round + left);
        left = LESSER(per_round + left - ran, per_round);
        if (round->gap && gap < per_round * IDLE_SLOWDOWN)
            round->spare = (per_round - explained_time(round)) / LESSER(gap, per_round);
        busy_rounds += round->workers > 0;
        running += round->workers ? ran : 0;
    }
    rounds->times.interval = nanoseconds(per_round);
    rounds->times.cpu = nanoseconds(per_round * busy_rounds);
    rounds->times.running = nanoseconds(running);
    rounds->times.are_counted = is_counted && busy_rounds >= 0.9 * (double)rounds->each.count;
}

/* A working thread may have been queueing for a CPU, which only the counters show. */
static void time_by_wall(Rounds *rounds, double counted_per_round) {
    double count = (double)rounds->each.count, counted = counted_per_round * count;
    double length = 0, running = 0, worked = 0, explained = 0;
    for (size_t i = 0; i < rounds->each.count; i++) {
        const Round *round = &rounds->each.items[i];
        length += (double)round->gap;
        running += round->workers ? (double)round->gap : 0;
        worked += (double)round->gap * round->workers;
        explained += explained_time(round);
    }
    for (size_t i = 0; i < rounds->each.count && length > 0; i++)
        rounds->each.items[i].spare = (counted - explained) / length;
    rounds->times.unexplained = nanoseconds(GREATER(counted - explained, 0));
    rounds->times.interval = nanoseconds(length / count);
    rounds->times.running = nanoseconds(running);
    rounds->times.are_counted = counted > 0 && worked >= 0.9 * counted;
    rounds->times.cpu = nanoseconds(rounds->times.are_counted ? counted : worked);
}

void rounds_form(Rounds *rounds, const Recording *recording, size_t thread_count) {
    rounds->times = (SampleTimes){.by_wall_clock = samples_by_wall_clock(&recording->header)};
    if (!rounds->sightings.count) return;
    if (!rounds->each.count) ARRAY_SORT(rounds->sightings, compare_numbers);
    group_sightings(rounds, thread_count);
    rounds->times.end = ARRAY_LAST(rounds->each).time;
    double counted = count_cpu_per_round(rounds, recording);
    if (rounds->times.by_wall_clock)
        time_by_wall(rounds, counted);
    else
        time_by_cpu(rounds, counted > 0 ? counted : guess_cpu_per_round(rounds, &recording->header),
                    counted > 0);
}

/* -- Results -- */

static uint64_t share_of(uint64_t time, const SampleTimes *times, uint64_t samples) {
    return times->working ? nanoseconds((double)time * (double)samples / (double)times->working)
                          : 0;
}

uint64_t cpu_time_of(const SampleTimes *times, uint64_t samples) {
    return share_of(times->cpu, times, samples);
}

uint64_t run_time_of(const SampleTimes *times, uint64_t samples) {
    return share_of(times->running, times, samples);
}

bool are_sampled_alike(const Recording *one, const Recording *other) {
    return sample_rate(&one->header) == sample_rate(&other->header) &&
           samples_by_wall_clock(&one->header) == samples_by_wall_clock(&other->header);
}
