/* The waits that hold up work, summed by site across threads. Those for monitors come from their
   events if the log has them, and all others from stays. */
#ifndef ACTIVITY_WAITS_H
#define ACTIVITY_WAITS_H

#include "activity/activity.h"
#include "activity/lock_holders.h"

typedef struct WaitSite {
    WaitKind kind;
    Label method;         /* the user's; for a lock without one, its site */
    uint64_t total;       /* over all threads */
    uint64_t time;        /* in which at least one of them waited */
    uint64_t threads;     /* how many did */
    const Thread *thread; /* one of them */
    uint64_t pool_growth; /* if they starved the thread pool, how many threads it had to add */
    mlpd_span longest;    /* of the stretches of `time` */
    bool has_only_failed; /* no wait got its lock */
    bool is_open;         /* one lasted until the end of a log that has no shutdown */
    Holder holder;
    /* Private. */
    ARRAY(Wait) waits;
} WaitSite;

typedef KEYED(WaitSite) WaitSites;

/* Both have been run to their ends. The longest in `time` is the first. */
WaitSites find_waits(const Activity *activity, Stays *stays);

#endif
