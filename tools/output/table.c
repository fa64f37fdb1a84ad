#include "output/table.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "base/units.h"

/* One huge cell must not pad every other row to its width. */
enum { WIDEST_PADDING = 100 };

/* Returns room for a cell of this length, which end_cell then takes. */
static char *begin_cell(Table *table, size_t length) {
    table->cells.items = array_reserve(table->cells.items, &table->cells.capacity,
                                       table->cells.count + length + 1, 1);
    return table->cells.items + table->cells.count;
}

static void end_cell(Table *table) {
    const char *cell = table->cells.items + table->cells.count;
    size_t column = table->cell_count++ % strlen(table->alignments), width = text_width(cell);
    if (width > table->widths[column] && width <= WIDEST_PADDING) table->widths[column] = width;
    table->cells.count += strlen(cell) + 1;
}

Table table_begin(const char *alignments, const char *headings) {
    Table table = {.alignments = alignments};
    while (headings) {
        size_t length = strcspn(headings, "|");
        table_format(&table, "%.*s", (int)length, headings);
        headings = headings[length] ? headings + length + 1 : NULL;
    }
    return table;
}

void table_cell(Table *table, const char *text) {
    size_t length = strlen(text);
    memcpy(begin_cell(table, length), text, length + 1);
    end_cell(table);
}

void table_format(Table *table, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int needed = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    size_t length = needed > 0 ? (size_t)needed : 0;
    va_start(arguments, format);
    vsnprintf(begin_cell(table, length), length + 1, format, arguments);
    va_end(arguments);
    end_cell(table);
}

void table_print(Table *table) {
    size_t columns = strlen(table->alignments), owed = 0; /* spaces, written only before text */
    const char *cell = table->cells.items;
    for (size_t i = 0; i < table->cell_count; i++, cell += strlen(cell) + 1) {
        size_t column = i % columns, width = text_width(cell);
        size_t padding = table->widths[column] > width ? table->widths[column] - width : 0;
        bool to_right = table->alignments[column] == 'r';
        owed = (column ? owed : 0) + 2 + (to_right ? padding : 0);
        if (*cell) {
            printf("%*s", (int)owed, "");
            text_write(stdout, cell);
            owed = 0;
        }
        if (!to_right) owed += padding;
        if (column == columns - 1 || i == table->cell_count - 1) putchar('\n');
    }
    free(table->cells.items);
    *table = (Table){0};
}

void table_print_top(Table *table, size_t row_count, uint64_t top) {
    table_print(table);
    if (row_count > top)
        printf("  and %s more; --top N shows them\n", format_count(row_count - top).text);
}
