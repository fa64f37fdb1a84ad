/* The system's programs that unpack a compressed log. */
#ifndef INPUT_UNPACKERS_H
#define INPUT_UNPACKERS_H

#include "input/padding.h"

enum { LONGEST_PACKED_MAGIC = 5 };

typedef struct Unpacker {
    const char *magic; /* how its files start */
    const char *program, *option;
    /* Whether an exit status other than 0 only objects to what follows a whole stream. `fed` is the
       end of the program's input, and `size` that of its output. NULL means never. */
    bool (*is_excused)(int status, const Tail *fed, uint64_t size);
} Unpacker;

/* The one for a file that starts with these bytes, or NULL. */
const Unpacker *find_unpacker(const uint8_t *bytes, size_t size);

#endif
