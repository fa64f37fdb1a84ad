/* The Heaps and the Trend of tools/page/data.js. */
#include "formats/html.h"
#include "reports/page.h"
#include "reports/places.h"

/* -- Trees -- */

/* Such as "Hub.all: List<Session>", if one field leads to all its objects. */
static const char *name_of_branch(const Recording *recording, const Branch *branch) {
    Labels *labels = recording->labels;
    const char *name = label_text(labels, branch->class_name);
    if (!*field_suffix(recording, branch->field)) return name;
    return label_text(labels,
                      label_of_parts(labels, place_key(recording, branch->field), ": ", name));
}

SizeTree tree_of_heap(const HeapSummary *summary) {
    SizeTree tree = {0};
    ARRAY(const Branch *) branches = {0}; /* one for each node */
    ARRAY_PUSH(tree, (SizeNode){.name = "all", .size = summary->bytes});
    ARRAY_PUSH(branches, NULL);
    for (size_t i = 0; i < summary->owners.count; i++) {
        const OwnerSummary *owner = &summary->owners.items[i];
        ARRAY_PUSH(tree, (SizeNode){.name = label_text(summary->recording->labels, owner->name),
                                    .size = owner->trunk.retained});
        ARRAY_PUSH(branches, &owner->trunk);
    }
    for (size_t parent = 1; parent < branches.count; parent++) {
        for (size_t i = 0; i < branches.items[parent]->branch_count; i++) {
            const Branch *child = branch_at(summary, branches.items[parent], i);
            ARRAY_PUSH(tree, (SizeNode){parent, name_of_branch(summary->recording, child),
                                        child->retained, child->count});
            ARRAY_PUSH(branches, child);
        }
    }
    release(branches.items);
    return tree;
}

static void write_shot(Json *json, const Recording *recording, const Heapshot *shot) {
    json_unsigned(json, "number", shot->number);
    json_unsigned(json, "time", recording_elapsed(recording, shot->begin));
}

void write_page_heaps(Json *json, const char *key, const Page *page, size_t most_nodes) {
    json_begin_array(json, key);
    for (size_t i = 0; i < page->heaps.count; i++) {
        const PageHeap *heap = &page->heaps.items[i];
        json_begin_object(json, NULL);
        write_shot(json, page->overview->recording, heap->shot);
        json_string(json, "role", heap->role);
        write_size_tree(json, "tree", &heap->tree, most_nodes);
        json_end_object(json);
    }
    json_end_array(json);
}

/* -- The trend -- */

typedef struct RisenRow {
    uint64_t rise; /* from the first shot to its peak */
    const TrendRow *row;
} RisenRow;

static void write_row(Json *json, const HeapTrend *trend, const TrendRow *row) {
    const Recording *recording = trend->recording;
    json_begin_object(json, NULL);
    html_string(json, "name",
                row->kind ? place_key(recording, row->field)
                          : label_text(recording->labels, row->name));
    json_begin_array(json, "bytes");
    for (size_t i = 0; i < trend->shot_count; i++) json_unsigned(json, NULL, row->points[i].bytes);
    json_end_array(json);
    json_begin_array(json, "counts");
    for (size_t i = 0; i < trend->shot_count; i++) json_unsigned(json, NULL, row->points[i].count);
    json_end_array(json);
    json_end_object(json);
}

/* Returns how many were left out. */
static size_t write_rows(Json *json, const char *key, const HeapTrend *trend, const TrendRows *rows,
                         size_t most) {
    ARRAY(RisenRow) risen = {0};
    for (size_t i = 0; i < rows->count; i++) {
        const TrendRow *row = &rows->items[i];
        uint64_t peak = 0;
        for (size_t at = 0; at < trend->shot_count; at++)
            peak = GREATER(peak, row->points[at].bytes);
        ARRAY_PUSH(risen, (RisenRow){peak - row->points->bytes, row});
    }
    ARRAY_SORT(risen, compare_numbers);
    json_begin_array(json, key);
    for (; risen.count && most; most--) write_row(json, trend, risen.items[--risen.count].row);
    json_end_array(json);
    release(risen.items);
    return risen.count;
}

void write_page_trend(Json *json, const char *key, const HeapTrend *trend, size_t most_rows) {
    json_begin_object(json, key);
    json_begin_array(json, "shots");
    for (size_t i = 0; i < trend->shot_count; i++) {
        json_begin_object(json, NULL);
        write_shot(json, trend->recording, trend->shots[i]);
        json_end_object(json);
    }
    json_end_array(json);
    size_t left_out = write_rows(json, "places", trend, &trend->places, most_rows);
    left_out += write_rows(json, "classes", trend, &trend->classes, most_rows);
    json_unsigned(json, "leftOut", left_out);
    json_end_object(json);
}
