/* Choosing and reading heapshots, for every command that does. */
#ifndef COMMANDS_HEAPSHOTS_H
#define COMMANDS_HEAPSHOTS_H

#include "commands/assembly_files.h"
#include "commands/command.h"
#include "heap/growth.h"
#include "heap/trend.h"

/* -- Reading. These exit only if a shot has over MOST_HEAP_ITEMS. -- */

void read_heap_graph(Driver *driver, const Heapshot *shot, bool keeps_addresses, HeapGraph *graph);
void read_heap_summary(Driver *driver, const Heapshot *shot, HeapSummary *summary);

/* The places that grew from a shot of one log to one of another. The labels are the second's.
   They are looked for only if the whole heap grew. Each shot is summarized too. */
void read_leaks(Driver *first, const Heapshot *from, Driver *second, const Heapshot *to,
                HeapSummary summaries[2], Leaks *leaks);

/* With the sites of its leaks, if the log has allocations. */
void read_heap_history(Driver *driver, HeapHistory *history);

/* The history has at least two shots. */
void read_heap_trend(Driver *driver, const HeapHistory *history, bool by_count, bool with_owners,
                     HeapTrend *trend);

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
void note_broken_heapshots(Run *run, const Recording *recording);

/* -- What `heap`, `snap` and the page all show -- */

/* clang-format off */
#define HEAP_VIEW_OPTIONS(run)                                                                     \
    MATCH_OPTION(&(run)->filter, "list only classes whose names have this; may be repeated"),      \
    BY_COUNT_OPTION(&(run)->filter), TOP_OPTION(&(run)->out.top), JSON_OPTION(&(run)->as_json),    \
    ASSEMBLY_OPTIONS(&(run)->request)
/* clang-format on */

/* It also fills the summary. */
void show_heap(Out *out, Driver *driver, const Filter *filter, const Heapshot *shot,
               HeapSummary *summary);

/* Returns the growth in bytes. In JSON, `from` may be NULL for an empty heap. */
int64_t show_heap_growth(Out *out, Driver *driver, const Filter *filter, const Heapshot *from,
                         const Heapshot *to);

#endif
