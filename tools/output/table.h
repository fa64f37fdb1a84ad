/* Aligned columns on stdout. Cells are escaped, so they may hold text from a log. */
#ifndef OUTPUT_TABLE_H
#define OUTPUT_TABLE_H

#include "base/memory.h"
#include "system/messages.h"

enum { TABLE_MAX_COLUMNS = 16 };

typedef struct Table {
    const char *alignments;
    ARRAY(char) cells; /* one after another, each ending in a zero */
    size_t cell_count, widths[TABLE_MAX_COLUMNS];
} Table;

/* `alignments` has an 'l' or an 'r' for each column. `headings` are separated by '|'; NULL for
   none. Put names last, where a long one widens nothing. */
Table table_begin(const char *alignments, const char *headings);

/* Cells fill the rows from left to right. */
void table_cell(Table *table, const char *text);
void table_format(Table *table, const char *format, ...) PRINTF_LIKE(2);

/* Prints the table, indented by two, and frees it. */
void table_print(Table *table);

/* The same for the first `top` of `row_count` rows, saying how many more there are. */
void table_print_top(Table *table, size_t row_count, uint64_t top);

#endif
