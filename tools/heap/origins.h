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
    Tally chosen;    /* by stack and group, of those that have one */
    Map groups;      /* from an address to a number from 1; the caller may fill it before the run */
    /* Private. */
    const Heapshot *from, *to;
    ObjectMap objects; /* a StackId above a class's label */
} Origins;

/* For the objects of `to` that were made since `from`, or with NULL since the start of the log. */
void origins_init(Origins *origins, const Recording *recording, const Heapshot *from,
                  const Heapshot *to, StackDepth depth);

/* The user's method, or else the site, that made most of a group; NO_LABEL if none made half. */
Label maker_of_group(const Origins *origins, uint32_t group);

#endif
