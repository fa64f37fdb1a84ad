/* The image that the decoder's flash and RAM are measured against: the board and nothing else. */
#include "examples/cortex-m/board.h"

int main(void) {
    return (int)board_read(NULL, NULL, 0);
}
