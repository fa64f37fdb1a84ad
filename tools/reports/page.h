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

/* A shot whose tree the reader can choose. */
typedef struct PageHeap {
    const Heapshot *shot;
    const char *role; /* such as "first" */
    SizeTree tree;
} PageHeap;

/* All are finished. */
typedef struct Page {
    const Overview *overview;
    const GcTimeline *gc;
    History *histories[HISTORY_KIND_COUNT]; /* NULL where the log lacks the events */
    HeapTrend trend;                        /* without shots, unless there are two */
    ARRAY(PageHeap) heaps;                  /* the page opens on the first */
} Page;

/* It stays under 5 MB, for which the histories may be reduced. `nonce` is random. */
void write_page(FILE *out, const Page *page, uint64_t nonce);

/* The owners, and what each retains. Their names are added to the recording's labels. */
SizeTree tree_of_heap(const HeapSummary *summary);

/* -- For page.c alone -- */

void write_page_heaps(Json *json, const char *key, const Page *page, size_t most_nodes);

/* Of its places and of its classes, the `most_rows` that rose most. */
void write_page_trend(Json *json, const char *key, const HeapTrend *trend, size_t most_rows);

/* A PackedProfile of data.js. */
void write_page_profile(Json *json, const char *key, const History *history);

/* No list of the timeline gets more than `most_points`, which is at least 4. */
void write_page_timeline(Json *json, const char *key, const Page *page, size_t most_points);

#endif
