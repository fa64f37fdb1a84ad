/* V8's .heapsnapshot format, which the Memory panel of Chrome's DevTools loads. */
#ifndef OUTPUT_HEAPSNAPSHOT_H
#define OUTPUT_HEAPSNAPSHOT_H

#include <stdio.h>

#include "analysis/heap_ids.h"

/* The graph has its offsets, and `ids` is from heap_ids_read. */
void write_heapsnapshot(FILE *out, const HeapGraph *graph, const uint32_t *ids);

#endif
