#include "reports/heap.h"

#include <inttypes.h>

#include "reports/owners.h"

/* Of more shots, the list has the first and those up to the chosen one. */
enum { MOST_SHOTS_LISTED = 30 };

typedef ARRAY(ClassSummary) Classes;

static int compare_counts(const void *left, const void *right) {
    const ClassSummary *a = left, *b = right;
    return COMPARE(b->count, a->count);
}

/* The caller frees the items. */
static Classes choose_classes(const HeapSummary *summary, const Filter *filter) {
    Classes classes = {0};
    for (size_t i = 0; i < summary->classes.count; i++) {
        ClassSummary class = summary->classes.items[i];
        if (filter_matches(filter, label_text(summary->recording->labels, class.name)))
            ARRAY_PUSH(classes, class);
    }
    if (filter->by_count) ARRAY_SORT(classes, compare_counts);
    return classes;
}

/* -- The document -- */

static void find_largest_owner(Document *document, const HeapSummary *summary) {
    const OwnerSummary *owner = summary->owners.items;
    Labels *labels = summary->recording->labels;
    if (!summary->owners.count || owner->tier == TIER_UNREACHED) return;
    Chain chain = chain_of(summary, owner, NULL);
    char *name = describe_owner(labels, owner), *through = describe_chain(labels, &chain);
    document_finding(document, "Of the %s in heapshot %" PRIu64 ", %s (%s) is %s%s%s.",
                     format_bytes(summary->bytes).text, summary->shot->number,
                     format_bytes(owner->trunk.retained).text,
                     format_share(owner->trunk.retained, summary->bytes).text,
                     owner->holder_count ? "" : "held by ", name, through);
    add_kind_finding(document, owner);
    release(name);
    release(through);
}

/* Many threads can hold much together, though none is the largest owner. */
static void find_threads(Document *document, const HeapSummary *summary) {
    uint64_t bytes = bytes_of_many_threads(summary);
    if (bytes && bytes > summary->owners.items->trunk.retained)
        document_finding(document, "%s of heapshot %" PRIu64 " (%s) is held by " ALL_THREADS ".",
                         format_bytes(bytes).text, summary->shot->number,
                         format_share(bytes, summary->bytes).text);
}

static void add_shot_row(Table *table, const HeapSummary *summary, const Heapshot *shot) {
    table_value(table, format_count(shot->number));
    table_value(table, recording_moment(summary->recording, shot->begin));
    table_value(table, format_count(shot->objects));
    table_value(table, format_bytes(shot->bytes));
    table_cell(table, shot->state != HEAPSHOT_WHOLE ? heapshot_state_name(shot)
                      : !shot->objects              ? "empty"
                      : shot->is_at_exit            ? "at exit, without stacks and thread statics"
                                                    : "");
}

static void add_shots(Document *document, const HeapSummary *summary, uint64_t top) {
    const Heapshots *shots = &summary->recording->heapshots;
    document_heading(document, "Heapshots: %s", format_count(shots->list.count).text);
    Table *table = document_table(document, "rrrrl", "Shot|Time|Objects|Size|");
    size_t shown = table_top(table, shots->list.count, GREATER(top, MOST_SHOTS_LISTED));
    size_t end = (size_t)LESSER(GREATER(summary->shot->number + 1, shown), shots->list.count);
    for (size_t i = 0; i < shown; i++)
        add_shot_row(table, summary, &shots->list.items[i ? end - shown + i : 0]);
}

static void add_size_cells(Table *table, const HeapSummary *summary, uint64_t retained) {
    table_value(table, format_bytes(retained));
    table_value(table, format_share(retained, summary->bytes));
}

static void add_owner_rows(Table *table, const HeapSummary *summary, const OwnerSummary *owner) {
    Labels *labels = summary->recording->labels;
    Chain chain = chain_of(summary, owner, NULL);
    size_t parts = 0;
    while (parts < LESSER(owner->trunk.branch_count, MOST_PARTS) &&
           branch_at(summary, &owner->trunk, parts)->retained > summary->bytes / LEAST_PART)
        parts++;
    add_size_cells(table, summary, owner->trunk.retained);
    table_owner_cell(table, labels, owner, parts > 1 ? NULL : &chain);
    for (size_t i = 0; i < parts && parts > 1; i++) {
        chain = chain_of(summary, owner, branch_at(summary, &owner->trunk, i));
        table_part_row(table, labels, format_bytes(chain.links[0]->retained), &chain);
    }
}

