/* `mlpd counters`: each counter's last, least and greatest value, or one counter over time. */
#ifndef REPORTS_COUNTERS_H
#define REPORTS_COUNTERS_H

#include "activity/counter_history.h"
#include "formats/out.h"

void report_counters(Out *out, const CounterHistory *history, bool shows_zeros);

#endif
