/* The lengths of pauses or of calls, as reports show them. */
#ifndef REPORTS_DURATIONS_H
#define REPORTS_DURATIONS_H

#include "formats/document.h"
#include "formats/json.h"
#include "model/durations.h"

/* These two need at least one duration. */
void add_percentiles_cell(Table *table, const Durations *durations);
void add_histogram(Document *document, const Durations *durations);

/* The members count, total and max, and with `percentiles` also p50, p90 and p99. */
void write_durations(Json *json, const Durations *durations, bool percentiles);

#endif
