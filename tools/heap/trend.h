/* How places and classes grow across a log's heapshots, which tells a leak from a warm-up. */
#ifndef HEAP_TREND_H
#define HEAP_TREND_H

#include "heap/course.h"
#include "heap/history.h"

/* More shots are cut into this many stretches, and the smallest of each is taken. Shots at even
   steps could fall in step with a cache that is emptied now and then, and show it growing. */
enum { MOST_TREND_SHOTS = 64 };

typedef struct TrendPoint {
    uint64_t bytes; /* a class's own, or what a place or an owner holds */
    uint64_t count; /* of objects */
} TrendPoint;

typedef struct TrendRow {
    Label name;
    TrendPoint *points; /* for each of the trend's shots */
    Field field;        /* of a place */
    const char *kind;   /* of a place or an owner; NULL for a class */
    Course course;
    int64_t rate; /* for one step from a shot to the next */
} TrendRow;

typedef KEYED(TrendRow) TrendRows;

typedef struct HeapTrend {
    const Recording *recording;
    const HeapHistory *history;
    const Heapshot *shots[MOST_TREND_SHOTS];
    size_t positions[MOST_TREND_SHOTS]; /* among those of the history */
    size_t shot_count;
    TrendRows places, owners, classes; /* by course, and then by rate */
    TrendRow total;
    bool by_count; /* the rates of classes are in objects */
} HeapTrend;

/* The history has at least two shots. Owners take a second walk, and so only come if asked for. */
void heap_trend_find(HeapTrend *trend, const HeapHistory *history, const ShotSource *source,
                     bool by_count, bool with_owners);

#endif
