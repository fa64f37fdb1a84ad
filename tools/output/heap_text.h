/* Heapshots for people, on stdout. Each table shows at most `top` rows. */
#ifndef OUTPUT_HEAP_TEXT_H
#define OUTPUT_HEAP_TEXT_H

#include "analysis/heap_growth.h"
#include "analysis/heap_paths.h"

void print_heap(const Log *log, const Heapshots *shots, const HeapSummary *summary, uint64_t top);
void print_heap_growth(const Log *log, const HeapGrowth *growth, uint64_t top);
void print_heap_paths(const Heapshot *shot, const HeapPaths *paths, uint64_t top);

#endif
