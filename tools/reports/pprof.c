#include "reports/pprof.h"

#include <stdlib.h>
#include <string.h>

#include "formats/plain_name.h"

/* The field numbers of profile.proto, by message. */
enum {
    TOP_SAMPLE_TYPE = 1,
    TOP_SAMPLE = 2,
    TOP_MAPPING = 3,
    TOP_LOCATION = 4,
    TOP_FUNCTION = 5,
    TOP_STRING = 6,
    TOP_DEFAULT_TYPE = 14
};
enum { VALUE_TYPE_NAME = 1, VALUE_TYPE_UNIT = 2 };
enum { SAMPLE_LOCATION = 1, SAMPLE_VALUE = 2, SAMPLE_TAG = 3 };
enum { TAG_KEY = 1, TAG_TEXT = 2 };
enum { MAPPING_ID = 1, MAPPING_HAS_FUNCTIONS = 7 };
enum { LOCATION_ID = 1, LOCATION_MAPPING = 2, LOCATION_LINE = 4 };
enum { LINE_FUNCTION = 1 };
enum { FUNCTION_ID = 1, FUNCTION_NAME = 2 };

enum { WIRE_VARINT = 0, WIRE_BYTES = 2 };

/* The one mapping. It says that functions are named, or pprof would look for a binary. */
enum { MAPPING = 1 };

typedef struct ValueType {
    const char *name, *unit;
} ValueType;

/* For a cost's count and its amount. pprof shows the last by default. */
static const ValueType value_types[PROFILE_KIND_COUNT][2] = {
    [PROFILE_ALLOCATIONS] = {{"alloc_objects", "count"}, {"alloc_space", "bytes"}},
    [PROFILE_SAMPLES] = {{NULL, NULL}, {"samples", "count"}},
    [PROFILE_CALLS] = {{"calls", "count"}, {"wall", "nanoseconds"}}};

typedef ARRAY(uint8_t) Message;

/* A label's number is also that of its string, its function and its location. */
typedef struct Writer {
    FILE *out;
    const Profile *profile;
    Message top, outer, inner; /* one for each level of nesting; empty between fields */
    uint64_t string_count, class_key, no_site;
} Writer;

/* -- Protocol buffers -- */

static void put_varint(Message *message, uint64_t value) {
    for (; value >= 0x80; value >>= 7) ARRAY_PUSH(*message, (uint8_t)(value | 0x80));
    ARRAY_PUSH(*message, (uint8_t)value);
}

static void put_number(Message *message, unsigned field, uint64_t value) {
    put_varint(message, field << 3 | WIRE_VARINT);
    put_varint(message, value);
}

static void put_bytes(Message *message, unsigned field, const void *bytes, size_t size) {
    put_varint(message, field << 3 | WIRE_BYTES);
    put_varint(message, size);
    for (size_t i = 0; i < size; i++) ARRAY_PUSH(*message, ((const uint8_t *)bytes)[i]);
}

/* Moves `part` into a field, and leaves it empty. */
static void put_part(Message *message, unsigned field, Message *part) {
    put_bytes(message, field, part->items, part->count);
    part->count = 0;
}

static void write_field(Writer *writer, unsigned field, const void *bytes, size_t size) {
    put_bytes(&writer->top, field, bytes, size);
    fwrite(writer->top.items, 1, writer->top.count, writer->out);
    writer->top.count = 0;
}

static void write_outer(Writer *writer, unsigned field) {
    write_field(writer, field, writer->outer.items, writer->outer.count);
    writer->outer.count = 0;
}

/* -- The profile -- */

/* Returns its number. */
static uint64_t write_string(Writer *writer, const char *text) {
    write_field(writer, TOP_STRING, text, strlen(text));
    return writer->string_count++;
}

/* The function gets no system name: pprof would shorten that as if it were C++. */
static uint64_t write_function(Writer *writer, const char *text) {
    char *name = make_plain_name(text);
    uint64_t id = write_string(writer, name);
    release(name);
    put_number(&writer->outer, FUNCTION_ID, id);
    put_number(&writer->outer, FUNCTION_NAME, id);
    write_outer(writer, TOP_FUNCTION);

    put_number(&writer->outer, LOCATION_ID, id);
    put_number(&writer->outer, LOCATION_MAPPING, MAPPING);
    put_number(&writer->inner, LINE_FUNCTION, id);
    put_part(&writer->outer, LOCATION_LINE, &writer->inner);
    write_outer(writer, TOP_LOCATION);
    return id;
}

static void write_value_type(Writer *writer, ValueType type) {
    put_number(&writer->outer, VALUE_TYPE_NAME, write_string(writer, type.name));
    put_number(&writer->outer, VALUE_TYPE_UNIT, write_string(writer, type.unit));
    write_outer(writer, TOP_SAMPLE_TYPE);
}

static void write_sample(Writer *writer, const TallyRow *row) {
    const Stacks *stacks = &writer->profile->stacks;
    StackId frames[STACK_FRAME_LIMIT];
    size_t count = stack_list_frames(stacks, row->key, frames);
    for (size_t i = 0; i < count; i++)
        put_varint(&writer->inner, stack_top(stacks, frames[i]).method);
    if (!count) put_varint(&writer->inner, writer->no_site);
    put_part(&writer->outer, SAMPLE_LOCATION, &writer->inner);

    if (value_types[writer->profile->kind][0].name) put_varint(&writer->inner, row->sums.count);
    put_varint(&writer->inner, row->sums.amount < INT64_MAX ? row->sums.amount : INT64_MAX);
    put_part(&writer->outer, SAMPLE_VALUE, &writer->inner);

    if (row->subkey) {
        put_number(&writer->inner, TAG_KEY, writer->class_key);
        put_number(&writer->inner, TAG_TEXT, row->subkey);
        put_part(&writer->outer, SAMPLE_TAG, &writer->inner);
    }
    write_outer(writer, TOP_SAMPLE);
}

void write_pprof(FILE *out, const Profile *profile) {
    const Labels *labels = profile->stacks.labels;
    Writer writer = {.out = out, .profile = profile};
    write_string(&writer, "");
    for (Label label = 1; label <= labels->texts.count; label++)
        write_function(&writer, label_text(labels, label));
    writer.no_site = write_function(&writer, NO_SITE_TEXT);
    writer.class_key = write_string(&writer, "class");

    put_number(&writer.outer, MAPPING_ID, MAPPING);
    put_number(&writer.outer, MAPPING_HAS_FUNCTIONS, true);
    write_outer(&writer, TOP_MAPPING);

    const ValueType *types = value_types[profile->kind];
    if (types[0].name && profile->filter->by_count)
        put_number(&writer.top, TOP_DEFAULT_TYPE, writer.string_count);
    if (types[0].name) write_value_type(&writer, types[0]);
    write_value_type(&writer, types[1]);
    for (size_t i = 0; i < profile->costs.rows.count && !ferror(out); i++)
        write_sample(&writer, &profile->costs.rows.items[i]);
    release(writer.top.items);
    release(writer.outer.items);
    release(writer.inner.items);
}
