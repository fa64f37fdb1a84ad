/* What the --max options of `mlpd diff` find. A flaw in AFTER hides growth, so it keeps a gate from
   passing. A flaw in BEFORE feigns growth, so it keeps a gate from failing. */
#include "reports/diff.h"

#include "reports/advice.h"

const char *growth_option(Aspect aspect) {
    static const char *const options[ASPECT_COUNT] = {
        "--max-alloc-growth", "--max-cpu-growth", "--max-pause-growth", NULL, "--max-heap-growth"};
    return options[aspect];
}

/* How far into its run a log has the events. A kill loses many seconds of samples. */
static uint64_t reach_of(const Comparison *comparison, Aspect aspect, Side side) {
    const Recording *recording = comparison->recordings[side];
    if (aspect == ASPECT_CPU && comparison->cpu_kind == PROFILE_SAMPLES)
        return recording_elapsed(recording, comparison->times[side].end);
    return recording_length(recording);
}

/* Two runs that were both stopped from outside can be compared if AFTER went about as far. So can a
   range that both cover, though not for the heap, to which no range applies. */
static const char *explain_early_end(const Comparison *comparison, Aspect aspect, Side side) {
    const Recording *recording = comparison->recordings[side];
    uint64_t reach = reach_of(comparison, aspect, side),
             other = reach_of(comparison, aspect, !side);
    if (!may_lack_its_end(recording) ||
        (aspect != ASPECT_HEAP && comparison->filter->range.to <= reach) ||
        (may_lack_its_end(comparison->recordings[!side]) &&
         (side == BEFORE || reach >= other - other / 10)))
        return NULL;
    return format_text("%s ended early, as by a crash or a kill; record a run that finishes%s",
                       recording->name,
                       aspect == ASPECT_HEAP ? "" : ", or compare equal parts with --to");
}

/* What keeps one log's total from being all that the gate names; or NULL. */
static const char *explain_flaw(const Comparison *comparison, Aspect aspect, Side side) {
    const Recording *recording = comparison->recordings[side];
    const Heapshot *shot = comparison->shots[side];
    const char *flaw = NULL;
    if (aspect == ASPECT_HEAP) flaw = growth_obstacle(comparison->shots[!side], shot);
    if (aspect == ASPECT_PAUSES) flaw = pause_obstacle(&comparison->pauses[side]);
    if (aspect != ASPECT_HEAP && comparison->filter->range.from >= recording_length(recording) &&
        comparison->filter->range.from)
        flaw = "it ends before --from";
    return flaw ? format_text("%s: %s", recording->name, flaw)
                : explain_early_end(comparison, aspect, side);
}

static bool exceeds(const Difference *change, Limit limit) {
    double allowed = (double)limit.amount;
    if (limit.is_share)
        allowed = (double)change->of[BEFORE].amount * allowed / (100.0 * ONE_PERCENT);
    return (double)amount_growth_of(change) > allowed;
}

/* The heap at exit lacks some of what the program held, but what it has is growth all the same. */
static Difference growth_by_exit(const Comparison *comparison) {
    Difference change = comparison->totals[ASPECT_HEAP];
    for (Side side = 0; side < SIDE_COUNT; side++) {
        const Heapshot *shot = exit_heapshot(&comparison->recordings[side]->heapshots);
        if (shot) change.of[side].amount = GREATER(change.of[side].amount, shot->bytes);
    }
    return change;
}

/* Why growth over the limit proves nothing; or NULL. Two heaps at exit are alike in their flaw. */
static const char *explain_doubt(const Comparison *comparison, Aspect aspect) {
    if (aspect == ASPECT_CPU && could_be_chance(comparison, &comparison->totals[aspect]))
        return "that could be chance; record longer runs";
    if (aspect == ASPECT_PAUSES || (aspect == ASPECT_HEAP && comparison->shots[AFTER]->is_at_exit))
        return explain_early_end(comparison, aspect, BEFORE);
    return explain_flaw(comparison, aspect, BEFORE);
}

Gate judge_growth(const Comparison *comparison, Aspect aspect, Limit limit) {
    Gate gate = {.option = growth_option(aspect)};
    Difference total = comparison->totals[aspect];
    if (!comparison->can_compare[aspect])
        gate.obstacle = explain_obstacle(comparison, aspect);
    else if (aspect == ASPECT_CPU)
        gate.obstacle = explain_distorted_side(comparison);
    if (gate.obstacle) return gate;

    gate.obstacle = explain_flaw(comparison, aspect, AFTER);
    if (!gate.obstacle && aspect != ASPECT_PAUSES && !total.of[AFTER].count)
        gate.obstacle =
            format_text("nothing is left of %s; check --match, --thread, --from and --to",
                        comparison->recordings[AFTER]->name);
    if (aspect == ASPECT_PAUSES && comparison->pauses[AFTER].unended != GC_UNKNOWN)
        total.of[AFTER].amount =
            add_capped(total.of[AFTER].amount, comparison->pauses[AFTER].unended);
    if (aspect == ASPECT_HEAP && !exceeds(&total, limit)) total = growth_by_exit(comparison);
    if (!exceeds(&total, limit)) return gate;

    const char *name = aspect_name(comparison, aspect), *doubt = explain_doubt(comparison, aspect);
    const char *excess = format_text("%s went %s, which is more than %s", name,
                                     describe_change(aspect, &total), limit.text);
    if (doubt)
        gate.obstacle = format_text("%s, but %s", excess, doubt);
    else
        gate.excess = excess;
    return gate;
}
