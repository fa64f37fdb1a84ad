#include "activity/time_spent.h"

#include "model/topics.h"
#include "profile/overheads.h"

/* Moves up to `amount` out of the time that is not yet accounted for. */
static void account(TimeSpent *spent, TimePart part, uint64_t amount) {
    amount = LESSER(amount, spent->parts[TIME_UNKNOWN]);
    spent->parts[TIME_UNKNOWN] -= amount;
    spent->parts[part] += amount;
    spent->is_known[part] = true;
}

static uint64_t time_after(mlpd_span span, uint64_t time) {
    return span.end - LESSER(span.end, GREATER(span.begin, time));
}

/* Of the rounds within pauses, the share in which the collecting thread was sampled as working. In
   the others it was in a system call, or waited for the GC's workers. */
static double share_at_work_in_pauses(const GcTimeline *gc, const Rounds *rounds) {
    double within = 0, at_work = 0;
    for (size_t i = 0; i < rounds->each.count; i++) {
        const Round *round = &rounds->each.items[i];
        if (!pause_at(gc, round->time)) continue;
        within++;
        at_work += round->workers > 0;
    }
    return within > 0 ? at_work / within : 1;
}

/* `paused` is the part of the pauses that the samples count as work. A kill loses the last samples,
   and nothing is known of the time that they covered. */
static void account_for_samples(TimeSpent *spent, const Profile *cpu, mlpd_span span,
                                uint64_t paused) {
    const SampleTimes *times = &cpu->samples->rounds.times;
    uint64_t logging = run_time_of(times, overheads_of(cpu).in_profiler);
    uint64_t working = run_time_of(times, cpu->costs.total.count);
    uint64_t lost = cpu->recording->ending.saw_shutdown ? 0 : time_after(span, times->end);
    spent->sees_waits = times->by_wall_clock;
    account(spent, TIME_PROFILER, logging);
    account(spent, TIME_RUNNING, working - LESSER(working, add_capped(paused, logging)));
    account(spent, TIME_WAITING,
            spent->parts[TIME_UNKNOWN] - LESSER(spent->parts[TIME_UNKNOWN], lost));
}

TimeSpent time_spent_in(const GcTimeline *gc, const Profile *cpu) {
    const Recording *recording = gc->recording;
    mlpd_span span = gc->span;
    TimeSpent spent = {.run = time_after(span, span.begin)};
    uint64_t paused = 0;
    spent.parts[TIME_UNKNOWN] = spent.run;
    spent.is_known[TIME_UNKNOWN] = true;
    spent.is_known[TIME_IN_GC] =
        was_recorded(recording, TOPIC_PAUSES) &&
        (has_events_of(recording, TOPIC_PAUSES) || !may_lack_its_end(recording));
    account(&spent, TIME_PROFILER, time_after(span, recording->ending.exit_begin));
    for (size_t i = 0; i < gc->pauses.count + gc->open_pauses.count; i++) {
        const Pause *pause = i < gc->pauses.count ? &gc->pauses.items[i] : gc->open_pauses.items;
        uint64_t length = time_after(span, pause->begin) - time_after(span, pause->end);
        if (pause->cause == CAUSE_SHUTDOWN) continue;
        account(&spent, pause->cause == CAUSE_GC ? TIME_IN_GC : TIME_PROFILER, length);
        paused = add_capped(paused, length);
    }
    if (!cpu || cpu->kind != PROFILE_SAMPLES || !cpu->samples->name_their_threads) return spent;
    double at_work = share_at_work_in_pauses(gc, &cpu->samples->rounds);
    account_for_samples(&spent, cpu, span, (uint64_t)((double)LESSER(paused, INT64_MAX) * at_work));
    return spent;
}
