/* Every status and limit, with its offset; headers; and wrong calls. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "support/transcript.h"

/* This header has 66 bytes, so the first record is at 114. A sound buffer follows it. */
#define FIRST(records) "header:17 buffer:1:0 " records " buffer:1:7 06 00"
#define THEN "; heap_begin 7"
#define MAGIC "01 5a 50 4d "
#define BEFORE_STRINGS MAGIC "03 00 11 08 30*00 "

static void check_other_input(void) {
    expect("", "the input is empty @0");
    expect("t:hello", "the input is not a Mono profiler log @0");
    expect("1f", "the input is not a Mono profiler log @0");
    expect("1f 00", "the input is not a Mono profiler log @0");
    expect("01 5a 50 00", "the input is not a Mono profiler log @0");
    expect("buffer:1:0 06 00", "the input is not a Mono profiler log @0");
    expect("1f 8b 08", "the input is compressed with gzip @0");
    expect("header:18", "the log's format is newer than 17 @0");
    expect("header:17 header:18 buffer:1:0 16 00 " FIRST(""),
           "the file header is damaged @66; a new recording begins @182" THEN);
    expect_in((Mode){.assume_format = 17}, "header:17 header:18 buffer:1:7 06 00",
              "the file header is damaged @66; a new recording begins @132" THEN);
    expect("header:17", "");
    expect(MAGIC "03", "the log is cut short inside a header @0");
    expect("header:17 01 4c", "the log is cut short inside a header @66");
    expect("header:17 01 4c 50 4d 09 43*00 06 01 06",
           "heap_begin 1; the log is cut short inside a buffer @116");
    expect_in((Mode){.skip_noise = true}, "t:hello", "the input is not a Mono profiler log @6");
    expect_in((Mode){.skip_noise = true}, "1f 8b", "the input is compressed with gzip @0");
    expect_in((Mode){.skip_noise = true}, "20 header:0 " FIRST("16 00"), "heap_end 0" THEN);
}

static void check_damage(void) {
    static const char *const impossible[] = {FIRST("31 00 01 00"), FIRST("22 00 00 00"),
                                             FIRST("22 00 08 00"), FIRST("42 00 07 00 00 00"),
                                             FIRST("02 00 01 00 00 00")};
    for (size_t i = 0; i < COUNT_OF(impossible); i++)
        expect(impossible[i], "an event has an impossible field @114" THEN);
    expect(FIRST("47 00 01 08 00 00"), "an event has an impossible field @116" THEN);
    expect(FIRST("47 00 01 06 02 00"), "an event has an impossible field @116" THEN);
    expect(FIRST("ff"), "an event has a tag that this format lacks @114" THEN);
    expect(FIRST("15 00 00"), "an event has a tag that this format lacks @114" THEN);
    expect("header:12 buffer:1:0 0a 00 00", "an event has a tag that this format lacks @80");
    expect(FIRST("23 10*80 00 00"), "a number is longer than 10 bytes @114" THEN);
    expect(FIRST("31 00 08 01"), "a list runs past the end of its buffer @114" THEN);
    expect(FIRST("23 00"), "an event runs past the end of its buffer @114" THEN);
    expect(FIRST("47 00 01 05 00"), "an event runs past the end of its buffer @116" THEN);
    expect(FIRST("37 00 01"), "an event runs past the end of its buffer @117" THEN);
    expect(FIRST("end ff"), "a buffer header is missing @114" THEN);
    expect("header:17:3 " FIRST(""), "the file header is damaged @0" THEN);
    expect(BEFORE_STRINGS "09 00 00 00 t:x buffer:1:7 06 00", "the file header is damaged @0" THEN);
    expect("header:17 header:4:4 buffer:1:0:0xffffffff 00 00 02 00 08",
           "a new recording begins @66; alloc 0 0 1 8 [ ]");
    expect("header:17 01 4c 50 4d 09 43*00 23 05 header:4 buffer:1:7 06 00",
           "the log is cut short by a new recording @114; a new recording begins @116" THEN);
    expect(FIRST("31 00 24 " MAGIC "03 00 11 08 28*01"),
           "gc_moves 0 [ 8 fffffffffffffed0 fffffffffffffe80 fffffffffffffe68 18 0 88 40 8 8 8 8 8 "
           "8 8 8 8 8 8 8 8 8 8 8 8 8 8 8 8 8 8 8 8 8 8 8 ]" THEN);
    expect(FIRST("ff header:4"),
           "an event has a tag that this format lacks @114; a new recording begins @115" THEN);
}

