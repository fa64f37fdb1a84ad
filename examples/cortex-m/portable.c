/* The parts of board.h that are the same on any processor. */
#include "board.h"

#ifndef BOARD_FIFO_SIZE
#define BOARD_FIFO_SIZE 16
#endif

/* The buffer stands for a UART's FIFO. To try an overrun, define BOARD_LOSES as the number of the
   filling that is lost. */
int board_receive(const unsigned char **bytes, const unsigned char **end) {
    static unsigned char fifo[BOARD_FIFO_SIZE];
    int result = BOARD_BYTES;
#ifdef BOARD_LOSES
    static uint32_t fillings;
    if (++fillings == BOARD_LOSES && board_read(NULL, fifo, sizeof fifo)) result = BOARD_OVERRUN;
#endif
    ptrdiff_t count = board_read(NULL, fifo, sizeof fifo);
    *bytes = fifo;
    *end = fifo + (count > 0 ? count : 0);
    return count > 0 ? result : BOARD_END;
}

/* By subtraction, since a 64-bit division would link most of a kilobyte of libgcc. */
void board_print_number(uint64_t number, const char *after) {
    char text[21], *digit = text;
    int places = 1;
    for (uint64_t power = 10; places < 20 && power <= number; power *= 10) places++;
    while (places--) {
        uint64_t power = 1;
        for (int i = 0; i < places; i++) power *= 10;
        for (*digit = '0'; number >= power; number -= power) ++*digit;
        digit++;
    }
    *digit = 0;
    board_print(text);
    board_print(after);
}
