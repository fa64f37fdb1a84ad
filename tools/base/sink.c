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

/* Returns the end of room for that many digits, which are written backwards. */
static char *reserve_digits(Sink *sink, int count) {
    if (sink->used > sizeof sink->bytes - MOST_DIGITS) sink_flush(sink);
    sink->used += (size_t)count;
    return sink->bytes + sink->used;
}

void sink_spaces(Sink *sink, size_t count) {
    static const char spaces[] = "                ";
    for (; count > sizeof spaces - 1; count -= sizeof spaces - 1) sink_text(sink, spaces);
    sink_bytes(sink, spaces, count);
}

/* Two digits at a time, since each division waits for the one before. */
void sink_decimal(Sink *sink, uint64_t number, int least_digits) {
    int count = 1;
    for (uint64_t bound = 10; count < MOST_DIGITS && number >= bound; bound *= 10) count++;
    if (count < least_digits) count = least_digits;
    char *digit = reserve_digits(sink, count);
    for (; count > 1; count -= 2, number /= 100) {
        unsigned pair = (unsigned)(number % 100);
        *--digit = (char)('0' + pair % 10);
        *--digit = (char)('0' + pair / 10);
    }
    if (count) *--digit = (char)('0' + number);
}

void sink_hex(Sink *sink, const char *prefix, uint64_t number, int least_digits) {
    int count = number >> 44 ? 12 : number >> 24 ? 7 : least_digits;
    while (count < 16 && number >> 4 * count) count++;
    sink_word(sink, prefix);
    for (char *digit = reserve_digits(sink, count); count--; number >>= 4)
        *--digit = "0123456789abcdef"[number & 15];
}
