/* shrink_log LOG: writes a seed to stdout that keeps the first few events of each kind. Hot kinds
   keep enough for a SIMD burst. Counters are left out, as they are not whole records. */
#define MLPD_IMPLEMENTATION
#include "mlpd.h"

#include "encoder.h"

enum { MAX_LOG = 16 << 20 };

static size_t bytes_to_keep(uint32_t kind) {
    switch (kind) {
    case MLPD_COUNTER:
    case MLPD_COUNTER_INFO: return 0;
    case MLPD_ALLOC:
    case MLPD_HEAP_OBJECT: return 300;
    case MLPD_GC:
    case MLPD_METHOD_ENTER:
    case MLPD_METHOD_LEAVE: return 120;
    default: return 20;
    }
}

int main(int argc, char **argv) {
    static uint8_t log[MAX_LOG];
    size_t kept[MLPD_KIND_LIMIT] = {0};
    Bytes seed = {0};
    mlpd_options options = {.path = MLPD_PATH_BYTE_LOOP}; /* which reads no further */
    mlpd_decoder d;
    mlpd_event e;
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file) return 1;
    mlpd_open_memory(&d, log, fread(log, 1, sizeof log, file), &options);
    fclose(file);
    append_bytes(&seed, log, (size_t)(d.window.at - log));
    for (uint64_t buffer_end = 0; mlpd_next_event(&d, &e) == MLPD_OK;) {
        if (kept[e.kind] >= bytes_to_keep(e.kind)) continue;
        if (buffer_end != d.place.buffer_end)
            encode(&seed, "buffer:%llu:%llu:%llu:%llu:%llu", (unsigned long long)e.thread,
                   (unsigned long long)e.time, (unsigned long long)d.place.pointer_base,
                   (unsigned long long)d.place.object_base, (unsigned long long)d.place.method);
        buffer_end = d.place.buffer_end;
        size_t size = (size_t)(d.window.at - log) - (size_t)e.offset;
        append_bytes(&seed, log + e.offset, size);
        kept[e.kind] += size;
    }
    mlpd_close(&d);
    int failed = fwrite(seed.data, 1, seed.size, stdout) != seed.size;
    free(seed.data);
    return failed;
}
