/* `mlpd report`: the documents of the other reports side by side, and their findings. */
#ifndef REPORTS_OVERVIEW_H
#define REPORTS_OVERVIEW_H

#include "activity/time_spent.h"
#include "formats/out.h"
#include "model/filter.h"
#include "reports/advice.h"
#include "reports/ranking.h"

/* In the order of the page. */
typedef enum SectionId {
    SECTION_GC,
    SECTION_GROWTH,
    SECTION_TREND,
    SECTION_HEAP,
    SECTION_SLOW,
    SECTION_CPU,
    SECTION_ALLOC,
    SECTION_THREADS,
    SECTION_HANDLES,
    SECTION_JIT,
    SECTION_COUNTERS,
    SECTION_INFO,
    SECTION_COUNT
} SectionId;

/* Starts as all zero but for the recording and the filter. A section whose document stays empty is
 * left out. */
typedef struct Overview {
    const Recording *recording;
    const Filter *filter;
    Out sections[SECTION_COUNT];
    TimeSpent time;
    const char *log_path; /* to end the commands that it offers, or NULL */
    Leads leads;          /* once finished */
} Overview;

/* The command that shows a section in full, and its title. */
const char *section_command(SectionId section);
const char *section_title(SectionId section);

/* Call it once the other sections are filled. It fills SECTION_INFO, and ranks the findings. */
void overview_finish(Overview *overview);

/* The command that shows more of a finding, as a shell takes it. */
const char *next_command(const Overview *overview, const Lead *lead);

/* One sentence on where the run's time went. */
const char *describe_time_spent(const Overview *overview);

/* That sentence, the costliest findings, and then what the log cannot answer. */
void report_overview(Out *out, const Overview *overview);

/* Only the latter. */
void out_unanswered(Out *out, const Recording *recording);

#endif
