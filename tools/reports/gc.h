/* `mlpd gc`: pauses, collections and memory, in each of the forms that the report takes. */
#ifndef REPORTS_GC_H
#define REPORTS_GC_H

#include "formats/out.h"
#include "gc/blame.h"
#include "gc/statistics.h"
#include "reports/advice.h"

/* Such as "nursery, start of concurrent major". */
Sentence describe_work(const GcTimeline *gc, const Pause *pause);

/* The same, with its reason, and whether the time went to suspending threads. */
const char *describe_pause(const GcTimeline *gc, const Pause *pause);

/* Whether the pauses cost enough for the first screen, which then needs their Blame. */
bool pauses_stand_out(const PauseStatistics *statistics);

void report_gc(Out *out, const PauseStatistics *statistics, const Blame *blame);
void write_gc_svg(FILE *out, const PauseStatistics *statistics);

/* A row for each collection. */
void write_collection_rows(FILE *out, const GcTimeline *gc);

/* For a log that is being followed. */
void write_live_heading(FILE *out, const GcTimeline *gc);
void write_live_row(FILE *out, const GcTimeline *gc, const Collection *collection);
void out_collection(Out *out, const GcTimeline *gc, const Collection *collection);

/* -- The parts of report_gc -- */

/* For pauses that cost so much in all, and at most `longest` each. */
Finding finding_of_pauses(const PauseStatistics *statistics, uint64_t cost, uint64_t longest);

/* Returns the time of the pauses that its findings bring to the first screen. */
uint64_t find_reasons(Out *out, const PauseStatistics *statistics, const Blame *blame);
void find_undisposed(Out *out, const Blame *blame);
void find_in_pauses(Out *out, const PauseStatistics *statistics, const Blame *blame);

void out_reasons(Out *out, const PauseStatistics *statistics);
void out_blame(Out *out, const Blame *blame);

/* Every pause, collection and reading, which only JSON has. */
void out_gc_lists(Out *out, const GcTimeline *gc);

#endif
