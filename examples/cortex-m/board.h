/* All that the firmware needs from its board. */
#ifndef BOARD_H
#define BOARD_H

#include <stddef.h>
#include <stdint.h>

/* A read callback for mlpd_open_stream. One for a UART would answer MLPD_READ_AGAIN when idle. */
ptrdiff_t board_read(void *unused, void *bytes, size_t capacity);

/* Waits for bytes, and says where they are until the next call. Returns BOARD_OVERRUN if some
   were lost before them, as a UART flags it, and BOARD_END if no more will come. */
enum { BOARD_END, BOARD_BYTES, BOARD_OVERRUN };
int board_receive(const unsigned char **bytes, const unsigned char **end);

void board_print(const char *text);
void board_print_number(uint64_t number, const char *after);

/* When this returns, the board prints how much stack was used, and stops with that status. */
int main(void);

#endif
