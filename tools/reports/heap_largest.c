#include <inttypes.h>

#include "formats/short_names.h"
#include "reports/heap.h"
#include "reports/owners.h"

enum { CLASS_COLUMNS = 32 };

static void add_objects(Document *document, Labels *labels, const LargeObjects *objects) {
    Table *table = document_table(document, "rrlnw", "Own size|Retained|Address|Class|Owner");
    for (size_t i = 0; i < objects->count; i++) {
        const LargeObject *object = &objects->items[i];
        char *name = shorten_name(label_text(labels, object->class_name), CLASS_COLUMNS);
        table_value(table, format_bytes(object->bytes));
        table_value(table, format_bytes(object->retained));
        table_value(table, format_address(object->address));
        table_cell(table, name);
        release(name);
        table_owner_cell(table, labels, &object->owner, NULL);
    }
}

void report_largest_objects(Document *document, const LargestObjects *largest) {
    const HeapGraph *graph = largest->graph;
    Formatted shot = format_shot(graph->shot);
    add_shot_caveats(document, graph->recording, graph->shot, graph->gaps, graph->bytes);
    if (!largest->by_size.count) {
        document_note(document, "No class in shot %s matches.", shot.text);
        return;
    }
    document_heading(document, "The largest objects in shot %s", shot.text);
    add_objects(document, graph->labels, &largest->by_size);
    document_heading(document, "Those that retain most");
    add_objects(document, graph->labels, &largest->by_retained);
    document_note(document, "'mlpd why --shot %" PRIu64 " ADDRESS' tells more about one.",
                  graph->shot->number);
}

static void write_objects(Json *json, const char *key, const Labels *labels,
                          const LargeObjects *objects) {
    json_begin_array(json, key);
    for (size_t i = 0; i < objects->count; i++) {
        const LargeObject *object = &objects->items[i];
        json_begin_object(json, NULL);
        json_address(json, "address", object->address);
        json_string(json, "class", label_text(labels, object->class_name));
        json_unsigned(json, "bytes", object->bytes);
        json_unsigned(json, "retained", object->retained);
        json_string(json, "owner", label_text(labels, object->owner.name));
        json_end_object(json);
    }
    json_end_array(json);
}

void report_largest_objects_json(Json *json, const char *key, const LargestObjects *largest) {
    json_begin_object(json, key);
    write_shot(json, largest->graph->shot);
    write_objects(json, "by_size", largest->graph->labels, &largest->by_size);
    write_objects(json, "by_retained", largest->graph->labels, &largest->by_retained);
    json_end_object(json);
}
