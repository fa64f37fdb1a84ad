/* The threads of a recording. A native id is used again once its thread has ended, so a thread is
   found by an id and a time. */
#ifndef MODEL_THREADS_H
#define MODEL_THREADS_H

#include <stdbool.h>

#include "base/units.h"
#include "base/kinds.h"
#include "base/map.h"
#include "model/tally.h"
#include "base/memory.h"

/* The kinds that a pass has to include to learn names and lifetimes. */
#define THREAD_KINDS (KIND(THREAD_START) | KIND(THREAD_END) | KIND(THREAD_NAME))

typedef struct Thread {
    uint64_t id;
    const char *name;  /* its last, or NULL */
    Formatted id_text; /* for thread_label */
    uint64_t start, end;
    bool has_start, has_end; /* neither is recorded before format 11 */
    bool is_profiler;        /* one of the profiler's own */
    uint64_t first_seen;     /* the earliest time known for it */
    Sums allocated;
} Thread;

typedef struct ThreadMark {
    uint64_t id, time;
    uint32_t kind; /* one of THREAD_KINDS, or 0 if the id was merely seen */
    char *name;
} ThreadMark;

/* Where a thread's claim on its id begins. */
typedef struct ThreadClaim {
    uint64_t id, from;
    size_t thread;
} ThreadClaim;

/* What was allocated under one id, from a time until a thread with that id started or ended. */
typedef struct AllocationRun {
    uint64_t id, time;
    Sums sums;
} AllocationRun;

/* What is known of an id while the log is still being read. */
typedef struct ThreadSoFar {
    const char *name;
    bool has_ended, has_events;
    AllocationRun run;
} ThreadSoFar;

/* Starts as all zero. */
typedef struct ThreadTable {
    ARRAY(Thread) threads; /* after thread_table_finish, in order of appearance */
    /* Private. */
    ARRAY(ThreadMark) marks;
    ARRAY(ThreadClaim) claims;
    KEYED(ThreadSoFar) seen;
    ARRAY(AllocationRun) runs;
    uint64_t last_seen;
    size_t last_seen_at; /* in `seen` */
} ThreadTable;

/* Takes events of any kind, in any order. Each makes its thread, and a sample's, known. */
void thread_table_add(ThreadTable *table, const mlpd_event *event);

/* Whether that would learn anything. It does from few events. */
static inline bool thread_table_needs(const ThreadTable *table, const mlpd_event *event) {
    return event->thread != table->last_seen || !table->seen.count ||
           is_among(event, THREAD_KINDS | KIND(SAMPLE));
}

/* For an allocation, once the table no longer needs the event. */
static inline void thread_table_count(ThreadTable *table, const mlpd_event *event) {
    AllocationRun *run = &table->seen.items[table->last_seen_at].run;
    if (!run->sums.count) *run = (AllocationRun){.id = event->thread, .time = event->time};
    sums_add(&run->sums, (Sums){1, event->as.alloc.size, 0});
}

void thread_table_finish(ThreadTable *table);
void thread_table_free(ThreadTable *table);

/* The thread that had this id at this time, or NULL for an id that no added event showed. */
const Thread *thread_table_find(const ThreadTable *table, uint64_t id, uint64_t time);

/* The same as an index of table->threads, for arrays that have an item for each thread. The
   table must have seen an event of this thread. */
size_t thread_index(const ThreadTable *table, uint64_t id, uint64_t time);

/* The name of that thread, or NULL. Until the table is finished, this is the id's latest name. */
const char *thread_name_at(const ThreadTable *table, uint64_t id, uint64_t time);

/* That name, or else the id, whose text `spare` then holds. */
const char *thread_label_at(const ThreadTable *table, uint64_t id, uint64_t time, Formatted *spare);

/* Whether a name, which may be NULL, is that of one of the profiler's own threads. */
bool is_profiler_name(const char *name);

/* Its name, or else its id as text. */
const char *thread_label(const Thread *thread);

#endif
