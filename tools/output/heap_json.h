/* Heapshots for programs: each function writes one whole document to stdout. */
#ifndef OUTPUT_HEAP_JSON_H
#define OUTPUT_HEAP_JSON_H

#include "analysis/heap_growth.h"
#include "analysis/heap_paths.h"

void write_heap_json(const Heapshots *shots, const HeapSummary *summary);
void write_heap_growth_json(const HeapGrowth *growth);
void write_heap_paths_json(const Heapshot *shot, const HeapPaths *paths);

#endif
