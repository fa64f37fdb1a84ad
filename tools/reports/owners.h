/* How every report on retained sizes shows owners and chains. */
#ifndef REPORTS_OWNERS_H
#define REPORTS_OWNERS_H

#include "heap/summary.h"
#include "reports/places.h"

/* In columns. A row's numbers and a cell of this width fit in 120. */
enum { CELL_WIDTH = 96 };

/* Short enough for one line. */
const char *describe_owner(const Labels *labels, const OwnerSummary *owner);

/* Such as ".all -> List<Session> -> Session x400", to follow what holds the first link. */
const char *describe_chain(const Recording *recording, const Chain *chain, size_t width);

/* A sentence on the most telling link of the owner's chain, and the last field above that. */
const char *describe_holding(const HeapSummary *summary, const OwnerSummary *owner);

/* Only in JSON: `name`, `kind` and, for a set, `holders` and `more_holders`; and `chain`. */
void out_owner(Out *out, const Labels *labels, const OwnerSummary *owner);
void out_chain(Out *out, const Recording *recording, const Chain *chain);

/* Only in JSON: `class`, `field`, `count` and `retained`. */
void out_branch(Out *out, const Recording *recording, const Branch *branch);

#endif
