/* Firmware that is fed a log and prints how long the GC paused, with no heap and no C library. See
   README.md. */
#ifndef MLPD_OLDEST_FORMAT
#define MLPD_OLDEST_FORMAT 17
#endif
#define MLPD_ONLY_KINDS MLPD_PAUSE_KINDS
#define MLPD_NO_MESSAGES
#define MLPD_NO_LIBC
#define MLPD_NO_SEEKING
#define MLPD_STATIC
#define MLPD_IMPLEMENTATION
#include "mlpd.h"

#include "board.h"

static mlpd_decoder decoder;
static mlpd_pauses pauses;
static struct {
    uint64_t sum, longest;
    uint32_t count;
} totals, confirmed; /* times in ns */

/* A build that is trimmed like this allocates only its window. */
static void *give_window(void *unused, size_t size) {
    static uint64_t window[MLPD_MIN_WINDOW / 8];
    (void)unused;
    return size <= sizeof window ? window : NULL;
}

/* Gives the decoder what the board has received. */
static void feed(void) {
    static const unsigned char *unfed[2]; /* their beginning and end */
    if (unfed[0] == unfed[1]) {
        const int received = board_receive(&unfed[0], &unfed[1]);
        if (received == BOARD_END) mlpd_feed_end(&decoder);
        if (received == BOARD_OVERRUN) mlpd_feed_gap(&decoder);
    }
    unfed[0] += mlpd_feed(&decoder, unfed[0], (size_t)(unfed[1] - unfed[0]));
}

int main(void) {
    static const mlpd_options options = {
        .window_size = MLPD_MIN_WINDOW,
        .allocator = {.allocate = give_window},
        .assume_format = 17, /* in case the log began before we did */
        .confirm = 1,
    };
    mlpd_status status;
    mlpd_open_fed(&decoder, &options); /* if it fails, mlpd_next_event repeats the failure */
    mlpd_pauses_init(&pauses);
    do {
        mlpd_event e;
        mlpd_pause pause;
        while ((status = mlpd_next_event(&decoder, &e)) == MLPD_AGAIN) feed();
        /* What came between the last sound buffer and an error may be made of the wrong bytes. */
        const int is_error = status == MLPD_DAMAGED || status == MLPD_LIMIT || status > MLPD_END;
        if (status == MLPD_CONFIRMED) confirmed = totals;
        if (is_error) totals = confirmed;
        if (mlpd_pauses_add(&pauses, status, &e, &pause) && pause.cause == MLPD_CAUSE_GC) {
            totals.count++;
            totals.sum += pause.end - pause.begin;
            if (pause.end - pause.begin > totals.longest) totals.longest = pause.end - pause.begin;
        }
        if (is_error || status == MLPD_NEW_RECORDING) {
            board_print("status ");
            board_print_number(status, " at byte ");
            board_print_number(mlpd_last_error(&decoder)->offset, "\n");
        }
    } while (mlpd_can_continue(status));
    if (status != MLPD_END && status != MLPD_TRUNCATED) return 1;
    /* Damage hides pauses, and so does a log that is out of order. */
    if (mlpd_pauses_missed(&pauses) || status != MLPD_END) board_print("at least ");
    board_print_number(totals.count, " GC pauses, ");
    board_print_number(totals.sum, " ns in all, the longest ");
    board_print_number(totals.longest, " ns\n");
    return status != MLPD_END;
}