static void check_limits(void) {
    expect(FIRST("10 00 00 00 08 u:4097 4097*00"), "a list is longer than the limit @114" THEN);
    expect(FIRST("37 00 u:16777217"), "a list is longer than the limit @114" THEN);
    expect("header:17 01 4c 50 4d 01 00 00 01 40*00 buffer:1:7 06 00",
           "a buffer is longer than the limit @66" THEN);
    expect("header:17 01 4c 50 4d 00 00 00 01 40*00", "the log is cut short inside a buffer @114");
    expect(BEFORE_STRINGS "01 00 01 00 buffer:1:7 06 00",
           "a string in the file header is longer than the limit @0" THEN);
    expect(BEFORE_STRINGS "00 00 01 00 65535*61 9*00 buffer:1:7 06 00", "heap_begin 7");
    expect_in(TRICKLE, FIRST("31 00 u:3000 3000*00"),
              "an event is longer than the window @114" THEN);
    expect_in((Mode){.path = MLPD_PATH_BYTE_LOOP, .refuse_at = 2}, FIRST("31 00 u:3000 3000*00"),
              "the allocator has no room for a long list @114" THEN);
}

static ptrdiff_t read_all_at_once(void *user, void *bytes, size_t capacity) {
    Bytes *log = user;
    size_t count = log->size < capacity ? log->size : capacity;
    memcpy(bytes, log->data, count);
    memmove(log->data, log->data + count, log->size -= count);
    return count ? (ptrdiff_t)count : MLPD_READ_AGAIN;
}

static void check_stream_header(void) {
    Bytes log = {0};
    mlpd_decoder d;
    mlpd_event e;
    subject("a header from a stream");
    encode(&log, MAGIC "03 01 11 04 e8 03 6*00 05 7*00 19 7*00 39 30 00 00 50");
    CHECK(mlpd_open_stream(&d, read_all_at_once, &log, &(mlpd_options){.window_size = 2048}) == 0);
    CHECK(log.size == 37 && mlpd_read_header(&d) == MLPD_AGAIN && !mlpd_get_header(&d));
    encode(&log, "00 b9 0b 00 00 3000*61 00 c9 00 00 00 200*62 00 03 00 00 00 t:os");
    CHECK(mlpd_read_header(&d) == MLPD_OK && mlpd_read_header(&d) == MLPD_OK);
    const mlpd_header *h = mlpd_get_header(&d);
    CHECK(h->format == 17 && h->pointer_size == 4 && h->profiler_major == 3 &&
          h->profiler_minor == 1 && h->start_unix_ms == 1000 && h->start_time == 5 &&
          h->timer_overhead == 25 && h->pid == 12345 && h->port == 80 && h->offset == 0);
    CHECK(h->options.cut && strspn(h->options.data, "a") == h->options.length);
    CHECK(h->cpu.cut && strspn(h->cpu.data, "b") == h->cpu.length && !h->os.cut);
    CHECK(h->options.length > 100 && h->options.length + h->cpu.length + h->os.length < 512);
    check_text(h->os.data, "os");
    CHECK(mlpd_time_span(&d).begin == 0 && mlpd_time_span(&d).end == 0);

    subject("an event is delivered at its last byte, cut between characters");
    encode(&log, "01 4c 50 4d 00 00 01 00 64 39*00 1a 05");
    for (int i = 0; i < 1000; i++) encode(&log, "e2 82 ac");
    CHECK(mlpd_next_event(&d, &e) == MLPD_AGAIN);
    encode(&log, "00");
    CHECK(mlpd_next_event(&d, &e) == MLPD_OK && e.as.aot_id.name.cut);
    CHECK(e.as.aot_id.name.length % 3 == 0 && e.as.aot_id.name.length > 2048 / 8);
    CHECK(mlpd_time_span(&d).begin == 100 && mlpd_time_span(&d).end == 105);
    mlpd_close(&d);
    free(log.data);
}

