/* What a thread waits for, by the call into the class library that it is in. */
#ifndef ACTIVITY_WAIT_KINDS_H
#define ACTIVITY_WAIT_KINDS_H

#include "model/stacks.h"

typedef enum WaitKind {
    WAIT_LOCK,
    WAIT_READER_WRITER,
    WAIT_FULL_QUEUE,
    WAIT_RESULT,
    WAIT_TASK,
    WAIT_SEMAPHORE,
    WAIT_INPUT,
    WAIT_SLEEP,
    WAIT_SIGNAL, /* from other threads, which may well be the signal that there is work */
    WAIT_JOIN,   /* until they finish */
    WAIT_FOR_WORK,
    WAIT_KIND_COUNT
} WaitKind;

/* For the stack of an idle sample. One without a method of the user's waits for work. */
WaitKind kind_of_wait(const Stacks *stacks, StackId stack);

static inline bool is_for_a_lock(WaitKind kind) {
    return kind == WAIT_LOCK || kind == WAIT_READER_WRITER;
}

/* Whether a method is one that the compiler made of a lambda, which only passes a call on. */
bool is_lambda(const Labels *labels, Label method);

bool is_main_thread(const Thread *thread);

#endif
