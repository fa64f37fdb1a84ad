/* The file's node 0 is a root that holds the owners; the graph's nodes follow. String 0 is empty,
   then come the labels, so that a Label is its own string's number. Edges are named by labels too.
   DevTools reads the keys in this very order. */
#include "reports/heapsnapshot.h"

#include <inttypes.h>

#include "formats/json.h"
#include "heap/fields.h"
#include "metadata/field_names.h"

/* Places in the lists of `meta`. Every node but the root is an "object": DevTools would fold an
   "array" into its holder, and drop the class of a "string". */
enum { NODE_OBJECT = 3, NODE_SYNTHETIC = 9, NODE_FIELDS = 5 };
enum { EDGE_ELEMENT = 1, EDGE_PROPERTY = 2, EDGE_WEAK = 6 };

/* DevTools leaves nodes of no size out of its summary. */
enum { OWNER_SIZE = 1 };

static const char meta[] =
    "{\"node_fields\":[\"type\",\"name\",\"id\",\"self_size\",\"edge_count\"],"
    "\"node_types\":[[\"hidden\",\"array\",\"string\",\"object\",\"code\",\"closure\",\"regexp\","
    "\"number\",\"native\",\"synthetic\",\"concatenated string\",\"sliced string\",\"symbol\","
    "\"bigint\",\"object shape\"],\"string\",\"number\",\"number\",\"number\"],"
    "\"edge_fields\":[\"type\",\"name_or_index\",\"to_node\"],"
    "\"edge_types\":[[\"context\",\"element\",\"property\",\"internal\",\"hidden\",\"shortcut\","
    "\"weak\"],\"string_or_number\",\"node\"],"
    "\"trace_function_info_fields\":[],\"trace_node_fields\":[],\"sample_fields\":[],"
    "\"location_fields\":[\"object_index\",\"script_id\",\"line\",\"column\"]}";

typedef struct Writer {
    Json json;
    const HeapGraph *graph;
    Map offset_labels, field_labels;
    Map owner_ids;
    uint64_t displaced_owners;
} Writer;

/* The id depends on the name alone, barring collisions, so that it too is the same in each shot.
   The hash is FNV-1a. */
static uint64_t id_of_owner(Writer *writer, const char *name) {
    enum { OWNER_IDS = 1 << 29 };
    uint64_t hash = 0xcbf29ce484222325u;
    for (; *name; name++) hash = (hash ^ (unsigned char)*name) * 0x100000001b3u;
    uint64_t place = hash % OWNER_IDS;
    /* Each owner that finds its place taken has one of its own above all these. */
    if ((*map_insert(&writer->owner_ids, place))++) place = OWNER_IDS + writer->displaced_owners++;
    return LAST_OBJECT_ID + 1 + place;
}

static void write_node(Json *json, unsigned type, Label name, uint64_t id, uint32_t size,
                       uint32_t edge_count) {
    json_unsigned(json, NULL, type);
    json_unsigned(json, NULL, name);
    json_unsigned(json, NULL, 2 * id + 1); /* V8 keeps even ids for native objects */
    json_unsigned(json, NULL, size);
    json_unsigned(json, NULL, edge_count);
}

static void write_nodes(Writer *writer, const uint32_t *ids) {
    const HeapGraph *graph = writer->graph;
    json_begin_array(&writer->json, "nodes");
    write_node(&writer->json, NODE_SYNTHETIC, NO_LABEL, 0, 0, (uint32_t)graph->owners.count);
    for (uint32_t node = 0; node < graph->node_count; node++) {
        bool is_object = node < graph->object_count;
        Label name = graph->names.items[node];
        write_node(&writer->json, NODE_OBJECT, name,
                   is_object ? ids[node] : id_of_owner(writer, label_text(graph->labels, name)),
                   is_object ? graph->sizes.items[node] : OWNER_SIZE,
                   edges_end(graph, node) - edges_begin(graph, node));
    }
    json_end_array(&writer->json);
}

/* A thread static is named with its class, which its owner does not tell. */
static Label label_of_field(Writer *writer, Field field) {
    const HeapGraph *graph = writer->graph;
    const char *text = field_text(graph->recording, field);
    if (text && !field.class_name) text = place_text(graph->recording, field);
    if (text) return label_by_address(graph->labels, &writer->field_labels, text);
    uint64_t *label = map_insert(&writer->offset_labels, field.offset);
    if (!*label) {
        char name[16] = "reference";
        if (field.offset != NO_OFFSET) snprintf(name, sizeof name, "+%" PRIu32, field.offset);
        *label = label_of_text(graph->labels, name);
    }
    return (Label)*label;
}

static void write_edge(Json *json, unsigned type, uint64_t name_or_index, uint32_t target) {
    json_unsigned(json, NULL, type);
    json_unsigned(json, NULL, name_or_index);
    json_unsigned(json, NULL, ((uint64_t)target + 1) * NODE_FIELDS);
}

/* Edges that do not hold are weak, so that DevTools finds the same dominators as we do. */
static void write_reference(Writer *writer, uint32_t node, uint32_t edge) {
    const HeapGraph *graph = writer->graph;
    uint32_t target = graph->targets.items[edge];
    Field field = field_at(graph, node, graph->offsets.items[edge]);
    FieldName name = field.is_root ? (FieldName){0}
                                   : name_field(graph->recording, field.class_name, field.offset);
    bool holds = edge_holds(graph, node, target);
    if (name.text && !*name.text && holds)
        write_edge(&writer->json, EDGE_ELEMENT,
                   (field.offset - name.offset) / graph->recording->header.pointer_size, target);
    else
        write_edge(&writer->json, holds ? EDGE_PROPERTY : EDGE_WEAK,
                   name.text && !*name.text ? label_of_text(graph->labels, "element")
                                            : label_of_field(writer, field),
                   target);
}

static void write_edges(Writer *writer) {
    const HeapGraph *graph = writer->graph;
    json_begin_array(&writer->json, "edges");
    for (uint32_t node = graph->object_count; node < graph->node_count; node++)
        write_edge(&writer->json, EDGE_ELEMENT, node - graph->object_count + 1, node);
    for (uint32_t node = 0; node < graph->node_count; node++)
        for (uint32_t edge = edges_begin(graph, node); edge < edges_end(graph, node); edge++)
            write_reference(writer, node, edge);
    json_end_array(&writer->json);
}

static void write_strings(Writer *writer) {
    const Labels *labels = writer->graph->labels;
    json_begin_array(&writer->json, "strings");
    json_string(&writer->json, NULL, "");
    for (size_t i = 0; i < labels->texts.count; i++)
        json_string(&writer->json, NULL, labels->texts.items[i]);
    json_end_array(&writer->json);
}

void write_heapsnapshot(FILE *out, const HeapGraph *graph, const uint32_t *ids) {
    static const char *const empty_lists[] = {"trace_function_infos", "trace_tree", "samples",
                                              "locations"};
    Writer writer = {.json.out.file = out, .graph = graph};
    Json *json = &writer.json;
    json_begin_object(json, NULL);
    json_begin_object(json, "snapshot");
    json_raw(json, "meta", meta);
    json_unsigned(json, "node_count", (uint64_t)graph->node_count + 1);
    json_unsigned(json, "edge_count", (uint64_t)graph->targets.count + graph->owners.count);
    json_unsigned(json, "trace_function_count", 0);
    json_end_object(json);
    write_nodes(&writer, ids);
    write_edges(&writer);
    for (size_t i = 0; i < COUNT_OF(empty_lists); i++) json_raw(json, empty_lists[i], "[]");
    write_strings(&writer);
    json_end_object(json);
}
