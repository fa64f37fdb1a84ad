#include "diff/comparison.h"

#include "base/writers.h"
#include "model/options.h"
#include "profile/method_costs.h"

/* -- What can be compared -- */

Topic topic_of(Aspect aspect) {
    static const Topic topics[ASPECT_COUNT] = {TOPIC_ALLOCATIONS, TOPIC_CPU, TOPIC_PAUSES,
                                               TOPIC_EXCEPTIONS, TOPIC_HEAP};
    return topics[aspect];
}

Aspect aspect_of(List list) {
    if (list >= LIST_OWNERS) return ASPECT_HEAP;
    if (list == LIST_EXCEPTIONS) return ASPECT_EXCEPTIONS;
    return list == LIST_METHODS ? ASPECT_CPU : ASPECT_ALLOCATIONS;
}

/* A run can be without pauses or exceptions, but not without the others. */
bool has_aspect(const Recording *recording, Aspect aspect) {
    return aspect == ASPECT_PAUSES || aspect == ASPECT_EXCEPTIONS
               ? was_recorded(recording, topic_of(aspect))
               : has_events_of(recording, topic_of(aspect));
}

static bool both_have(const Comparison *comparison, Topic topic) {
    return has_events_of(comparison->recordings[BEFORE], topic) &&
           has_events_of(comparison->recordings[AFTER], topic);
}

void comparison_init(Comparison *comparison, const Recording *before, const Recording *after,
                     const Filter *filter) {
    *comparison =
        (Comparison){.recordings = {before, after}, .filter = filter, .labels = before->labels};
    stacks_init(&comparison->stacks, before, WHOLE_STACKS);
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++)
        comparison->can_compare[aspect] = has_aspect(before, aspect) && has_aspect(after, aspect);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        comparison->shots[side] = default_heapshot(&comparison->recordings[side]->heapshots);
        if (!comparison->shots[side]) comparison->can_compare[ASPECT_HEAP] = false;
    }
    bool by_samples = both_have(comparison, TOPIC_SAMPLES) && are_sampled_alike(before, after);
    comparison->cpu_kind = by_samples ? PROFILE_SAMPLES : PROFILE_CALLS;
    comparison->can_compare[ASPECT_CPU] = by_samples || both_have(comparison, TOPIC_CALLS);
}

/* -- Taking results -- */

static Label shared_label(Comparison *comparison, Side side, Label label) {
    const char *text = label_text(comparison->recordings[side]->labels, label);
    return text ? label_of_lasting_text(comparison->labels, text) : NO_LABEL;
}

static void add_row(Differences *changes, Side side, uint32_t key, Label subject, Sums sums) {
    Difference *change = KEYED_ITEM(*changes, (uint64_t)key << 32 | subject,
                                    (Difference){.key = key, .subject = subject});
    sums_add(&change->of[side], sums);
}

/* Each caller has its own row, or one's gain at a site of the library would hide another's loss. */
static void add_site(Comparison *comparison, Side side, List list, const Site *site) {
    Difference row = {.key = shared_label(comparison, side, site->method),
                      .subject = shared_label(comparison, side, site->subject),
                      .caller = shared_label(comparison, side, site->caller)};
    uint64_t place = map_index(&comparison->places, (uint64_t)row.key << 32 | row.caller);
    sums_add(&KEYED_ITEM(comparison->lists[list], place << 32 | row.subject, row)->of[side],
             site->sums);
}

static void add_stacks(Comparison *comparison, Side side, const Profile *profile) {
    const Stacks *stacks = &profile->stacks;
    StackId *shared = allocate(stacks->frames.count, sizeof *shared);
    for (StackId stack = 1; stack < stacks->frames.count; stack++) {
        Frame top = stack_top(stacks, stack);
        shared[stack] = stack_push(&comparison->stacks, shared[top.caller],
                                   shared_label(comparison, side, top.method));
    }
    for (size_t i = 0; i < profile->costs.rows.count; i++) {
        const TallyRow *row = &profile->costs.rows.items[i];
        add_row(&comparison->lists[LIST_STACKS], side, shared[row->key],
                shared_label(comparison, side, row->subkey), row->sums);
    }
    release(shared);
}

void compare_allocations(Comparison *comparison, Side side, const Profile *profile) {
    Sites sites = sum_by_site(&profile->stacks, &profile->costs, BY_AMOUNT, true);
    for (size_t i = 0; i < sites.count; i++) {
        add_site(comparison, side, LIST_SITES, &sites.items[i]);
        add_row(&comparison->lists[LIST_CLASSES], side,
                shared_label(comparison, side, sites.items[i].subject), NO_LABEL,
                sites.items[i].sums);
    }
    release(sites.items);
    if (comparison->filter->shows_stacks) add_stacks(comparison, side, profile);
    comparison->totals[ASPECT_ALLOCATIONS].of[side] = profile->costs.total;
    comparison->has_rebuilt_stacks[side] = profile->has_rebuilt_stacks;
    if (profile->costs.total.at_calldepth) comparison->stacks.calldepth = profile->stacks.calldepth;
}

static Sums in_time(const Profile *profile, Sums cost) {
    if (!profile->samples) return cost;
    return (Sums){cost.amount, cpu_time_of(&profile->samples->rounds.times, cost.amount), 0};
}

