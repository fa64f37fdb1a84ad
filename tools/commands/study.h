/* Runs every analysis that a log has the events for, in as few passes as they allow. */
#ifndef COMMANDS_STUDY_H
#define COMMANDS_STUDY_H

#include "activity/compilation.h"
#include "activity/counter_history.h"
#include "activity/handles.h"
#include "commands/heapshots.h"
#include "commands/profiles.h"
#include "commands/waiting.h"
#include "gc/blame.h"
#include "reports/page.h"

typedef struct Study {
    Overview overview;
    Page page; /* complete only if the study is for one */

    /* Private. */
    bool is_for_page;
    bool has[SECTION_COUNT];
    const Filter *filter;
    GcTimeline gc;
    Blame blame;
    HeapHistory history;
    HeapTrend trend;
    HeapSummary heap;
    Subjects subjects;
    Activity activity;
    Waiting waiting;
    Profiling cpu, allocations;
    Handles handles;
    Compilation compilation;
    CounterHistory counters;
} Study;

/* The driver has surveyed the log. Unless it is for a page, only the work that findings need is
   done. The study must stay at this address. */
void study_log(Study *study, Driver *driver, const Filter *filter, bool is_for_page);

/* Surveys and studies the run's log. Its findings go to the page or, if that is NULL, to run->out.
 */
void report_findings(Run *run, FILE *page);

#endif
