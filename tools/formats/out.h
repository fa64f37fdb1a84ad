/* One description of a result, which becomes JSON, or a Document for the terminal or the page.

       out_heading(out, "By class");
       EACH_TOP_ROW (i, out, "classes", classes.count) {
           out_bytes(out, "bytes", "Bytes", classes.items[i].size);
           out_share(out, "Share", classes.items[i].size, total);
           out_name(out, "name", "Class", classes.items[i].name);
       }

   A cell has a JSON key and a heading, and is left out of the side for which that is NULL. So is a
   list without a key. In a document, every row of a list has the same cells; a heading may be "";
   a list within a list is left out; and a cell outside a list is a line of its own, after its
   heading. All text may come from a log, and is escaped when it is drawn. */
#ifndef FORMATS_OUT_H
#define FORMATS_OUT_H

#include "formats/document.h"
#include "formats/json.h"

enum { DEEPEST_LIST = 8 };

/* Private. */
typedef struct OutList {
    size_t count, rows_begun;
    bool is_in_json, is_in_row;
    uint64_t left_out;
} OutList;

/* Starts as all zero but for the first three members. */
typedef struct Out {
    Json *json;            /* where JSON goes, or NULL for a document */
    uint64_t top;          /* rows in a document's EACH_TOP_ROW */
    const uint64_t *start; /* the log's, from which a document counts its moments */
    Document document;

    /* Private. */
    OutList lists[DEEPEST_LIST];
    size_t depth;
    Table *table; /* of the outermost list, or of the latest cells outside one */
} Out;

/* Ends the JSON object that the cells so far have begun, and so writes it out as one line. */
void out_finish(Out *out);

/* -- Sentences, which JSON does not have -- */

void out_heading(Out *out, const char *format, ...) PRINTF_LIKE(2);
void out_note(Out *out, const char *format, ...) PRINTF_LIKE(2);

/* One or two sentences that can stand alone, with the cost, the culprit and the cause. */
void out_finding(Out *out, Finding finding, const char *format, ...) PRINTF_LIKE(3);
#define out_remark(out, ...) out_finding(out, (Finding){.kind = COSTS_NOTHING}, __VA_ARGS__)

/* -- Lists and objects -- */

/* The body gives the cells of row `index`. It must not break; EACH_ROW's may skip a row. */
#define EACH_ROW(index, out, key, count) EACH_ROW_UP_TO (index, out, key, count, UINT64_MAX)
#define EACH_TOP_ROW(index, out, key, count) EACH_ROW_UP_TO (index, out, key, count, (out)->top)
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define EACH_ROW_UP_TO(index, out, key, count, most)                                               \
    for (size_t index##_end = (count), index = out_list(out, key, index##_end, most);              \
         out_row(out, index) && index < index##_end; index++)
/* NOLINTEND(bugprone-macro-parentheses) */
size_t out_list(Out *out, const char *key, size_t count, uint64_t most);
bool out_row(Out *out, size_t index);

/* A line below the row, in its last column. Give it after the row's last cell with a heading. */
void out_further(Out *out, const char *format, ...) PRINTF_LIKE(2);

/* The cells between these are members of a JSON object of their own. */
void out_begin(Out *out, const char *key);
void out_end(Out *out);

/* For a value that no cell has the shape of: the writer, ready for a member; or NULL. */
Json *out_json(Out *out);

/* -- Cells -- */

typedef Formatted Unit(uint64_t value);

void out_number(Out *out, const char *key, const char *heading, uint64_t value, Unit *unit);
void out_count(Out *out, const char *key, const char *heading, uint64_t count);
void out_bytes(Out *out, const char *key, const char *heading, uint64_t bytes);
void out_duration(Out *out, const char *key, const char *heading, uint64_t nanoseconds);
void out_change(Out *out, const char *key, const char *heading, int64_t change, Unit *unit);
void out_address(Out *out, const char *key, const char *heading, uint64_t address);

/* These are null, and "-" in a document, unless `is_known`. `time` is on the log's clock. */
void out_optional(Out *out, const char *key, const char *heading, bool is_known, uint64_t value,
                  Unit *unit);
void out_moment(Out *out, const char *key, const char *heading, bool is_known, uint64_t time);

/* NULL is null, and "-" in a document. A name is shortened to fit; words are not; and a sentence,
   which has to be the last column, goes on in further lines. */
void out_name(Out *out, const char *key, const char *heading, const char *name);
void out_words(Out *out, const char *key, const char *heading, const char *words);
void out_sentence(Out *out, const char *key, const char *heading, const char *sentence);

/* Only in JSON. */
void out_flag(Out *out, const char *key, bool value);
void out_null(Out *out, const char *key);

/* Only in a document. */
void out_value(Out *out, const char *heading, Formatted value);
void out_figure(Out *out, const char *heading, const char *text, double value_to_sort_by);
void out_share(Out *out, const char *heading, uint64_t part, uint64_t whole);
void out_bar(Out *out, uint64_t part, uint64_t whole);

#endif
