#include "output/heap_text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "output/table.h"
#include "base/text.h"
#include "base/units.h"

#define ELLIPSIS "\xe2\x80\xa6"

typedef ARRAY(char) Line;

/* For a heading: nothing for a whole shot. */
static const char *state_mark(const Heapshot *shot) {
    return shot->state == HEAPSHOT_WHOLE ? ""
           : shot->state == HEAPSHOT_CUT ? " (cut)"
                                         : " (damaged)";
}

/* -- Chains -- */

static void append_part(Line *line, const char *text, size_t length) {
    line->items = array_reserve(line->items, &line->capacity, line->count + length + 1, 1);
    memcpy(line->items + line->count, text, length);
    line->items[line->count += length] = 0;
}

static void append(Line *line, const char *text) {
    append_part(line, text, strlen(text));
}

/* A generic class loses its namespace and its arguments, or a chain would not fit a line. The
   bracket that starts a compiler's name, as in Program.<Main>c__AnonStorey0, opens no arguments. */
static void append_short_name(Line *line, const char *name) {
    const char *start = name, *open = name, *close = strrchr(name, '>');
    for (; *open && (*open != '<' || open == start); open++)
        if (*open == '.' || *open == '/') start = open + 1;
    if (!*open || !close || close < open) {
        append(line, name);
        return;
    }
    append_part(line, start, (size_t)(open + 1 - start));
    append(line, ELLIPSIS);
    append(line, close);
}

static void add_owner_cell(Table *table, const Labels *labels, const OwnerSummary *owner) {
    Line line = {0};
    append(&line, label_text(labels, owner->name));
    for (const ChainLink *link = owner->chain; link < owner->chain + owner->chain_length; link++) {
        append(&line, " -> ");
        append_short_name(&line, label_text(labels, link->class_name));
        if (link->count == 1) continue;
        append(&line, " x");
        append(&line, format_count(link->count).text);
    }
    if (owner->chain_goes_on) append(&line, " -> " ELLIPSIS);
    table_cell(table, line.items);
    free(line.items);
}

/* -- One shot -- */

/* Shows the rows that end with the chosen one, since a log can hold thousands. */
static void print_shots(const Log *log, const Heapshots *shots, const Heapshot *chosen,
                        uint64_t top) {
    size_t first = chosen->number > top ? (size_t)(chosen->number - top) : 0;
    Table table = table_begin("rrrrl", "Shot|Time|Objects|Size|");
    for (size_t i = first; i < shots->list.count && i - first < top; i++) {
        const Heapshot *shot = &shots->list.items[i];
        table_format(&table, "%" PRIu64, shot->number);
        table_cell(&table, format_moment(log_elapsed(log, shot->begin)).text);
        table_cell(&table, format_count(shot->objects).text);
        table_cell(&table, format_bytes(shot->bytes).text);
        table_cell(&table, shot->state != HEAPSHOT_WHOLE ? heapshot_state_name(shot)
                           : shot->objects               ? ""
                                                         : "empty");
    }
    printf("Heapshots: %zu\n", shots->list.count);
    table_print_top(&table, shots->list.count, top);
}

static void print_owners(const HeapSummary *summary, uint64_t top) {
    Table table = table_begin("rrl", "Retained|Share|Owner, and the chain that holds most");
    size_t rows = 0;
    for (; rows < summary->owners.count && summary->owners.items[rows].retained; rows++) {
        const OwnerSummary *owner = &summary->owners.items[rows];
        if (rows >= top) continue;
        table_cell(&table, format_bytes(owner->retained).text);
        table_cell(&table, format_share(owner->retained, summary->bytes).text);
        add_owner_cell(&table, summary->labels, owner);
    }
    table_print_top(&table, rows, top);
}

static void print_classes(const HeapSummary *summary, uint64_t top) {
    Table table = table_begin("rrrl", "Retained|Own size|Objects|Class");
    for (size_t i = 0; i < summary->classes.count && i < top; i++) {
        const ClassSummary *class = &summary->classes.items[i];
        table_cell(&table, format_bytes(class->retained).text);
        table_cell(&table, format_bytes(class->bytes).text);
        table_cell(&table, format_count(class->count).text);
        table_cell(&table, label_text(summary->labels, class->name));
    }
    printf("\nClasses: %s\n", format_count(summary->classes.count).text);
    table_print_top(&table, summary->classes.count, top);
}

void print_heap(const Log *log, const Heapshots *shots, const HeapSummary *summary, uint64_t top) {
    const Heapshot *shot = summary->shot;
    print_shots(log, shots, shot, top);
    printf("\nShot %" PRIu64 "%s: %s in %s object%s\n", shot->number, state_mark(shot),
           format_bytes(summary->bytes).text, format_count(summary->objects).text,
           plural(summary->objects));
    print_owners(summary, top);
    print_classes(summary, top);
    if (summary->dangling_references || summary->repeated_objects)
        printf("\nLeft out: %s reference%s to no object in the shot, and %s repeated object%s\n",
               format_count(summary->dangling_references).text,
               plural(summary->dangling_references), format_count(summary->repeated_objects).text,
               plural(summary->repeated_objects));
}

/* -- Growth -- */

static Formatted format_growth(Formatted (*format)(uint64_t), uint64_t before, uint64_t after) {
    Formatted result;
    snprintf(result.text, sizeof result.text, "%s%.30s",
             after > before   ? "+"
             : after < before ? "-"
                              : "",
             format(after > before ? after - before : before - after).text);
    return result;
}

