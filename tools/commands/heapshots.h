/* Choosing and reading heapshots, for every command that does. */
#ifndef COMMANDS_HEAPSHOTS_H
#define COMMANDS_HEAPSHOTS_H

#include "commands/command.h"
#include "heap/growth.h"
#include "heap/trend.h"

/* -- Reading. These exit only if a shot has over MOST_HEAP_ITEMS. -- */

void read_heap_graph(Driver *driver, const Heapshot *shot, unsigned parts, HeapGraph *graph);
void read_heap_summary(Driver *driver, const Heapshot *shot, HeapSummary *summary);

/* A `from` of NULL stands for an empty heap at the start of the log. */
void read_heap_growth(Driver *driver, const Heapshot *from, const Heapshot *to, HeapGrowth *growth);

/* Unless it is NULL, `overall` gets the growth from the first shot to the last, which saves reading
   them again. Of a single shot it gets only the summary, as its second. */
void read_heap_trend(Driver *driver, bool by_count, HeapTrend *trend, HeapGrowth *overall);

/* -- Choosing -- */

/* clang-format off */
#define SHOT_OPTION(name)                                                                          \
    {"--shot", "N", OPTION_TEXT, name, "the Nth heapshot, or first, or last (the default)"}
/* clang-format on */

/* Fails unless the name is a number from 1, "first" or "last". */
void check_shot_name(const Usage *usage, const char *name);

/* Exits if there is no such shot, and else accepts it. */
const Heapshot *choose_heapshot(Driver *driver, const char *name);

/* Exits if the shot has no objects, and warns of what it may lack. */
void accept_heapshot(Driver *driver, const Heapshot *shot);

/* An unfinished shot reveals a cut between two buffers, which the decoder cannot see, so that
   gives EXIT_INCOMPLETE too. */
int close_after_heapshots(Driver *driver);
void note_broken_heapshots(Run *run, const Recording *recording);

/* -- What `heap` and `snap` both print -- */

typedef struct HeapView {
    Filter filter;
    uint64_t top;
    bool as_json;
} HeapView;

/* clang-format off */
#define DEFAULT_HEAP_VIEW {.filter = NO_FILTER, .top = 10}
#define HEAP_VIEW_OPTIONS(view)                                                                    \
    MATCH_OPTION(&(view)->filter, "list only classes whose names have this; may be repeated"), \
    BY_COUNT_OPTION(&(view)->filter), TOP_OPTION(&(view)->top), JSON_OPTION(&(view)->as_json)
/* clang-format on */

void print_heap(Driver *driver, const HeapView *view, const Heapshot *shot);

/* Returns the growth in bytes. In JSON, `from` may be NULL. */
int64_t print_heap_growth(Driver *driver, const HeapView *view, const Heapshot *from,
                          const Heapshot *to);

#endif
