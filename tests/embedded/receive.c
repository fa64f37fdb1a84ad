/* What the board alone spends on receiving a log, which the counts of instructions leave out. */
#include "examples/cortex-m/board.h"

int main(void) {
    const unsigned char *bytes, *end;
    while (board_receive(&bytes, &end)) continue;
    return 0;
}
