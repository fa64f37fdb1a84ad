/* A version of mlpd.h, and a caller of it. It uses only what every release has. */
#define MLPD_STATIC
#define MLPD_IMPLEMENTATION
#include "mlpd.h"

#include "contestant.h"

/* Kept apart, so that callgrind finds it. The event's address reaches the library, so the compiler
   has to store all its fields. */
__attribute__((noinline)) static uint64_t sum_times(const uint8_t *log, size_t size, int gc_only) {
    static mlpd_decoder d;
    mlpd_options options = {.kinds = gc_only ? MLPD_KIND_BIT(MLPD_GC) : 0};
    mlpd_event e;
    uint64_t sum = 0;
    mlpd_open_memory(&d, log, size, &options);
    while (mlpd_next_event(&d, &e) == MLPD_OK)
        if (gc_only || e.kind == MLPD_ALLOC || e.kind == MLPD_METHOD_ENTER ||
            e.kind == MLPD_HEAP_OBJECT)
            sum += e.time;
    mlpd_close(&d);
    return sum;
}

static Sums read_every_event(const uint8_t *log, size_t size) {
    return (Sums){.hot = sum_times(log, size, 0)};
}

static Sums read_gc_only(const uint8_t *log, size_t size) {
    return (Sums){.gc = sum_times(log, size, 1)};
}

__attribute__((constructor)) static void enter(void) {
    enter_race(CONTESTANT, EVERY_EVENT, read_every_event);
    enter_race(CONTESTANT, GC_ONLY, read_gc_only);
}
