/* What race.c times. Each is compiled by itself, perhaps several times, and enters itself. */
#ifndef CONTESTANT_H
#define CONTESTANT_H

#include <stddef.h>
#include <stdint.h>

/* The name of this build of the file. */
#ifndef CONTESTANT
#define CONTESTANT "unnamed"
#endif

/* What the contestants' results are compared by. A timed pass gives the first two. */
typedef struct {
    uint64_t hot, gc; /* sums of times: of allocations, enters and heap objects; of GC events */
    uint64_t shared_fields; /* a hash of the fields that the baseline resolves too */
    uint64_t all_fields, gc_fields;
} Sums;

struct mlpd_event;
void digest_event(Sums *sums, const struct mlpd_event *event);
void digest_number(Sums *sums, uint64_t number);

typedef Sums Reader(const uint8_t *log, size_t size);

typedef enum { BASELINE, EVERY_EVENT, GC_ONLY, BATCHES, COPY } Task;

/* `check` reads in the same way as `read`, but digests the fields, and is not timed. */
void enter_race(const char *name, Task task, Reader *read, Reader *check);

#endif