static void print_changes(const char *title, Table *table, const Changes *changes,
                          const Labels *labels, uint64_t top) {
    size_t rows = 0;
    for (size_t i = 0; i < changes->count; i++) {
        const Change *change = &changes->items[i];
        if ((!growth_of(change) && change->counts[0] == change->counts[1]) || rows++ >= top)
            continue;
        table_cell(table, format_growth(format_bytes, change->bytes[0], change->bytes[1]).text);
        table_cell(table, format_bytes(change->bytes[1]).text);
        if (change->owner) {
            add_owner_cell(table, labels, change->owner);
            continue;
        }
        table_cell(table, format_growth(format_count, change->counts[0], change->counts[1]).text);
        table_cell(table, format_count(change->counts[1]).text);
        table_cell(table, label_text(labels, change->name));
    }
    printf("\n%s that changed: %s\n", title, format_count(rows).text);
    if (!rows) table->cells.count = 0;
    table_print_top(table, rows, top);
}

static void print_survivors(const HeapGrowth *growth, uint64_t top) {
    const Labels *labels = growth->shots[1].labels;
    printf("\nSites of the objects made since shot %" PRIu64 " and alive in shot %" PRIu64 ": %s\n",
           growth->shots[0].shot->number, growth->shots[1].shot->number,
           format_count(growth->survivors.count).text);
    if (!growth->survivors.count) return;
    Table table = table_begin("rrl", "Size|Objects|Class, and where it was made");
    for (size_t i = 0; i < growth->survivors.count && i < top; i++) {
        const Survivors *row = &growth->survivors.items[i];
        table_cell(&table, format_bytes(row->bytes).text);
        table_cell(&table, format_count(row->count).text);
        table_format(&table, "%s in %s", label_text(labels, row->class_name),
                     label_text(labels, row->method));
    }
    table_print_top(&table, growth->survivors.count, top);
}

void print_heap_growth(const Log *log, const HeapGrowth *growth, uint64_t top) {
    const HeapSummary *from = &growth->shots[0], *to = &growth->shots[1];
    printf("From shot %" PRIu64 "%s at %s to shot %" PRIu64 "%s at %s\n", from->shot->number,
           state_mark(from->shot), format_moment(log_elapsed(log, from->shot->begin)).text,
           to->shot->number, state_mark(to->shot),
           format_moment(log_elapsed(log, to->shot->begin)).text);
    printf("  %s and %s objects, to %s in %s\n",
           format_growth(format_bytes, from->bytes, to->bytes).text,
           format_growth(format_count, from->objects, to->objects).text,
           format_bytes(to->bytes).text, format_count(to->objects).text);
    Table table = table_begin("rrl", "Growth|Retained|Owner, and the chain that holds most");
    print_changes("Owners", &table, &growth->owners, to->labels, top);
    table = table_begin("rrrrl", "Growth|Own size|Growth|Objects|Class");
    print_changes("Classes", &table, &growth->classes, to->labels, top);
    if (growth->has_survivors)
        print_survivors(growth, top);
    else if (from->shot->number < to->shot->number)
        puts("\nSites: not recorded; add alloc to --profile=log: to see where survivors were made");
}

/* -- Paths -- */

static void add_step_row(Table *table, const HeapGraph *graph, const PathStep *step) {
    if (step->follows_gap) {
        table_cell(table, "");
        table_cell(table, ELLIPSIS);
    }
    if (step->offset != NO_OFFSET)
        table_format(table, "+%" PRIu32, step->offset);
    else
        table_cell(table, step->offset_varies ? "+*" : "");
    table_format(table, "%s%s%s", step->depth ? "-> " : "",
                 label_text(graph->labels, graph->names.items[step->node]),
                 step->is_run ? ", one or more in a row" : "");
}

static void print_path(const HeapPaths *paths, const MergedPath *path) {
    const PathStep *steps[MOST_STEPS + 1];
    size_t step_count = heap_path_steps(paths, path, steps);
    printf("\n%s object%s, %s, %s %s", format_count(path->count).text, plural(path->count),
           format_bytes(path->bytes).text, path->count == 1 ? "at" : "such as",
           format_address(paths->graph->addresses.items[path->example]).text);
    if (path->shortest != path->longest)
        printf("; %s to %s references from the root", format_count(path->shortest).text,
               format_count(path->longest).text);
    else if (path->longest != step_count - 1)
        printf("; %s references from the root", format_count(path->longest).text);
    putchar('\n');
    Table table = table_begin("rl", NULL);
    for (size_t i = 0; i < step_count; i++) add_step_row(&table, paths->graph, steps[i]);
    table_print(&table);
}

void print_heap_paths(const Heapshot *shot, const HeapPaths *paths, uint64_t top) {
    const HeapGraph *graph = paths->graph;
    size_t count = paths->merged.count;
    printf("Shot %" PRIu64 "%s: %s ", shot->number, state_mark(shot),
           format_count(paths->count).text);
    text_write(stdout, label_text(graph->labels, graph->names.items[paths->merged.items->example]));
    printf(", %s, by %s path%s\n", format_bytes(paths->bytes).text, format_count(count).text,
           plural(count));
    for (size_t i = 0; i < count && i < top; i++) print_path(paths, &paths->merged.items[i]);
    if (count > top) printf("\nand %s more; --top N shows them\n", format_count(count - top).text);
}
