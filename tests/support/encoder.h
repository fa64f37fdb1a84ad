/* Builds logs that no recording has, from a script of words separated by white space:

       header:FORMAT[:POINTER_SIZE[:MAJOR]]   a file header; by default 8, and the usual profiler
       buffer:THREAD:TIME[:PTR:OBJ:METHOD]    starts a buffer, with these bases; by default 0
       end                                    ends one, so that what follows is outside it
       2f                                     a byte, in hex
       u:N  s:N  f:X                          a uleb, an sleb, a double
       t:TEXT                                 a string, in which %20 is a space, and so on
       N*WORD                                 that word N times

   Numbers are decimal, or hex after 0x. For example, a collection's start at time 1005:

       header:17 buffer:1:1000 11 u:5 00 00 */
#ifndef ENCODER_H
#define ENCODER_H

#include <stddef.h>
#include <stdint.h>

/* Starts as all zero. The caller frees `data`. */
typedef struct Bytes {
    uint8_t *data;
    size_t size, capacity;
    size_t open_buffer; /* the offset of its records, or 0 */
} Bytes;

/* Appends what the script, a printf format, describes. A buffer stays open from call to call. */
void encode(Bytes *bytes, const char *script, ...);
void encode_word(Bytes *bytes, const char *word);
void append_bytes(Bytes *bytes, const void *data, size_t size);

#endif
