/* Firmware that is fed a log and prints how long the GC paused, with no heap and no C library. See
   README.md. */
#ifndef MLPD_OLDEST_FORMAT
#define MLPD_OLDEST_FORMAT 17
#endif
#define MLPD_ONLY_KINDS MLPD_PAUSE_KINDS
#define MLPD_NO_MESSAGES
#define MLPD_NO_LIBC
#define MLPD_NO_TIME_ORDER
#define MLPD_STATIC
#define MLPD_IMPLEMENTATION
#include "mlpd.h"

#include "board.h"

static mlpd_decoder decoder;
static mlpd_pauses pauses;
static uint32_t counts[3];      /* of pauses, by cause */
static uint64_t total, longest; /* of the GC's, in nanoseconds */

static void count_pause(const mlpd_pause *pause) {
    uint64_t length = pause->end - pause->begin;
    counts[pause->cause]++;
    if (pause->cause != MLPD_CAUSE_GC) return;
    total += length;
    if (length > longest) longest = length;
}

/* Pulls events until the decoder needs more bytes, or stops. */
static mlpd_status drain(void) {
    mlpd_event e;
    mlpd_pause pause;
    mlpd_status status;
    while ((status = mlpd_next_event(&decoder, &e)) != MLPD_AGAIN) {
        if (mlpd_pauses_add(&pauses, status, &e, &pause)) count_pause(&pause);
        if (status != MLPD_OK && status != MLPD_END) {
            board_print("status ");
            board_print_number(status, " at byte ");
            board_print_number(mlpd_last_error(&decoder)->offset, "\n");
        }
        if (!mlpd_can_continue(status)) break;
    }
    return status;
}

static void report(void) {
    board_print_number(counts[MLPD_CAUSE_GC], " GC pauses, ");
    board_print_number(total, " ns in all, the longest ");
    board_print_number(longest, " ns\n");
    board_print_number(counts[MLPD_CAUSE_HEAPSHOT], " heapshot pauses, ");
    board_print_number(counts[MLPD_CAUSE_EXIT], " exit pauses\n");
}

static mlpd_status begin(void) {
    static unsigned char block[MLPD_BLOCK_SIZE(MLPD_MIN_WINDOW)];
    mlpd_options options = MLPD_OPTIONS_INIT;
    options.allocator = mlpd_block_allocator(block, sizeof block);
    options.window_size = MLPD_MIN_WINDOW;
    options.assume_format = 17; /* in case the log began before we did */
    mlpd_pauses_init(&pauses);
    return mlpd_open_fed(&decoder, &options);
}

int main(void) {
    mlpd_status status = begin();
    for (const unsigned char *bytes = NULL, *end = NULL; mlpd_can_continue(status);) {
        if (bytes == end && !board_receive(&bytes, &end))
            mlpd_feed_end(&decoder);
        else
            bytes += mlpd_feed(&decoder, bytes, (size_t)(end - bytes));
        status = drain();
    }
    /* Time order would find them all, but has to hold the log. */
    if (mlpd_pauses_missed(&pauses)) board_print("log damaged or out of order: at least\n");
    if (status == MLPD_END || status == MLPD_TRUNCATED) report();
    return status != MLPD_END;
}
