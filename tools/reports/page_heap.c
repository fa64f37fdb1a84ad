/* The heap's PackedTree and Trend of tools/page/data.js. */
#include "formats/html.h"
#include "heap/growth.h"
#include "reports/page.h"
#include "reports/places.h"
#include "reports/shots.h"

SizeTree tree_of_heap(const HeapSummary *summary) {
    Labels *labels = summary->recording->labels;
    Label title = label_of_parts(labels, "Who holds shot ", format_shot(summary->shot).text, "");
    SizeTree tree = {0};
    Branches branches = {0}; /* one for each node */
    ARRAY_PUSH(tree, (SizeNode){.name = label_text(labels, title), .size = summary->bytes});
    ARRAY_PUSH(branches, (Branch){0});
    for (size_t i = 0; i < summary->owners.count; i++) {
        const OwnerSummary *owner = &summary->owners.items[i];
        ARRAY_PUSH(tree, (SizeNode){.name = label_text(labels, owner->name),
                                    .size = owner->trunk.retained});
        ARRAY_PUSH(branches, owner->trunk);
    }
    for (size_t parent = 1; parent < branches.count; parent++) {
        for (size_t i = 0; i < branches.items[parent].branch_count; i++) {
            Branch child = *branch_at(summary, &branches.items[parent], i);
            const char *name = label_text(labels, child.class_name);
            if (*field_suffix(summary->recording, child.field))
                name = format_text("%s: %s", place_key(summary->recording, child.field), name);
            ARRAY_PUSH(tree, (SizeNode){parent, name, child.retained, child.count, false});
            ARRAY_PUSH(branches, child);
        }
    }
    release(branches.items);
    return tree;
}

typedef struct GrownClass {
    int64_t growth;
    const TrendRow *row;
} GrownClass;

static int compare_growth(const void *left, const void *right) {
    return COMPARE(((const GrownClass *)right)->growth, ((const GrownClass *)left)->growth);
}

static void write_class(Json *json, const HeapTrend *trend, const TrendRow *row) {
    json_begin_object(json, NULL);
    html_string(json, "name", label_text(trend->recording->labels, row->name));
    json_begin_array(json, "bytes");
    for (size_t i = 0; i < trend->shot_count; i++) json_unsigned(json, NULL, row->points[i].bytes);
    json_end_array(json);
    json_begin_array(json, "counts");
    for (size_t i = 0; i < trend->shot_count; i++) json_unsigned(json, NULL, row->points[i].count);
    json_end_array(json);
    json_end_object(json);
}

void write_page_trend(Json *json, const char *key, const HeapTrend *trend, size_t most_classes) {
    ARRAY(GrownClass) classes = {0};
    for (size_t i = 0; i < trend->classes.count; i++) {
        const TrendRow *row = &trend->classes.items[i];
        int64_t growth = difference(row->points[0].bytes, row->points[trend->shot_count - 1].bytes);
        ARRAY_PUSH(classes, (GrownClass){growth, row});
    }
    ARRAY_SORT(classes, compare_growth);
    size_t shown = LESSER(classes.count, most_classes);
    json_begin_object(json, key);
    json_begin_array(json, "shots");
    for (size_t i = 0; i < trend->shot_count; i++) {
        json_begin_object(json, NULL);
        json_unsigned(json, "number", trend->shots[i]->number);
        json_unsigned(json, "time", recording_elapsed(trend->recording, trend->shots[i]->begin));
        json_end_object(json);
    }
    json_end_array(json);
    json_begin_array(json, "classes");
    for (size_t i = 0; i < shown; i++) write_class(json, trend, classes.items[i].row);
    json_end_array(json);
    json_unsigned(json, "leftOut", classes.count - shown);
    json_end_object(json);
    release(classes.items);
}
