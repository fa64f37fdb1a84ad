/* What a recording holds, and how it ends. */
#ifndef ANALYSIS_CENSUS_H
#define ANALYSIS_CENSUS_H

#include "analysis/thread_table.h"
#include "input/log.h"

typedef struct Census {
    uint64_t events, events_of_kind[MLPD_KIND_LIMIT];
    uint64_t kinds; /* a bit for each that occurs */
    ThreadTable threads;
    bool ends_in_pause, ends_in_heapshot;
    bool can_see_shutdown, saw_shutdown;
} Census;

/* Reads one pass. The caller frees census->threads. */
void take_census(Log *log, Census *census);

#endif
