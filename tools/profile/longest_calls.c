#include "profile/longest_calls.h"

static int compare_lengths(const void *left, const void *right) {
    return COMPARE(((const LongCall *)right)->length, ((const LongCall *)left)->length);
}

static void keep_longest(LongestCalls *longest, size_t most) {
    ARRAY_SORT(longest->calls, compare_lengths);
    if (longest->calls.count <= most) return;
    longest->cutoff = longest->calls.items[most].length + 1;
    longest->calls.count = most;
}

void longest_calls_add(LongestCalls *longest, const Stacks *stacks, const Call *call) {
    /* Until the end, any call may prove to be its method's only one, so more are kept. */
    enum { KEPT = 2 * MOST_LONG_CALLS, ROOM = 2 * KEPT };
    Frame frame = stack_top(stacks, call->stack);
    uint64_t length = call->end - call->begin;
    if (call->is_unfinished || frame.site != frame.method) return;
    while (longest->of_method.count <= frame.method) ARRAY_PUSH(longest->of_method, (Sums){0});
    sums_add(&longest->of_method.items[frame.method], (Sums){1, length, 0});
    if (length < longest->cutoff) return;
    ARRAY_PUSH(longest->calls, (LongCall){length, call->begin, call->thread, frame.method});
    if (longest->calls.count == ROOM) keep_longest(longest, KEPT);
}

void longest_calls_finish(LongestCalls *longest) {
    size_t kept = 0;
    for (size_t i = 0; i < longest->calls.count; i++)
        if (longest->of_method.items[longest->calls.items[i].method].count > 1)
            longest->calls.items[kept++] = longest->calls.items[i];
    longest->calls.count = kept;
    keep_longest(longest, MOST_LONG_CALLS);
}
