#include "model/stacks.h"

#include <stdlib.h>

#include "base/writers.h"
#include "model/options.h"

enum {
    DEFAULT_CALLDEPTH = 100,
    /* How many open calls a leave may pass to find its own. Without a bound, stray leaves on a
       deep stack would take quadratic time. */
    LEAVE_SEARCH_LIMIT = 256,
    RECENT_STEP_BITS = 14,
    FEW_FRAMES = 5
};

void stacks_init(Stacks *stacks, const Recording *recording, StackDepth depth) {
    const mlpd_header *header = &recording->header;
    uint64_t calldepth = recording_option_number(header, "calldepth", DEFAULT_CALLDEPTH);
    *stacks = (Stacks){.labels = recording->labels,
                       .calldepth = LESSER(calldepth, INT32_MAX),
                       .knows_calldepth = header->options.length > 0,
                       .depth = depth,
                       .unwinds_name_the_catcher = is_from_webassembly(header),
                       .recent_steps = allocate(1 << RECENT_STEP_BITS, sizeof(StackStep))};
    ARRAY_PUSH(stacks->frames, (Frame){0});
    for (size_t i = 0; i <= FRAME_WEIGHTS; i++) stacks->frame_weights[i] = hash_number(i) | 1;
}

void stacks_free(Stacks *stacks) {
    for (size_t i = 0; i < stacks->threads.count; i++) release(stacks->threads.items[i].open.items);
    KEYED_FREE(stacks->threads);
    release(stacks->frames.items);
    release(stacks->ended.items);
    release(stacks->sums.items);
    map_free(&stacks->backtraces);
    release(stacks->recent_steps);
    map_free(&stacks->callees);
}

/* -- Frames -- */

StackId stack_push(Stacks *stacks, StackId caller, Label method) {
    Frame frame = stack_top(stacks, caller);
    size_t stack = stacks->frames.count;
    if (stack == UINT32_MAX) run_out_of_memory();
    if (!frame.first_callee) {
        stacks->frames.items[caller].first_callee = (StackId)stack;
    } else {
        if (stack_top(stacks, frame.first_callee).method == method) return frame.first_callee;
        uint64_t *known = map_insert(&stacks->callees, (uint64_t)caller << 32 | method);
        if (*known) return (StackId)*known;
        *known = stack;
    }
    frame.first_callee = EMPTY_STACK;
    frame.caller = caller;
    frame.method = method;
    if (!label_is(stacks->labels, method, IS_WRAPPER)) frame.site = method;
    if (!label_is(stacks->labels, method, IS_FOREIGN)) frame.own = method;
    ARRAY_PUSH(stacks->frames, frame);
    if (stacks->sums.count) ARRAY_PUSH(stacks->sums, (Sums){0});
    return (StackId)stack;
}

static Label label_of_frame(Stacks *stacks, uint64_t method, uint64_t time) {
    Label label = lasting_label_of_method(stacks->labels, method);
    stacks->passing_names += !label;
    return label ? label : label_of_method(stacks->labels, method, time);
}

static inline bool is_step(const StackStep *step, StackId caller, uint64_t method) {
    return step->method == method && step->caller == caller && step->stack;
}

/* The same by a method's id. Programs take the same few steps over and over, so most are found
   without a look at any name. */
static inline StackId push_method(Stacks *stacks, StackId caller, uint64_t method, uint64_t time) {
    StackStep *step = &stacks->recent_steps[cache_slot(method, caller, RECENT_STEP_BITS)];
    if (is_step(step, caller, method)) return step->stack;
    const uint64_t passing_names = stacks->passing_names;
    StackId stack = stack_push(stacks, caller, label_of_frame(stacks, method, time));
    if (stacks->passing_names == passing_names) *step = (StackStep){method, caller, stack};
    return stack;
}

StackId stack_outside(Stacks *stacks, StackId stack, unsigned traits) {
    enum { MOST_PASSED = 16 }; /* few such frames are ever on top of each other */
    for (int i = 0; i < MOST_PASSED &&
                    label_is(stacks->labels, stack_top(stacks, stack).method, traits | IS_WRAPPER);
         i++)
        stack = stack_top(stacks, stack).caller;
    return stack;
}

size_t stack_list_frames(const Stacks *stacks, StackId stack, StackId frames[STACK_FRAME_LIMIT]) {
    size_t count = 0;
    for (; stack && count < STACK_FRAME_LIMIT; stack = stack_top(stacks, stack).caller)
        frames[count++] = stack;
    return count;
}

