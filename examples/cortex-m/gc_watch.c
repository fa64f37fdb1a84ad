/* Firmware that takes a log as a stream of bytes and prints GC statistics, with no heap and no C
   library. See README.md. */
#define MLPD_IMPLEMENTATION
#define MLPD_NO_LIBC
#include "mlpd.h"

#include "board.h"

enum { OPEN_PAUSES = 4 };

/* Times are in nanoseconds. */
typedef struct Statistics {
    uint32_t nursery_collections, major_collections, pauses;
    uint64_t total_pause, longest_pause;
    struct {
        uint64_t thread, begin; /* begin is 0 in a free slot */
    } open[OPEN_PAUSES];
} Statistics;

/* One thread stops the world and starts it again, but other threads' buffers, with pauses of their
   own, can come in between. So a few pauses are kept open, and the oldest gives way. */
static void track_pause(Statistics *s, const mlpd_event *e) {
    int slot = 0;
    for (int i = 1; i < OPEN_PAUSES && s->open[slot].thread != e->thread; i++)
        if (s->open[i].thread == e->thread || s->open[i].begin < s->open[slot].begin) slot = i;
    uint64_t begin = s->open[slot].begin;
    if (e->as.gc.phase == MLPD_PHASE_PRE_STOP_WORLD) {
        s->open[slot].thread = e->thread;
        s->open[slot].begin = e->time;
    } else if (s->open[slot].thread == e->thread && begin && begin <= e->time) {
        s->open[slot].begin = 0;
        s->pauses++;
        s->total_pause += e->time - begin;
        if (e->time - begin > s->longest_pause) s->longest_pause = e->time - begin;
    }
}

static void track(Statistics *s, const mlpd_event *e) {
    uint32_t phase = e->as.gc.phase;
    if (phase == MLPD_PHASE_END && e->as.gc.generation == 0) s->nursery_collections++;
    if (phase == MLPD_PHASE_END && e->as.gc.generation > 0) s->major_collections++;
    if (phase == MLPD_PHASE_PRE_STOP_WORLD || phase == MLPD_PHASE_POST_START_WORLD)
        track_pause(s, e);
}

static void report(const Statistics *s) {
    board_print_number(s->nursery_collections, " nursery collections, ");
    board_print_number(s->major_collections, " major collections\n");
    board_print_number(s->pauses, " pauses, ");
    board_print_number(s->total_pause, " ns in all, the longest ");
    board_print_number(s->longest_pause, " ns\n");
}

int main(void) {
    static unsigned char block[MLPD_BLOCK_SIZE(MLPD_MIN_WINDOW)];
    static Statistics statistics;
    mlpd_options options = MLPD_OPTIONS_INIT;
    mlpd_decoder d;
    mlpd_event e = {0};
    options.allocator = mlpd_block_allocator(block, sizeof block);
    options.window_size = MLPD_MIN_WINDOW;
    options.kinds = MLPD_KIND_BIT(MLPD_GC);
    options.skip_noise = 1;
    mlpd_status status = mlpd_open_stream(&d, board_read, NULL, &options);
    while (mlpd_can_continue(status)) {
        status = mlpd_next_event(&d, &e);
        if (status == MLPD_OK) {
            track(&statistics, &e);
        } else if (status != MLPD_AGAIN && status != MLPD_END) {
            board_print("at byte ");
            board_print_number(mlpd_last_error(&d)->offset, ": ");
            board_print(mlpd_last_error(&d)->message);
            board_print("\n");
            for (int i = 0; i < OPEN_PAUSES; i++) statistics.open[i].begin = 0; /* ends are lost */
        }
    }
    mlpd_close(&d);
    report(&statistics);
    return status != MLPD_END;
}
