#include "input/reader.h"

#include <string.h>

#include "input/padding.h"
#include "system/messages.h"

void reader_open(Reader *reader, Source *source, uint64_t begin) {
    *reader = (Reader){.source = source, .begin = begin, .padding_end = UINT64_MAX};
}

ptrdiff_t reader_read(void *user, void *bytes, size_t capacity) {
    Reader *reader = user;
    Source *source = reader->source;
    size_t size = LESSER(capacity, SOURCE_READ_SIZE);
    if (reader->offset < reader->begin) {
        size = (size_t)LESSER(size, reader->begin - reader->offset);
        memset(bytes, 0, size);
        reader->offset += size;
        return (ptrdiff_t)size;
    }
    ptrdiff_t count = source_read(source, bytes, size);
    if (count <= 0) return count;
    size = (size_t)count;
    if (reader->padding_end == reader->offset) reader->padding_end += leading_padding(bytes, size);
    reader->piece_offset = reader->offset;
    reader->run_before_piece = reader->run_before_offset;
    reader->offset += size;
    size_t padding = trailing_padding(bytes, size);
    if (padding < size) reader->run_before_offset = reader->offset - padding;
    progress_show("reading", source->position, source->facts.is_regular ? source->facts.size : 0);
    return count;
}

void reader_watch_padding(Reader *reader, uint64_t offset) {
    reader->padding_end = offset;
    if (offset < reader->piece_offset && offset < reader->run_before_piece) return;
    size_t size = (size_t)(reader->offset - reader->piece_offset);
    size_t skipped = (size_t)(GREATER(offset, reader->piece_offset) - reader->piece_offset);
    const uint8_t *piece = source_latest_piece(reader->source, reader->piece_offset, size);
    reader->padding_end =
        reader->piece_offset + skipped + leading_padding(piece + skipped, size - skipped);
}
