/* Call stacks, each stored once and known by a number. They come from backtraces or, since Mono
   records none while it records calls, are rebuilt for each thread from enter and leave.

   An analysis passes each event to stacks_follow, in thread or time order, and can then ask for
   its stack_of_event. */
#ifndef MODEL_STACKS_H
#define MODEL_STACKS_H

#include "model/recording.h"

/* The kinds that stacks_follow uses. */
#define STACK_KINDS                                                                                \
    (MLPD_KIND_BIT(MLPD_METHOD_ENTER) | MLPD_KIND_BIT(MLPD_METHOD_LEAVE) |                         \
     MLPD_KIND_BIT(MLPD_METHOD_UNWIND) | MLPD_KIND_BIT(MLPD_THREAD_END))

/* An index into stacks->frames. It is greater than its caller's. */
typedef uint32_t StackId;
enum { EMPTY_STACK = 0 };

/* A stack is its innermost frame and the stack of that frame's caller. */
typedef struct Frame {
    StackId caller;
    Label method;
    Label site; /* the innermost method that is not a "(wrapper ...)", or NO_LABEL */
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
    ARRAY(Call) open; /* outermost first */
    uint64_t time;    /* of its latest enter or leave */
    int64_t depth;    /* as the profiler counts it: enters less leaves, matched or not */
} ThreadCalls;

typedef struct Stacks {
    Labels *labels; /* the recording's */
    ARRAY(Frame) frames;
    ARRAY(Call) ended;  /* by the latest stacks_follow or stacks_end_calls, innermost first */
    uint64_t calldepth; /* the profiler's option; its default if the header does not say */
    bool has_calls;
    bool knows_calldepth; /* the header has the options */
    /* Private. */
    Map callees, thread_numbers;
    ARRAY(ThreadCalls) threads;
} Stacks;

/* The recording must be complete. */
void stacks_init(Stacks *stacks, const Recording *recording);
void stacks_free(Stacks *stacks);

/* Takes events of any kind. A leave that matches no open call is ignored: Mono reports the
   unwinding of precompiled methods, whose entry it does not see. */
void stacks_follow(Stacks *stacks, const mlpd_event *event);

/* Ends the calls that are still open, at `time` or at their thread's latest event if later. */
void stacks_end_calls(Stacks *stacks, uint64_t time);

/* The event's backtrace, or else its thread's open calls. A sample has only its own frames. */
StackId stack_of_event(Stacks *stacks, const mlpd_event *event);

/* Whether that stack may lack its innermost frames, because the thread's calls had reached
   calldepth and deeper ones are not recorded. */
bool stack_may_be_cut(const Stacks *stacks, const mlpd_event *event);

/* The stack in which `caller` has called `method`. */
StackId stack_push(Stacks *stacks, StackId caller, Label method);

static inline Frame stack_top(const Stacks *stacks, StackId stack) {
    return stacks->frames.items[stack];
}

/* Lists a stack and then its callers, and returns their number. Frames beyond the limit are left
   out, since listing every stack of a runaway recursion in full would take quadratic space. */
enum { STACK_FRAME_LIMIT = 512 };
size_t stack_list_frames(const Stacks *stacks, StackId stack, StackId frames[STACK_FRAME_LIMIT]);

/* The name of the innermost method; NULL for the empty stack. */
const char *stack_method_text(const Stacks *stacks, StackId stack);

/* The name of the site, or NO_SITE_TEXT. */
#define NO_SITE_TEXT "(no managed caller)"
const char *stack_site_text(const Stacks *stacks, StackId stack);

bool is_wrapper(const char *method_name);

#endif
