/* What the driver needs to know of an analysis. It is the first member of the analysis's own
   struct, so `self` points to both. An analysis never prints, exits or opens anything.

       typedef struct Census { Analysis analysis; uint64_t bytes; } Census;
       static void add(void *self, const mlpd_event *e) { ((Census *)self)->bytes += ...; }
       Census census = {{.kinds = KIND(ALLOC), .add = add}}; */
#ifndef MODEL_ANALYSIS_H
#define MODEL_ANALYSIS_H

#include "base/kinds.h"

typedef struct Analysis {
    /* `finish` may change these three for the next pass, and `add` may drop kinds at any time. */
    uint64_t kinds;
    Order order;
    Extent extent;

    void (*add)(void *self, const mlpd_event *event);
    /* Called at the end of each pass. Returns whether it wants another. May be NULL. */
    bool (*finish)(void *self);
    /* Called once the log's header is known, before any event. May be NULL. */
    void (*begin)(void *self);
    /* In place of `add`, for calls and allocations, of which there can be billions. A batch can
       hold other kinds too, and a Recording that is being surveyed has seen all of it. */
    void (*add_batch)(void *self, const Batch *batch);
} Analysis;

#endif
