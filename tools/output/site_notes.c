#include "output/site_notes.h"

#include <inttypes.h>

#include "base/units.h"

void table_method_cell(Table *table, const char *name, Sums sums) {
    table_format(table, "%s%s", name, sums.at_calldepth ? " [+]" : "");
}

void print_calldepth_note(const Stacks *stacks, Sums total, const char *things) {
    if (total.count && stacks->has_calls && !stacks->knows_calldepth)
        puts(
            "\nThis log does not give its calldepth. Calls beyond it count towards their callers.");
    if (!total.at_calldepth) return;
    printf("\n[+] Includes what its callees did: calls beyond calldepth=%" PRIu64
           " were not recorded.\n    This concerns %s of %s %s; a higher calldepth shows more.\n",
           stacks->calldepth, format_count(total.at_calldepth).text, format_count(total.count).text,
           things);
}
