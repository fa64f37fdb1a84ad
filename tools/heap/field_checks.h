/* Holds the layouts from the assemblies against a heapshot, since a wrong name is worse than none.
 */
#ifndef HEAP_FIELD_CHECKS_H
#define HEAP_FIELD_CHECKS_H

#include "heap/graph.h"

/* Withdraws the names of each class that has an object of the wrong size, or a reference where it
   has no such field. The recording has field_names. `only` has Labels, or is NULL for all. */
void check_field_names(const HeapGraph *graph, const Numbers *only);

#endif
