/* Whether a method is async or an iterator. A call of either only starts the work, which the
   compiler has moved into steps: the calls of MoveNext in a class named after the method. */
#ifndef ACTIVITY_STATE_MACHINE_H
#define ACTIVITY_STATE_MACHINE_H

#include "activity/method_calls.h"

typedef enum MachineKind { NO_MACHINE, ASYNC_MACHINE, ITERATOR_MACHINE } MachineKind;

typedef struct StateMachine {
    Analysis analysis;
    MachineKind kind;
    const char *step; /* the name of its MoveNext, if the calls have it and no other; or NULL */
    /* Private. */
    const MethodCalls *calls;
    Map stems; /* the hashes of "Class:Method" for the calls' methods */
} StateMachine;

/* `calls` has been run to its end. */
void state_machine_init(StateMachine *machine, const MethodCalls *calls);

/* Stretches each call to the end of its last step, before any calls are selected. A log does not
   say whose a step is, so it goes to the latest call. If calls overlap, that can make them seem
   shorter, but no async call longer than the longest was. An iterator begins with its first step.
 */
void join_steps(MethodCalls *calls, const MethodCalls *steps, MachineKind kind);

#endif
