#include "digest.h"

typedef struct Input {
    const uint8_t *at, *end;
} Input;

static ptrdiff_t read_piece(void *user, void *bytes, size_t capacity) {
    Input *input = user;
    size_t count = 0;
    while (count < capacity && input->at < input->end) ((uint8_t *)bytes)[count++] = *input->at++;
    return (ptrdiff_t)count;
}

const char *digest_bytes(const uint8_t *bytes, size_t size, Way way, char line[LOG_DIGEST_SIZE]) {
    static unsigned char block[1 << 20];
    Input input = {bytes, bytes + size};
    mlpd_options options = {.window_size = MLPD_MIN_WINDOW, .path = MLPD_PATH_SIMD};
    mlpd_decoder d;
    options.allocator = mlpd_block_allocator(
        block, way == FROM_STREAM ? MLPD_BLOCK_SIZE(MLPD_MIN_WINDOW) : sizeof block);
    if (way == FILTERED) options.kinds = MLPD_KIND_BIT(MLPD_GC) | MLPD_KIND_BIT(MLPD_GC_MOVES);
    if (way == FROM_STREAM)
        mlpd_open_stream(&d, read_piece, &input, &options);
    else
        mlpd_open_memory(&d, bytes, size, &options);
#ifndef MLPD_NO_TIME_ORDER
    if (way == IN_TIME_ORDER) mlpd_order_by_time(&d, 0);
#endif
    const char *path = mlpd_path_name(&d);
    digest_log(&d, line);
    mlpd_close(&d);
    return path;
}
