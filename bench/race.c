/* race ROUNDS LOG...: times what has entered (contestant.h), and prints ratios. With a header named
   "base" they compare "this" with it, and otherwise with the fastest baseline and with memcpy.
   race NAME/every-event|NAME/gc-only LOG: one pass by one contestant, for counting instructions.

   A shared machine is noisy, so a log is cut into slices of whole buffers, and a contestant's time
   is the sum of its best on each. */
#define _POSIX_C_SOURCE 200809L
#ifndef MLPD_NO_SIMD /* this copy only cuts logs into slices */
#define MLPD_NO_SIMD
#endif
#define MLPD_IMPLEMENTATION
#include "mlpd.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "bench.h"
#include "contestant.h"

enum { SLICE_BYTES = 1 << 20, MOST_CONTESTANTS = 16, COLUMNS = 5 };

typedef struct {
    const char *name;
    Task task;
    Reader *read, *check;
    double seconds; /* for the current log */
} Contestant;

/* A log of its own: the file header, and some of the buffers. */
typedef struct {
    uint8_t *bytes;
    size_t size;
    double best[MOST_CONTESTANTS];
} Slice;

typedef struct {
    const char *name;
    Slice *slices;
    size_t slice_count, size;
    uint8_t format;
} Log;

static Contestant contestants[MOST_CONTESTANTS];
static size_t contestant_count;

void enter_race(const char *name, Task task, Reader *read, Reader *check) {
    if (contestant_count == MOST_CONTESTANTS) abort();
    contestants[contestant_count++] = (Contestant){name, task, read, check, 0};
}

/* The fastest at this task, among those of this name if one is given. NULL if there is none. */
static const Contestant *fastest(const char *name, Task task) {
    const Contestant *best = NULL;
    for (const Contestant *c = contestants; c < contestants + contestant_count; c++)
        if (c->task == task && (!name || strcmp(c->name, name) == 0) &&
            (!best || c->seconds < best->seconds))
            best = c;
    return best;
}

static void *resize(void *memory, size_t size) {
    void *resized = realloc(memory, size + 1);
    if (!resized) abort();
    return resized;
}

static void refuse(const Log *log, const char *reason) {
    fprintf(stderr, "race: %s: %s\n", log->name, reason);
    exit(1);
}

/* -- Logs -- */

static void add_slice(Log *log, const uint8_t *bytes, size_t header_size, size_t from, size_t to) {
    Slice slice = {.size = header_size + to - from};
    slice.bytes = resize(NULL, slice.size);
    memcpy(slice.bytes, bytes, header_size);
    memcpy(slice.bytes + header_size, bytes + from, to - from);
    for (size_t i = 0; i < MOST_CONTESTANTS; i++) slice.best[i] = INFINITY;
    log->slices = resize(log->slices, (log->slice_count + 1) * sizeof slice);
    log->slices[log->slice_count++] = slice;
}

static void check_sound(Log *log, const uint8_t *bytes) {
    mlpd_decoder d;
    mlpd_event event;
    mlpd_options options = {.kinds = MLPD_KIND_BIT(MLPD_GC)};
    mlpd_status status = mlpd_open_memory(&d, bytes, log->size, &options);
    while (status == MLPD_OK) status = mlpd_next_event(&d, &event);
    if (status != MLPD_END) refuse(log, mlpd_last_error(&d)->message);
    log->format = mlpd_get_header(&d)->format;
    mlpd_close(&d);
}

static Log open_log(const char *path) {
    const char *slash = strrchr(path, '/');
    Log log = {.name = slash ? slash + 1 : path};
    uint8_t *bytes = load_log(path, &log.size);
    mlpd_decoder d;
    mlpd_buffer buffer = {0};
    size_t header_size = 0, from = 0;
    check_sound(&log, bytes);
    mlpd_open_memory(&d, bytes, log.size, NULL);
    while (mlpd_next_buffer(&d, &buffer) == MLPD_OK) {
        size_t end = (size_t)(buffer.offset + buffer.size);
        if (!header_size) from = header_size = (size_t)buffer.offset;
        if (end - from < SLICE_BYTES && end < log.size) continue;
        add_slice(&log, bytes, header_size, from, end);
        from = end;
    }
    mlpd_close(&d);
    free(bytes);
    if (!log.slice_count) refuse(&log, "it has no events");
    warn_if_small(path, log.size);
    return log;
}

static void close_log(Log *log) {
    for (size_t i = 0; i < log->slice_count; i++) free(log->slices[i].bytes);
    free(log->slices);
}

/* -- Timing -- */

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static Sums copy(const uint8_t *log, size_t size) {
    static uint8_t target[2 * SLICE_BYTES + MLPD_MAX_BUFFER];
    memcpy(target, log, size < sizeof target ? size : sizeof target);
    __asm__ volatile("" : : "r"(target) : "memory");
    return (Sums){0};
}

/* All slices in one go, so that neither the cache nor the branch predictor learns one. */
static Sums run_pass(Log *log, size_t index) {
    Contestant *c = contestants + index;
    Sums total = {0};
    c->seconds = 0;
    for (Slice *slice = log->slices; slice < log->slices + log->slice_count; slice++) {
        double start = now();
        Sums sums = c->read(slice->bytes, slice->size);
        c->seconds += slice->best[index] = fmin(slice->best[index], now() - start);
        total.hot += sums.hot;
        total.gc += sums.gc;
    }
    return total;
}

