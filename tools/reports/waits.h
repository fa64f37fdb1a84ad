/* The part of `mlpd threads` that tells what held threads up. */
#ifndef REPORTS_WAITS_H
#define REPORTS_WAITS_H

#include "activity/deadlocks.h"
#include "activity/waits.h"
#include "formats/out.h"

typedef struct Waiting {
    const Activity *activity;
    WaitSites sites;
    Deadlocks deadlocks;
} Waiting;

void find_waiting(Out *out, const Waiting *waiting);
void add_waiting(Out *out, const Waiting *waiting);

/* The cell of a lock, which is `address` and `class` in JSON. */
void out_lock(Out *out, uint64_t address, const char *class_name);

#endif
