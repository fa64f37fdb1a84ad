/* Call stacks, each stored once and known by a number. They come from backtraces or, since Mono
   records none while it records calls, are rebuilt for each thread from enter and leave.

   An analysis passes each event to stacks_follow, in thread or time order, and can then ask for
   its stack_of_event. */
#ifndef MODEL_STACKS_H
#define MODEL_STACKS_H

#include "model/recording.h"
#include "model/tally.h"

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

typedef struct OpenCall {
    uint64_t method, begin;
    StackId stack;
    uint32_t is_at_calldepth;
} OpenCall;

typedef struct ThreadCalls {
    uint64_t id;
    ARRAY(OpenCall) open; /* outermost first */
    uint64_t time;        /* of its latest enter or leave */
    int64_t depth;        /* as the profiler counts it: enters less leaves, matched or not */
} ThreadCalls;

/* A recent step from a stack to a callee, by the method's raw id. */
typedef struct StackStep {
    uint64_t method;
    StackId caller, stack;
} StackStep;

/* How much of a backtrace is kept. Most of the work for one is in the frames beyond the user's
   innermost, which a report on sites has no use for. */
typedef enum StackDepth { AS_FAR_AS_SITES, WHOLE_STACKS } StackDepth;

enum { FRAME_WEIGHTS = 32 };

typedef struct Stacks {
    Labels *labels; /* the recording's */
    ARRAY(Frame) frames;
    ARRAY(Call) ended;  /* by the latest call of a stacks_ function, in the order of their ends */
    ARRAY(Sums) sums;   /* by StackId, of the calls that stacks_sum_calls keeps out of `ended` */
    uint64_t calldepth; /* the profiler's option; its default if the header does not say */
    bool has_calls;
    bool knows_calldepth; /* the header has the options */
    /* Private. */
    StackDepth depth;
    bool unwinds_name_the_catcher;
    Map callees, backtraces;
    ThreadCalls *latest_thread;
    StackStep *recent_steps;
    uint64_t passing_names; /* frames so far whose method's name depends on the time */
    uint64_t frame_weights[FRAME_WEIGHTS + 1];
    KEYED(ThreadCalls) threads;
} Stacks;

/* The recording needs its header. Until it is complete, its labels are guesses. */
void stacks_init(Stacks *stacks, const Recording *recording, StackDepth depth);
void stacks_free(Stacks *stacks);

/* From now on, most calls are added to `sums` as they end, which is faster than listing them. */
void stacks_sum_calls(Stacks *stacks);

/* Takes events of any kind. A leave that matches no open call is ignored: Mono reports the
   unwinding of precompiled methods, whose entry it does not see. */
void stacks_follow(Stacks *stacks, const mlpd_event *event);

/* The same for the first of a thread's events and, if it is a call, the calls that follow it.
   Returns the next event. */
const mlpd_event *stacks_follow_many(Stacks *stacks, const mlpd_event *event,
                                     const mlpd_event *end);

/* Ends the calls that are still open, at `time` or at their thread's latest event if later. */
void stacks_end_calls(Stacks *stacks, uint64_t time);

/* The event's backtrace, or else its thread's open calls. A sample has only its own frames. */
StackId stack_of_event(Stacks *stacks, const mlpd_event *event);

/* A hash of an allocation's backtrace, or of its first frames; and the stack that all backtraces
   with that hash have, or EMPTY_STACK if none is known or they can differ. */
uint64_t key_of_allocation(const Stacks *stacks, const mlpd_event *event);
StackId stack_with_key(const Stacks *stacks, uint64_t key);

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

#endif
