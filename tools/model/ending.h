/* How a recording ends, and from when the runtime was exiting. */
#ifndef MODEL_ENDING_H
#define MODEL_ENDING_H

#include "model/heapshots.h"
#include "model/threads.h"

/* The kinds that ending_add uses. */
#define ENDING_KINDS (KIND(GC) | KIND(THREAD_END) | KIND(COVERAGE_ASSEMBLY) | KIND(CONTEXT_UNLOAD))

/* A time after all others. */
#define NEVER UINT64_MAX

/* Starts as all zero. */
typedef struct Ending {
    /* After ending_finish. */
    bool in_pause, in_heapshot;
    bool can_see_shutdown, saw_shutdown;
    uint64_t exit_begin; /* a pause that begins then or later is the one at exit; or NEVER */

    /* For following a log: when the first of the profiler's threads ended, or 0. */
    uint64_t profiler_end;

    /* Private. */
    uint64_t last_pause_begin, last_pause_edge, last_major;
    uint64_t faults_at_last_pause;
    bool saw_major;
} Ending;

/* Takes ENDING_KINDS in thread order, after `threads` has. `faults` is the damage met so far. */
void ending_add(Ending *ending, const mlpd_event *event, const ThreadTable *threads,
                uint64_t faults);

/* The threads and the shots are finished. */
void ending_finish(Ending *ending, const mlpd_header *header, const ThreadTable *threads,
                   const Heapshots *shots, uint64_t faults);

#endif
