/* `mlpd counters`: each counter's last, least and greatest value, or one counter over time. */
#ifndef REPORTS_COUNTERS_H
#define REPORTS_COUNTERS_H

#include "activity/counter_history.h"
#include "formats/document.h"
#include "formats/json.h"

void report_counters(Document *document, const CounterHistory *history, bool shows_zeros);
void report_counters_json(Json *json, const char *key, const CounterHistory *history);

#endif
