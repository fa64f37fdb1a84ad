/* At each tick of a clock, Mono samples every thread: that is a round. The clock is the wall's, or
   the CPU time of the whole process, and it seldom ticks at the rate that was asked for. So a count
   of samples is no time until it is set against the log's counters, or the rounds' own spacing. */
#ifndef PROFILE_ROUNDS_H
#define PROFILE_ROUNDS_H

#include "model/counters.h"

typedef enum Posture {
    WORKS,
    RESTS,         /* as far as is known */
    SURELY_BLOCKED /* where the runtime's own idle thread is */
} Posture;

/* One sample. */
typedef struct Sighting {
    uint64_t time;
    uint32_t thread; /* numbered from 0 */
    uint32_t spot;   /* the caller's */
    Posture posture;
    /* From rounds_form. */
    uint32_t round;
    bool is_late; /* it came well after the blocked threads', as if its thread queued for a CPU */
} Sighting;

typedef struct Round {
    uint64_t time, gap; /* since the round before */
    uint32_t samples, workers;
    double spare; /* how many further threads it takes to explain the process's CPU time */
} Round;

/* What samples stand for, in nanoseconds, over the whole log. */
typedef struct SampleTimes {
    bool by_wall_clock;
    bool are_counted;  /* the counters give `cpu`, so it owes nothing to the chance of sampling */
    uint64_t interval; /* between rounds on average, by the clock that drives them */
    uint64_t working;  /* the samples of working threads */
    uint64_t cpu;      /* the CPU time of those */
    uint64_t running;  /* the wall time in which at least one thread was working */
    uint64_t end;      /* of the last round, on the log's clock */
    /* By the wall clock: counted CPU time that working threads do not explain. */
    uint64_t unexplained;
} SampleTimes;

typedef struct CpuReading {
    uint64_t time, user, system;
} CpuReading;

/* Starts as all zero. */
typedef struct Rounds {
    ARRAY(Sighting) sightings; /* the caller adds them, in any order */
    ARRAY(Round) each;
    SampleTimes times;
    /* Private. */
    CounterTable counters;
    ARRAY(CpuReading) readings;
    uint64_t most_of_one_thread; /* samples */
} Rounds;

/* Takes COUNTER_KINDS. */
void rounds_add_counter(Rounds *rounds, const Recording *recording, const mlpd_event *event);

/* Sorts the sightings by time and groups them. Call it again when postures have changed. */
void rounds_form(Rounds *rounds, const Recording *recording, size_t thread_count);

/* What so many samples of working threads stand for: CPU time; and their share of `running`. */
uint64_t cpu_time_of(const SampleTimes *times, uint64_t samples);
uint64_t run_time_of(const SampleTimes *times, uint64_t samples);

/* Whether two logs' samples can be compared: they are by one clock, at one rate. */
bool are_sampled_alike(const Recording *one, const Recording *other);

#endif
