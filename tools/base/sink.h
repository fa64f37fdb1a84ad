/* Gathers small pieces of output for one fwrite. A listing has billions of pieces, and a call into
   stdio for each would take most of its time. Start one as `Sink sink = {.file = stdout};`. */
#ifndef BASE_SINK_H
#define BASE_SINK_H

#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef struct Sink {
    FILE *file;      /* NULL to only measure */
    uint64_t passed; /* the bytes that have left `bytes` */
    size_t used;
    char bytes[4096];
} Sink;

/* Passes all on to the file, whose ferror tells of a failure. */
void sink_flush(Sink *sink);

/* Private: passes bytes on without gathering them. */
void sink_pass(Sink *sink, const char *bytes, size_t size);

static inline void sink_bytes(Sink *sink, const char *bytes, size_t size) {
    if (size > sizeof sink->bytes - sink->used) sink_flush(sink);
    if (size > sizeof sink->bytes) {
        sink_pass(sink, bytes, size);
        return;
    }
    memcpy(sink->bytes + sink->used, bytes, size);
    sink->used += size;
}

static inline void sink_char(Sink *sink, char character) {
    sink_bytes(sink, &character, 1);
}

/* Text of our own. For text from a log there is text_put. */
static inline void sink_text(Sink *sink, const char *text) {
    sink_bytes(sink, text, strlen(text));
}

/* The same for at most LONGEST_WORD bytes, which it copies faster than a call of strlen returns. */
enum { LONGEST_WORD = 64 };
static inline void sink_word(Sink *sink, const char *word) {
    if (sink->used > sizeof sink->bytes - LONGEST_WORD) sink_flush(sink);
    size_t used = sink->used;
    for (size_t end = used + LONGEST_WORD; *word && used < end;) sink->bytes[used++] = *word++;
    sink->used = used;
}

void sink_spaces(Sink *sink, size_t count);

/* Numbers, with zeros in front up to `least_digits`: in decimal, and in hex after a prefix. */
void sink_decimal(Sink *sink, uint64_t number, int least_digits);
void sink_hex(Sink *sink, const char *prefix, uint64_t number, int least_digits);

#endif
