/* Decodes every kind of every format from the pieces that the board receives: fed, or with
   -DTHROUGH_CALLBACK through a callback that has nothing more after each piece. */
#include "examples/cortex-m/board.h"
#include "mlpd.h"

static const unsigned char *bytes, *end;
static int has_ended;

static ptrdiff_t take(void *unused, void *to, size_t capacity) {
    size_t count = 0;
    (void)unused;
    if (bytes == end) return has_ended ? MLPD_READ_END : MLPD_READ_AGAIN;
    while (bytes < end && count < capacity) ((unsigned char *)to)[count++] = *bytes++;
    return (ptrdiff_t)count;
}

int main(void) {
#ifdef THROUGH_CALLBACK
    const int is_fed = 0;
#else
    const int is_fed = 1;
#endif
    static unsigned char block[MLPD_BLOCK_SIZE(MLPD_MIN_WINDOW)];
    mlpd_options options = {.window_size = MLPD_MIN_WINDOW};
    mlpd_decoder d;
    mlpd_event e;
    options.allocator = mlpd_block_allocator(block, sizeof block);
    mlpd_status status =
        is_fed ? mlpd_open_fed(&d, &options) : mlpd_open_stream(&d, take, NULL, &options);
    while (status == MLPD_OK) {
        while ((status = mlpd_next_event(&d, &e)) == MLPD_AGAIN) {
            if (bytes == end && !board_receive(&bytes, &end)) has_ended = 1;
            if (is_fed && has_ended) mlpd_feed_end(&d);
            if (is_fed) bytes += mlpd_feed(&d, bytes, (size_t)(end - bytes));
        }
    }
    return status != MLPD_END;
}
