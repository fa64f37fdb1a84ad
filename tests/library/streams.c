/* Input that is fed, that lacks its start, or that has been zeroed. */
#include <stdlib.h>
#include <string.h>

#include "support/digest.h"
#include "support/transcript.h"

/* Each event comes with its last byte, which the next one's offset or the buffer's end gives. One
   that ends as a file header begins comes with the byte after. */
static void check_promptness(const char *name, Bytes log) {
    mlpd_decoder d;
    mlpd_event e;
    size_t fed = 0, delivered_at = 0, late = 0;
    uint64_t buffer_end = 0;
    bool is_counter = false;
    subject("%s, a byte at a time", name);
    mlpd_open_fed(&d, &(mlpd_options){.window_size = MLPD_MIN_WINDOW});
    while (fed < log.size && fed < 200000) {
        fed += mlpd_feed(&d, log.data + fed, 1);
        for (size_t events = 0; mlpd_next_event(&d, &e) == MLPD_OK; events++) {
            late += events > 0 && !is_counter; /* a double need not have a byte below 0x80 */
            late += !is_counter && (delivered_at > e.offset || delivered_at > buffer_end);
            is_counter = e.kind == MLPD_COUNTER;
            delivered_at = fed;
            for (size_t held = 1; held <= 3; held++)
                if (memcmp(log.data + fed - 1 - held, "\1ZP", held) == 0) delivered_at = fed - held;
            buffer_end = mlpd_current_buffer(&d).offset + mlpd_current_buffer(&d).size;
        }
    }
    CHECK(delivered_at > 0 && late == 0);
    mlpd_close(&d);
}

static void check_work(void) {
    Bytes log = {0};
    subject("a string is not searched again for each byte");
    encode(&log, "header:17 buffer:1:0 1a 00 2000*61 00 end");
    for (int fed = 0; fed < 2; fed++) {
        Transcript t = decode(log.data, log.size, (Mode){.fed = fed, .chunk = 1, .stalls = !fed});
        CHECK(t.events == 1 && t.worked < 4 * log.size);
        transcript_free(&t);
    }
    free(log.data);
}

static void check_wrong_feeding(void) {
    static const uint8_t zeros[3000];
    mlpd_decoder d;
    mlpd_event e;
    subject("feeding what cannot take it");
    mlpd_open_fed(&d, &(mlpd_options){.window_size = 2048});
    CHECK(mlpd_feed(&d, NULL, 0) == 0 && mlpd_feed(&d, zeros, 3000) == 2048);
    CHECK(mlpd_feed(&d, zeros, 1) == 0 && mlpd_next_event(&d, &e) == MLPD_NOT_A_LOG);
    CHECK(mlpd_feed(&d, zeros, 1) == 0);
    mlpd_close(&d);
    CHECK(mlpd_feed(&d, zeros, 1) == 0);
    mlpd_open_fed(&d, NULL);
    CHECK(mlpd_next_event(&d, &e) == MLPD_AGAIN);
    mlpd_feed_end(&d);
    CHECK(mlpd_feed(&d, zeros, 1) == 0 && mlpd_next_event(&d, &e) == MLPD_EMPTY);
    mlpd_close(&d);
}

/* From any byte on, the events are those of the whole log from its next buffer. */
static void check_joining(const char *name, uint32_t pointer_size) {
    Bytes log = read_recording(name);
    Transcript whole = decode(log.data, log.size, BYTE_LOOP);
    mlpd_buffer buffers[2000];
    size_t count = list_buffers(log, buffers, COUNT_OF(buffers));
    for (size_t round = 0; round < 8; round++) {
        size_t start = round < 2 ? round : random_below((size_t)buffers[count - 1].offset),
               next = 0, first = 0;
        while (buffers[next].offset < start) next++;
        while (whole.entries[first].offset < buffers[next].offset) first++;
        subject("%s from byte %zu", name, start);
        Mode mode = {.assume_format = log.data[6],
                     .assume_pointer_size = pointer_size,
                     .chunk = round % 2 * 99,
                     .fed = round % 4 == 1};
        Transcript t = decode(log.data + start, log.size - start, mode);
        bool same = t.count == whole.count - first && !t.lost;
        for (size_t i = 0; same && i < t.count; i++)
            same = t.entries[i].hash == whole.entries[first + i].hash;
        CHECK(same);
        transcript_free(&t);
    }
    transcript_free(&whole);
    free(log.data);
}

