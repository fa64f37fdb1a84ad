/* With a 16-bit size_t and a 32-bit double: prints each counter in thousandths, each error, and the
   name of each method that is entered. All options are left at their defaults. */
#include "examples/cortex-m/board.h"
#include "mlpd.h"

static void print_double(double value) {
    if (value < 0) board_print("-");
    if (value != value)
        board_print("nan\n");
    else if (value > 1e38 || value < -1e38)
        board_print("inf\n");
    else
        board_print_number((uint64_t)((value < 0 ? -value : value) * 1000), "\n");
}

int main(void) {
    static unsigned char block[MLPD_BLOCK_SIZE(MLPD_DEFAULT_WINDOW) + 1100];
    mlpd_options options = {.allocator = mlpd_block_allocator(block, sizeof block)};
    mlpd_decoder d;
    mlpd_event e;
    mlpd_names names;
    mlpd_status status = mlpd_open_stream(&d, board_read, NULL, &options);
    mlpd_names_init(&names, &options.allocator);
    while (mlpd_can_continue(status)) {
        if ((status = mlpd_next_event(&d, &e)) != MLPD_OK)
            board_print_number(status, " is an error\n");
        else if (e.kind == MLPD_COUNTER)
            print_double(e.as.counter.value.f);
        else if (e.kind == MLPD_METHOD_ENTER)
            board_print(mlpd_names_method(&names, e.as.call.method, e.time));
        else
            status = mlpd_names_add(&names, &e);
    }
    return 0;
}
