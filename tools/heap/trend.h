/* How owners and classes grow across a log's heapshots, which tells a leak from a warm-up. */
#ifndef HEAP_TREND_H
#define HEAP_TREND_H

#include "heap/course.h"
#include "heap/summary.h"

/* Of more shots than this, so many are taken, evenly spread. */
enum { MOST_TREND_SHOTS = 64 };

typedef struct TrendPoint {
    uint64_t bytes; /* a class's own; or an owner's, with the sets whose main holder it is */
    uint64_t count; /* of a class's objects */
} TrendPoint;

typedef struct TrendRow {
    Label name;
    TrendPoint *points; /* for each of the trend's shots */
    OwnerSummary owner; /* the largest of those, lately, without branches; all zero for a class */
    Course course;
    int64_t rate; /* for one step from shot to shot */
} TrendRow;

typedef KEYED(TrendRow) TrendRows;

typedef struct HeapTrend {
    const Recording *recording;
    const Heapshot *shots[MOST_TREND_SHOTS];
    size_t shot_count, shots_passed_over;
    size_t steps; /* from shot to shot, but not that to one at exit, when growth has stopped */
    /* After heap_trend_rank: by course, and then by rate. */
    TrendRows owners, classes;
    TrendRow total, threads; /* the whole heap, and what many threads hold together */
    RootGaps gaps;           /* of the last shot */
    bool by_count;           /* the rates of classes are in objects */
} HeapTrend;

/* Chooses among the whole shots up to the default one. There may be none. */
void heap_trend_init(HeapTrend *trend, const Recording *recording);

/* Takes the summary of trend->shots[index]. */
void heap_trend_add(HeapTrend *trend, size_t index, const HeapSummary *summary);

void heap_trend_rank(HeapTrend *trend, bool by_count);
void heap_trend_free(HeapTrend *trend);

#endif
