/* A table that is printed at once, for reports that do not build a document yet. */
#ifndef OUTPUT_TABLE_H
#define OUTPUT_TABLE_H

#include "formats/document.h"
#include "system/messages.h"

Table table_begin(const char *alignments, const char *headings);
void table_print(Table *table);
void table_print_top(Table *table, size_t row_count, uint64_t top);

#endif
