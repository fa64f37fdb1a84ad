/* A compressed log is piped through the system's program for it, which alone judges the stream. */
#ifndef INPUT_UNPACKERS_H
#define INPUT_UNPACKERS_H

#include "system/system.h"

enum { LONGEST_PACKED_MAGIC = 5 };

typedef struct Unpacker {
    const char *magic; /* how its streams start */
    const char *program, *option;
    int warning_status;   /* with which it exits after it has only warned */
    bool refuses_padding; /* and its streams never end in a byte that could be padding */
} Unpacker;

typedef struct Unpacking {
    const Unpacker *unpacker; /* NULL if the input is not compressed */
    Child child;
    /* Once the child has finished: its own words if it failed, or if it only warned; else NULL. */
    const char *complaint, *warning;
    /* The offset of the latest bytes that look like a stream's start and follow padding, or 0. No
       unpacker reads on there. They can also be chance, or a stream that ends in zeros. */
    uint64_t stream_after_padding;

    /* Private. */
    uint64_t fed;
    size_t magic_seen;
    uint8_t last_fed;
} Unpacking;

/* The one for a file that starts with these bytes, or NULL. */
const Unpacker *find_unpacker(const uint8_t *bytes, size_t size);

/* Starts that one, if there is one. `name` is for messages. */
void unpacking_begin(Unpacking *unpacking, const char *name, const uint8_t *bytes, size_t size);

/* How many of the next bytes can be fed before more of the input is known. */
size_t unpacking_can_take(const Unpacking *unpacking, const uint8_t *bytes, size_t size);

/* Returns how many bytes are used up. */
size_t unpacking_feed(Unpacking *unpacking, const uint8_t *bytes, size_t size);

/* At the end of the child's output. Exits if the child was killed, which says nothing of the log.
 */
void unpacking_finish(Unpacking *unpacking, const char *name);

#endif
