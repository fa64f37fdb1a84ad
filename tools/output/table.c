#include "output/table.h"

#include <stdlib.h>

#include "formats/document_text.h"

Table table_begin(const char *alignments, const char *headings) {
    Document document = {0};
    Table *made = document_table(&document, alignments, headings), table = *made;
    *made = (Table){0};
    document_free(&document);
    return table;
}

void table_print(Table *table) {
    Document document = {0};
    *document_table(&document, "", NULL) = *table;
    write_document_text(stdout, &document, 120);
    document_free(&document);
}

void table_print_top(Table *table, size_t row_count, uint64_t top) {
    table_top(table, row_count, top);
    table_print(table);
}
