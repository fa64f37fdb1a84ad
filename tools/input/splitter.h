/* Splits a source into parts at its file headers. The decoder alone would miss a header that
   follows a cut buffer, and would read the next recording's first bytes as events. */
#ifndef INPUT_SPLITTER_H
#define INPUT_SPLITTER_H

#include "input/source.h"

typedef struct Splitter {
    Source *source;
    uint8_t *bytes;
    size_t taken, cleared, count; /* those before `cleared` are known to be in this part */
    bool header_follows;          /* at `cleared` */
    bool source_ended;
    uint64_t offset;      /* of the next byte to be taken */
    uint64_t part_offset; /* of the current part */
} Splitter;

void splitter_open(Splitter *splitter, Source *source);
void splitter_close(Splitter *splitter);

/* An mlpd_read_callback for the current part. */
ptrdiff_t splitter_read(void *splitter, void *bytes, size_t capacity);

/* Skips what is left of the current part. Returns false if it was the last. */
bool splitter_next_part(Splitter *splitter);

#endif
