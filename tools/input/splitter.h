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
    uint64_t padding;     /* how many of the last bytes taken could be that */
    uint64_t owed;        /* padding that was taken to look beyond it, and is still to be read */
} Splitter;

void splitter_open(Splitter *splitter, Source *source);
void splitter_close(Splitter *splitter);

/* An mlpd_read_callback for the current part. */
ptrdiff_t splitter_read(void *splitter, void *bytes, size_t capacity);

/* Whether the part has nothing but padding from `offset`, up to which it has been read, to its end.
   Returns MLPD_OK if so, MLPD_DAMAGED if not, or MLPD_AGAIN. Reading goes on where it was, but
   may give zeros for other padding. */
mlpd_status splitter_ends_in_padding(Splitter *splitter, uint64_t offset);

/* Skips what is left of the current part. Returns false if it was the last. */
bool splitter_next_part(Splitter *splitter);

#endif
