/* What changed from one recording to another. */
#ifndef REPORTS_DIFF_H
#define REPORTS_DIFF_H

#include "diff/comparison.h"
#include "formats/out.h"
#include "model/gate.h"

void report_diff(Out *out, const Comparison *comparison);

/* Such as "from 1.2 MB to 1.5 MB (+300.0 kB, +25.0%)". */
const char *describe_change(Aspect aspect, const Difference *change);

/* Why an aspect cannot be compared, and what to do. It may name a log's file. */
const char *explain_obstacle(const Comparison *comparison, Aspect aspect);

/* That the profiler has stretched the CPU times of one of the logs, and the remedy; or NULL. */
const char *explain_distorted_side(const Comparison *comparison);

/* Such as "Allocations". */
const char *aspect_name(const Comparison *comparison, Aspect aspect);

/* The gate of an aspect other than exceptions, and its option. */
Gate judge_growth(const Comparison *comparison, Aspect aspect, Limit limit);
const char *growth_option(Aspect aspect);

#endif
