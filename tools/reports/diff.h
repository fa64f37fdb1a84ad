/* What changed from one recording to another. */
#ifndef REPORTS_DIFF_H
#define REPORTS_DIFF_H

#include "diff/comparison.h"
#include "formats/document.h"
#include "formats/json.h"

void report_diff(Document *document, const Comparison *comparison, uint64_t top);
void report_diff_json(Json *json, const char *key, const Comparison *comparison);

/* Such as "from 1.2 MB to 1.5 MB (+300.0 kB, +25.0%)". The caller frees this and the next. */
char *describe_total(const Comparison *comparison, Aspect aspect);

/* Why an aspect cannot be compared, and what to do. It may name a log's file. */
char *explain_obstacle(const Comparison *comparison, Aspect aspect);

/* Such as "Allocations". */
const char *aspect_name(const Comparison *comparison, Aspect aspect);

#endif
