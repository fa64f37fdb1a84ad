/* What race.c times. Each is compiled by itself, perhaps several times, and enters itself. */
#ifndef CONTESTANT_H
#define CONTESTANT_H

#include <stddef.h>
#include <stdint.h>

/* The name of this build of the file. */
#ifndef CONTESTANT
#define CONTESTANT "unnamed"
#endif

/* Sums of times, by which the contestants' results are compared. */
typedef struct {
    uint64_t hot; /* of allocations, enters and heap objects */
    uint64_t gc;
} Sums;

typedef Sums Reader(const uint8_t *log, size_t size);

typedef enum { BASELINE, EVERY_EVENT, GC_ONLY, COPY } Task;

void enter_race(const char *name, Task task, Reader *read);

#endif
