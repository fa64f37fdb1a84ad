/* What the commands that read heapshots have in common. */
#ifndef COMMANDS_HEAP_REPORTS_H
#define COMMANDS_HEAP_REPORTS_H

#include "analysis/shot_choice.h"
#include "commands/arguments.h"

typedef struct HeapView {
    uint64_t top;
    bool as_json;
} HeapView;

/* clang-format off */
#define DEFAULT_HEAP_VIEW {.top = 10}
#define HEAP_VIEW_OPTIONS(view)                                                                    \
    {"--top", "N", OPTION_COUNT, &(view)->top, "show N rows of each table (default 10)"},          \
    JSON_OPTION(&(view)->as_json)

/* The number starts as 0, for heapshots_choose. */
#define SHOT_OPTION(number)                                                                        \
    {"--shot", "N", OPTION_COUNT, number, "use the Nth heapshot instead of the last whole one"}
/* clang-format on */

void report_heapshot(HeapView view, Log *log, const Heapshots *shots, const Heapshot *shot);

/* Returns the growth in bytes. In JSON, `from` may be NULL for an empty heap. */
int64_t report_heap_growth(HeapView view, Log *log, const Heapshots *shots, const Heapshot *from,
                           const Heapshot *to);

#endif
