#include "formats/out.h"

#include <string.h>

static OutList *inner_list(Out *out) {
    return out->depth ? &out->lists[out->depth - 1] : NULL;
}

/* A row, like the whole result, begins with its first cell. So one without cells leaves nothing. */
static void enter_row(Out *out) {
    OutList *list = inner_list(out);
    if (out->json && (list ? !list->is_in_row : !out->json->depth))
        json_begin_object(out->json, NULL);
    if (!list || list->is_in_row) return;
    list->is_in_row = true;
    list->rows_begun++;
}

Json *out_json(Out *out) {
    if (out->json) enter_row(out);
    return out->json;
}

void out_finish(Out *out) {
    if (out->json && out->json->depth) json_end_object(out->json);
    out->table = NULL;
}

/* -- Sentences -- */

static void add_text(Out *out, Block block, const char *format, va_list arguments) {
    if (out->json) return;
    block.text = format_text_list(format, arguments);
    ARRAY_PUSH(out->document.blocks, block);
    if (!out->depth) out->table = NULL;
}

void out_heading(Out *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_text(out, (Block){.kind = BLOCK_HEADING}, format, arguments);
    va_end(arguments);
}

void out_note(Out *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_text(out, (Block){.kind = BLOCK_NOTE}, format, arguments);
    va_end(arguments);
}

void out_finding(Out *out, Finding finding, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_text(out, (Block){.kind = BLOCK_FINDING, .finding = finding}, format, arguments);
    va_end(arguments);
}

/* -- Tables -- */

static void begin_table(Out *out) {
    out->table = allocate(1, sizeof *out->table);
    ARRAY_PUSH(out->document.blocks, (Block){.kind = BLOCK_TABLE, .table = out->table});
}

/* The first row of a list declares its table's columns. */
static void add_column(Table *table, char column, const char *heading) {
    size_t count = strlen(table->columns);
    if (count == MOST_COLUMNS) run_out_of_memory();
    table->columns[count] = column;
    table->headings[count] = copy_string(heading);
    table->has_headings |= *heading != '\0';
}

static void add_cell(Out *out, char column, const char *heading, Cell cell) {
    if (!out->table) begin_table(out);
    if (out->depth) {
        enter_row(out);
        if (out->lists[0].rows_begun == 1) add_column(out->table, column, heading);
    } else {
        if (!*out->table->columns) add_column(out->table, COLUMN_LEFT, "");
        if (!out->table->columns[1]) add_column(out->table, COLUMN_WRAPPED, "");
        ARRAY_PUSH(out->table->cells, (Cell){.text = copy_string(heading)});
    }
    ARRAY_PUSH(out->table->cells, cell);
}

void out_further(Out *out, const char *format, ...) {
    if (out->json) return;
    va_list arguments;
    va_start(arguments, format);
    for (size_t column = 1; out->table->columns[column]; column++)
        ARRAY_PUSH(out->table->cells, (Cell){.text = "", .is_further = true});
    ARRAY_PUSH(out->table->cells, (Cell){.text = format_text_list(format, arguments)});
    va_end(arguments);
}

/* -- Lists and objects -- */

size_t out_list(Out *out, const char *key, size_t count, uint64_t most) {
    OutList list = {.is_in_json = out->json && key};
    if (out->depth == DEEPEST_LIST) run_out_of_memory();
    if (list.is_in_json) {
        json_begin_array(out_json(out), key);
        list.count = count;
    } else if (!out->json && !out->depth) {
        out->table = NULL;
        list.count = (size_t)LESSER(count, most);
        list.left_out = count - list.count;
    }
    out->lists[out->depth++] = list;
    return 0;
}

bool out_row(Out *out, size_t index) {
    OutList *list = inner_list(out);
    if (list->is_in_json && list->is_in_row) json_end_object(out->json);
    list->is_in_row = false;
    if (index < list->count) return true;
    if (list->is_in_json) json_end_array(out->json);
    if (--out->depth == 0 && out->table) {
        out->table->rows_left_out = list->left_out;
        out->table = NULL;
    }
    return false;
}