const char *stack_method_text(const Stacks *stacks, StackId stack) {
    return label_text(stacks->labels, stack_top(stacks, stack).method);
}

/* -- Calls -- */

void stacks_sum_calls(Stacks *stacks) {
    while (stacks->sums.count < stacks->frames.count) ARRAY_PUSH(stacks->sums, (Sums){0});
}

static inline ThreadCalls *thread_with_id(Stacks *stacks, uint64_t id) {
    if (!stacks->latest_thread || stacks->latest_thread->id != id)
        stacks->latest_thread = KEYED_ITEM(stacks->threads, id, (ThreadCalls){.id = id});
    return stacks->latest_thread;
}

static StackId open_stack(const ThreadCalls *thread) {
    return thread->open.count ? ARRAY_LAST(thread->open).stack : EMPTY_STACK;
}

/* The profiler records a call if no more than calldepth others are open. */
static bool is_at_calldepth(const Stacks *stacks, int64_t depth) {
    return depth > 0 && (uint64_t)depth > stacks->calldepth;
}

static inline void write_call(Call *call, uint64_t thread, const OpenCall *open, uint64_t end) {
    call->thread = thread;
    call->method = open->method;
    call->begin = open->begin;
    call->end = end;
    call->stack = open->stack;
    call->is_unwound = call->is_unfinished = false;
    call->is_at_calldepth = open->is_at_calldepth;
}

static void end_call(Stacks *stacks, ThreadCalls *thread, bool is_unwound, bool is_unfinished) {
    Call call;
    write_call(&call, thread->id, &thread->open.items[--thread->open.count], thread->time);
    call.is_unwound = is_unwound;
    call.is_unfinished = is_unfinished;
    ARRAY_PUSH(stacks->ended, call);
}

static void enter(Stacks *stacks, ThreadCalls *thread, const mlpd_event *event) {
    uint64_t method = event->as.call.method;
    StackId stack = push_method(stacks, open_stack(thread), method, event->time);
    thread->time = GREATER(thread->time, event->time);
    thread->depth++;
    ARRAY_PUSH(thread->open,
               (OpenCall){method, thread->time, stack, is_at_calldepth(stacks, thread->depth)});
}

/* On WebAssembly an exception leaves one unwind, for the method that catches it and goes on. */
static void leave(Stacks *stacks, ThreadCalls *thread, const mlpd_event *event) {
    bool is_unwind = event->kind == MLPD_METHOD_UNWIND;
    bool catches = is_unwind && stacks->unwinds_name_the_catcher;
    thread->time = GREATER(thread->time, event->time);
    thread->depth--;
    for (size_t passed = 0; passed < thread->open.count && passed < LEAVE_SEARCH_LIMIT; passed++) {
        if (thread->open.items[thread->open.count - 1 - passed].method != event->as.call.method)
            continue;
        while (passed--) end_call(stacks, thread, catches, !catches);
        if (!catches) end_call(stacks, thread, is_unwind, false);
        return;
    }
}

/* Follows enters that were seen lately, and leaves of the innermost call, which is nearly all there
   is, and returns the first other event. It calls nothing, so that all stays in registers. */
static inline const mlpd_event *follow_nested(Stacks *stacks, ThreadCalls *thread,
                                              const mlpd_event *event, const mlpd_event *end,
                                              bool sums_calls) {
    const StackStep *steps = stacks->recent_steps;
    Sums *sums = stacks->sums.items;
    Call *ended = stacks->ended.items + stacks->ended.count;
    OpenCall *first = thread->open.items, *next = first + thread->open.count;
    const int64_t unmatched = thread->depth - (int64_t)thread->open.count;
    const int64_t shallow = (int64_t)stacks->calldepth - unmatched;
    const OpenCall *deep = first + LESSER((uint64_t)GREATER(shallow, 0), thread->open.capacity);
    uint64_t time = thread->time;
    StackId stack = open_stack(thread);
    for (; event < end; event++) {
        const uint64_t method = event->as.call.method;
        if (event->kind == MLPD_METHOD_ENTER) {
            const StackStep *step = &steps[cache_slot(method, stack, RECENT_STEP_BITS)];
            if (!is_step(step, stack, method)) break;
            time = GREATER(time, event->time);
            stack = step->stack;
            *next = (OpenCall){method, time, stack, next >= deep};
            next++;
        } else if (event->kind == MLPD_METHOD_LEAVE && next > first + 1 &&
                   next[-1].method == method) {
            time = GREATER(time, event->time);
            next--;
            if (sums_calls)
                sums_add(&sums[stack], (Sums){1, time - next->begin, next->is_at_calldepth});
            else
                write_call(ended++, thread->id, next, time);
            stack = next[-1].stack;
        } else {
            break;
        }
    }
    thread->open.count = (size_t)(next - first);
    thread->depth = unmatched + (next - first);
    thread->time = time;
    stacks->ended.count = (size_t)(ended - stacks->ended.items);
    return event;
}

