/* V8's .heapsnapshot format, which the Memory panel of Chrome's DevTools loads. */
#ifndef REPORTS_HEAPSNAPSHOT_H
#define REPORTS_HEAPSNAPSHOT_H

#include <stdio.h>

#include "heap/ids.h"

/* `ids` are those of a HeapIds. */
void write_heapsnapshot(FILE *out, const HeapGraph *graph, const uint32_t *ids);

#endif
