/* How every report shows sites and stacks. */
#ifndef REPORTS_SITES_H
#define REPORTS_SITES_H

#include "formats/out.h"
#include "model/sites.h"

/* The one table of costs by site or by stack. A row has the report's own cells, then the subject,
   and then the site or the stack. */
typedef struct SiteTable {
    const Recording *recording;
    const Filter *filter;
    const Stacks *stacks;
    const Tally *costs;                        /* ranked; by a StackId and the Label of a subject */
    const char *subject_key, *subject_heading; /* such as "class" and "Class"; NULL for none */
    const char *site_heading;                  /* NULL for "Site" */
    bool splits_callers;                       /* a site has a row for each of its callers */
    void (*cells)(Out *out, const struct SiteTable *table, Sums sums);
    const void *context; /* for `cells` */
} SiteTable;

/* The ranked rows of out_sites. */
Sites sites_of_table(const SiteTable *table);

void out_sites(Out *out, const char *key, const SiteTable *table);
void out_stacks(Out *out, const char *key, const SiteTable *table);

/* `sites`, and with --stacks `stacks`. A document has only one of the two, under a heading. */
void out_origins(Out *out, const SiteTable *table);

/* For a table of another shape, the last cells of a row: `method` and `caller`, where a further
   line names the caller of a site in the class library; and `frames`, as further lines. */
void out_site(Out *out, const char *heading, const Recording *recording, const Site *site);
void out_frames(Out *out, const Stacks *stacks, StackId stack);

/* A method's name, which a document marks if some of `sums` may belong to a deeper call. */
void out_method(Out *out, const char *key, const char *heading, const char *name, Sums sums);

/* The user's method to which a site's cost goes, or else the site itself; NULL if there is none. */
const char *culprit_of_site(const Recording *recording, const Site *site);

/* A method's name, or what stands for none: "(not recorded)" if hardly any of the log's events
   have backtraces. */
const char *site_text(const Recording *recording, Label method);

/* Whether the log has the calls that a callspec chose. */
bool has_chosen_calls(const Recording *recording);

/* Words to follow a method's name in a sentence, if callspec or calldepth may have given it some of
   `sums` that belong to its callees; or else "". */
const char *unrecorded_callees(const Recording *recording, Sums sums);

/* Such as "List:Add (T), called from Game:Spawn ()". */
char *describe_site(const Recording *recording, const Site *site);

/* Explains the marks on the sites in `total`, and why they are missing if they are. `things` is
   what was counted, in the plural. */
void out_site_notes(Out *out, const Recording *recording, const Stacks *stacks, Sums total,
                    const char *things);

#endif
