#include "input/unpackers.h"

#include <string.h>

#include "base/memory.h"

/* Status 2 is a warning about bytes after the stream. But gzip takes a single one for a second
   stream that is cut; the four bytes before it then hold the size. */
static bool excuse_gzip(int status, const Tail *fed, uint64_t size) {
    return status == 2 || (status == 1 && fed->padding && size > 0 &&
                           (uint32_t)(fed->last >> 24) == (uint32_t)size);
}

/* A stream ends in "YZ", and xz allows only zeros after it, in fours. */
static bool excuse_xz(int status, const Tail *fed, uint64_t size) {
    (void)size;
    return status == 2 ||
           (status == 1 && fed->padding && fed->last_before_padding >> 48 == ('Y' | 'Z' << 8));
}

/* With -f, zstd passes on what follows its stream. bzip2 ignores that. */
static const Unpacker unpackers[] = {
    {"\x1f\x8b\x08", "gzip", "-dc", excuse_gzip},
    {"\3757zXZ", "xz", "-dc", excuse_xz},
    {"\x28\xb5\x2f\xfd", "zstd", "-dcf", NULL},
    {"\x50\x2a\x4d\x18", "zstd", "-dcf", NULL}, /* as pzstd writes it */
    {"BZh", "bzip2", "-dc", NULL},
};

const Unpacker *find_unpacker(const uint8_t *bytes, size_t size) {
    for (const Unpacker *one = unpackers; one < unpackers + COUNT_OF(unpackers); one++)
        if (size >= strlen(one->magic) && memcmp(bytes, one->magic, strlen(one->magic)) == 0)
            return one;
    return NULL;
}
