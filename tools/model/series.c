#include "model/series.h"

#include <string.h>

void series_sort(Series *series, size_t first) {
    if (first < series->count)
        sort(series->items + first, series->count - first, sizeof *series->items, compare_numbers);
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
    size_t passed = count_keys_up_to(series->items, series->count, sizeof(Reading), 0, time);
    return passed ? &series->items[passed - 1] : NULL;
}

void series_crop(Series *series, uint64_t begin, uint64_t end) {
    while (series->count && ARRAY_LAST(*series).time > end) series->count--;
    const Reading *first = series_at(series, begin);
    if (!first) return;
    series->count -= (size_t)(first - series->items);
    memmove(series->items, first, series->count * sizeof *first);
}

uint64_t series_peak(const Series *series) {
    uint64_t peak = 0;
    for (size_t i = 0; i < series->count; i++)
        if (series->items[i].size > peak) peak = series->items[i].size;
    return peak;
}
