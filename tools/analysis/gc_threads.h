/* The first stage of analysis/pauses: what each thread's own events show.

   One thread logs the whole of a pause, and a thread's events are in order in every format, so
   this needs no sorting. It appends to the timeline's pauses and collections. A collection that
   outlives its pause is appended as two halves, each with GC_UNKNOWN for the other's time. */
#ifndef ANALYSIS_GC_THREADS_H
#define ANALYSIS_GC_THREADS_H

#include "analysis/pauses.h"

/* Appends what is still open, and frees the threads. */
void gc_threads_finish(GcTimeline *gc, const Log *log);

#endif
