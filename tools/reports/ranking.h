/* Which findings are on the first screen, and in what order. */
#ifndef REPORTS_RANKING_H
#define REPORTS_RANKING_H

#include "formats/out.h"

typedef struct Lead {
    const Finding *finding;
    const char *text;
    unsigned section; /* the index of the document that has it */
    double weight;
} Lead;

typedef ARRAY(Lead) Leads;

/* A finding is left out if its cost is less than this part of its whole. */
enum { LEAST_PART_OF_WHOLE = 20 };

/* Whether one that has its whole costs enough to be ranked. */
bool is_worth_a_line(Finding finding);

/* The doubts about the log, and then the few costliest findings of these sections. `run` is the
   length of the run without the profiler's part, in nanoseconds. */
Leads rank_findings(const Out *sections, size_t count, uint64_t run);

#endif
