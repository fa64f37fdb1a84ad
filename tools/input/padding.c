#include "input/padding.h"

/* Unwritten blocks, erased flash, XMODEM's filler, and line ends. */
static bool is_padding(uint8_t byte) {
    return byte == 0 || byte == 0xff || byte == 0x1a || byte == '\n' || byte == '\r';
}

static uint64_t shift_in(uint64_t last, const uint8_t *bytes, size_t size) {
    for (size_t i = size > 8 ? size - 8 : 0; i < size; i++)
        last = last >> 8 | (uint64_t)bytes[i] << 56;
    return last;
}

void tail_add(Tail *tail, const uint8_t *bytes, size_t size) {
    size_t solid = size;
    while (solid && is_padding(bytes[solid - 1])) solid--;
    if (solid) tail->last_before_padding = shift_in(tail->last, bytes, solid);
    tail->padding = (solid ? 0 : tail->padding) + (size - solid);
    tail->last = shift_in(tail->last, bytes, size);
}

size_t leading_padding(const uint8_t *bytes, size_t size) {
    size_t count = 0;
    while (count < size && is_padding(bytes[count])) count++;
    return count;
}
