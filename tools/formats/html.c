#include "formats/html.h"

#include <math.h>
#include <stdlib.h>

#include "base/readable.h"
#include "formats/plain_name.h"

enum { LONGEST_TEXT = 1000, FEWEST_BLOCKS = 16 };

/* tools/page/embed.sh defines them. */
extern const unsigned char page_style[], page_script[];

static void put_with_nonce(Sink *out, const char *before, uint64_t nonce, const char *after) {
    sink_hex(out, before, nonce, 16);
    sink_text(out, after);
}

void html_begin(Sink *out, uint64_t nonce) {
    sink_text(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                   "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; ");
    put_with_nonce(out, "script-src 'nonce-", nonce, "'; ");
    put_with_nonce(out, "style-src 'nonce-", nonce, "'; ");
    sink_text(out, "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'\">\n"
                   "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                   "<title>mlpd report</title>\n");
    put_with_nonce(out, "<style nonce=\"", nonce, "\">\n");
    sink_text(out, (const char *)page_style);
    sink_text(out, "</style>\n<body>\n"
                   "<noscript>This report is drawn by a script. Open it in a browser that runs "
                   "scripts; it needs no network.</noscript>\n"
                   "<script type=\"application/json\" id=\"data\">\n");
}

void html_end(Sink *out, uint64_t nonce) {
    put_with_nonce(out, "</script>\n<script type=\"module\" nonce=\"", nonce, "\">\n");
    sink_text(out, (const char *)page_script);
    sink_text(out, "</script>\n</body>\n</html>\n");
    sink_flush(out);
}

void html_string(Json *json, const char *key, const char *text) {
    if (!text || !*text) {
        json_string(json, key, text);
        return;
    }
    const char *end = text = readable(text);
    while (*end && end - text < LONGEST_TEXT) utf8_next(&end);
    char *start = format_text("%.*s%s", (int)(end - text), text, *end ? "..." : "");
    char *plain = make_plain_name(start);
    json_string(json, key, plain);
    release(plain);
    release(start);
}

/* Whole numbers are exact, since a moment is looked up by its value. A fraction only sorts, or is a
   bar's length, so a few digits do. */
static void write_value(Json *json, double value) {
    enum { LEAST_WHOLE = 1000000 };
    char digits[32];
    if (value >= 0 && value < 1e18 && (value >= LEAST_WHOLE || value == (double)(uint64_t)value)) {
        json_unsigned(json, NULL, (uint64_t)value);
    } else {
        snprintf(digits, sizeof digits, "%.7g", isfinite(value) ? value : 0);
        json_raw(json, NULL, digits);
    }
}

static void write_cell(Json *json, const Cell *cell) {
    if (!cell->has_value) {
        html_string(json, NULL, cell->text);
        return;
    }
    json_begin_array(json, NULL);
    html_string(json, NULL, cell->text);
    write_value(json, cell->value);
    json_end_array(json);
}

/* Of a further row there is only its last cell, as a string in place of an array. */
static void write_table(Json *json, const Table *table, size_t most_rows) {
    size_t width = strlen(table->columns), rows = 0;
    uint64_t left_out = table->rows_left_out;
    json_string(json, "columns", table->columns);
    json_bool(json, "hasHeadings", table->has_headings);
    json_begin_array(json, "rows");
    if (table->has_headings) {
        json_begin_array(json, NULL);
        for (size_t i = 0; i < width; i++) html_string(json, NULL, table->headings[i]);
        json_end_array(json);
    }
    for (size_t first = 0; first < table->cells.count; first += width) {
        const Cell *cells = &table->cells.items[first];
        size_t count = LESSER(width, table->cells.count - first);
        rows += !cells->is_further;
        if (rows > most_rows) {
            left_out += !cells->is_further;
        } else if (cells->is_further) {
            html_string(json, NULL, cells[count - 1].text);
        } else {
            json_begin_array(json, NULL);
            for (size_t i = 0; i < count; i++) write_cell(json, &cells[i]);
            json_end_array(json);
        }
    }
    json_end_array(json);
    json_unsigned(json, "leftOut", left_out);
}

static void write_block(Json *json, const Block *block, size_t most_rows) {
    static const char *const kinds[] = {[BLOCK_HEADING] = "heading",
                                        [BLOCK_FINDING] = "finding",
                                        [BLOCK_NOTE] = "note",
                                        [BLOCK_TABLE] = "table"};
    json_begin_object(json, NULL);
    json_string(json, "kind", kinds[block->kind]);
    if (block->table)
        write_table(json, block->table, most_rows);
    else
        html_string(json, "text", block->text);
    json_end_object(json);
}

void html_document(Json *json, const char *key, const Document *document, size_t most_rows) {
    size_t count = LESSER(document->blocks.count, FEWEST_BLOCKS + most_rows);
    char more[] = "The rest of this section is left out, to keep the page small.";
    json_begin_array(json, key);
    for (size_t i = 0; i < count; i++) write_block(json, &document->blocks.items[i], most_rows);
    if (count < document->blocks.count)
        write_block(json, &(Block){.kind = BLOCK_NOTE, .text = more}, 0);
    json_end_array(json);
}
