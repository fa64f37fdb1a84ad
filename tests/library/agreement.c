/* Every path, kind of input, window and filter gives the same events. */
#include <stdlib.h>

#include "support/random_log.h"
#include "support/transcript.h"

static const Mode modes[] = {
    {.path = MLPD_PATH_SIMD},
    {.path = MLPD_PATH_AUTO},
    {.path = MLPD_PATH_SIMD, .chunk = 1, .window = MLPD_MIN_WINDOW},
    {.path = MLPD_PATH_BYTE_LOOP, .chunk = 7, .window = MLPD_MIN_WINDOW, .stalls = true},
    {.path = MLPD_PATH_SIMD, .chunk = 300, .window = MLPD_MIN_WINDOW, .stalls = true},
    {.path = MLPD_PATH_SIMD, .chunk = 9000, .window = 5001},
    {.fed = true, .chunk = 3, .window = MLPD_MIN_WINDOW},
    {.path = MLPD_PATH_SIMD, .fed = true, .chunk = 3000, .window = MLPD_MIN_WINDOW, .stalls = true},
    {.path = MLPD_PATH_AUTO, .batch = 256},
    {.path = MLPD_PATH_BYTE_LOOP, .batch = 40, .chunk = 5000, .window = MLPD_MIN_WINDOW},
    {.path = MLPD_PATH_AUTO, .chunk = 100000, .stalls = true}};

static void check_modes(const char *name, Bytes log, size_t extra_window) {
    Transcript full = decode(log.data, log.size, BYTE_LOOP);
    CHECK(full.status == MLPD_END && full.events > 0 && full.events == full.count - 1);
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        Mode mode = modes[i];
        if (mode.window) mode.window += extra_window;
        subject("%s, mode %zu", name, i);
        check_agrees(&full, log, mode);
        if (mode.chunk == 1) continue;
        mode.kinds = random_number() | MLPD_KIND_BIT(MLPD_GC);
        if (random_below(2)) mode.batch = 1 + random_below((size_t)2 << random_below(10));
        if (random_below(2))
            mode.kinds = MLPD_KIND_BIT(full.entries[random_below(full.events)].kind);
        subject("%s, mode %zu, kinds %llx", name, i, (unsigned long long)mode.kinds);
        check_agrees(&full, log, mode);
    }
    subject("%s, trimmed", name);
    check_trimmed(&full, log, SIMD);
    check_trimmed(&full, log,
                  (Mode){.fed = true, .chunk = 40, .batch = 20, .window = extra_window * 3});
    check_trimmed(&full, log,
                  (Mode){.path = MLPD_PATH_SIMD, .chunk = 999, .window = extra_window * 3});
    transcript_free(&full);
}

static void check_recording(const char *name, Bytes log) {
    check_modes(name, log, 0);
}

static void check_each_kind_alone(const char *name) {
    Bytes log = read_recording(name);
    Transcript full = decode(log.data, log.size, BYTE_LOOP);
    for (uint32_t kind = 1; mlpd_kind_name(kind); kind++) {
        subject("%s, only %s", name, mlpd_kind_name(kind));
        check_agrees(&full, log, (Mode){.path = MLPD_PATH_SIMD, .kinds = MLPD_KIND_BIT(kind)});
    }
    transcript_free(&full);
    free(log.data);
}

/* Lists here can be longer than Mono's, and so need more than the smallest window. */
static void check_random_logs(void) {
    static const unsigned formats[] = {1, 12, 13, 15, 16, 17};
    for (size_t longest = 1; longest <= 10; longest++) {
        for (size_t i = 0; i < 2 * COUNT_OF(formats); i++) {
            Bytes log = {0};
            append_random_log(&log, (Recipe){formats[i / 2], i % 2 ? 4 : 8, 6, 700, longest, 140});
            check_modes("a random log", log, 1024);
            free(log.data);
        }
    }
}

