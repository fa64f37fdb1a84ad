/* A size over time. */
#ifndef MODEL_SERIES_H
#define MODEL_SERIES_H

#include <stdint.h>

#include "base/memory.h"

typedef struct Reading {
    uint64_t time, size;
} Reading;

/* Each reading holds until the next. It starts as all zero. */
typedef ARRAY(Reading) Series;

/* Sorts the readings from this index on by time. The queries below need them all sorted. */
void series_sort(Series *series, size_t first);

/* Halves a series by keeping the greater of each two readings, and always the first and last. */
void series_thin(Series *series);

/* The reading that holds at this time, or NULL before the first. */
const Reading *series_at(const Series *series, uint64_t time);

/* Keeps the readings that hold at some time from `begin` to `end`. */
void series_crop(Series *series, uint64_t begin, uint64_t end);

/* The greatest size, or 0 if there is none. */
uint64_t series_peak(const Series *series);

#endif
