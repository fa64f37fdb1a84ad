/* How every report on the heap shows a heapshot, and what it cannot tell. */
#ifndef REPORTS_SHOTS_H
#define REPORTS_SHOTS_H

#include "formats/out.h"
#include "heap/summary.h"

/* Such as "3", "3 (cut)" or "3 (at exit)". */
Formatted format_shot(const Heapshot *shot);

/* Returns whether most of the shot's bytes have no known owner. */
bool out_shot_caveats(Out *out, const Recording *recording, const Heapshot *shot, RootGaps gaps);

/* Only in JSON: `shot`, `time`, `state` and `at_exit`; and those with the summary's totals. */
void out_shot(Out *out, const Heapshot *shot);
void out_shot_totals(Out *out, const HeapSummary *summary);

/* A sentence after a space if these bytes are clearly more than the log allocated, and else "". */
const char *explain_rounding(const Recording *recording, uint64_t bytes);

#endif
