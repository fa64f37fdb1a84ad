/* Padding: what flash memory, block transfers and shells add to the end of a file. */
#ifndef INPUT_PADDING_H
#define INPUT_PADDING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* How the bytes that have gone by end. It starts as all zero. */
typedef struct Tail {
    uint64_t padding; /* how many of the last bytes could be that */
    /* The last eight bytes, and the last eight ahead of the padding; the latest is the highest. */
    uint64_t last, last_before_padding;
} Tail;

void tail_add(Tail *tail, const uint8_t *bytes, size_t size);

/* How many of the first bytes could be padding. */
size_t leading_padding(const uint8_t *bytes, size_t size);

#endif
