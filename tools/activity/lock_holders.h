/* Who held a lock that was waited for. Monitor events name only the waiters, but the holder is a
   thread that stayed in some method for all of a wait, and left it as the wait ended. */
#ifndef ACTIVITY_LOCK_HOLDERS_H
#define ACTIVITY_LOCK_HOLDERS_H

#include "activity/spans.h"
#include "activity/stays.h"
#include "activity/wait_kinds.h"

typedef struct Holder {
    const Thread *thread; /* NULL if none is known, or if several take turns */
    Label method;         /* the outermost of the user's that it left; NO_LABEL if none is known */
    Label callee;         /* the innermost of the user's that it stayed in */
} Holder;

/* The waits are those of one site, and get sorted. */
Holder guess_holder(const Stays *stays, Wait *waits, size_t count);

#endif