/* Runs of one record fill a burst's queue, its list storage or its block, each to the brim. */
static void check_uniform_runs(void) {
    static const char *const records[] = {
        "23 01 01",
        "00 01 02 03 08",
        "26 01 02 03 08 00 00",
        "26 01 02 03 08 81 00", /* a generation byte that is no token */
        "26 01 02 03 08 00 00 26 01 02 03 08 80 01 01 01 23 01 01",
        "26 01 02 03 08 00 u:128 256*01",
        "10 01 02 03 08 u:128 128*7f",
        "31 01 u:128 128*05",
        "10 01 02 03 08 83 80 00 01 02 03",
        "31 01 82 00 01 02"};
    for (size_t i = 0; i < COUNT_OF(records); i++) {
        Bytes log = {0};
        encode(&log, "header:17 buffer:1:1000:16:32:48");
        while (log.size < 20000) encode(&log, records[i]);
        check_modes(records[i], log, 0);
        free(log.data);
    }
}

/* Unwanted calls are passed over by guessing at their tags. Among plain ones, these put the same
   bytes in every other place, at every alignment, and times of each length. */
static void check_skipped_calls(void) {
    static const char *const oddities[] = {
        "23 13 08",      "13 23 23",       "23 01 13",           "23 81 23 88 13",
        "33 05 08",      "a3 00 05 08",    "13 2*ff 7f 00",      "13 3*ff 7f 00",
        "13 4*ff 7f 00", "13 5*ff 7f 00",  "13 6*ff 7f 6*80 01", "13 7*ff 7f 00",
        "13 9*ff 01 00", "13 10*ff 01 00", "13 01 10*80 00",     "00 01 23 13 08"};
    for (size_t i = 0; i < COUNT_OF(oddities); i++) {
        Bytes log = {0};
        encode(&log, "header:17");
        for (int padding = 0; padding < 64; padding++) {
            encode(&log, "buffer:1:1000");
            for (int call = 0; call < 150; call++) {
                if (call == 20 + padding) encode(&log, oddities[i]);
                encode(&log, "%x u:%u s:%d", random_below(2) ? 0x13 : 0x23,
                       (unsigned)random_below(400), 8 * ((int)random_below(40) - 20));
            }
            encode(&log, "11 01 00 00");
        }
        Transcript full = decode(log.data, log.size, BYTE_LOOP);
        subject("calls around %s", oddities[i]);
        check_agrees(&full, log, (Mode){.path = MLPD_PATH_SIMD, .kinds = MLPD_KIND_BIT(MLPD_GC)});
        check_agrees(&full, log, SIMD);
        transcript_free(&full);
        free(log.data);
    }
}

/* Bursts write past their last event, in fours, so each capacity meets them differently. */
static void check_each_capacity(void) {
    Bytes log = {0};
    append_random_log(&log, (Recipe){17, 8, 3, 300, 3, 12});
    encode(&log, "buffer:1:0");
    for (int i = 0; i < 300; i++) encode(&log, "23 01 08");
    Transcript full = decode(log.data, log.size, BYTE_LOOP);
    for (size_t capacity = 1; capacity <= 140; capacity++) {
        subject("batches of %zu", capacity);
        for (uint32_t path = MLPD_PATH_AUTO; path <= MLPD_PATH_SIMD; path++) {
            check_agrees(&full, log, (Mode){.path = path, .batch = capacity});
            Transcript t = decode(log.data, log.size, (Mode){.path = path, .batch = capacity});
            CHECK(capacity < 16 || t.largest_batch > capacity / 2);
            transcript_free(&t);
        }
    }
    transcript_free(&full);
    free(log.data);
}

int main(void) {
    check_each_capacity();
    for_each_recording(check_recording);
    check_each_kind_alone("tour-v17-arm32");
    check_each_kind_alone("v15");
    check_random_logs();
    check_uniform_runs();
    check_skipped_calls();
    return finish("agreement");
}