static void check_assumed_header(void) {
    const Mode assume = {.assume_format = 17};
    Bytes log = {0};
    mlpd_decoder d;
    mlpd_event e;
    mlpd_buffer buffer;
    expect_in(assume, "t:noise", "the input is not a Mono profiler log @6");
    expect_in(assume, "ff header:4 buffer:1:5 26 01 01 08 00", "heap_object 5 8 1 8 0 [ ]");
    expect_in(assume, "buffer:1:5 06 00 header:4", "heap_begin 5; a new recording begins @50");
    expect_in(assume, "buffer:1:5:0xffffffff 00 00 02 00 08", "alloc 5 0 100000001 8 [ ]");
    expect_in((Mode){.assume_format = 17, .assume_pointer_size = 4},
              "buffer:1:5:0xffffffff 00 00 02 00 08", "alloc 5 0 1 8 [ ]");
    expect_in((Mode){.assume_format = 18}, "", "an argument or option is invalid @0");
    subject("an assumed header");
    encode(&log, "ff ff buffer:1:5 06 00 header:4 buffer:1:9 16 00");
    CHECK(mlpd_open_memory(&d, log.data, log.size, &(mlpd_options){.assume_pointer_size = 2}) ==
          MLPD_MISUSE);
    mlpd_close(&d);
    mlpd_open_memory(&d, log.data, log.size, &(mlpd_options){.assume_format = 17});
    const mlpd_header *h = mlpd_get_header(&d);
    CHECK(h->assumed && h->offset == 2 && h->format == 17 && h->pointer_size == 8 && !*h->cpu.data);
    CHECK(mlpd_next_buffer(&d, &buffer) == MLPD_OK && buffer.offset == 2);
    while (mlpd_next_event(&d, &e) != MLPD_END) continue;
    CHECK(!h->assumed && mlpd_seek(&d, &buffer, &buffer) == MLPD_OK && h->assumed);
    CHECK(mlpd_next_event(&d, &e) == MLPD_OK && e.kind == MLPD_HEAP_BEGIN);
    mlpd_close(&d);
    free(log.data);
}

/* A page of zeros is damage on every path and under every filter, and adds nothing to the span. */
static void check_zeros(void) {
    Bytes log = read_recording("leak-v17");
    Transcript whole = decode(log.data, log.size, BYTE_LOOP);
    subject("a zeroed page");
    memset(log.data + 204800, 0, 4096);
    Transcript t = decode(log.data, log.size, BYTE_LOOP);
    CHECK(t.count > t.events + 1 && t.lost > 4000 && t.span.begin == whole.span.begin);
    check_agrees(&t, log, SIMD);
    check_agrees(&t, log, (Mode){.path = MLPD_PATH_SIMD, .kinds = MLPD_KIND_BIT(MLPD_GC)});
    check_trimmed(&t, log, TRICKLE);
    transcript_free(&t);
    transcript_free(&whole);
    log.size = log.open_buffer = 0;
    encode(&log, "header:17 buffer:1:50 06 01 buffer:0:0 99*00 buffer:1:0");
    t = decode(log.data, log.size, BYTE_LOOP);
    CHECK(t.span.begin == 50 && t.span.end == 51);
    transcript_free(&t);
    free(log.data);
    expect("header:17 buffer:1:0 00 01 01 01 08 99*00",
           "alloc 1 8 1 8 [ ]; an event has an impossible field @119");
    expect("header:17 buffer:1:0 10 01 01 01 80 99*00", "an event has an impossible field @114");
}

