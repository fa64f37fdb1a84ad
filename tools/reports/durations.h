/* The lengths of pauses or of calls, as reports show them. */
#ifndef REPORTS_DURATIONS_H
#define REPORTS_DURATIONS_H

#include "formats/out.h"
#include "model/durations.h"

/* In JSON, count, total, max, p50, p90 and p99. In a document, a line "Length" if there are any. */
void out_durations(Out *out, const Durations *durations);

/* Only in a document. */
void out_histogram(Out *out, const Durations *durations);

#endif
