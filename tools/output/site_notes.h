/* What the reports on allocations, CPU time and threads say around their tables, on stdout. */
#ifndef OUTPUT_SITE_NOTES_H
#define OUTPUT_SITE_NOTES_H

#include "analysis/profile.h"
#include "output/table.h"

/* A cell with a method's name, marked if some of `sums` may belong to a deeper call. */
void table_method_cell(Table *table, const char *name, Sums sums);

/* Explains that mark, if any of `total` earns it, or says that the log leaves it open. `things` is
   what was counted, in the plural. */
void print_calldepth_note(const Stacks *stacks, Sums total, const char *things);

#endif
