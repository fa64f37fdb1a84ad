/* Hands a source's bytes to a decoder, and measures the padding among them. */
#ifndef INPUT_READER_H
#define INPUT_READER_H

#include "input/source.h"

typedef struct Reader {
    Source *source;
    uint64_t offset; /* of the next byte */
    /* Zeros stand for the bytes before this, so that a decoder skips them as noise and its offsets
       still count from the start of the input. */
    uint64_t begin;
    uint64_t padding_end; /* of the run that reader_watch_padding was last shown, so far */

    /* Private. */
    uint64_t piece_offset; /* of the latest read */
    uint64_t run_before_piece,
        run_before_offset; /* where the padding begins that leads up to those */
} Reader;

/* The source has to stand at `begin`. */
void reader_open(Reader *reader, Source *source, uint64_t begin);

/* An mlpd_read_callback. */
ptrdiff_t reader_read(void *reader, void *bytes, size_t capacity);

/* Makes reader->padding_end follow the padding that begins at this offset, which has been read. */
void reader_watch_padding(Reader *reader, uint64_t offset);

#endif
