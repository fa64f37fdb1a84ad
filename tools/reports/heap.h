/* `mlpd heap`, in each of its forms. The filter chooses and ranks the rows of classes. */
#ifndef REPORTS_HEAP_H
#define REPORTS_HEAP_H

#include "formats/document.h"
#include "formats/json.h"
#include "heap/growth.h"
#include "heap/largest.h"
#include "heap/trend.h"

/* heap.c: who holds one shot's bytes. */
void report_heap(Document *document, const HeapSummary *summary, const Filter *filter,
                 uint64_t top);
void report_heap_json(Json *json, const char *key, const HeapSummary *summary,
                      const Filter *filter);

/* heap_growth.c: what grew between two shots of one log. Only JSON takes an empty first heap. */
void report_heap_growth(Document *document, const HeapGrowth *growth, const Filter *filter,
                        uint64_t top);
void report_heap_growth_json(Json *json, const char *key, const HeapGrowth *growth,
                             const Filter *filter);

/* heap_trend.c: what keeps growing. The trend has at least two shots. */
void report_heap_trend(Document *document, const HeapTrend *trend, const Filter *filter,
                       uint64_t top);
void report_heap_trend_json(Json *json, const char *key, const HeapTrend *trend,
                            const Filter *filter);

/* heap_trees.c: what some owners retain. */
typedef ARRAY(OwnerSummary) OwnerChoice;
void report_owner_trees(Document *document, const HeapSummary *summary, const OwnerChoice *owners,
                        uint64_t top);
void report_owner_trees_json(Json *json, const char *key, const HeapSummary *summary,
                             const OwnerChoice *owners);

/* heap_largest.c: single objects. */
void report_largest_objects(Document *document, const LargestObjects *largest);
void report_largest_objects_json(Json *json, const char *key, const LargestObjects *largest);

#endif