void out_begin(Out *out, const char *key) {
    if (out->json) json_begin_object(out_json(out), key);
}

void out_end(Out *out) {
    if (out->json) json_end_object(out->json);
}

/* -- Cells -- */

static bool is_drawn(const Out *out, const char *heading) {
    return heading && !out->json;
}

static void add_value(Out *out, char column, const char *heading, Formatted value) {
    if (is_drawn(out, heading))
        add_cell(out, column, heading, (Cell){copy_string(value.text), value.value, true, false});
}

void out_value(Out *out, const char *heading, Formatted value) {
    add_value(out, COLUMN_RIGHT, heading, value);
}

void out_figure(Out *out, const char *heading, const char *text, double value_to_sort_by) {
    if (is_drawn(out, heading))
        add_cell(out, COLUMN_RIGHT, heading,
                 (Cell){copy_string(text), value_to_sort_by, .has_value = true});
}

void out_share(Out *out, const char *heading, uint64_t part, uint64_t whole) {
    if (is_drawn(out, heading)) out_value(out, heading, format_share(part, whole));
}

void out_bar(Out *out, uint64_t part, uint64_t whole) {
    double length = part < whole ? (double)part / (double)whole : part > 0;
    add_value(out, COLUMN_BAR, "", (Formatted){.value = length});
}

void out_optional(Out *out, const char *key, const char *heading, bool is_known, uint64_t value,
                  Unit *unit) {
    if (out->json && key) json_optional(out_json(out), key, is_known, value);
    if (is_drawn(out, heading))
        out_value(out, heading, is_known ? unit(value) : (Formatted){.text = "-"});
}

void out_number(Out *out, const char *key, const char *heading, uint64_t value, Unit *unit) {
    out_optional(out, key, heading, true, value, unit);
}

void out_count(Out *out, const char *key, const char *heading, uint64_t count) {
    out_number(out, key, heading, count, format_count);
}

void out_bytes(Out *out, const char *key, const char *heading, uint64_t bytes) {
    out_number(out, key, heading, bytes, format_bytes);
}

void out_duration(Out *out, const char *key, const char *heading, uint64_t nanoseconds) {
    out_number(out, key, heading, nanoseconds, format_duration);
}

void out_moment(Out *out, const char *key, const char *heading, bool is_known, uint64_t time) {
    uint64_t shown = out->json ? time : time - LESSER(time, *out->start);
    out_optional(out, key, heading, is_known, shown, format_moment);
}

void out_change(Out *out, const char *key, const char *heading, int64_t change, Unit *unit) {
    if (out->json && key) json_signed(out_json(out), key, change);
    if (is_drawn(out, heading)) out_value(out, heading, format_change(change, unit));
}

void out_address(Out *out, const char *key, const char *heading, uint64_t address) {
    if (out->json && key) json_address(out_json(out), key, address);
    add_value(out, COLUMN_LEFT, heading, format_address(address));
}

static void add_string(Out *out, const char *key, const char *heading, char column,
                       const char *text) {
    if (out->json && key) json_string(out_json(out), key, text);
    if (is_drawn(out, heading))
        add_cell(out, column, heading, (Cell){.text = copy_string(text ? text : "-")});
}

void out_name(Out *out, const char *key, const char *heading, const char *name) {
    add_string(out, key, heading, COLUMN_NAME, name);
}

void out_words(Out *out, const char *key, const char *heading, const char *words) {
    add_string(out, key, heading, COLUMN_LEFT, words);
}

void out_sentence(Out *out, const char *key, const char *heading, const char *sentence) {
    add_string(out, key, heading, COLUMN_WRAPPED, sentence);
}

void out_flag(Out *out, const char *key, bool value) {
    if (out->json) json_bool(out_json(out), key, value);
}

void out_null(Out *out, const char *key) {
    if (out->json) json_null(out_json(out), key);
}
