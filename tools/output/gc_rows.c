/* A row of text for each collection. The cells are all of our own making but for the thread's name,
   so they have fixed widths, and a row can be printed as soon as it is known. */
#include "output/gc_report.h"
#include "base/text.h"

typedef struct Columns {
    bool has_phases, has_moves;
} Columns;

/* While a log is followed, what it will hold is not known, but only old formats can have phases. */
static Columns live_columns(const Log *log) {
    return (Columns){.has_phases = log->header.format <= 13, .has_moves = true};
}

static Formatted known(Formatted (*format)(uint64_t), uint64_t value) {
    return value == GC_UNKNOWN ? (Formatted){.text = "-"} : format(value);
}

static uint64_t length_of(Interval interval) {
    return time_between(interval.begin, interval.end);
}

static void print_heading(Columns columns) {
    printf("%11s  %-10s  %-10s %9s %9s %9s", "When", "Generation", "Concurrent", "Suspend", "Pause",
           "Duration");
    if (columns.has_phases) printf(" %9s %9s", "Mark", "Sweep");
    printf(" %10s", "Heap after");
    if (columns.has_moves) printf(" %9s", "Moved");
    printf("  %-8s  %s\n", "Cause", "Set off by");
}

static void print_row(const GcReport *report, const Collection *collection, Columns columns) {
    const GcTimeline *gc = &report->gc;
    printf("%11s  %-10s  %-10s %9s %9s %9s",
           format_moment(log_elapsed(report->log, collection->begin)).text,
           generation_name(gc, collection->generation), collection->is_concurrent ? "yes" : "no",
           known(format_duration, collection->suspending).text,
           known(format_duration, collection->paused).text,
           format_duration(collection->end - collection->begin).text);
    if (columns.has_phases)
        printf(" %9s %9s", known(format_duration, length_of(collection->mark)).text,
               known(format_duration, length_of(collection->sweep)).text);
    printf(" %10s", known(format_bytes, collection->heap_size).text);
    if (columns.has_moves)
        printf(" %9s", gc->has_moves ? format_count(collection->moved).text : "-");
    printf("  %-8s  ", cause_name(collection->cause));
    text_write(stdout, initiator_label(gc, collection->initiator));
    putchar('\n');
}

void print_collections(const GcReport *report) {
    const GcTimeline *gc = &report->gc;
    Columns columns = {.has_moves = gc->has_moves};
    for (size_t i = 0; i < gc->collections.count; i++)
        columns.has_phases |= length_of(gc->collections.items[i].mark) != GC_UNKNOWN ||
                              length_of(gc->collections.items[i].sweep) != GC_UNKNOWN;
    print_heading(columns);
    for (size_t i = 0; i < gc->collections.count; i++)
        print_row(report, &gc->collections.items[i], columns);
}

void print_live_heading(const Log *log) {
    print_heading(live_columns(log));
}

void print_live_collection(const GcReport *report, const Collection *collection) {
    print_row(report, collection, live_columns(report->log));
}
