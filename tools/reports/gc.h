/* `mlpd gc`: pauses, collections and memory, in each of the forms that the report takes. */
#ifndef REPORTS_GC_H
#define REPORTS_GC_H

#include "formats/document.h"
#include "formats/json.h"
#include "gc/statistics.h"
#include "reports/advice.h"

/* Such as "nursery, start of concurrent major". */
Sentence describe_work(const GcTimeline *gc, const Pause *pause);

/* `top` is the number of worst pauses. */
void report_gc(Document *document, const PauseStatistics *statistics, uint64_t top);
void report_gc_json(Json *json, const char *key, const PauseStatistics *statistics);
void write_gc_svg(FILE *out, const PauseStatistics *statistics);

/* A row for each collection. */
void write_collection_rows(FILE *out, const GcTimeline *gc);

/* For a log that is being followed. */
void write_live_heading(FILE *out, const GcTimeline *gc);
void write_live_row(FILE *out, const GcTimeline *gc, const Collection *collection);
void write_collection_json(Json *json, const GcTimeline *gc, const Collection *collection);

#endif
