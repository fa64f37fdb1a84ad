/* Numbers that stay with objects from one heapshot of a log to the next, however they move. */
#ifndef ANALYSIS_HEAP_IDS_H
#define ANALYSIS_HEAP_IDS_H

#include "analysis/heap_graph.h"

enum { LAST_OBJECT_ID = 1 << 30 };

/* Returns an id, from 1, for each object of the shot's graph, which has its addresses. It replays
   the shots before this one, in a pass of its own. The caller frees the result. */
uint32_t *heap_ids_read(Log *log, const Heapshots *shots, const Heapshot *shot,
                        const HeapGraph *graph);

#endif
