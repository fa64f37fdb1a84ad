/* A version of mlpd.h, and a caller of it. Without HAS_BATCHES it uses only what every release has.
 */
#define MLPD_STATIC
#define MLPD_IMPLEMENTATION
#include "mlpd.h"

#include "contestant.h"

static int is_summed(const mlpd_event *e) {
    return e->kind == MLPD_ALLOC || e->kind == MLPD_METHOD_ENTER || e->kind == MLPD_HEAP_OBJECT;
}

/* Kept apart, so that callgrind finds it. The event's address reaches the library, so the compiler
   has to store all its fields. */
__attribute__((noinline)) static uint64_t sum_times(const uint8_t *log, size_t size, int gc_only) {
    static mlpd_decoder d;
    mlpd_options options = {.kinds = gc_only ? MLPD_KIND_BIT(MLPD_GC) : 0};
    mlpd_event e;
    uint64_t sum = 0;
    mlpd_open_memory(&d, log, size, &options);
    while (mlpd_next_event(&d, &e) == MLPD_OK)
        if (gc_only || is_summed(&e)) sum += e.time;
    mlpd_close(&d);
    return sum;
}

static Sums read_every_event(const uint8_t *log, size_t size) {
    return (Sums){.hot = sum_times(log, size, 0)};
}

static Sums read_gc_only(const uint8_t *log, size_t size) {
    return (Sums){.gc = sum_times(log, size, 1)};
}

static Sums check(const uint8_t *log, size_t size, uint64_t kinds) {
    mlpd_decoder d;
    mlpd_event e;
    Sums sums = {0};
    mlpd_open_memory(&d, log, size, &(mlpd_options){.kinds = kinds});
    while (mlpd_next_event(&d, &e) == MLPD_OK) digest_event(&sums, &e);
    mlpd_close(&d);
    return sums;
}

static Sums check_every_event(const uint8_t *log, size_t size) {
    return check(log, size, 0);
}

static Sums check_gc_only(const uint8_t *log, size_t size) {
    return check(log, size, MLPD_KIND_BIT(MLPD_GC));
}

#ifdef HAS_BATCHES
static inline __attribute__((always_inline)) Sums in_batches(const uint8_t *log, size_t size,
                                                             int digests) {
    static mlpd_decoder d;
    static mlpd_event events[256];
    Sums sums = {0};
    uint64_t hot = 0;
    size_t count;
    mlpd_open_memory(&d, log, size, NULL);
    while (mlpd_next_events(&d, events, sizeof events / sizeof *events, &count) == MLPD_OK)
        for (const mlpd_event *e = events; e < events + count; e++) {
            if (digests) digest_event(&sums, e);
            if (is_summed(e)) hot += e->time;
        }
    mlpd_close(&d);
    sums.hot = hot;
    return sums;
}

static Sums read_batches(const uint8_t *log, size_t size) {
    return in_batches(log, size, 0);
}

static Sums check_batches(const uint8_t *log, size_t size) {
    return in_batches(log, size, 1);
}
#endif

__attribute__((constructor)) static void enter(void) {
    enter_race(CONTESTANT, EVERY_EVENT, read_every_event, check_every_event);
    enter_race(CONTESTANT, GC_ONLY, read_gc_only, check_gc_only);
#ifdef HAS_BATCHES
    enter_race(CONTESTANT, BATCHES, read_batches, check_batches);
#endif
}
