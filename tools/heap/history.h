/* What a log's heapshots say together: what keeps growing, what was kept, and what came and went.
   It reads only a few of them, which it chooses by their sizes. */
#ifndef HEAP_HISTORY_H
#define HEAP_HISTORY_H

#include "heap/leaks.h"

typedef struct ShotSource {
    const Recording *recording;
    /* The caller releases the graph. It needs addresses only if leaks may be found in it. */
    void (*read)(void *context, const Heapshot *shot, bool may_have_leaks, HeapGraph *graph);
    /* Readies the names of its fields, which reads assemblies and so waits until one is shown. */
    void (*check)(void *context, const HeapGraph *graph);
    void *context;
} ShotSource;

typedef enum Verdict {
    KEEPS_GROWING,
    HAS_GROWN,    /* late, in leaps, or between the only two shots */
    GREW_BY_EXIT, /* after the last shot of the running program */
    WAS_KEPT,     /* it grew once, and has stayed so */
    WAS_PEAK,     /* it is in the largest shot, and gone by the last */
    IS_HELD       /* it is in the only shot, or has been there since the first */
} Verdict;

typedef ARRAY(const Heapshot *) ShotList;

/* Only what is worth telling is listed, and no place twice. */
typedef struct HeapHistory {
    const Recording *recording;
    ShotList shots; /* the whole ones up to the default */
    RootGaps gaps;  /* of the last of those */
    Numbers fixed;  /* the classes whose fields are places */
    ARRAY(Leak) leaks;
    ARRAY(Verdict) verdicts; /* for each */
} HeapHistory;

void heap_history_find(HeapHistory *history, const ShotSource *source);

#endif
