/* `mlpd report -o`: an overview with its figures, as one page. tools/page/data.js describes the
   data that is written. */
#ifndef REPORTS_PAGE_H
#define REPORTS_PAGE_H

#include "formats/size_tree.h"
#include "gc/timeline.h"
#include "heap/summary.h"
#include "heap/trend.h"
#include "profile/history.h"
#include "reports/overview.h"

/* More rows of a table than a page has room for. */
enum { PAGE_ROWS = 200000 };

/* All are finished. */
typedef struct Page {
    const Overview *overview;
    const GcTimeline *gc;
    History *histories[HISTORY_KIND_COUNT]; /* NULL where the log lacks the events */
    const HeapTrend *trend;
    const HeapSummary *heap; /* of the default shot; all zero if there is none */
} Page;

/* It stays under 5 MB, for which the histories may be reduced. `nonce` is random. */
void write_page(FILE *out, const Page *page, uint64_t nonce);

/* -- For page.c alone -- */

/* The owners, and what each retains. Their names are added to the recording's labels. */
SizeTree tree_of_heap(const HeapSummary *summary);

/* The classes that grew most come first. */
void write_page_trend(Json *json, const char *key, const HeapTrend *trend, size_t most_classes);

/* A PackedProfile of data.js. */
void write_page_profile(Json *json, const char *key, const History *history);

/* No list of the timeline gets more than `most_points`, which is at least 4. */
void write_page_timeline(Json *json, const char *key, const Page *page, size_t most_points);

#endif
