/* Prints each pause, and how long the GC paused the program in all.
   cc -I. examples/gc_stats.c && ./a.out LOG      (from mlpd record --for gc) */
#define MLPD_IMPLEMENTATION
#include "mlpd.h"
#include <stdio.h>
#include <string.h>

/* The pauses of one cause. Times are in milliseconds. */
typedef struct Tally {
    unsigned long count;
    double total, longest;
} Tally;

static void count_pause(Tally *tally, const mlpd_pause *pause) {
    double length = (double)(pause->end - pause->begin) / 1e6;
    tally->count++;
    tally->total += length;
    if (length > tally->longest) tally->longest = length;
    printf("%10.3f ms, %9.3f to suspend  generation %u  %s\n", length, (double)pause->suspend / 1e6,
           (unsigned)pause->generation, mlpd_cause_name(pause->cause));
}

int main(int argc, char **argv) {
    Tally tallies[3] = {{0, 0, 0}}, *gc = &tallies[MLPD_CAUSE_GC];
    mlpd_options options = MLPD_OPTIONS_INIT;
    mlpd_decoder d;
    mlpd_event e;
    mlpd_pauses pauses;
    mlpd_pause pause;
    mlpd_status status = MLPD_OK;
    options.kinds = MLPD_PAUSE_KINDS;
    mlpd_pauses_init(&pauses);
    /* If opening fails, mlpd_next_event repeats the failure. */
    mlpd_open_file(&d, argc > 1 ? argv[1] : "output.mlpd", &options);
    const mlpd_header *header = mlpd_get_header(&d);
    if (header && strcmp(header->cpu.data, "wasm") == 0) mlpd_order_by_time(&d, SIZE_MAX);
    while (mlpd_can_continue(status) && status != MLPD_NEW_RECORDING) {
        status = mlpd_next_event(&d, &e);
        if (mlpd_pauses_add(&pauses, status, &e, &pause))
            count_pause(&tallies[pause.cause], &pause);
        if (status != MLPD_OK && status != MLPD_END)
            fprintf(stderr, "at byte %llu: %s\n", (unsigned long long)mlpd_last_error(&d)->offset,
                    mlpd_last_error(&d)->message);
    }
    if (header) {
        printf("%lu GC pauses, %.3f ms in all, the longest %.3f ms\n", gc->count, gc->total,
               gc->longest);
        printf("%lu heapshot pauses, %lu exit pauses\n", tallies[MLPD_CAUSE_HEAPSHOT].count,
               tallies[MLPD_CAUSE_EXIT].count);
    }
    if (mlpd_pauses_missed(&pauses)) puts("some pauses may be missing, so these are lower bounds");
    mlpd_close(&d);
    return status != MLPD_END;
}
