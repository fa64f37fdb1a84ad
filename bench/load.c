#include "bench.h"
#include "input/source.h"

uint8_t *load_log(const char *path, size_t *size) {
    Source source;
    source_open(&source, path, false);
    while (source_peek(&source) != MLPD_READ_END) continue;
    uint8_t *bytes = source.peeked.bytes.items;
    *size = source.peeked.bytes.count;
    source.peeked.bytes.items = NULL;
    source_close(&source);
    return bytes;
}
