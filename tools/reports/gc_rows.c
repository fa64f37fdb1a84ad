/* A row of text for each collection. The cells are all of our own making but for the thread's name,
   so they have fixed widths, and a row can be printed as soon as it is known. */
#include "reports/gc.h"

typedef struct Columns {
    bool has_phases, has_moves;
} Columns;

/* While a log is followed, what it will hold is not known, but only old formats can have phases. */
static Columns live_columns(const GcTimeline *gc) {
    return (Columns){.has_phases = gc->recording->header.format <= 13, .has_moves = true};
}

static Formatted known(Formatted (*format)(uint64_t), uint64_t value) {
    return value == GC_UNKNOWN ? (Formatted){.text = "-"} : format(value);
}

static uint64_t length_of(Interval interval) {
    return time_between(interval.begin, interval.end);
}

static void write_heading(FILE *out, Columns columns) {
    fprintf(out, "%11s  %-10s  %-10s %9s %9s %9s", "When", "Generation", "Concurrent", "Suspend",
            "Pause", "Duration");
    if (columns.has_phases) fprintf(out, " %9s %9s", "Mark", "Sweep");
    fprintf(out, " %10s", "Heap after");
    if (columns.has_moves) fprintf(out, " %9s", "Moved");
    fprintf(out, "  %-13s  %-8s  %s\n", "Reason", "Cause", "Set off by");
}

static void write_row(FILE *out, const GcTimeline *gc, const Collection *collection,
                      Columns columns) {
    fprintf(out, "%11s  %-10s  %-10s %9s %9s %9s",
            recording_moment(gc->recording, collection->begin).text,
            generation_name(gc, collection->generation), collection->is_concurrent ? "yes" : "no",
            known(format_duration, collection->suspending).text,
            known(format_duration, collection->paused).text,
            format_duration(collection->end - collection->begin).text);
    if (columns.has_phases)
        fprintf(out, " %9s %9s", known(format_duration, length_of(collection->mark)).text,
                known(format_duration, length_of(collection->sweep)).text);
    fprintf(out, " %10s", known(format_bytes, collection->heap_size).text);
    if (columns.has_moves)
        fprintf(out, " %9s", gc->has_moves ? format_count(collection->moved).text : "-");
    fprintf(out, "  %-13s  %-8s  ", collection->reason ? reason_name(collection->reason) : "-",
            cause_name(collection->cause));
    text_write(out, THREAD_LABEL(gc->recording, collection->thread, collection->begin));
    putc('\n', out);
}

void write_collection_rows(FILE *out, const GcTimeline *gc) {
    Columns columns = {.has_moves = gc->has_moves};
    for (size_t i = 0; i < gc->collections.count; i++)
        columns.has_phases |= length_of(gc->collections.items[i].mark) != GC_UNKNOWN ||
                              length_of(gc->collections.items[i].sweep) != GC_UNKNOWN;
    write_heading(out, columns);
    for (size_t i = 0; i < gc->collections.count; i++)
        write_row(out, gc, &gc->collections.items[i], columns);
}

void write_live_heading(FILE *out, const GcTimeline *gc) {
    write_heading(out, live_columns(gc));
}

void write_live_row(FILE *out, const GcTimeline *gc, const Collection *collection) {
    write_row(out, gc, collection, live_columns(gc));
}
