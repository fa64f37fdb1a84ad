/* What stands out in the pauses and the memory. reports/gc_reasons.c adds why the GC ran. */
#include "reports/gc.h"
#include "reports/ranking.h"

enum {
    TELLING_PAUSES = 5,        /* the worst, which findings are about */
    NOTICEABLE_NS = 100000000, /* a person notices such a pause, however long the run is */
    STUCK_NS = 1000000000
};

/* Recording allocations makes a busy program several times slower, but not its collections. So at
   most half of such a run is taken to be the program's. */
Finding finding_of_pauses(const PauseStatistics *statistics, uint64_t cost, uint64_t longest) {
    bool is_slowed = has_events_of(statistics->gc->recording, TOPIC_ALLOCATIONS);
    uint64_t whole = is_slowed ? statistics->run / 2 : statistics->run;
    if (longest >= NOTICEABLE_NS && cost < whole / LEAST_PART_OF_WHOLE)
        whole = cost * LEAST_PART_OF_WHOLE;
    return (Finding){COSTS_TIME, cost, whole, .cause = "gc pauses"};
}

bool pauses_stand_out(const PauseStatistics *statistics) {
    const Durations *pauses = &statistics->by_cause[CAUSE_GC];
    return is_worth_a_line(finding_of_pauses(statistics, pauses->total, pauses->longest));
}

static void find_unended_pause(Out *out, const PauseStatistics *statistics) {
    const Pause *open = statistics->gc->open_pauses.items;
    uint64_t length = statistics->unended;
    if (length == GC_UNKNOWN || length <= statistics->by_cause[CAUSE_GC].longest) return;
    Finding finding = finding_of_pauses(statistics, length, length);
    finding.is_endless = length >= STUCK_NS && open->restarting == GC_UNKNOWN;
    finding.cause = "unfinished pause";
    finding.when = (mlpd_span){open->begin, open->begin + length};
    out_finding(out, finding, "A GC pause that began at %s had lasted %s when the log ended%s.",
                recording_moment(statistics->gc->recording, open->begin).text,
                format_duration(length).text,
                open->stopped == GC_UNKNOWN && finding.is_endless
                    ? ", and some thread had still not stopped for it"
                    : "");
}

static void tell_of_no_pauses(Out *out, const PauseStatistics *statistics) {
    const GcTimeline *gc = statistics->gc;
    if (filter_has_range(gc->filter) || gc->filter->threads.count)
        out_remark(out, "No GC pause is within the chosen %s.",
                   gc->filter->threads.count ? "threads and time" : "time");
    else if (gc->open_pauses.count || gc->broken_pauses)
        out_remark(out, "No GC pause can be read to its end.");
    else if (!gc->recording->ending.saw_shutdown && !statistics->majors_with_heapshots)
        out_remark(out, "The log has no GC pauses, but it shows no exit either: a crash or a kill "
                        "may have lost them.");
    else if (!statistics->majors_with_heapshots)
        out_remark(out, "The GC never paused the program%s.",
                   gc->pauses.count ? ", except for the profiler's sake" : "");
}

static void find_worst_pause(Out *out, const PauseStatistics *statistics) {
    const GcTimeline *gc = statistics->gc;
    const Durations *pauses = &statistics->by_cause[CAUSE_GC];
    const Pause *worst = statistics->worst.items;
    Finding finding = finding_of_pauses(statistics, pauses->total, pauses->longest);
    bool lacks_reasons = statistics->by_reason[REASON_UNKNOWN].total > pauses->total / 2 &&
                         !has_events_of(gc->recording, TOPIC_ALLOCATIONS) &&
                         !gc->has_one_generation;
    finding.when = (mlpd_span){worst->begin, worst->end};
    if (statistics->by_reason[REASON_NURSERY_FULL].total > pauses->total / 2)
        finding.cause = reason_name(REASON_NURSERY_FULL);
    out_finding(
        out, finding,
        "The GC paused the program %s time%s, for %s in all; the worst %spause took %s, at "
        "%s%s.%s",
        format_count(pauses->each.count).text, plural(pauses->each.count),
        format_duration(pauses->total).text, statistics->unended != GC_UNKNOWN ? "finished " : "",
        format_duration(pauses->longest).text, recording_moment(gc->recording, worst->begin).text,
        is_mostly_suspending(worst) ? "" : format_text(" (%s)", describe_work(gc, worst).text),
        lacks_reasons && is_worth_a_line(finding) ? " 'mlpd record --for alloc' shows why it ran."
                                                  : "");
}

