#include "output/heap_json.h"

#include "formats/json.h"

static void write_shot(Json *json, const Heapshot *shot) {
    json_unsigned(json, "shot", shot->number);
    json_unsigned(json, "time", shot->begin);
    json_string(json, "state", heapshot_state_name(shot));
}

static void write_totals(Json *json, const HeapSummary *summary) {
    write_shot(json, summary->shot);
    json_unsigned(json, "objects", summary->objects);
    json_unsigned(json, "bytes", summary->bytes);
    json_unsigned(json, "dangling_references", summary->dangling_references);
    json_unsigned(json, "repeated_objects", summary->repeated_objects);
}

/* Leaves the owner's object open, for its sizes. */
static void begin_owner(Json *json, const Labels *labels, const OwnerSummary *owner) {
    json_begin_object(json, NULL);
    json_string(json, "name", label_text(labels, owner->name));
    json_string(json, "kind", owner->kind);
    json_begin_array(json, "chain");
    for (const ChainLink *link = owner->chain; link < owner->chain + owner->chain_length; link++) {
        json_begin_object(json, NULL);
        json_string(json, "class", label_text(labels, link->class_name));
        json_unsigned(json, "count", link->count);
        json_unsigned(json, "retained", link->retained);
        json_end_object(json);
    }
    json_end_array(json);
}

/* -- One shot -- */

static void write_shot_list(Json *json, const Heapshots *shots) {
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

void write_heap_json(const Heapshots *shots, const HeapSummary *summary) {
    Json json = {.out.file = stdout};
    json_begin_object(&json, NULL);
    write_totals(&json, summary);
    write_shot_list(&json, shots);
    json_begin_array(&json, "owners");
    for (size_t i = 0; i < summary->owners.count; i++) {
        begin_owner(&json, summary->labels, &summary->owners.items[i]);
        json_unsigned(&json, "retained", summary->owners.items[i].retained);
        json_end_object(&json);
    }
    json_end_array(&json);
    json_begin_array(&json, "classes");
    for (size_t i = 0; i < summary->classes.count; i++) {
        const ClassSummary *class = &summary->classes.items[i];
        json_begin_object(&json, NULL);
        json_string(&json, "name", label_text(summary->labels, class->name));
        json_unsigned(&json, "count", class->count);
        json_unsigned(&json, "bytes", class->bytes);
        json_unsigned(&json, "retained", class->retained);
        json_end_object(&json);
    }
    json_end_array(&json);
    json_end_object(&json);
}

/* -- Growth -- */

static void write_side(Json *json, const char *key, const HeapSummary *summary) {
    if (!summary->shot) {
        json_null(json, key);
        return;
    }
    json_begin_object(json, key);
    write_totals(json, summary);
    json_end_object(json);
}

static void write_changes(Json *json, const char *key, const Changes *changes,
                          const Labels *labels) {
    json_begin_array(json, key);
    for (size_t i = 0; i < changes->count; i++) {
        const Change *change = &changes->items[i];
        if (change->owner) {
            begin_owner(json, labels, change->owner);
            json_unsigned(json, "retained", change->bytes[1]);
        } else {
            json_begin_object(json, NULL);
            json_string(json, "name", label_text(labels, change->name));
            json_unsigned(json, "count", change->counts[1]);
            json_unsigned(json, "bytes", change->bytes[1]);
            json_signed(json, "count_growth", difference(change->counts[0], change->counts[1]));
        }
        json_signed(json, "growth", growth_of(change));
        json_end_object(json);
    }
    json_end_array(json);
}

static void write_survivors(Json *json, const HeapGrowth *growth) {
    const Labels *labels = growth->shots[1].labels;
    json_begin_array(json, "sites");
    for (size_t i = 0; i < growth->survivors.count; i++) {
        const Survivors *row = &growth->survivors.items[i];
        json_begin_object(json, NULL);
        json_string(json, "method", label_text(labels, row->method));
        json_string(json, "class", label_text(labels, row->class_name));
        json_unsigned(json, "count", row->count);
        json_unsigned(json, "bytes", row->bytes);
        json_end_object(json);
    }
    json_end_array(json);
}

void write_heap_growth_json(const HeapGrowth *growth) {
    const HeapSummary *from = &growth->shots[0], *to = &growth->shots[1];
    Json json = {.out.file = stdout};
    json_begin_object(&json, NULL);
    write_side(&json, "from", from);
    write_side(&json, "to", to);
    json_signed(&json, "growth", difference(from->bytes, to->bytes));
    json_signed(&json, "count_growth", difference(from->objects, to->objects));
    write_changes(&json, "owners", &growth->owners, to->labels);
    write_changes(&json, "classes", &growth->classes, to->labels);
    if (growth->has_survivors)
        write_survivors(&json, growth);
    else
        json_null(&json, "sites");
    json_end_object(&json);
}

/* -- Paths -- */

static void write_path(Json *json, const HeapPaths *paths, const MergedPath *path) {
    const HeapGraph *graph = paths->graph;
    const PathStep *steps[MOST_STEPS + 1];
    size_t step_count = heap_path_steps(paths, path, steps);
    const Owner *owner = owner_at(graph, steps[0]->node);
    json_begin_object(json, NULL);
    json_unsigned(json, "count", path->count);
    json_unsigned(json, "bytes", path->bytes);
    json_address(json, "example", graph->addresses.items[path->example]);
    json_string(json, "owner", label_text(graph->labels, owner->name));
    json_string(json, "kind", owner->kind);
    json_unsigned(json, "shortest", path->shortest);
    json_unsigned(json, "longest", path->longest);
    json_begin_array(json, "steps");
    for (size_t i = 1; i < step_count; i++) {
        json_begin_object(json, NULL);
        json_string(json, "class", label_text(graph->labels, graph->names.items[steps[i]->node]));
        json_optional(json, "offset", steps[i]->offset != NO_OFFSET, steps[i]->offset);
        json_bool(json, "repeats", steps[i]->is_run);
        json_bool(json, "after_gap", steps[i]->follows_gap);
        json_end_object(json);
    }
    json_end_array(json);
    json_end_object(json);
}

void write_heap_paths_json(const Heapshot *shot, const HeapPaths *paths) {
    const HeapGraph *graph = paths->graph;
    Json json = {.out.file = stdout};
    json_begin_object(&json, NULL);
    write_shot(&json, shot);
    json_string(&json, "class",
                label_text(graph->labels, graph->names.items[paths->merged.items->example]));
    json_unsigned(&json, "count", paths->count);
    json_unsigned(&json, "bytes", paths->bytes);
    json_begin_array(&json, "paths");
    for (size_t i = 0; i < paths->merged.count; i++)
        write_path(&json, paths, &paths->merged.items[i]);
    json_end_array(&json);
    json_end_object(&json);
}
