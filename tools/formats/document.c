#include "formats/document.h"

#include <stdlib.h>
#include <string.h>

static void add_text(Document *document, BlockKind kind, const char *format, va_list arguments) {
    ARRAY_PUSH(document->blocks,
               (Block){.kind = kind, .text = format_text_list(format, arguments)});
}

void document_heading(Document *document, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_text(document, BLOCK_HEADING, format, arguments);
    va_end(arguments);
}

void document_finding(Document *document, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_text(document, BLOCK_FINDING, format, arguments);
    ARRAY_LAST(document->blocks).finding.cause = "";
    va_end(arguments);
}

void document_note(Document *document, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_text(document, BLOCK_NOTE, format, arguments);
    va_end(arguments);
}

Table *document_table(Document *document, const char *columns, const char *headings) {
    Table *table = allocate(1, sizeof *table);
    snprintf(table->columns, sizeof table->columns, "%s", columns);
    table->has_headings = headings != NULL;
    ARRAY_PUSH(document->blocks, (Block){.kind = BLOCK_TABLE, .table = table});
    for (size_t i = 0; headings; i++) {
        size_t length = strcspn(headings, "|");
        table->headings[i] = format_text("%.*s", (int)length, headings);
        headings = headings[length] ? headings + length + 1 : NULL;
    }
    return table;
}

void table_cell(Table *table, const char *text) {
    for (size_t i = 0; table->has_headings && table->columns[i]; i++) {
        if (table->headings[i]) continue;
        table->headings[i] = copy_string(text);
        return;
    }
    ARRAY_PUSH(table->cells, (Cell){.text = copy_string(text)});
}

void table_format(Table *table, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    ARRAY_PUSH(table->cells, (Cell){.text = format_text_list(format, arguments)});
    va_end(arguments);
}

void table_value(Table *table, Formatted value) {
    ARRAY_PUSH(table->cells, (Cell){copy_string(value.text), value.value, true, false});
}

void table_bar(Table *table, uint64_t part, uint64_t whole) {
    double length = part < whole ? (double)part / (double)whole : part > 0;
    table_value(table, (Formatted){.value = length});
}

void table_further_row(Table *table) {
    for (size_t column = 1; table->columns[column]; column++)
        ARRAY_PUSH(table->cells, (Cell){.text = copy_string(""), .is_further = true});
}

size_t table_top(Table *table, size_t row_count, uint64_t top) {
    size_t shown = row_count < top ? row_count : (size_t)top;
    table->rows_left_out = row_count - shown;
    return shown;
}

void document_free(Document *document) {
    for (size_t i = 0; i < document->blocks.count; i++) {
        Table *table = document->blocks.items[i].table;
        release(document->blocks.items[i].text);
        if (!table) continue;
        for (size_t cell = 0; cell < table->cells.count; cell++)
            release(table->cells.items[cell].text);
        release(table->cells.items);
        release(table);
    }
    release(document->blocks.items);
    *document = (Document){0};
}
