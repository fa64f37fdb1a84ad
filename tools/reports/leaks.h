/* What is said of the places that grew. */
#ifndef REPORTS_LEAKS_H
#define REPORTS_LEAKS_H

#include "heap/history.h"
#include "heap/piles.h"
#include "reports/places.h"

/* One sentence, or two if the site is known. `when` follows what was gained. */
const char *describe_leak(const Recording *recording, const Leak *leak, const char *when);

/* The list `leaks`, with the route from each place. A document has a heading for it, if any. */
void out_leaks(Out *out, const Recording *recording, const Leaks *leaks);

/* A finding for each leak of the history, and for each pile. Returns their number. */
size_t out_leak_findings(Out *out, const HeapHistory *history, const Piles *piles);

#endif
