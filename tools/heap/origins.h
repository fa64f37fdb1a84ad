/* Where the objects of a heapshot were allocated, following their moves. */
#ifndef HEAP_ORIGINS_H
#define HEAP_ORIGINS_H

#include "model/analysis.h"
#include "model/object_map.h"
#include "model/sites.h"

typedef struct Origins {
    Analysis analysis;
    Stacks stacks;
    Tally survivors; /* by stack and class, with their sizes in the shot */
    /* Private. */
    const Heapshot *from, *to;
    uint64_t only_address;
    ObjectMap objects; /* a StackId above a class's label */
} Origins;

/* For the objects of `to` that were made since `from`, or with NULL since the start of the log.
   Unless `only_address` is 0, just the one object there counts. */
void origins_init(Origins *origins, const Recording *recording, const Heapshot *from,
                  const Heapshot *to, uint64_t only_address);
void origins_free(Origins *origins);

#endif
