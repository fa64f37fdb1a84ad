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
    Subjects subjects;
    Activity activity;
    Waiting waiting;
    Profiling cpu, allocations;
    const Profiling *surveyed; /* the one of those that the survey has filled, or NULL */
    Handles handles;
    Compilation compilation;
    CounterHistory counters;
} Study;

/* Surveys and studies the run's log. Its findings go to the page or, if that is NULL, to run->out.
   `names_the_log` in the commands that they offer, for a user who has not typed its path. */
void report_findings(Run *run, FILE *page, bool names_the_log);

#endif