static ptrdiff_t read_too_much(void *user, void *bytes, size_t capacity) {
    (void)user, (void)bytes;
    return (ptrdiff_t)capacity + 1;
}

/* A decoder that has stopped says the same to every call, and after it is closed. */
static void check_stopped(mlpd_decoder *d, mlpd_status status, mlpd_status expected) {
    mlpd_event e;
    mlpd_buffer buffer = {0};
    CHECK(status == expected && mlpd_next_event(d, &e) == expected);
    CHECK(mlpd_read_header(d) == expected && mlpd_order_by_time(d, 0) == expected);
    CHECK(mlpd_next_buffer(d, &buffer) == expected && mlpd_seek(d, &buffer, NULL) == expected);
    mlpd_close(d);
    mlpd_close(d);
    CHECK(mlpd_last_error(d)->status == expected && mlpd_next_event(d, &e) == expected);
}

static void check_wrong_calls(void) {
    mlpd_decoder d;
    mlpd_event e;
    mlpd_options small = {.window_size = MLPD_MIN_WINDOW - 1};
    subject("wrong calls");
    check_stopped(&d, mlpd_open_memory(&d, NULL, 0, NULL), MLPD_EMPTY);
    check_stopped(&d, mlpd_open_memory(&d, NULL, 1, NULL), MLPD_MISUSE);
    check_stopped(&d, mlpd_open_memory(&d, "", 0, &(mlpd_options){.path = 3}), MLPD_MISUSE);
    check_stopped(&d, mlpd_open_stream(&d, NULL, NULL, NULL), MLPD_MISUSE);
    check_stopped(&d, mlpd_open_fed(&d, &(mlpd_options){.kinds = MLPD_ALLOC}), MLPD_MISUSE);
    check_stopped(&d, mlpd_open_fed(&d, &(mlpd_options){.kinds = MLPD_KIND_BIT(63)}), MLPD_MISUSE);
    size_t count = 1;
    mlpd_open_fed(&d, NULL);
    check_stopped(&d, mlpd_next_events(&d, &e, 0, &count), MLPD_MISUSE);
    CHECK(count == 0);
    check_stopped(&d, mlpd_open_stream(&d, read_too_much, NULL, &small), MLPD_MISUSE);
    check_stopped(&d, mlpd_open_file(&d, NULL, NULL), MLPD_MISUSE);
    check_stopped(&d, mlpd_open_file(&d, recording_path("v01"), &small), MLPD_MISUSE);
    check_stopped(&d, mlpd_open_file(&d, ".", NULL), MLPD_IO_ERROR);
    check_stopped(&d, mlpd_open_file(&d, recording_path("missing"), NULL), MLPD_IO_ERROR);
    CHECK(errno == ENOENT);
    mlpd_open_stream(&d, read_too_much, NULL, NULL);
    check_stopped(&d, mlpd_next_event(&d, &e), MLPD_IO_ERROR);
    mlpd_open_file(&d, recording_path("v01"), NULL);
    mlpd_close(&d);
    check_stopped(&d, mlpd_next_event(&d, &e), MLPD_MISUSE);
}