static void add_owners(Document *document, const HeapSummary *summary, uint64_t top) {
    const OwnerSummary *owners = summary->owners.items;
    size_t count = 0;
    while (count < summary->owners.count && owners[count].trunk.retained) count++;
    document_heading(document, "Shot %s: %s in %s object%s", format_shot(summary->shot).text,
                     format_bytes(summary->bytes).text, format_count(summary->objects).text,
                     plural(summary->objects));
    Table *table =
        document_table(document, "rrw", "Retained|Share|Owner, and the chain that holds most");
    for (size_t i = 0, shown = table_top(table, count, top); i < shown; i++) {
        add_owner_rows(table, summary, &owners[i]);
        add_kind_note(document, owners[i].kind);
    }
}

static void add_classes(Document *document, const HeapSummary *summary, const Filter *filter,
                        uint64_t top) {
    Classes classes = choose_classes(summary, filter);
    document_heading(document, "Classes%s: %s", filter->matches.count ? " that match" : "",
                     format_count(classes.count).text);
    if (!classes.count) return;
    Table *table = document_table(document, "rrrn", "Retained|Own size|Objects|Class");
    for (size_t i = 0, shown = table_top(table, classes.count, top); i < shown; i++) {
        table_value(table, format_bytes(classes.items[i].retained));
        table_value(table, format_bytes(classes.items[i].bytes));
        table_value(table, format_count(classes.items[i].count));
        table_cell(table, label_text(summary->recording->labels, classes.items[i].name));
    }
    release(classes.items);
}

void report_heap(Document *document, const HeapSummary *summary, const Filter *filter,
                 uint64_t top) {
    if (!add_shot_caveats(document, summary->recording, summary->shot, summary->gaps,
                          summary->bytes)) {
        find_threads(document, summary);
        find_largest_owner(document, summary);
    }
    add_shots(document, summary, top);
    add_owners(document, summary, top);
    add_classes(document, summary, filter, top);
    if (summary->dangling_references || summary->repeated_objects)
        document_note(
            document, "Left out: %s reference%s to no object in the shot, and %s repeated object%s",
            format_count(summary->dangling_references).text, plural(summary->dangling_references),
            format_count(summary->repeated_objects).text, plural(summary->repeated_objects));
}

/* -- JSON -- */

static void write_shots(Json *json, const Heapshots *shots) {
    json_begin_array(json, "shots");
    for (size_t i = 0; i < shots->list.count; i++) {
        json_begin_object(json, NULL);
        write_shot(json, &shots->list.items[i]);
        json_unsigned(json, "objects", shots->list.items[i].objects);
        json_unsigned(json, "bytes", shots->list.items[i].bytes);
        json_end_object(json);
    }
    json_end_array(json);
}

void report_heap_json(Json *json, const char *key, const HeapSummary *summary,
                      const Filter *filter) {
    const Labels *labels = summary->recording->labels;
    Classes classes = choose_classes(summary, filter);
    json_begin_object(json, key);
    write_shot_totals(json, summary);
    write_shots(json, &summary->recording->heapshots);
    json_begin_array(json, "owners");
    for (size_t i = 0; i < summary->owners.count; i++) {
        const OwnerSummary *owner = &summary->owners.items[i];
        Chain chain = chain_of(summary, owner, NULL);
        json_begin_object(json, NULL);
        write_owner(json, labels, owner);
        write_chain(json, labels, &chain);
        json_unsigned(json, "retained", owner->trunk.retained);
        json_end_object(json);
    }
    json_end_array(json);
    json_begin_array(json, "classes");
    for (size_t i = 0; i < classes.count; i++) {
        json_begin_object(json, NULL);
        json_string(json, "name", label_text(labels, classes.items[i].name));
        json_unsigned(json, "count", classes.items[i].count);
        json_unsigned(json, "bytes", classes.items[i].bytes);
        json_unsigned(json, "retained", classes.items[i].retained);
        json_end_object(json);
    }
    json_end_array(json);
    json_end_object(json);
    release(classes.items);
}