/* Returns the first event that is no enter, leave or unwind. */
static const mlpd_event *follow_calls(Stacks *stacks, const mlpd_event *event,
                                      const mlpd_event *end) {
    ThreadCalls *thread = thread_with_id(stacks, event->thread);
    size_t most = (size_t)(end - event);
    thread->open.items = array_reserve(thread->open.items, &thread->open.capacity,
                                       thread->open.count + most, sizeof(OpenCall));
    stacks->ended.items = array_reserve(stacks->ended.items, &stacks->ended.capacity,
                                        thread->open.count + most, sizeof(Call));
    for (;; event++) {
        event = stacks->sums.count ? follow_nested(stacks, thread, event, end, true)
                                   : follow_nested(stacks, thread, event, end, false);
        if (event == end || !is_among(event, STACK_KINDS & ~KIND(THREAD_END))) break;
        (event->kind == MLPD_METHOD_ENTER ? enter : leave)(stacks, thread, event);
    }
    stacks->has_calls |= thread->open.count || stacks->ended.count || stacks->sums.count > 1;
    return event;
}

/* Another thread can report the end, and so late in the file that the id has a new owner. */
static void end_thread(Stacks *stacks, const mlpd_event *event) {
    ThreadCalls *thread = KEYED_FIND(stacks->threads, event->as.thread.id);
    if (!thread || (event->thread != event->as.thread.id && thread->time > event->time)) return;
    if (event->time > thread->time) thread->time = event->time;
    while (thread->open.count) end_call(stacks, thread, false, true);
    thread->depth = 0;
}

const mlpd_event *stacks_follow_many(Stacks *stacks, const mlpd_event *event,
                                     const mlpd_event *end) {
    stacks->ended.count = 0;
    if (is_among(event, STACK_KINDS & ~KIND(THREAD_END))) return follow_calls(stacks, event, end);
    if (event->kind == MLPD_THREAD_END) end_thread(stacks, event);
    return event + 1;
}

void stacks_follow(Stacks *stacks, const mlpd_event *event) {
    stacks_follow_many(stacks, event, event + 1);
}

void stacks_end_calls(Stacks *stacks, uint64_t time) {
    stacks->ended.count = 0;
    for (size_t i = 0; i < stacks->threads.count; i++) {
        ThreadCalls *thread = &stacks->threads.items[i];
        if (time > thread->time) thread->time = time;
        while (thread->open.count) end_call(stacks, thread, false, true);
    }
}

/* -- Backtraces -- */

typedef struct Backtrace {
    const uint64_t *methods; /* innermost first */
    uint32_t count;
} Backtrace;

static Backtrace backtrace_of(const mlpd_event *e) {
    switch (e->kind) {
    case MLPD_ALLOC: return (Backtrace){e->as.alloc.frames, e->as.alloc.frame_count};
    case MLPD_THROW: return (Backtrace){e->as.exception.frames, e->as.exception.frame_count};
    case MLPD_HANDLE_CREATE: return (Backtrace){e->as.handle.frames, e->as.handle.frame_count};
    case MLPD_MONITOR: return (Backtrace){e->as.monitor.frames, e->as.monitor.frame_count};
    case MLPD_SAMPLE: return (Backtrace){e->as.sample.frames, e->as.sample.frame_count};
    default: return (Backtrace){NULL, 0};
    }
}

static inline uint64_t weigh_four(const uint64_t *methods, const uint64_t *weights) {
    return methods[0] * weights[0] + methods[1] * weights[1] + methods[2] * weights[2] +
           methods[3] * weights[3];
}

/* A seeded hash stands for the frames: the sum of each times a random number for its place, which
   needs no chain of multiplications. Two of a million backtraces share one once in about 2^20 runs.
   The last four may overlap the others, which saves a branch that cannot be predicted. */
