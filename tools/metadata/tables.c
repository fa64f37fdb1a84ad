#include "metadata/tables.h"

#include "base/memory.h"

/* What a column holds: one of these, or else the row of the table with that id. 0 ends a list. */
/* clang-format off */
enum {
    U16 = TABLE_COUNT, U32, STRING, GUID, BLOB,
    /* Coded indexes: a row of one of the tables in `choices`. */
    TYPE, SCOPE, PARENT, CONSTRUCTOR, IMPLEMENTATION, GENERIC, HAS_CONSTANT, HAS_MARSHAL,
    HAS_SECURITY, HAS_SEMANTICS, METHOD, FORWARDED, HAS_ATTRIBUTE
};

static const uint8_t columns[TABLE_COUNT][WIDEST_ROW] = {
    [MODULE] = {U16, STRING, GUID, GUID, GUID},
    [TYPE_REF] = {SCOPE, STRING, STRING},
    [TYPE_DEF] = {U32, STRING, STRING, TYPE, FIELD, METHOD_DEF},
    [FIELD_POINTER] = {FIELD},
    [FIELD] = {U16, STRING, BLOB},
    [METHOD_POINTER] = {METHOD_DEF},
    [METHOD_DEF] = {U32, U16, U16, STRING, BLOB, PARAM},
    [PARAM_POINTER] = {PARAM},
    [PARAM] = {U16, U16, STRING},
    [INTERFACE_IMPL] = {TYPE_DEF, TYPE},
    [MEMBER_REF] = {PARENT, STRING, BLOB},
    [CONSTANT] = {U16, HAS_CONSTANT, BLOB},
    [ATTRIBUTE] = {HAS_ATTRIBUTE, CONSTRUCTOR, BLOB},
    [FIELD_MARSHAL] = {HAS_MARSHAL, BLOB},
    [SECURITY] = {U16, HAS_SECURITY, BLOB},
    [CLASS_LAYOUT] = {U16, U32, TYPE_DEF},
    [FIELD_LAYOUT] = {U32, FIELD},
    [SIGNATURE] = {BLOB},
    [EVENT_MAP] = {TYPE_DEF, EVENT},
    [EVENT_POINTER] = {EVENT},
    [EVENT] = {U16, STRING, TYPE},
    [PROPERTY_MAP] = {TYPE_DEF, PROPERTY},
    [PROPERTY_POINTER] = {PROPERTY},
    [PROPERTY] = {U16, STRING, BLOB},
    [METHOD_SEMANTICS] = {U16, METHOD_DEF, HAS_SEMANTICS},
    [METHOD_IMPL] = {TYPE_DEF, METHOD, METHOD},
    [MODULE_REF] = {STRING},
    [TYPE_SPEC] = {BLOB},
    [IMPL_MAP] = {U16, FORWARDED, STRING, MODULE_REF},
    [FIELD_RVA] = {U32, FIELD},
    [EDIT_LOG] = {U32, U32},
    [EDIT_MAP] = {U32},
    [ASSEMBLY] = {U32, U16, U16, U16, U16, U32, BLOB, STRING, STRING},
    [ASSEMBLY_CPU] = {U32},
    [ASSEMBLY_OS] = {U32, U32, U32},
    [ASSEMBLY_REF] = {U16, U16, U16, U16, U32, BLOB, STRING, STRING, BLOB},
    [ASSEMBLY_REF_CPU] = {U32, ASSEMBLY_REF},
    [ASSEMBLY_REF_OS] = {U32, U32, U32, ASSEMBLY_REF},
    [FILE_TABLE] = {U32, STRING, BLOB},
    [EXPORTED_TYPE] = {U32, U32, STRING, STRING, IMPLEMENTATION},
    [RESOURCE] = {U32, U32, STRING, IMPLEMENTATION},
    [NESTED_CLASS] = {TYPE_DEF, TYPE_DEF},
    [GENERIC_PARAM] = {U16, U16, GENERIC, STRING},
    [METHOD_SPEC] = {METHOD, BLOB},
    [CONSTRAINT] = {GENERIC_PARAM, TYPE}};

/* A coded index has the choice in its low bits, and the row above them. A choice that is not in use
   is given as MODULE, which has one row and nothing that is looked for. */
typedef struct Choices {
    uint8_t bits, tables[32];
} Choices;

#define CODED(kind) [(kind) - TYPE]
static const Choices choices[] = {
    CODED(TYPE) = {2, {TYPE_DEF, TYPE_REF, TYPE_SPEC}},
    CODED(SCOPE) = {2, {MODULE, MODULE_REF, ASSEMBLY_REF, TYPE_REF}},
    CODED(PARENT) = {3, {TYPE_DEF, TYPE_REF, MODULE_REF, METHOD_DEF, TYPE_SPEC}},
    CODED(CONSTRUCTOR) = {3, {MODULE, MODULE, METHOD_DEF, MEMBER_REF}},
    CODED(IMPLEMENTATION) = {2, {FILE_TABLE, ASSEMBLY_REF, EXPORTED_TYPE}},
    CODED(GENERIC) = {1, {TYPE_DEF, METHOD_DEF}},
    CODED(HAS_CONSTANT) = {2, {FIELD, PARAM, PROPERTY}},
    CODED(HAS_MARSHAL) = {1, {FIELD, PARAM}},
    CODED(HAS_SECURITY) = {2, {TYPE_DEF, METHOD_DEF, ASSEMBLY}},
    CODED(HAS_SEMANTICS) = {1, {EVENT, PROPERTY}},
    CODED(METHOD) = {1, {METHOD_DEF, MEMBER_REF}},
    CODED(FORWARDED) = {1, {FIELD, METHOD_DEF}},
    CODED(HAS_ATTRIBUTE) = {5, {METHOD_DEF, FIELD, TYPE_REF, TYPE_DEF, PARAM, INTERFACE_IMPL,
        MEMBER_REF, MODULE, SECURITY, PROPERTY, EVENT, SIGNATURE, MODULE_REF, TYPE_SPEC, ASSEMBLY,
        ASSEMBLY_REF, FILE_TABLE, EXPORTED_TYPE, RESOURCE, GENERIC_PARAM, CONSTRAINT, METHOD_SPEC}}};