static void check_closing_after_damage(void) {
    Bytes log = {0};
    mlpd_decoder d;
    mlpd_event e;
    subject("closing after damage");
    encode(&log, FIRST("ff"));
    mlpd_open_memory(&d, log.data, log.size, NULL);
    CHECK(mlpd_next_event(&d, &e) == MLPD_DAMAGED);
    mlpd_close(&d);
    mlpd_close(&d);
    CHECK(mlpd_next_event(&d, &e) == MLPD_MISUSE);
    CHECK(mlpd_last_error(&d)->status == MLPD_DAMAGED && mlpd_last_error(&d)->offset == 114);
    free(log.data);
}

static void check_file(void) {
    mlpd_decoder d;
    Bytes log = read_recording("plain-v17");
    subject("a file");
    CHECK(mlpd_open_file(&d, recording_path("plain-v17"), NULL) == MLPD_OK && mlpd_get_header(&d));
    Transcript t = drain(&d);
    check_agrees(&t, log, BYTE_LOOP);
    mlpd_close(&d);
    transcript_free(&t);
    free(log.data);
}

static void check_bytes_lost(const char *script, uint64_t expected) {
    Bytes log = {0};
    subject("%s", script);
    encode(&log, script);
    Transcript t = decode(log.data, log.size, BYTE_LOOP);
    CHECK(t.lost == expected);
    check_agrees(&t, log, TRICKLE);
    transcript_free(&t);
    free(log.data);
}

static void check_fault(const char *script, uint32_t expected) {
    Bytes log = {0};
    subject("the fault of %s", script);
    encode(&log, script);
    Transcript t = decode(log.data, log.size, BYTE_LOOP);
    CHECK(t.entries[0].status != MLPD_OK && t.entries[0].fault == expected);
    transcript_free(&t);
    free(log.data);
}

static void check_find_header(const char *script, mlpd_status status, size_t expected) {
    Bytes log = {0};
    size_t offset = SIZE_MAX;
    subject("finding a header in '%s'", script);
    encode(&log, script);
    CHECK(mlpd_find_header(log.data, log.size, &offset) == status && offset == expected);
    free(log.data);
}

int main(void) {
    check_other_input();
    check_damage();
    check_limits();
    check_stream_header();
    check_wrong_calls();
    check_closing_after_damage();
    check_file();
    CHECK(mlpd_version() ==
          MLPD_VERSION_MAJOR * 10000 + MLPD_VERSION_MINOR * 100 + MLPD_VERSION_PATCH);
    CHECK(mlpd_struct_size(MLPD_STRUCT_PAUSE) == sizeof(mlpd_pause) && !mlpd_struct_size(99));
    check_bytes_lost(FIRST("06 00 ff 9*00"), 10);
    check_bytes_lost(FIRST("1a 00 5000*61"), 5002);
    check_bytes_lost("header:17 01 4c 50 4d 09 43*00 06 01 23 00", 2);
    check_fault("header:17", MLPD_FAULT_NONE);
    check_fault(FIRST("ff"), MLPD_FAULT_EVENT);
    check_fault("header:17 01 4c 50 4d 09 43*00", MLPD_FAULT_BUFFER);
    check_fault(FIRST("end 00"), MLPD_FAULT_NO_BUFFER);
    check_fault("header:17 01 5a 50 4d 02 43*00 06 00", MLPD_FAULT_NO_BUFFER);
    check_fault("header:17 header:17:3", MLPD_FAULT_HEADER);
    check_fault("header:17 01 4c 50 4d 09 header:17", MLPD_FAULT_RESET);
    check_find_header("", MLPD_END, 0);
    check_find_header("5a 5a 01 5a 00 01 00", MLPD_END, 7);
    check_find_header("00 01", MLPD_AGAIN, 1);
    check_find_header("00 " BEFORE_STRINGS, MLPD_AGAIN, 1);
    check_find_header("header:17:3 header:4", MLPD_OK, 66);
    check_find_header("buffer:1:0 header:18", MLPD_OK, 48);
    return finish("statuses");
}