static inline uint64_t key_of_frames(const Stacks *stacks, const uint64_t *methods, size_t count) {
    const uint64_t *weights = stacks->frame_weights;
    uint64_t key = count * weights[FRAME_WEIGHTS];
    for (; count > FRAME_WEIGHTS; count--) key = hash_number(key + *methods++);
    if (count <= FEW_FRAMES) {
        for (size_t i = 0; i < count; i++) key += methods[i] * weights[i];
        return key;
    }
    for (size_t i = 0; i + 4 < count; i += 4) key += weigh_four(methods + i, weights + i);
    return key + weigh_four(methods + count - 4, weights + FRAME_WEIGHTS - 4);
}

/* The first step that the stacks have not taken before makes a stack that has no callees, so the
   frames within it need no search. */
static StackId push_backtrace(Stacks *stacks, const uint64_t *methods, uint32_t count,
                              uint64_t time) {
    StackId stack = EMPTY_STACK;
    const size_t old_stacks = stacks->frames.count;
    while (count && stack < old_stacks) stack = push_method(stacks, stack, methods[--count], time);
    while (count) stack = stack_push(stacks, stack, label_of_frame(stacks, methods[--count], time));
    return stack;
}

/* Builds the stack, and remembers it unless its names depend on the time. One that ends at the
   user's first frame is remembered by its first few frames, if those reach that far. */
static StackId learn_backtrace(Stacks *stacks, Backtrace backtrace, uint64_t time) {
    uint32_t kept = stacks->depth == AS_FAR_AS_SITES ? 0 : backtrace.count;
    const uint64_t passing_names = stacks->passing_names;
    bool is_enough = false;
    while (kept < backtrace.count && !is_enough)
        is_enough = !label_is(stacks->labels,
                              label_of_frame(stacks, backtrace.methods[kept++], time), IS_FOREIGN);
    StackId stack = push_backtrace(stacks, backtrace.methods, kept, time);
    uint32_t telling =
        is_enough && kept <= FEW_FRAMES ? LESSER(backtrace.count, FEW_FRAMES) : backtrace.count;
    if (stacks->passing_names == passing_names)
        *map_insert(&stacks->backtraces, key_of_frames(stacks, backtrace.methods, telling) +
                                             (telling < backtrace.count)) = stack;
    return stack;
}

static inline bool has_spare_frames(const Stacks *stacks, Backtrace backtrace) {
    return stacks->depth == AS_FAR_AS_SITES && backtrace.count > FEW_FRAMES;
}

static inline uint64_t first_key(const Stacks *stacks, Backtrace backtrace) {
    return has_spare_frames(stacks, backtrace)
               ? key_of_frames(stacks, backtrace.methods, FEW_FRAMES) + 1
               : key_of_frames(stacks, backtrace.methods, backtrace.count);
}

uint64_t key_of_allocation(const Stacks *stacks, const mlpd_event *event) {
    return first_key(stacks, (Backtrace){event->as.alloc.frames, event->as.alloc.frame_count});
}

StackId stack_with_key(const Stacks *stacks, uint64_t key) {
    const uint64_t *known = map_find(&stacks->backtraces, key);
    return known ? (StackId)*known : EMPTY_STACK;
}

StackId stack_of_event(Stacks *stacks, const mlpd_event *event) {
    Backtrace backtrace = backtrace_of(event);
    if (!backtrace.count)
        return event->kind == MLPD_SAMPLE ? EMPTY_STACK
                                          : open_stack(thread_with_id(stacks, event->thread));
    StackId stack = stack_with_key(stacks, first_key(stacks, backtrace));
    if (!stack && has_spare_frames(stacks, backtrace))
        stack = stack_with_key(stacks, key_of_frames(stacks, backtrace.methods, backtrace.count));
    return stack ? stack : learn_backtrace(stacks, backtrace, event->time);
}

bool stack_may_be_cut(Stacks *stacks, const mlpd_event *event) {
    if (!stacks->has_calls || backtrace_of(event).count) return false;
    const ThreadCalls *thread = thread_with_id(stacks, event->thread);
    return open_stack(thread) && is_at_calldepth(stacks, thread->depth) &&
           !label_is(stacks->labels, stack_top(stacks, open_stack(thread)).method, IS_ALLOCATOR);
}
