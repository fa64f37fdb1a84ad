/* `mlpd heap`, in each of its forms. The filter chooses and ranks the rows of classes. */
#ifndef REPORTS_HEAP_H
#define REPORTS_HEAP_H

#include "formats/out.h"
#include "heap/growth.h"
#include "heap/largest.h"
#include "heap/piles.h"
#include "heap/trend.h"

/* heap.c: who holds one shot's bytes. */
void report_heap(Out *out, const HeapSummary *summary, const Filter *filter);

/* heap_growth.c: what grew between two shots of one log. Only JSON takes an empty first heap, and
   only JSON needs owners. */
void report_heap_growth(Out *out, const HeapGrowth *growth, const Filter *filter);

/* heap_trend.c: what keeps growing. */
void report_heap_trend(Out *out, const HeapTrend *trend, const Piles *piles, const Filter *filter);

/* heap_trees.c: what some owners retain. */
typedef ARRAY(OwnerSummary) OwnerChoice;
void report_owner_trees(Out *out, const HeapSummary *summary, const OwnerChoice *owners);

/* heap_largest.c: single objects. */
void report_largest_objects(Out *out, const LargestObjects *largest);

#endif
