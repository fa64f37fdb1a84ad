/* Padding: what flash memory, block transfers and shells add to the end of a file. */
#ifndef INPUT_PADDING_H
#define INPUT_PADDING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Unwritten blocks, erased flash, XMODEM's filler, and line ends. */
static inline bool is_padding(uint8_t byte) {
    return byte == 0 || byte == 0xff || byte == 0x1a || byte == '\n' || byte == '\r';
}

/* How many of the first bytes could be padding, and how many of the last. */
static inline size_t leading_padding(const uint8_t *bytes, size_t size) {
    size_t count = 0;
    while (count < size && is_padding(bytes[count])) count++;
    return count;
}

static inline size_t trailing_padding(const uint8_t *bytes, size_t size) {
    size_t count = 0;
    while (count < size && is_padding(bytes[size - 1 - count])) count++;
    return count;
}

#endif
