#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>

#include "bench.h"

uint8_t *load_log(const char *path, size_t *size) {
    /* With -f, gzip passes on what is not compressed. The name goes by way of the environment,
       where it needs no quoting. */
    FILE *input = setenv("LOG", path, 1) ? NULL : popen("gzip -dcf <\"$LOG\"", "r"); /* NOLINT */
    uint8_t *bytes = NULL;
    size_t capacity = 0;
    for (*size = 0; input && *size == capacity;) {
        capacity = 2 * capacity + (1 << 20);
        uint8_t *larger = realloc(bytes, capacity);
        if (!larger) abort();
        bytes = larger;
        *size += fread(bytes + *size, 1, capacity - *size, input);
    }
    if (input && pclose(input) == 0) return bytes;
    fprintf(stderr, "bench: %s cannot be read\n", path);
    exit(1);
}

void warn_if_small(const char *path, size_t size) {
    if (size < 8 << 20)
        fprintf(stderr, "bench: warning: %s is so small that the branch predictor learns it\n",
                path);
}