static void check_confirmation(void) {
    const Mode mode = {.confirm = true, .fed = true, .chunk = 1};
    expect_in(mode, "header:17 buffer:1:5 06 00 buffer:1:6 16 00 header:17 buffer:1:7 06 00",
              "heap_begin 5; confirmed; heap_end 6; confirmed; a new recording begins @166; "
              "heap_begin 7; confirmed");
    expect_in(mode, "header:17 buffer:1:5 06 00 end ff buffer:1:6 16 00 end 01",
              "heap_begin 5; a buffer header is missing @116; heap_end 6; the log is cut short "
              "inside a header @167");
    expect_in((Mode){.confirm = true, .in_time = true}, "header:17",
              "the decoder does not allow this call @66");
}

/* Gaps that are flagged before the decoder has reached the one before. */
static void check_pending_gaps(void) {
    Bytes log = {0};
    mlpd_decoder d;
    mlpd_event e;
    subject("pending gaps");
    encode(&log, "buffer:1:5 06 00 16 00 end");
    mlpd_open_fed(&d, &(mlpd_options){.assume_format = 17});
    for (int i = 0; i < 2; i++) {
        CHECK(mlpd_feed(&d, log.data, log.size - 1) == log.size - 1);
        mlpd_feed_gap(&d);
        mlpd_feed_gap(&d);
    }
    CHECK(mlpd_feed(&d, log.data, log.size) == 0);
    for (size_t i = 0; i < 2; i++) {
        CHECK(mlpd_next_event(&d, &e) == MLPD_OK && e.kind == MLPD_HEAP_BEGIN);
        CHECK(mlpd_next_event(&d, &e) == MLPD_DAMAGED && mlpd_bytes_lost(&d) == i + 1);
        CHECK(mlpd_last_error(&d)->fault == MLPD_FAULT_GAP &&
              mlpd_last_error(&d)->offset == 51 * i + 50);
    }
    CHECK(mlpd_next_event(&d, &e) == MLPD_AGAIN && mlpd_feed(&d, log.data, log.size) == log.size);
    mlpd_close(&d);
    free(log.data);
}

/* A wrapper in another language moves its decoder about, here after every event. */
static void check_moving(bool in_time) {
    Bytes log = read_recording("server-v17");
    Transcript whole = decode(log.data, log.size, (Mode){.chunk = 99999, .in_time = in_time});
    mlpd_decoder homes[2];
    mlpd_event e;
    size_t count = 0, wrong = 0;
    subject("moving a decoder");
    mlpd_open_file(&homes[0], recording_path("server-v17"), NULL);
    if (in_time) mlpd_order_by_time(&homes[0], 0);
    for (; mlpd_next_event(&homes[count % 2], &e) == MLPD_OK; count++) {
        homes[1 - count % 2] = homes[count % 2];
        memset(&homes[count % 2], 0xff, sizeof *homes);
        wrong += digest_event(&e, NULL) != whole.entries[count].hash;
    }
    CHECK(count == whole.events && !wrong);
    check_text(mlpd_get_header(&homes[count % 2])->os.data, "linux");
    mlpd_close(&homes[count % 2]);
    transcript_free(&whole);
    free(log.data);
}

static void check_trimming(void) {
    const Mode watcher = {.build = &build_for_pauses, .chunk = 1, .window = 256};
    expect_in(watcher, "header:16 buffer:1:0 06 00", " @0");
    expect_in(watcher,
              "header:17 buffer:1:0 31 00 u:8000 8000*s:999 22 00 01 01 01 9999*61 00 06 05",
              "heap_begin 5");
    expect_in((Mode){.build = &build_for_methods, .kinds = MLPD_KIND_BIT(MLPD_ALLOC)}, "header:17",
              "options.kinds has no MLPD_KIND_BIT that this build reads @0");
    Bytes log = read_recording("v16early");
    Transcript t = decode(log.data, log.size, watcher);
    CHECK(t.status == MLPD_OLDER_FORMAT && t.ledger.peak == 256);
    transcript_free(&t);
    free(log.data);
}

int main(void) {
    for_each_recording(check_promptness);
    check_work();
    check_wrong_feeding();
    check_joining("leak-v13", 0);
    check_joining("v15", 8);
    check_joining("v04", 8);
    check_joining("tour-v17-arm32", 4);
    check_assumed_header();
    check_zeros();
    check_confirmation();
    check_pending_gaps();
    check_moving(false);
    check_moving(true);
    check_trimming();
    return finish("streams");
}
