/* Sound logs of random records, most of them hot. */
#ifndef RANDOM_LOG_H
#define RANDOM_LOG_H

#include "encoder.h"

typedef struct Recipe {
    unsigned format, pointer_size;
    size_t buffers, records; /* the latter is the most in a buffer */
    size_t longest_varint;   /* 1 to 10 bytes; each length up to it is used */
    size_t longest_list;
} Recipe;

/* Appends a recording. */
void append_random_log(Bytes *log, Recipe recipe);

#endif
