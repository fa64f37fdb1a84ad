/* The tables and heaps of an assembly's metadata, as in ECMA-335, partition II, 22 and 24. Any row
   or index may be asked for: one that does not exist gives 0, "" or a bad span. */
#ifndef METADATA_TABLES_H
#define METADATA_TABLES_H

#include "metadata/span.h"

/* clang-format off */
typedef enum TableId {
    MODULE, TYPE_REF, TYPE_DEF, FIELD_POINTER, FIELD, METHOD_POINTER, METHOD_DEF, PARAM_POINTER,
    PARAM, INTERFACE_IMPL, MEMBER_REF, CONSTANT, ATTRIBUTE, FIELD_MARSHAL, SECURITY, CLASS_LAYOUT,
    FIELD_LAYOUT, SIGNATURE, EVENT_MAP, EVENT_POINTER, EVENT, PROPERTY_MAP, PROPERTY_POINTER,
    PROPERTY, METHOD_SEMANTICS, METHOD_IMPL, MODULE_REF, TYPE_SPEC, IMPL_MAP, FIELD_RVA, EDIT_LOG,
    EDIT_MAP, ASSEMBLY, ASSEMBLY_CPU, ASSEMBLY_OS, ASSEMBLY_REF, ASSEMBLY_REF_CPU, ASSEMBLY_REF_OS,
    FILE_TABLE, EXPORTED_TYPE, RESOURCE, NESTED_CLASS, GENERIC_PARAM, METHOD_SPEC, CONSTRAINT,
    TABLE_COUNT
} TableId;

/* The columns that are read. */
enum { TYPE_FLAGS, TYPE_NAME, TYPE_NAMESPACE, TYPE_BASE, TYPE_FIELDS, TYPE_METHODS };
enum { TYPE_REF_SCOPE }; /* and then the name and the namespace, as in a TYPE_DEF */
enum { FIELD_FLAGS, FIELD_NAME, FIELD_SIGNATURE };
enum { ATTRIBUTE_OWNER, ATTRIBUTE_CONSTRUCTOR, ATTRIBUTE_VALUE };
enum { CLASS_LAYOUT_PACK, CLASS_LAYOUT_SIZE, CLASS_LAYOUT_TYPE };
enum { FIELD_LAYOUT_OFFSET, FIELD_LAYOUT_FIELD };
enum { NESTED_INNER, NESTED_OUTER };
enum { MEMBER_REF_PARENT = 0, TYPE_SPEC_SIGNATURE = 0, MODULE_MVID = 2, GENERIC_PARAM_OWNER = 2,
       ASSEMBLY_REF_NAME = 6, WIDEST_ROW = 9 };
/* clang-format on */

/* A longer name is read as "". */
enum { LONGEST_NAME = 1023 };

typedef struct Row {
    TableId table;
    uint32_t number; /* from 1; 0 is none */
} Row;

typedef struct MetadataTable {
    Span rows;
    uint32_t count;
    uint8_t starts[WIDEST_ROW + 1]; /* of each column; after the last, the size of a row */
} MetadataTable;

typedef struct Tables {
    Span strings, blobs, guids;
    MetadataTable of[TABLE_COUNT];
} Tables;

/* The tables point into the metadata. Returns the part that could not be read, if it is bad. */
Span tables_read(Tables *tables, Span metadata);

uint32_t number_in(const Tables *tables, Row row, unsigned column);
const char *string_in(const Tables *tables, Row row, unsigned column);
Span blob_in(const Tables *tables, Row row, unsigned column);

/* For a column that refers to a row, of one table or of one among several. */
Row row_in(const Tables *tables, Row row, unsigned column);

/* The TYPE_DEF, TYPE_REF or TYPE_SPEC that a signature refers to. */
Row take_type_row(Span *signature);

#endif
