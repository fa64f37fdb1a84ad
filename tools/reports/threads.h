/* `mlpd threads`: what each thread did; waits, locks, exceptions and finalizers. */
#ifndef REPORTS_THREADS_H
#define REPORTS_THREADS_H

#include "reports/waits.h"

/* With `shows_all`, the profiler's own threads are listed too. */
void report_threads(Out *out, const Waiting *waiting, bool shows_all);

#endif
