#include <inttypes.h>

#include "formats/short_names.h"
#include "reports/heap.h"
#include "reports/owners.h"
#include "reports/shots.h"

enum { CLASS_COLUMNS = 32 };

static void add_objects(Out *out, const char *key, const Labels *labels,
                        const LargeObjects *objects) {
    EACH_ROW (i, out, key, objects->count) {
        const LargeObject *object = &objects->items[i];
        const char *name = label_text(labels, object->class_name);
        out_bytes(out, "bytes", "Own size", object->bytes);
        out_bytes(out, "retained", "Retained", object->retained);
        out_address(out, "address", "Address", object->address);
        out_name(out, "class", "Class", out->json ? name : shorten_name(name, CLASS_COLUMNS));
        out_sentence(out, "owner", "Owner",
                     out->json ? label_text(labels, object->owner.name)
                               : describe_owner(labels, &object->owner));
    }
}

void report_largest_objects(Out *out, const LargestObjects *largest) {
    const HeapGraph *graph = largest->graph;
    Formatted shot = format_shot(graph->shot);
    out_shot(out, graph->shot);
    out_shot_caveats(out, graph->recording, graph->shot, graph->gaps);
    if (!largest->by_size.count && !out->json) {
        out_note(out, "No class in shot %s matches.", shot.text);
        return;
    }
    out_heading(out, "The largest objects in shot %s", shot.text);
    add_objects(out, "by_size", graph->labels, &largest->by_size);
    out_heading(out, "Those that retain most");
    add_objects(out, "by_retained", graph->labels, &largest->by_retained);
    out_note(out, "'mlpd why --shot %" PRIu64 " ADDRESS' tells more about one.",
             graph->shot->number);
}
