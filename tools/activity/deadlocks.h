/* The lock waits that never ended, grouped by lock and stack. Monitor events name no holder, but a
   heapshot during the wait nearly does: the holder has the lock on its stack, and is not waiting
   for it. */
#ifndef ACTIVITY_DEADLOCKS_H
#define ACTIVITY_DEADLOCKS_H

#include "activity/activity.h"

typedef struct StuckLock {
    uint64_t address;
    Label class_name;
    const Thread *holder; /* NULL if none is known */
    uint64_t referrers;   /* the threads that may hold it; the holder is one of them */
    bool is_in_cycle;
} StuckLock;

typedef struct Queue {
    size_t lock;
    Label method; /* the user's, or else the site */
    StackId stack;
    const Thread *thread; /* the one that is in a cycle, or else the first to wait */
    uint64_t threads;
    mlpd_span span;
    bool is_in_cycle;
} Queue;

typedef struct StackRegion {
    uint64_t address, size, thread;
} StackRegion;

typedef struct Deadlocks {
    Analysis analysis;
    const Activity *activity;
    KEYED(StuckLock) locks; /* by address, which the waiters' stacks pin */
    KEYED(Queue) queues;    /* those in a cycle first; then the shortest, as bystanders crowd */
    uint64_t threads;
    const Heapshot *shot; /* one taken while each lock was waited for, or NULL */
    /* Private. */
    ARRAY(StackRegion) stacks;
    Map queue_of_thread, references;
} Deadlocks;

/* `activity` has been run to its end. Returns whether this needs to run too. */
bool deadlocks_init(Deadlocks *deadlocks, const Activity *activity);

#endif