/* Old logs do not give the rate that was asked for, so there the one that was kept decides. */
void compare_cpu(Comparison *comparison, Side side, const Profile *profile) {
    MethodCosts costs = method_costs_of(profile);
    SampleTimes *times = comparison->times;
    for (size_t i = 0; i < costs.count; i++)
        add_row(&comparison->lists[LIST_METHODS], side,
                shared_label(comparison, side, costs.items[i].method), NO_LABEL,
                in_time(profile, costs.items[i].self));
    comparison->totals[ASPECT_CPU].of[side] = in_time(profile, profile->costs.total);
    if (profile->samples) times[side] = profile->samples->rounds.times;
    if (side == AFTER && !sample_rate(&profile->recording->header) &&
        (times[BEFORE].interval / 2 > times[AFTER].interval ||
         times[AFTER].interval / 2 > times[BEFORE].interval))
        comparison->can_compare[ASPECT_CPU] = false;
}

void compare_pauses(Comparison *comparison, Side side, const GcTimeline *gc) {
    comparison->pauses[side] = take_pause_statistics(gc);
    const Durations *pauses = &comparison->pauses[side].by_cause[CAUSE_GC];
    comparison->totals[ASPECT_PAUSES].of[side] = (Sums){pauses->each.count, pauses->total, 0};
}

void compare_exceptions(Comparison *comparison, Side side, const Activity *activity) {
    Sites sites = sum_by_site(&activity->spans.stacks, &activity->exceptions, BY_COUNT, true);
    for (size_t i = 0; i < sites.count; i++) {
        Site site = sites.items[i];
        site.sums.amount = site.sums.count;
        if (!both_have(comparison, TOPIC_ALLOCATIONS)) site.subject = NO_LABEL;
        add_site(comparison, side, LIST_EXCEPTIONS, &site);
        sums_add(&comparison->totals[ASPECT_EXCEPTIONS].of[side], site.sums);
    }
    release(sites.items);
}

void compare_heap(Comparison *comparison, Side side, const HeapSummary *summary) {
    for (size_t i = 0; i < summary->owners.count; i++) {
        const OwnerSummary *owner = &summary->owners.items[i];
        add_row(&comparison->lists[LIST_OWNERS], side, shared_label(comparison, side, owner->name),
                NO_LABEL, (Sums){.amount = owner->trunk.retained});
    }
    for (size_t i = 0; i < summary->classes.count; i++) {
        const ClassSummary *class = &summary->classes.items[i];
        add_row(&comparison->lists[LIST_HEAP_CLASSES], side,
                shared_label(comparison, side, class->name), NO_LABEL,
                (Sums){class->count, class->bytes, 0});
    }
    comparison->totals[ASPECT_HEAP].of[side] = (Sums){summary->objects, summary->bytes, 0};
}

/* -- Ranking -- */

static uint64_t distance(uint64_t a, uint64_t b) {
    return GREATER(a, b) - LESSER(a, b);
}

int64_t growth_between(uint64_t before, uint64_t after) {
    int64_t size = (int64_t)LESSER(distance(before, after), (uint64_t)INT64_MAX);
    return after < before ? -size : size;
}

static Sums size_of(const Difference *change) {
    return (Sums){distance(change->of[BEFORE].count, change->of[AFTER].count),
                  distance(change->of[BEFORE].amount, change->of[AFTER].amount), 0};
}

static int compare_amounts(const void *left, const void *right) {
    return compare_sums(size_of(left), size_of(right), BY_AMOUNT);
}

static int compare_counts(const void *left, const void *right) {
    return compare_sums(size_of(left), size_of(right), BY_COUNT);
}

static void rank_changed(Differences *changes, Ranking ranking) {
    size_t kept = 0;
    for (size_t i = 0; i < changes->count; i++)
        if (amount_growth_of(&changes->items[i]) || count_growth_of(&changes->items[i]))
            changes->items[kept++] = changes->items[i];
    changes->count = kept;
    ARRAY_SORT(*changes, ranking == BY_COUNT ? compare_counts : compare_amounts);
}

void comparison_finish(Comparison *comparison) {
    for (List list = 0; list < LIST_COUNT; list++)
        rank_changed(&comparison->lists[list], ranking_of(comparison->filter));
}

/* A Poisson count has a variance of its mean. Three standard deviations, since a table has many
   rows, and with two one row in twenty would seem to have changed. The whole of a log's CPU time
   may be known from its counters, whose two readings move in steps of 10 ms. */
bool could_be_chance(const Comparison *comparison, const Difference *change) {
    const double counter_steps = 20e6;
    double growth = (double)amount_growth_of(change), variance = 0;
    bool is_counted = change == &comparison->totals[ASPECT_CPU];
    if (comparison->cpu_kind != PROFILE_SAMPLES) return false;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        const SampleTimes *times = &comparison->times[side];
        variance += (double)change->of[side].amount * (double)cpu_time_of(times, 1);
        is_counted &= times->are_counted && change->of[side].count == times->working;
    }
    return growth * growth <= (is_counted ? counter_steps * counter_steps : 9 * variance);
}
