/* How every report shows sites and stacks. */
#ifndef REPORTS_SITES_H
#define REPORTS_SITES_H

#include "formats/document.h"
#include "formats/json.h"
#include "model/sites.h"

/* A method's name, or what stands for none: "(not recorded)" if hardly any of the log's events
   have backtraces. */
const char *site_text(const Recording *recording, Label method);

/* A cell with a method's name, marked if some of `sums` may belong to a deeper call. */
void table_method_cell(Table *table, const char *name, Sums sums);

/* Ends a row with its site. If that is in the class library, a further row names its caller. */
void table_site_cells(Table *table, const Recording *recording, const Site *site);

/* Further rows with a stack's frames in their last cells. */
void table_stack_rows(Table *table, const Stacks *stacks, StackId stack);

/* Words to follow a method's name in a sentence, if callspec or calldepth may have given it some of
   `sums` that belong to its callees; or else "". */
const char *unrecorded_callees(const Recording *recording, Sums sums);

/* Such as "List:Add (T), called from Game:Spawn ()". The caller frees it. */
char *describe_site(const Recording *recording, const Site *site);

/* Explains the marks on the sites in `total`, and why they are missing if they are. `things` is
   what was counted, in the plural. */
void add_site_notes(Document *document, const Recording *recording, const Stacks *stacks,
                    Sums total, const char *things);

/* The members `method` and `caller`; and the member `frames`, innermost first. */
void write_site(Json *json, const Labels *labels, const Site *site);
void write_frames(Json *json, const Stacks *stacks, StackId stack);

#endif
