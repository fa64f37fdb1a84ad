/* `mlpd report -o`: an overview with its figures, as one page. tools/page/data.js describes the
   data that is written. */
#ifndef REPORTS_PAGE_H
#define REPORTS_PAGE_H

#include "activity/allocation_rate.h"
#include "formats/size_tree.h"
#include "gc/timeline.h"
#include "heap/trend.h"
#include "profile/profile.h"
#include "reports/overview.h"

/* The rows of a table that a page has room for. */
enum { PAGE_ROWS = 1000 };

/* All are finished. A profile that the log has no events for is NULL. */
typedef struct Page {
    const Overview *overview;
    const GcTimeline *gc;
    const AllocationRate *rate;
    const Profile *cpu, *allocations;
    const HeapTrend *trend;
    const HeapSummary *heap; /* of the trend's last shot, if it has any */
} Page;

/* It stays under 5 MB: detail is halved until it does. `nonce` is random. */
void write_page(FILE *out, const Page *page, uint64_t nonce);

/* -- For page.c alone -- */

/* The owners, and what each retains. Their names are added to the recording's labels. */
SizeTree tree_of_heap(const HeapSummary *summary);

/* The classes that grew most come first. */
void write_page_trend(Json *json, const char *key, const HeapTrend *trend, size_t most_classes);

/* No list of the timeline gets more than `most_points`, which is at least 4. */
void write_page_timeline(Json *json, const char *key, const Page *page, size_t most_points);

#endif
