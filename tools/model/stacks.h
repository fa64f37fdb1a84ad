/* Call stacks, each stored once and known by a number. They come from backtraces or, since Mono
   records none while it records calls, are rebuilt for each thread from enter and leave.

   An analysis passes each event to stacks_follow, in thread or time order, and can then ask for
   its stack_of_event. */
#ifndef MODEL_STACKS_H
#define MODEL_STACKS_H

#include "model/recording.h"

/* The kinds that stacks_follow uses. */
#define STACK_KINDS                                                                                \
    (KIND(METHOD_ENTER) | KIND(METHOD_LEAVE) | KIND(METHOD_UNWIND) | KIND(THREAD_END))

/* An index into stacks->frames. It is greater than its caller's. */
typedef uint32_t StackId;
enum { EMPTY_STACK = 0 };

/* A stack is its innermost frame and the stack of that frame's caller. */
typedef struct Frame {
    StackId caller;
    Label method;
    Label site;           /* the innermost method that is not a "(wrapper ...)", or NO_LABEL */
    Label own;            /* the innermost that is in the user's own assemblies, or NO_LABEL */
    StackId first_callee; /* private: most stacks have only one, which then needs no map */
} Frame;

/* The calls of one thread nest properly, even if the log's times step back. */
typedef struct Call {
    uint64_t thread, method; /* ids */
    uint64_t begin, end;
    StackId stack;        /* with this call innermost */
    bool is_unwound;      /* left by an exception */
    bool is_unfinished;   /* no event left it: it ends with its caller, its thread or the log */
    bool is_at_calldepth; /* the calls that it made are not recorded */
} Call;

typedef struct ThreadCalls {
    uint64_t id;
    ARRAY(Call) open; /* outermost first */
    uint64_t time;    /* of its latest enter or leave */
    int64_t depth;    /* as the profiler counts it: enters less leaves, matched or not */
} ThreadCalls;

/* A recent step from a stack to a callee, by the method's raw id. */
typedef struct StackStep {
    uint64_t method;
    StackId caller, stack;
} StackStep;

/* How much of a backtrace is kept. Most of the work for one is in the frames beyond the user's
   innermost, which a report on sites has no use for. */
typedef enum StackDepth { AS_FAR_AS_SITES, WHOLE_STACKS } StackDepth;

typedef struct Stacks {
    Labels *labels; /* the recording's */
    ARRAY(Frame) frames;
    struct {
        Call *items;
        size_t count;
    } ended;            /* by the latest stacks_follow or stacks_end_calls, innermost first */
    uint64_t calldepth; /* the profiler's option; its default if the header does not say */
    bool has_calls;
    bool knows_calldepth; /* the header has the options */
    /* Private. */
    StackDepth depth;
    bool unwinds_name_the_catcher;
    Map callees, backtraces;
    ARRAY(Call) several_ended;
    ThreadCalls *latest_thread;
    StackStep *recent_steps;
    KEYED(ThreadCalls) threads;
} Stacks;

/* The recording needs its header. Until it is complete, its labels are guesses. */
void stacks_init(Stacks *stacks, const Recording *recording, StackDepth depth);
void stacks_free(Stacks *stacks);

/* Ends the calls that are still open, at `time` or at their thread's latest event if later. */
void stacks_end_calls(Stacks *stacks, uint64_t time);

/* The event's backtrace, or else its thread's open calls. A sample has only its own frames. */
StackId stack_of_event(Stacks *stacks, const mlpd_event *event);

/* Whether that stack may lack its innermost frames, because the thread's calls had reached
   calldepth and deeper ones are not recorded. */
bool stack_may_be_cut(Stacks *stacks, const mlpd_event *event);

/* The stack in which `caller` has called `method`. */
StackId stack_push(Stacks *stacks, StackId caller, Label method);

static inline Frame stack_top(const Stacks *stacks, StackId stack) {
    return stacks->frames.items[stack];
}

/* The stack from its site outwards, where methods with these traits are no sites either. */
StackId stack_outside(Stacks *stacks, StackId stack, unsigned traits);

/* Lists a stack and then its callers, and returns their number. Frames beyond the limit are left
   out, since listing every stack of a runaway recursion in full would take quadratic space. */
enum { STACK_FRAME_LIMIT = 512 };
size_t stack_list_frames(const Stacks *stacks, StackId stack, StackId frames[STACK_FRAME_LIMIT]);

/* The name of the innermost method; NULL for the empty stack. */
const char *stack_method_text(const Stacks *stacks, StackId stack);

/* What stands for the site of an event that has no managed frames. */
#define NO_SITE_TEXT "(no managed caller)"

/* -- Following calls. A log can have billions, so the usual two cases are inline. -- */

enum { RECENT_STEP_BITS = 14 };

static inline StackStep *recent_step(const Stacks *stacks, StackId caller, uint64_t method) {
    return &stacks->recent_steps[(method + ((uint64_t)caller << 32)) * 0x9e3779b97f4a7c15u >>
                                 (64 - RECENT_STEP_BITS)];
}

static inline bool is_step(const StackStep *step, StackId caller, uint64_t method) {
    return step->method == method && step->caller == caller && step->stack;
}

/* The profiler records a call if no more than calldepth others are open. */
static inline bool is_at_calldepth(const Stacks *stacks, const ThreadCalls *thread) {
    return thread->depth > 0 && (uint64_t)thread->depth > stacks->calldepth;
}

static inline void push_call(const Stacks *stacks, ThreadCalls *thread, const mlpd_event *event,
                             StackId stack) {
    Call *call = &thread->open.items[thread->open.count++];
    thread->depth++;
    call->thread = event->thread; /* one by one, since gcc clears a whole literal with rep stos */
    call->method = event->as.call.method;
    call->begin = thread->time;
    call->stack = stack;
    call->is_unwound = call->is_unfinished = false;
    call->is_at_calldepth = is_at_calldepth(stacks, thread);
}

static inline Call *pop_call(ThreadCalls *thread) {
    Call *call = &thread->open.items[--thread->open.count];
    call->end = thread->time;
    return call;
}

void stacks_follow_any(Stacks *stacks, const mlpd_event *event);

/* Takes events of any kind. A leave that matches no open call is ignored: Mono reports the
   unwinding of precompiled methods, whose entry it does not see. */
static inline void stacks_follow(Stacks *stacks, const mlpd_event *event) {
    ThreadCalls *thread = stacks->latest_thread;
    stacks->ended.count = 0;
    if (!is_among(event, STACK_KINDS)) return;
    if (event->kind != MLPD_THREAD_END && thread && thread->id == event->thread &&
        thread->open.count) {
        const Call *top = &ARRAY_LAST(thread->open);
        uint64_t method = event->as.call.method;
        thread->time = GREATER(thread->time, event->time);
        if (event->kind == MLPD_METHOD_LEAVE && top->method == method) {
            thread->depth--;
            stacks->ended.items = pop_call(thread);
            stacks->ended.count = 1;
            return;
        }
        const StackStep *step = recent_step(stacks, top->stack, method);
        if (event->kind == MLPD_METHOD_ENTER && is_step(step, top->stack, method) &&
            thread->open.count < thread->open.capacity) {
            push_call(stacks, thread, event, step->stack);
            return;
        }
    }
    stacks_follow_any(stacks, event);
}

#endif
