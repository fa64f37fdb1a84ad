#include "activity/lock_holders.h"

enum { MOST_VOTING_WAITS = 16, LEAST_INTERVALS = 2, LEAST_PART_HELD = 10 };

typedef struct Candidate {
    Holder holder;
    uint64_t votes; /* the length of the waits that point to it */
    const Wait *latest;
} Candidate;

typedef KEYED(Candidate) Candidates;

static StackId common_stack(const Stacks *stacks, StackId one, StackId other) {
    while (one != other)
        if (one > other)
            one = stack_top(stacks, one).caller;
        else
            other = stack_top(stacks, other).caller;
    return one;
}

/* The frames that a thread kept through a wait, up to and including this stay. It may have begun by
   waiting for a lock itself, but not for nearly all of the time. */
static StackId frames_kept(const Stays *stays, const ThreadStays *its, size_t last,
                           mlpd_span wait) {
    const Stacks *stacks = &stays->stacks;
    uint64_t least = (wait.end - LESSER(wait.begin, wait.end)) / LEAST_PART_HELD;
    StackId kept = its->items[last].stack;
    for (size_t i = last + 1; i-- > 0 && its->items[i].span.end > wait.begin;) {
        const Stay *stay = &its->items[i];
        if (stay->is_idle && is_for_a_lock(kind_of_wait(stacks, stay->stack)))
            return i == last || stay->span.end > wait.end - least ? EMPTY_STACK : kept;
        kept = common_stack(stacks, kept, stay->stack);
    }
    return kept;
}

/* Samples lag events, so "as the wait ended" is within an interval and a half. A thread that only
   wakes from waiting for others, and stays in its method, is following them. */
static Holder what_was_left(const Stays *stays, const Thread *thread, const ThreadStays *its,
                            mlpd_span wait) {
    const Stacks *stacks = &stays->stacks;
    uint64_t interval = stays->samples->rounds.times.interval, margin = interval + interval / 2;
    uint64_t begin = add_capped(wait.begin, interval), until = add_capped(wait.end, margin);
    size_t next = count_keys_up_to(its->items, its->count, sizeof(Stay), 0, wait.end - margin);
    if (!next || its->items[0].span.begin > begin ||
        (thread->has_end && thread->end < wait.end - margin))
        return (Holder){0};
    StackId kept = frames_kept(stays, its, next - 1, (mlpd_span){begin, wait.end}), after = kept;
    bool is_follower = its->items[next - 1].is_idle && kind_of_wait(stacks, kept) >= WAIT_SIGNAL;
    for (; next < its->count && its->items[next].span.begin <= until; next++)
        after = common_stack(stacks, after, its->items[next].stack);
    if (thread->has_end && thread->end <= until) after = EMPTY_STACK;
    Holder holder = {thread, .callee = stack_top(stacks, kept).own};
    if (kept != after && !is_follower) holder.method = holder.callee;
    for (Frame top; kept != after; kept = top.caller) {
        top = stack_top(stacks, kept);
        if (top.method == top.own && !is_lambda(stacks->labels, top.own)) holder.method = top.own;
    }
    return holder;
}

static void vote(const Stays *stays, const Wait *wait, Candidates *candidates) {
    const ThreadTable *table = &stays->samples->recording->threads;
    for (size_t i = 0; i < table->threads.count; i++) {
        Holder holder =
            what_was_left(stays, &table->threads.items[i], &stays->of_thread[i], wait->span);
        if (i == wait->thread || !holder.method) continue;
        Candidate *known = KEYED_ITEM(*candidates, holder.method, (Candidate){.holder = holder});
        if (known->holder.thread != holder.thread) known->holder.thread = NULL;
        if (known->latest != wait) known->votes += wait->span.end - wait->span.begin;
        known->latest = wait;
    }
}

static int compare_lengths(const void *left, const void *right) {
    const mlpd_span *a = &((const Wait *)left)->span, *b = &((const Wait *)right)->span;
    return COMPARE(b->end - b->begin, a->end - a->begin);
}

static int compare_votes(const void *left, const void *right) {
    return COMPARE(((const Candidate *)right)->votes, ((const Candidate *)left)->votes);
}

/* The longest waits vote, since a bystander may leave its method by chance. */
Holder guess_holder(const Stays *stays, Wait *waits, size_t count) {
    Candidates candidates = {0};
    uint64_t all = 0;
    sort(waits, count, sizeof *waits, compare_lengths);
    for (size_t i = 0; i < LESSER(count, MOST_VOTING_WAITS); i++) {
        uint64_t length = waits[i].span.end - waits[i].span.begin;
        if (length / LEAST_INTERVALS < stays->samples->rounds.times.interval) break;
        vote(stays, &waits[i], &candidates);
        all = add_capped(all, length);
    }
    ARRAY_SORT(candidates, compare_votes);
    const Candidate *best = candidates.items;
    if (!best || best->votes < all / 3 || (candidates.count > 1 && best[1].votes == best->votes))
        return (Holder){0};
    return best->holder;
}
