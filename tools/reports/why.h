/* `mlpd why`: who holds some objects. The filter chooses places and owners, and ranks the paths. */
#ifndef REPORTS_WHY_H
#define REPORTS_WHY_H

#include "formats/out.h"
#include "heap/origins.h"
#include "heap/paths.h"

typedef struct Explanation {
    Cut cut;
    HeapPaths paths;
    Holders owners;   /* only JSON needs them */
    uint32_t object;  /* if one was asked for by its address, and else NO_NODE */
    Origins *origins; /* with that one chosen; NULL if the log has no allocations */
} Explanation;

void report_why(Out *out, const Explanation *why, const Filter *filter);

/* why_object.c: the part on that one object. */
void out_object_details(Out *out, const Explanation *why);

#endif