/* clang-format on */

/* -- Finding the tables -- */

/* `wide_heaps` has a bit for each of STRING, GUID and BLOB whose indexes take four bytes. */
static unsigned width_of(const Tables *tables, unsigned kind, uint32_t wide_heaps) {
    if (!kind) return 0;
    if (kind < TABLE_COUNT) return tables->of[kind].count > UINT16_MAX ? 4 : 2;
    if (kind <= U32) return kind == U32 ? 4 : 2;
    if (kind <= BLOB) return wide_heaps >> (kind - STRING) & 1 ? 4 : 2;
    const Choices *coded = &choices[kind - TYPE];
    for (size_t i = 0; i < COUNT_OF(coded->tables); i++)
        if (tables->of[coded->tables[i]].count >> (16 - coded->bits)) return 4;
    return 2;
}

/* The flags are at 6, a mask of the tables present at 8, and their counts of rows from 24. */
static Span read_rows(Tables *tables, Span stream) {
    enum { HAS_EXTRA_NUMBER = 0x40 };
    uint32_t flags = number_at(stream, 6, 1);
    uint64_t present = (uint64_t)number_at(stream, 12, 4) << 32 | number_at(stream, 8, 4);
    take(&stream, 24);
    for (unsigned id = 0; id < 64; id++) {
        uint32_t count = present >> id & 1 ? take_number(&stream, 4) : 0;
        if (id < TABLE_COUNT) tables->of[id].count = count;
    }
    if (flags & HAS_EXTRA_NUMBER) take(&stream, 4);
    /* These would put fields and methods in another order; only an edited assembly has them. */
    stream.is_bad |= tables->of[FIELD_POINTER].count || tables->of[METHOD_POINTER].count;
    for (unsigned id = 0; id < TABLE_COUNT; id++) {
        MetadataTable *table = &tables->of[id];
        for (unsigned i = 0; i < WIDEST_ROW; i++)
            table->starts[i + 1] =
                (uint8_t)(table->starts[i] + width_of(tables, columns[id][i], flags));
        table->rows = take(&stream, (uint64_t)table->count * table->starts[WIDEST_ROW]);
    }
    return stream;
}

/* "BSJB", 8 bytes, a version with its length, a u16, and a u16 count of streams. Each of those has
   an offset, a size, and a name that ends in a zero and is padded to four bytes. */
Span tables_read(Tables *tables, Span metadata) {
    Span header = span_from(metadata, 12), rows = {metadata.at, 0, true};
    *tables = (Tables){0};
    if (!span_starts_with(metadata, "BSJB", 4)) return rows;
    take(&header, (uint64_t)take_number(&header, 4) + 2);
    for (uint32_t count = take_number(&header, 2); count && !header.is_bad; count--) {
        uint32_t offset = take_number(&header, 4), size = take_number(&header, 4);
        Span stream = span_part(metadata, offset, size);
        if (stream.is_bad) return stream;
        if (span_starts_with(header, "#~", 3) || span_starts_with(header, "#-", 3)) rows = stream;
        if (span_starts_with(header, "#Strings", 9)) tables->strings = stream;
        if (span_starts_with(header, "#Blob", 6)) tables->blobs = stream;
        if (span_starts_with(header, "#GUID", 6)) tables->guids = stream;
        while (take_number(&header, 4) >> 24) continue;
    }
    return header.is_bad ? header : read_rows(tables, rows);
}

/* -- Cells -- */

uint32_t number_in(const Tables *tables, Row row, unsigned column) {
    const MetadataTable *table = &tables->of[row.table];
    if (!row.number) return 0;
    uint64_t start = (uint64_t)(row.number - 1) * table->starts[WIDEST_ROW];
    return number_at(table->rows, start + table->starts[column],
                     (size_t)(table->starts[column + 1] - table->starts[column]));
}

const char *string_in(const Tables *tables, Row row, unsigned column) {
    uint32_t offset = number_in(tables, row, column);
    if (offset >= tables->strings.size) return "";
    Span text = span_from(tables->strings, offset);
    return memchr(text.at, 0, LESSER(text.size, LONGEST_NAME + 1)) ? (const char *)text.at : "";
}

Span blob_in(const Tables *tables, Row row, unsigned column) {
    uint32_t offset = number_in(tables, row, column);
    if (offset >= tables->blobs.size) return (Span){.is_bad = true};
    Span rest = span_from(tables->blobs, offset);
    return take(&rest, take_packed(&rest));
}

static Row decode_row(unsigned kind, uint32_t index) {
    if (kind < TABLE_COUNT) return (Row){(TableId)kind, index};
    const Choices *coded = &choices[kind - TYPE];
    return (Row){(TableId)coded->tables[index & ((1u << coded->bits) - 1)], index >> coded->bits};
}

Row row_in(const Tables *tables, Row row, unsigned column) {
    return decode_row(columns[row.table][column], number_in(tables, row, column));
}

Row take_type_row(Span *signature) {
    return decode_row(TYPE, take_packed(signature));
}
