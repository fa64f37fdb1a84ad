/* Prints the line that tests/platforms/digest.c gives for a stream. */
#include "examples/cortex-m/board.h"
#include "event_hash.h"

/* Odd sizes, so that events start at every alignment in the window. */
static ptrdiff_t read_piece(void *user, void *bytes, size_t capacity) {
    return board_read(user, bytes, capacity < 509 ? capacity : 509);
}

int main(void) {
    static unsigned char block[1 + MLPD_BLOCK_SIZE(MLPD_MIN_WINDOW)];
    char line[LOG_DIGEST_SIZE];
    mlpd_options options = {.window_size = MLPD_MIN_WINDOW};
    mlpd_decoder d;
    options.allocator = mlpd_block_allocator(block + 1, sizeof block - 1);
    mlpd_open_stream(&d, read_piece, NULL, &options);
    digest_log(&d, line);
    mlpd_close(&d);
    board_print(line);
    return 0;
}
