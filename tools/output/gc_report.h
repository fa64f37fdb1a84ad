/* The forms that the report of `mlpd gc` takes. */
#ifndef OUTPUT_GC_REPORT_H
#define OUTPUT_GC_REPORT_H

#include "analysis/pause_statistics.h"

/* The rows of single collections need only `log` and `gc`. */
typedef struct GcReport {
    const Log *log;
    GcTimeline gc;
    PauseStatistics statistics;
    Series working_set;
} GcReport;

/* Text, on stdout. `top` is the number of worst pauses. */
void print_gc_summary(const GcReport *report, uint64_t top);
void print_collections(const GcReport *report);

/* For a log that is being followed. */
void print_live_heading(const Log *log);
void print_live_collection(const GcReport *report, const Collection *collection);

/* One JSON document each, on stdout. */
void write_gc_json(const GcReport *report);
void write_collection_json(const GcReport *report, const Collection *collection);

void write_gc_svg(FILE *out, const GcReport *report);

#endif
