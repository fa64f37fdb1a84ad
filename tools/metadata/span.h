/* Bounded reading of an assembly's bytes, all of which are untrusted. A read past the end gives 0
   and marks the span, so a structure is read as it is laid out and then checked once. */
#ifndef METADATA_SPAN_H
#define METADATA_SPAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct Span {
    const uint8_t *at;
    size_t size;
    bool is_bad;
} Span;

/* Splits off the first bytes. If there are too few, both parts are empty and bad. */
static inline Span take(Span *span, uint64_t size) {
    if (span->is_bad || size > span->size) return *span = (Span){span->at, 0, true};
    Span part = {span->at, (size_t)size, false};
    span->at += part.size;
    span->size -= part.size;
    return part;
}

static inline Span span_from(Span span, uint64_t offset) {
    take(&span, offset);
    return span;
}

static inline Span span_part(Span span, uint64_t offset, uint64_t size) {
    take(&span, offset);
    return take(&span, size);
}

/* A little-endian number of 1 to 4 bytes. */
static inline uint32_t take_number(Span *span, size_t size) {
    Span bytes = take(span, size);
    uint32_t number = 0;
    while (bytes.size) number = number << 8 | bytes.at[--bytes.size];
    return number;
}

static inline uint32_t number_at(Span span, uint64_t offset, size_t size) {
    take(&span, offset);
    return take_number(&span, size);
}

/* A number of signatures and blobs. Big-endian: 0xxxxxxx; 10xxxxxx and a byte; or 110xxxxx and 3.
 */
static inline uint32_t take_packed(Span *span) {
    uint32_t number = take_number(span, 1);
    if (number < 0x80) return number;
    int more = number < 0xc0 ? 1 : 3;
    for (number &= 0x3f; more; more--) number = number << 8 | take_number(span, 1);
    return number;
}

static inline bool span_starts_with(Span span, const char *bytes, size_t size) {
    return span.size >= size && memcmp(span.at, bytes, size) == 0;
}

#endif
