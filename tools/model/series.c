#include "model/series.h"

static int compare_times(const void *left, const void *right) {
    return COMPARE(((const Reading *)left)->time, ((const Reading *)right)->time);
}

void series_sort(Series *series, size_t first) {
    if (first < series->count)
        sort(series->items + first, series->count - first, sizeof *series->items, compare_times);
}

void series_thin(Series *series) {
    Reading *readings = series->items;
    size_t kept = 1, next = 1;
    if (series->count == 0) return;
    for (; next + 2 < series->count; next += 2)
        readings[kept++] = readings[next + (readings[next + 1].size > readings[next].size)];
    while (next < series->count) readings[kept++] = readings[next++];
    series->count = kept;
}

const Reading *series_at(const Series *series, uint64_t time) {
    size_t passed = 0;
    for (size_t left = series->count; left > 0;) {
        size_t half = left / 2;
        if (series->items[passed + half].time <= time) {
            passed += half + 1;
            left -= half + 1;
        } else {
            left = half;
        }
    }
    return passed ? &series->items[passed - 1] : NULL;
}

uint64_t series_peak(const Series *series) {
    uint64_t peak = 0;
    for (size_t i = 0; i < series->count; i++)
        if (series->items[i].size > peak) peak = series->items[i].size;
    return peak;
}
