/* The least program that decodes every kind of every format and shows errors. The decoder is in a
   file of its own, so the options are not known when it is compiled. */
#include "examples/cortex-m/board.h"
#include "mlpd.h"

int main(void) {
    static unsigned char block[MLPD_BLOCK_SIZE(MLPD_MIN_WINDOW)];
    mlpd_options options = MLPD_OPTIONS_INIT;
    mlpd_decoder d;
    mlpd_event e;
    options.allocator = mlpd_block_allocator(block, sizeof block);
    options.window_size = MLPD_MIN_WINDOW;
    mlpd_status status = mlpd_open_stream(&d, board_read, NULL, &options);
    while (mlpd_can_continue(status)) status = mlpd_next_event(&d, &e);
    board_print(mlpd_last_error(&d)->message);
    board_print("\n");
    mlpd_close(&d);
    return status != MLPD_END;
}
