/* Prints each collection, and how long the program was paused.
   cc -I. examples/gc_stats.c && ./a.out LOG      (recorded with --profile=log:gc) */
#define MLPD_IMPLEMENTATION
#include "mlpd.h"
#include <stdio.h>

/* Collections of one generation, or pauses. Times are in nanoseconds. */
typedef struct Tally {
    const char *name;
    int is_open;
    uint64_t begin, count, total, longest;
} Tally;

/* Returns whether this ends one whose beginning was seen. */
static int finish(Tally *tally, uint64_t time) {
    if (!tally->is_open || time < tally->begin) return 0;
    tally->is_open = 0;
    tally->count++;
    tally->total += time - tally->begin;
    if (time - tally->begin > tally->longest) tally->longest = time - tally->begin;
    return 1;
}

/* A concurrent major collection spans several pauses and nursery collections, and can end on
   another thread. So each generation is tracked by itself, apart from the pauses, and threads are
   ignored. */
static void track(Tally tallies[3], const mlpd_event *e, uint64_t log_start) {
    uint32_t phase = e->as.gc.phase;
    int is_pause = phase == MLPD_PHASE_PRE_STOP_WORLD || phase == MLPD_PHASE_POST_START_WORLD;
    Tally *tally = &tallies[is_pause ? 2 : e->as.gc.generation > 0];
    if (phase == MLPD_PHASE_BEGIN || phase == MLPD_PHASE_PRE_STOP_WORLD) {
        tally->is_open = 1;
        tally->begin = e->time;
    } else if (phase == MLPD_PHASE_POST_START_WORLD) {
        finish(tally, e->time);
    } else if (phase == MLPD_PHASE_END && finish(tally, e->time)) {
        printf("%9.3f s  %-19s %9.3f ms\n", (double)(tally->begin - log_start) / 1e9, tally->name,
               (double)(e->time - tally->begin) / 1e6);
    }
}

int main(int argc, char **argv) {
    Tally tallies[3] = {{"nursery collection", 0, 0, 0, 0, 0},
                        {"major collection", 0, 0, 0, 0, 0},
                        {"pause", 0, 0, 0, 0, 0}};
    mlpd_options options = MLPD_OPTIONS_INIT;
    mlpd_decoder d;
    mlpd_event e;
    options.kinds = MLPD_KIND_BIT(MLPD_GC);
    mlpd_status status = MLPD_OK;
    /* If either of these fails, mlpd_next_event repeats the failure. */
    mlpd_open_file(&d, argc > 1 ? argv[1] : "output.mlpd", &options);
    mlpd_order_by_time(&d, 0);
    while (mlpd_can_continue(status) && status != MLPD_NEW_RECORDING) {
        status = mlpd_next_event(&d, &e);
        if (status == MLPD_OK)
            track(tallies, &e, mlpd_time_span(&d).begin);
        else if (status != MLPD_END)
            fprintf(stderr, "at byte %llu: %s\n", (unsigned long long)mlpd_last_error(&d)->offset,
                    mlpd_last_error(&d)->message);
    }
    for (int i = 0; i < 3 && mlpd_get_header(&d); i++)
        printf("%llu %ss, %.1f ms in all, the longest %.1f ms\n",
               (unsigned long long)tallies[i].count, tallies[i].name,
               (double)tallies[i].total / 1e6, (double)tallies[i].longest / 1e6);
    mlpd_close(&d);
    return status != MLPD_END;
}
