#include "base/sink.h"

enum { MOST_DIGITS = 20 };

void sink_pass(Sink *sink, const char *bytes, size_t size) {
    if (sink->file) fwrite(bytes, 1, size, sink->file);
    sink->passed += size;
}

void sink_flush(Sink *sink) {
    sink_pass(sink, sink->bytes, sink->used);
    sink->used = 0;
}

void sink_spaces(Sink *sink, size_t count) {
    while (count--) sink_char(sink, ' ');
}

/* Returns the end of room for that many digits, which are written backwards. */
static char *reserve_digits(Sink *sink, int count) {
    if (sink->used > sizeof sink->bytes - MOST_DIGITS) sink_flush(sink);
    sink->used += (size_t)count;
    return sink->bytes + sink->used;
}

void sink_decimal(Sink *sink, uint64_t number, int least_digits) {
    int count = 1;
    for (uint64_t bound = 10; count < MOST_DIGITS && number >= bound; bound *= 10) count++;
    if (count < least_digits) count = least_digits;
    for (char *digit = reserve_digits(sink, count); count--; number /= 10)
        *--digit = (char)('0' + number % 10);
}

void sink_hex(Sink *sink, const char *prefix, uint64_t number, int least_digits) {
    int count = least_digits;
    while (count < 16 && number >> 4 * count) count++;
    while (*prefix) sink_char(sink, *prefix++);
    for (char *digit = reserve_digits(sink, count); count--; number >>= 4)
        *--digit = "0123456789abcdef"[number & 15];
}
