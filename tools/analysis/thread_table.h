/* The threads of a recording. A native id is used again once its thread has ended, so a thread is
   found by an id and a time. */
#ifndef ANALYSIS_THREAD_TABLE_H
#define ANALYSIS_THREAD_TABLE_H

#include <stdbool.h>

#include "base/units.h"
#include "input/log.h"
#include "base/map.h"
#include "base/memory.h"

/* The kinds that a pass has to include to learn names and lifetimes. */
#define THREAD_KINDS                                                                               \
    (MLPD_KIND_BIT(MLPD_THREAD_START) | MLPD_KIND_BIT(MLPD_THREAD_END) |                           \
     MLPD_KIND_BIT(MLPD_THREAD_NAME))

typedef struct Thread {
    uint64_t id;
    const char *name;  /* its last, or NULL */
    Formatted id_text; /* for thread_label */
    uint64_t start, end;
    bool has_start, has_end; /* neither is recorded before format 11 */
    bool is_profiler;        /* one of the profiler's own */
    uint64_t first_seen;     /* the earliest time known for it */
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

/* Starts as all zero. */
typedef struct ThreadTable {
    ARRAY(Thread) threads; /* after thread_table_finish, in order of appearance */
    /* Private. */
    ARRAY(ThreadMark) marks;
    ARRAY(ThreadClaim) claims;
    Map seen;
    uint64_t last_seen;
} ThreadTable;

/* Takes events of any kind, in any order. Each makes its thread, and a sample's, known. */
void thread_table_add(ThreadTable *table, const mlpd_event *event);
void thread_table_finish(ThreadTable *table);
void thread_table_free(ThreadTable *table);

/* Adds and finishes in a pass of its own, over THREAD_KINDS and `kinds`. */
void thread_table_read(ThreadTable *table, Log *log, uint64_t kinds);

/* The thread that had this id at this time, or NULL for an id that no added event showed. */
const Thread *thread_table_find(const ThreadTable *table, uint64_t id, uint64_t time);

/* Its name, or else its id as text. */
const char *thread_label(const Thread *thread);

#endif
