#include "model/stacks.h"

#include <stdlib.h>

#include "model/options.h"

enum {
    DEFAULT_CALLDEPTH = 100,
    /* How many open calls a leave may pass to find its own. Without a bound, stray leaves on a
       deep stack would take quadratic time. */
    LEAVE_SEARCH_LIMIT = 256
};

void stacks_init(Stacks *stacks, const Recording *recording) {
    *stacks = (Stacks){.labels = recording->labels};
    stacks->calldepth = recording_option_number(&recording->header, "calldepth", DEFAULT_CALLDEPTH);
    stacks->knows_calldepth = recording->header.options.length > 0;
    ARRAY_PUSH(stacks->frames, (Frame){EMPTY_STACK, NO_LABEL, NO_LABEL});
}

void stacks_free(Stacks *stacks) {
    for (size_t i = 0; i < stacks->threads.count; i++) free(stacks->threads.items[i].open.items);
    free(stacks->threads.items);
    free(stacks->frames.items);
    free(stacks->ended.items);
    map_free(&stacks->callees);
    map_free(&stacks->thread_numbers);
}

/* -- Frames -- */

bool is_wrapper(const char *method_name) {
    return starts_with(method_name, "(wrapper ");
}

StackId stack_push(Stacks *stacks, StackId caller, Label method) {
    uint64_t *stack = map_insert(&stacks->callees, (uint64_t)caller << 32 | method);
    if (!*stack) {
        bool is_site = !is_wrapper(label_text(stacks->labels, method));
        Label site = is_site ? method : stack_top(stacks, caller).site;
        if (stacks->frames.count == UINT32_MAX) run_out_of_memory();
        *stack = stacks->frames.count;
        ARRAY_PUSH(stacks->frames, (Frame){caller, method, site});
    }
    return (StackId)*stack;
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

const char *stack_site_text(const Stacks *stacks, StackId stack) {
    Label site = stack_top(stacks, stack).site;
    return site ? label_text(stacks->labels, site) : NO_SITE_TEXT;
}

/* -- Calls -- */

static ThreadCalls *find_thread(const Stacks *stacks, uint64_t id) {
    const uint64_t *number = map_find(&stacks->thread_numbers, id);
    return number ? &stacks->threads.items[*number] : NULL;
}

/* The event's thread, with its clock brought up to the event. */
static ThreadCalls *advance_thread(Stacks *stacks, const mlpd_event *event) {
    ThreadCalls *thread = find_thread(stacks, event->thread);
    if (!thread) {
        *map_insert(&stacks->thread_numbers, event->thread) = stacks->threads.count;
        ARRAY_PUSH(stacks->threads, (ThreadCalls){0});
        thread = &ARRAY_LAST(stacks->threads);
    }
    if (event->time > thread->time) thread->time = event->time;
    return thread;
}

static StackId open_stack(const ThreadCalls *thread) {
    return thread && thread->open.count ? ARRAY_LAST(thread->open).stack : EMPTY_STACK;
}

/* The profiler records a call if no more than calldepth others are open. */
static bool is_at_calldepth(const Stacks *stacks, const ThreadCalls *thread) {
    return thread->depth > 0 && (uint64_t)thread->depth > stacks->calldepth;
}

static void enter(Stacks *stacks, const mlpd_event *event) {
    ThreadCalls *thread = advance_thread(stacks, event);
    Call call = {.thread = event->thread, .method = event->as.call.method, .begin = thread->time};
    Label method = label_of_method(stacks->labels, call.method, event->time);
    call.stack = stack_push(stacks, open_stack(thread), method);
    stacks->has_calls = true;
    thread->depth++;
    call.is_at_calldepth = is_at_calldepth(stacks, thread);
    ARRAY_PUSH(thread->open, call);
}

/* Ends all but the outermost `kept` calls, as unfinished. */
static void end_calls(Stacks *stacks, ThreadCalls *thread, size_t kept) {
    while (thread->open.count > kept) {
        Call call = thread->open.items[--thread->open.count];
        call.end = thread->time;
        call.is_unfinished = true;
        ARRAY_PUSH(stacks->ended, call);
    }
}

static void leave(Stacks *stacks, const mlpd_event *event) {
    ThreadCalls *thread = advance_thread(stacks, event);
    thread->depth--;
    for (size_t passed = 0; passed < thread->open.count && passed < LEAVE_SEARCH_LIMIT; passed++) {
        size_t at = thread->open.count - 1 - passed;
        if (thread->open.items[at].method != event->as.call.method) continue;
        end_calls(stacks, thread, at);
        ARRAY_LAST(stacks->ended).is_unfinished = false;
        ARRAY_LAST(stacks->ended).is_unwound = event->kind == MLPD_METHOD_UNWIND;
        return;
    }
}

/* Another thread can report the end, and so late in the file that the id has a new owner. */
static void end_thread(Stacks *stacks, const mlpd_event *event) {
    ThreadCalls *thread = find_thread(stacks, event->as.thread.id);
    if (!thread || (event->thread != event->as.thread.id && thread->time > event->time)) return;
    if (event->time > thread->time) thread->time = event->time;
    end_calls(stacks, thread, 0);
    thread->depth = 0;
}

void stacks_follow(Stacks *stacks, const mlpd_event *event) {
    stacks->ended.count = 0;
    switch (event->kind) {
    case MLPD_METHOD_ENTER: enter(stacks, event); break;
    case MLPD_METHOD_LEAVE:
    case MLPD_METHOD_UNWIND: leave(stacks, event); break;
    case MLPD_THREAD_END: end_thread(stacks, event); break;
    default: break;
    }
}

void stacks_end_calls(Stacks *stacks, uint64_t time) {
    stacks->ended.count = 0;
    for (size_t i = 0; i < stacks->threads.count; i++) {
        ThreadCalls *thread = &stacks->threads.items[i];
        if (time > thread->time) thread->time = time;
        end_calls(stacks, thread, 0);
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
    case MLPD_MONITOR: return (Backtrace){e->as.monitor.frames, e->as.monitor.frame_count};
    case MLPD_SAMPLE: return (Backtrace){e->as.sample.frames, e->as.sample.frame_count};
    default: return (Backtrace){NULL, 0};
    }
}

StackId stack_of_event(Stacks *stacks, const mlpd_event *event) {
    Backtrace backtrace = backtrace_of(event);
    if (!backtrace.count && event->kind != MLPD_SAMPLE)
        return open_stack(find_thread(stacks, event->thread));
    StackId stack = EMPTY_STACK;
    for (uint32_t i = backtrace.count; i-- > 0;)
        stack = stack_push(stacks, stack,
                           label_of_method(stacks->labels, backtrace.methods[i], event->time));
    return stack;
}

/* An allocator or a helper of the runtime does its work without calling the program. */
bool stack_may_be_cut(const Stacks *stacks, const mlpd_event *event) {
    if (backtrace_of(event).count) return false;
    const ThreadCalls *thread = find_thread(stacks, event->thread);
    if (!open_stack(thread) || !is_at_calldepth(stacks, thread)) return false;
    const char *method = stack_method_text(stacks, open_stack(thread));
    return !starts_with(method, "(wrapper alloc) ") &&
           !starts_with(method, "(wrapper managed-to-native) object:__icall_wrapper_");
}