static void run_round(Log *log) {
    Sums sums[MOST_CONTESTANTS] = {{0}};
    for (size_t i = 0; i < contestant_count; i++) sums[i] = run_pass(log, i);
    uint64_t hot = sums[fastest("this", EVERY_EVENT) - contestants].hot;
    uint64_t gc = sums[fastest("this", GC_ONLY) - contestants].gc;
    for (size_t i = 0; i < contestant_count; i++) {
        Task task = contestants[i].task;
        if (((task == BASELINE || task == EVERY_EVENT || task == BATCHES) && sums[i].hot != hot) ||
            ((task == BASELINE || task == GC_ONLY) && sums[i].gc != gc))
            refuse(log, "the decoders disagree");
    }
}

/* A decoder that is fast and wrong gets no figure. */
static void check_fields(const Log *log) {
    for (const Slice *slice = log->slices; slice < log->slices + log->slice_count; slice++) {
        const Sums ours = fastest("this", EVERY_EVENT)->check(slice->bytes, slice->size);
        for (const Contestant *c = contestants; c < contestants + contestant_count; c++) {
            if (!c->check) continue;
            const Sums sums = c->check(slice->bytes, slice->size);
            if (c->task == BASELINE  ? sums.shared_fields != ours.shared_fields
                : c->task == GC_ONLY ? sums.all_fields != ours.gc_fields
                                     : sums.all_fields != ours.all_fields)
                refuse(log, "the decoders disagree on the fields of events");
        }
    }
}

/* -- Tables. A row is printed, and leaves its ratios for the mean. -- */

static double rate(const Log *log, const Contestant *c) {
    return (double)log->size / c->seconds / 1e6;
}

static void print_baseline_row(const Log *log, double ratios[COLUMNS]) {
    const Contestant *baseline = fastest(NULL, BASELINE), *copying = fastest(NULL, COPY);
    printf("%-22s %6.0f %-6s %6.0f", log->name, rate(log, baseline), baseline->name,
           rate(log, copying));
    for (Task task = EVERY_EVENT; task <= GC_ONLY; task++, ratios += 2) {
        const Contestant *c = fastest("this", task);
        ratios[0] = baseline->seconds / c->seconds;
        ratios[1] = copying->seconds / c->seconds;
        printf("  %6.0f %7.2fx %6.2fx", rate(log, c), ratios[0], ratios[1]);
    }
    const Contestant *batches = fastest("this", BATCHES);
    *ratios = baseline->seconds / batches->seconds;
    printf("  %6.0f %7.2fx\n", rate(log, batches), *ratios);
}

/* Each header has entered twice. Whatever parts the two copies is noise: the clock's, and that of
   where the linker put them. */
static double noise(const char *name, Task task) {
    double slowest = 0;
    for (const Contestant *c = contestants; c < contestants + contestant_count; c++)
        if (c->task == task && strcmp(c->name, name) == 0) slowest = fmax(slowest, c->seconds);
    return slowest / fastest(name, task)->seconds - 1;
}

static void print_comparison_row(const Log *log, double ratios[COLUMNS]) {
    printf("%-22s", log->name);
    for (Task task = EVERY_EVENT; task <= GC_ONLY; task++, ratios += 2) {
        const Contestant *base = fastest("base", task), *c = fastest("this", task);
        ratios[0] = ratios[1] = base->seconds / c->seconds;
        printf("  %6.0f %6.0f %6.2fx %5.1f%%", rate(log, base), rate(log, c), ratios[0],
               100 * fmax(noise("base", task), noise("this", task)));
    }
    puts("");
}

static void print_table(int rounds, char **paths, int count) {
    const bool compares = fastest("base", EVERY_EVENT) != NULL;
    double means[COLUMNS] = {1, 1, 1, 1, 1}, ratios[COLUMNS] = {0};
    if (compares) {
        puts("                        ------- every event -------  --------- GC only ---------\n"
             "MB/s                      base   this   speed  noise    base   this   speed  noise");
    } else {
        enter_race("memcpy", COPY, copy, NULL);
        puts("                                             ----- every event -----  ------- GC "
             "only -------  --- batches ---\n"
             "MB/s                    baseline     memcpy    MB/s baseline  memcpy    MB/s "
             "baseline  memcpy    MB/s baseline");
    }
    for (int i = 0; i < count; i++) {
        Log log = open_log(paths[i]);
        if (!compares && log.format != 17) refuse(&log, "the baseline reads only format 17");
        check_fields(&log);
        for (int round = 0; round < rounds; round++) run_round(&log);
        (compares ? print_comparison_row : print_baseline_row)(&log, ratios);
        for (int column = 0; column < COLUMNS; column++)
            means[column] *= pow(ratios[column], 1.0 / count);
        close_log(&log);
    }
    if (compares)
        printf("%-22s %21.2fx %29.2fx\n", "geometric mean", means[0], means[2]);
    else
        printf("%-43s %15.2fx %6.2fx %15.2fx %6.2fx %15.2fx\n", "geometric mean", means[0],
               means[1], means[2], means[3], means[4]);
}

static int run_once(char *name, const char *path) {
    char *task = strchr(name, '/');
    *task++ = 0;
    const Contestant *c = fastest(name, strcmp(task, "gc-only") == 0 ? GC_ONLY : EVERY_EVENT);
    if (!c) return fprintf(stderr, "race: nothing is named %s\n", name), 2;
    size_t size;
    uint8_t *bytes = load_log(path, &size);
    c->read(bytes, size);
    free(bytes);
    return 0;
}

int main(int argc, char **argv) {
    if (argc == 3 && strchr(argv[1], '/')) return run_once(argv[1], argv[2]);
    long rounds = argc >= 3 ? strtol(argv[1], NULL, 10) : 0;
    if (rounds < 1 || rounds > 9999) return fputs("usage: race ROUNDS LOG...\n", stderr), 2;
    print_table((int)rounds, argv + 2, argc - 2);
    return 0;
}