/* Major collections are usually the longest, so the worst pause may be among these. */
static void tell_of_untimed_majors(Out *out, const PauseStatistics *statistics) {
    uint64_t count = statistics->majors_with_heapshots;
    if (count)
        out_remark(out,
                   "%s %s major collection%s that held a heapshot, which makes a pause longer: "
                   "record without heapshots to time those.",
                   statistics->worst.count ? "That leaves out" : "This log's GC pauses are just",
                   format_count(count).text, plural(count));
}

/* No pause takes no time, so the log's clock did not tick during it. */
static void find_coarse_clock(Out *out, const PauseStatistics *statistics) {
    const Durations *pauses = &statistics->by_cause[CAUSE_GC];
    size_t count = count_keys_up_to(pauses->each.items, pauses->each.count, sizeof(uint64_t), 0, 0);
    if (count)
        out_finding(out, (Finding){COSTS_TRUST, .cause = "coarse clock"},
                    "%s pause%s took less than one tick of this log's coarse clock, which shows as "
                    "0 ns.",
                    format_count(count).text, plural(count));
}

/* Returns the time that it brings to the first screen. */
static uint64_t find_slow_suspension(Out *out, const PauseStatistics *statistics) {
    uint64_t cost = 0;
    for (Reason reason = 0; reason < REASON_COUNT; reason++)
        cost += statistics->slow_to_stop[reason];
    for (size_t i = 0; i < statistics->worst.count && i < TELLING_PAUSES; i++) {
        const Pause *pause = &statistics->worst.items[i];
        if (!is_mostly_suspending(pause)) continue;
        Finding finding = finding_of_pauses(statistics, cost, pause->stopped - pause->begin);
        finding.cause = "slow to suspend";
        finding.when = (mlpd_span){pause->begin, pause->end};
        out_finding(out, finding,
                    "%s of the %s pause at %s went to suspending threads, not to collecting: some "
                    "thread was slow to stop, as in a long loop without calls, in native code, or "
                    "for want of a CPU.",
                    format_duration(pause->stopped - pause->begin).text,
                    format_duration(pause_length(pause)).text,
                    recording_moment(statistics->gc->recording, pause->begin).text);
        return is_worth_a_line(finding) ? cost : 0;
    }
    return 0;
}

static void find_native_growth(Out *out, const GcTimeline *gc) {
    uint64_t heap_growth = 0, growth = native_growth(gc, &heap_growth);
    if (growth)
        out_finding(out,
                    (Finding){COSTS_MEMORY, growth, series_peak(&gc->working_set),
                              .cause = "native memory", .when = gc->span},
                    "The working set grew by %s, and the managed heap by only %s: the growth is in "
                    "native memory, which no heapshot shows.",
                    format_bytes(growth).text, format_bytes(heap_growth).text);
}

/* The summary keeps the cost that no finding with a cause has, if that is the greater part. */
void find_in_pauses(Out *out, const PauseStatistics *statistics, const Blame *blame) {
    find_unended_pause(out, statistics);
    size_t summary = out->document.blocks.count;
    (statistics->worst.count ? find_worst_pause : tell_of_no_pauses)(out, statistics);
    tell_of_untimed_majors(out, statistics);
    uint64_t told = find_slow_suspension(out, statistics);
    told += find_reasons(out, statistics, blame);
    if (told) {
        Finding *rest = &out->document.blocks.items[summary].finding;
        rest->cost -= LESSER(rest->cost, told);
        rest->whole = finding_of_pauses(statistics, 0, 0).whole;
        if (rest->cost < told) rest->kind = COSTS_NOTHING;
    }
    find_coarse_clock(out, statistics);
    find_undisposed(out, blame);
    find_native_growth(out, statistics->gc);
}
