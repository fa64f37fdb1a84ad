/* What a report says, before it is drawn: findings, headings, notes and tables, one after another.
   formats/out.h fills it. All text may come from a log, so whoever draws it escapes it. */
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
    COLUMN_BAR = 'b'      /* its cells have only a value */
};

typedef struct Cell {
    const char *text;
    double value; /* to sort by; for a bar, its length from 0 to 1 */
    bool has_value;
    bool is_further; /* its row only goes on with the last cell of the one before */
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

#endif
