#include "formats/document_text.h"

#include <stdlib.h>

#include "base/readable.h"
#include "formats/short_names.h"

enum {
    GAP = 2, /* before each column */
    BAR_WIDTH = 30,
    NARROWEST_COLUMN = 16,
    /* One huge cell in a column that cannot shrink must not pad every other row to its width. */
    WIDEST_PADDING = 100
};

/* A line in the making. Spaces are written only once text follows them. */
typedef struct Line {
    Sink out;
    size_t column, owed, width;
} Line;

static void put_text(Line *line, const char *text) {
    if (!*text) return;
    sink_spaces(&line->out, line->owed);
    text_put(&line->out, text);
    line->column += line->owed + text_width(text);
    line->owed = 0;
}

static void end_line(Line *line) {
    sink_char(&line->out, '\n');
    line->column = line->owed = 0;
}

/* The length of the first word. An arrow stays with the word that it points to. */
static size_t word_length(const char *text) {
    size_t arrow = starts_with(text, "-> ") ? 3 : 0;
    return arrow + strcspn(text + arrow, " ");
}

/* Breaks at spaces. A word that no line can hold is shortened as a name is. */
static void put_wrapped(Line *line, const char *text, size_t indent) {
    size_t room = GREATER(line->width, indent + NARROWEST_COLUMN) - indent;
    text = readable(text);
    for (bool is_first = true; *text; is_first = false) {
        size_t spaces = strspn(text, " "), length = word_length(text + spaces);
        char *whole = memcpy(allocate(length + 1, 1), text + spaces, length);
        char *word = shorten_name(whole, room);
        line->owed += spaces;
        if (!is_first && line->column + line->owed + text_width(word) > indent + room) {
            end_line(line);
            line->owed = indent;
        }
        put_text(line, word);
        release(word);
        release(whole);
        text += spaces + length;
    }
}

/* -- Tables -- */

static bool can_shrink(char column) {
    return column == COLUMN_NAME || column == COLUMN_WRAPPED || column == COLUMN_BAR;
}

/* The width of each column if none that can shrink is wider than `cap`; returns their sum. */
static size_t measure(const Table *table, size_t cap, size_t *widths) {
    size_t total = 0;
    for (size_t i = 0; table->columns[i]; i++)
        total += GAP + (can_shrink(table->columns[i]) ? LESSER(widths[i], cap) : widths[i]);
    return total;
}

/* The widest columns give way first. The caller releases the result. */
static size_t *choose_widths(const Table *table, size_t line_width) {
    size_t count = strlen(table->columns), *widths = allocate(count, sizeof *widths);
    for (size_t i = 0; i < count && table->has_headings; i++)
        widths[i] = table->columns[i] == COLUMN_BAR ? BAR_WIDTH : text_width(table->headings[i]);
    for (size_t i = 0, at = 0; i < table->cells.count; i++, at = at + 1 < count ? at + 1 : 0) {
        char column = table->columns[at];
        size_t width =
            column == COLUMN_BAR ? BAR_WIDTH : text_width(readable(table->cells.items[i].text));
        if (width <= WIDEST_PADDING || can_shrink(column)) widths[at] = GREATER(widths[at], width);
    }
    size_t cap = line_width;
    while (cap > NARROWEST_COLUMN && measure(table, cap, widths) > line_width) cap--;
    for (size_t i = 0; i < count; i++)
        if (can_shrink(table->columns[i])) widths[i] = LESSER(widths[i], cap);
    return widths;
}

static char *bar_text(double length, size_t width) {
    char *bar = allocate(width + 1, 1);
    return memset(bar, '#', length > 0 ? 1 + (size_t)((double)(width - 1) * length) : 0);
}

static void put_cell(Line *line, const Cell *cell, char column, size_t width) {
    line->owed += GAP;
    if (column == COLUMN_WRAPPED) {
        put_wrapped(line, cell->text, line->column + line->owed + GAP);
        return;
    }
    char *text = column == COLUMN_BAR && cell->has_value ? bar_text(cell->value, width)
                 : column == COLUMN_NAME                 ? shorten_name(cell->text, width)
                                                         : copy_string(readable(cell->text));
    size_t padding = width - LESSER(width, text_width(text));
    if (column == COLUMN_RIGHT) line->owed += padding;
    put_text(line, text);
    if (column != COLUMN_RIGHT) line->owed += padding;
    release(text);
}

static void put_table(Line *line, const Table *table) {
    size_t count = strlen(table->columns), *widths = choose_widths(table, line->width);
    for (size_t i = 0; i < count && table->has_headings; i++)
        put_cell(line, &(Cell){.text = table->headings[i]}, table->columns[i], widths[i]);
    if (table->has_headings) end_line(line);
    for (size_t i = 0, at = 0; i < table->cells.count; i++, at = at + 1 < count ? at + 1 : 0) {
        put_cell(line, &table->cells.items[i], table->columns[at], widths[at]);
        if (at + 1 == count || i + 1 == table->cells.count) end_line(line);
    }
    release(widths);
    if (!table->rows_left_out) return;
    sink_text(&line->out, "  and ");
    sink_text(&line->out, format_count(table->rows_left_out).text);
    sink_text(&line->out, " more; --top N shows them\n");
}

/* -- Blocks -- */

/* A heading keeps to what it heads, and sentences keep together. */
static bool follows_blank_line(BlockKind before, BlockKind kind) {
    if (kind == BLOCK_HEADING) return true;
    return before == BLOCK_TABLE;
}

void write_document_text(FILE *out, const Document *document, size_t width) {
    Line line = {.out.file = out, .width = width};
    for (size_t i = 0; i < document->blocks.count; i++) {
        const Block *block = &document->blocks.items[i];
        if (i > 0 && follows_blank_line(block[-1].kind, block->kind)) end_line(&line);
        if (block->table) {
            put_table(&line, block->table);
        } else {
            put_wrapped(&line, block->text, block->kind == BLOCK_HEADING ? 0 : GAP);
            end_line(&line);
        }
    }
    sink_flush(&line.out);
}
