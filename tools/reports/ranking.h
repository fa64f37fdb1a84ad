/* Which findings are on the first screen, and in what order. */
#ifndef REPORTS_RANKING_H
#define REPORTS_RANKING_H

#include "formats/finding.h"

/* Greater for the costlier, and 0 for one that is not worth a line. `run` is in nanoseconds. */
double weight_of_finding(const Finding *finding, uint64_t run);

#endif
