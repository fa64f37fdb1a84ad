/* What happened during the slowest calls of a method. */
#ifndef ACTIVITY_SLOW_CALLS_H
#define ACTIVITY_SLOW_CALLS_H

#include "activity/compilation.h"
#include "activity/spans.h"
#include "activity/state_machine.h"
#include "gc/timeline.h"
#include "model/topics.h"
#include "profile/samples.h"

/* What can keep a call's thread from running. */
typedef enum Delay { DELAY_GC, DELAY_LOCK, DELAY_PROFILER, DELAY_COUNT } Delay;

/* The lists that a call has. A row's subkey is the Label of a method or a class. */
typedef enum Detail {
    DETAIL_OWN_SAMPLES, /* by the innermost method in the user's own assemblies */
    DETAIL_SAMPLES,     /* by the innermost of all */
    DETAIL_CALLEES,
    DETAIL_CLASSES,
    DETAIL_COUNT
} Detail;

typedef struct Rows {
    const TallyRow *items; /* the greatest first */
    size_t count;
} Rows;

typedef struct SlowCall {
    const MethodCall *call;
    Sums delays[DELAY_COUNT]; /* how many, and the nanoseconds of them that lie in the call */
    uint64_t allocated_bytes, exceptions, samples, idle_samples; /* of its thread */
    uint64_t compiled_methods;                                   /* by any thread */
} SlowCall;

typedef struct CallStart {
    uint64_t time;
    size_t rank; /* among the slowest */
} CallStart;

typedef ARRAY(CallStart) CallStarts;

typedef struct SlowCalls {
    Analysis analysis;
    const Recording *recording;
    MethodCalls *of_method;
    const StateMachine *machine;
    ARRAY(SlowCall) slowest; /* the slowest first */
    Sums paused;             /* the calls, of all, that held GC pauses, and the time in those */

    /* Private. */
    Samples *samples;
    Subjects subjects;
    Spans spans;
    KEYED(CallStarts) threads;
    Tally details[DETAIL_COUNT];
} SlowCalls;

/* The analyses that this one draws on. All have been run to their ends, and only `calls` with a
   filter. */
typedef struct SlowCallSources {
    MethodCalls *calls;
    const StateMachine *machine;
    const GcTimeline *gc;
    const Compilation *compilation;
    Samples *samples;
} SlowCallSources;

/* Looks into the `most` slowest calls, at least one. It must stay at this address. */
void slow_calls_init(SlowCalls *slow, SlowCallSources sources, uint64_t most);

/* Whether the calls were stretched over steps on any thread, so that their own says nothing. */
static inline bool are_awaited(const SlowCalls *slow) {
    return slow->machine->kind == ASYNC_MACHINE && slow->machine->step;
}

/* Whether the calls' figures for this topic are the truth, even those that are 0. */
bool slow_calls_know(const SlowCalls *slow, Topic topic);

Rows details_of(const SlowCalls *slow, const SlowCall *call, Detail detail);

/* The delay that makes a call slow, or DELAY_COUNT if none does. */
Delay main_delay(const SlowCalls *slow, const SlowCall *call);

#endif
