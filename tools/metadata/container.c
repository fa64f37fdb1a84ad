#include "metadata/container.h"

/* What an RVA, an address in the loaded image, is looked up in. */
typedef struct Sections {
    Span contents; /* from which the sections' offsets count */
    Span table;
    size_t entry_size; /* each ends, but for `trailer` bytes, in the four numbers of at_rva */
    size_t trailer;
} Sections;

/* A directory is an RVA and a size. A section is its virtual size, RVA, size and offset. */
static Span follow_directory(Sections sections, Span directory) {
    enum { SECTION_NUMBERS = 16 };
    uint32_t rva = take_number(&directory, 4), size = take_number(&directory, 4);
    while (sections.table.size && !directory.is_bad) {
        Span entry = span_from(take(&sections.table, sections.entry_size),
                               sections.entry_size - sections.trailer - SECTION_NUMBERS);
        uint32_t start = number_at(entry, 4, 4), length = number_at(entry, 8, 4);
        if (rva >= start && rva - start < length)
            return span_part(sections.contents, (uint64_t)number_at(entry, 12, 4) + rva - start,
                             size);
    }
    return (Span){directory.at, 0, true};
}

static Span metadata_of(Sections sections, Span cli_directory) {
    enum { METADATA_DIRECTORY = 8 };
    Span cli_header = follow_directory(sections, cli_directory);
    return follow_directory(sections, span_from(cli_header, METADATA_DIRECTORY));
}

static Span metadata_of_pe(Span file) {
    enum { HEADER_POINTER = 0x3c, SECTION_COUNT = 6, OPTIONAL_SIZE = 20, OPTIONAL_HEADER = 24 };
    enum { MAGIC_64 = 0x20b, DIRECTORIES_32 = 96, DIRECTORIES_64 = 112, CLI_DIRECTORY = 14 * 8 };
    enum { SECTION_SIZE = 40, SECTION_TRAILER = 16 };
    Span header = span_from(file, number_at(file, HEADER_POINTER, 4));
    if (!span_starts_with(header, "PE\0\0", 4)) return (Span){header.at, 0, true};
    Span rest = span_from(header, OPTIONAL_HEADER);
    Span optional = take(&rest, number_at(header, OPTIONAL_SIZE, 2));
    Span table = take(&rest, (uint64_t)number_at(header, SECTION_COUNT, 2) * SECTION_SIZE);
    size_t directories = number_at(optional, 0, 2) == MAGIC_64 ? DIRECTORIES_64 : DIRECTORIES_32;
    return metadata_of((Sections){file, table, SECTION_SIZE, SECTION_TRAILER},
                       span_from(optional, directories + CLI_DIRECTORY));
}

/* "WbIL", two u16 of version, a u16 count of sections, a u16, two directories, the sections. */
static Span metadata_of_webcil(Span payload) {
    enum { SECTION_COUNT = 8, CLI_DIRECTORY = 12, SECTIONS = 28, SECTION_SIZE = 16 };
    if (!span_starts_with(payload, "WbIL\0\0", 6)) return (Span){payload.at, 0, true};
    Span table =
        span_part(payload, SECTIONS, (uint64_t)number_at(payload, SECTION_COUNT, 2) * SECTION_SIZE);
    return metadata_of((Sections){payload, table, SECTION_SIZE, 0},
                       span_from(payload, CLI_DIRECTORY));
}

static uint64_t take_uleb(Span *span) {
    uint64_t number = 0;
    for (uint32_t shift = 0, byte = 0x80; byte >= 0x80 && shift < 35; shift += 7) {
        byte = take_number(span, 1);
        number |= (uint64_t)(byte & 0x7f) << shift;
    }
    return number;
}

/* A section of a WebAssembly module, or a segment of its data: a byte, a size, and contents. */
static Span take_wasm_part(Span *span, uint32_t *kind) {
    *kind = take_number(span, 1);
    return take(span, take_uleb(span));
}

/* The payload is the second segment of the data section. */
static Span payload_of_wasm(Span file) {
    enum { WASM_HEADER = 8, DATA_SECTION = 11 };
    Span sections = span_from(file, WASM_HEADER), data = sections;
    uint32_t kind = 0;
    while (kind != DATA_SECTION && !data.is_bad) data = take_wasm_part(&sections, &kind);
    take_uleb(&data);
    take_wasm_part(&data, &kind);
    return take_wasm_part(&data, &kind);
}

bool has_container_magic(Span start) {
    return span_starts_with(start, "MZ", 2) || span_starts_with(start, "\0asm", 4) ||
           span_starts_with(start, "WbIL", 4);
}

Span find_metadata(Span file) {
    if (span_starts_with(file, "MZ", 2)) return metadata_of_pe(file);
    return metadata_of_webcil(span_starts_with(file, "\0asm", 4) ? payload_of_wasm(file) : file);
}
