/* What a report says, before it is drawn: findings, headings, notes and tables, one after another.
   All text may come from a log. Whoever draws it escapes it, and fits it to the width at hand.

       Document document = {0};
       document_heading(&document, "By class");
       Table *table = document_table(&document, "rn", "Bytes|Class");
       table_value(table, format_bytes(size));
       table_cell(table, name); */
#ifndef FORMATS_DOCUMENT_H
#define FORMATS_DOCUMENT_H

#include "base/memory.h"
#include "base/text.h"
#include "base/units.h"
#include "formats/finding.h"

/* How a column is drawn. A table has one of these letters for each. */
enum {
    COLUMN_LEFT = 'l',
    COLUMN_RIGHT = 'r',
    COLUMN_NAME = 'n',    /* of a class or method: shortened if the table is too wide */
    COLUMN_WRAPPED = 'w', /* only as the last: goes on in further lines, and so loses nothing */
    COLUMN_BAR = 'b'      /* its cells come from table_bar */
};

typedef struct Cell {
    char *text;
    double value; /* to sort by; for a bar, its length from 0 to 1 */
    bool has_value;
    bool is_further; /* it is in a row from table_further_row */
} Cell;

enum { MOST_COLUMNS = 15 };

typedef struct Table {
    char columns[MOST_COLUMNS + 1]; /* a letter for each */
    char *headings[MOST_COLUMNS];
    bool has_headings;
    ARRAY(Cell) cells; /* row by row */
    uint64_t rows_left_out;
} Table;

typedef enum BlockKind { BLOCK_HEADING, BLOCK_FINDING, BLOCK_NOTE, BLOCK_TABLE } BlockKind;

typedef struct Block {
    BlockKind kind;
    char *text;   /* NULL for a table */
    Table *table; /* NULL for the others */
    Finding finding;
} Block;

/* Starts as all zero. */
typedef struct Document {
    ARRAY(Block) blocks;
} Document;

void document_heading(Document *document, const char *format, ...) PRINTF_LIKE(2);

/* A sentence with its numbers that can stand alone, since `mlpd report` opens with all of them. */
void document_finding(Document *document, const char *format, ...) PRINTF_LIKE(2);

/* A paragraph, without line breaks. */
void document_note(Document *document, const char *format, ...) PRINTF_LIKE(2);

/* `headings` are separated by '|'; NULL for none. The table can be filled until the document is
   drawn, from left to right. */
Table *document_table(Document *document, const char *columns, const char *headings);

void table_cell(Table *table, const char *text);
void table_format(Table *table, const char *format, ...) PRINTF_LIKE(2);
void table_value(Table *table, Formatted value);
void table_bar(Table *table, uint64_t part, uint64_t whole);

/* Begins a row that only goes on with the last cell of the one before, and leaves that cell. */
void table_further_row(Table *table);

/* Returns how many of `row_count` rows --top lets through, and has the table tell of the rest. */
size_t table_top(Table *table, size_t row_count, uint64_t top);

void document_free(Document *document);

#endif
