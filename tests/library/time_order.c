/* mlpd_order_by_time against a stable sort, and its promises for events that are written late. */
#include <stdlib.h>

#include "support/random_log.h"
#include "support/transcript.h"

#define COUNTER_KINDS (MLPD_KIND_BIT(MLPD_COUNTER) | MLPD_KIND_BIT(MLPD_COUNTER_INFO))
#define LATE_KINDS (COUNTER_KINDS | MLPD_KIND_BIT(MLPD_SAMPLE) | MLPD_KIND_BIT(MLPD_METHOD_JIT))

static int by_offset(const void *left, const void *right) {
    const Entry *a = left, *b = right;
    if (a->offset != b->offset) return a->offset < b->offset ? -1 : 1;
    return (a->hash > b->hash) - (a->hash < b->hash);
}

static int by_time(const void *left, const void *right) {
    const Entry *a = left, *b = right;
    return a->time != b->time ? ((int64_t)a->time < (int64_t)b->time ? -1 : 1) : by_offset(a, b);
}

static bool is_sorted(const Transcript *t, uint64_t kinds,
                      int (*compare)(const void *, const void *)) {
    const Entry *previous = NULL;
    for (const Entry *e = t->entries; e < t->entries + t->count; e++) {
        if (!e->kind || !(kinds >> e->kind & 1)) continue;
        if (previous && compare(previous, e) >= 0) return false;
        previous = e;
    }
    return true;
}

/* The events are those of file order, and those of `sorted_kinds` are as a stable sort has them.
   Returns the peak of memory. */
static size_t check_order(Bytes log, Mode mode, uint64_t sorted_kinds) {
    Transcript in_file = decode(log.data, log.size, (Mode){.kinds = mode.kinds});
    mode.in_time = true;
    mode.batch = random_below(2) ? 100 : 0;
    Transcript t = decode(log.data, log.size, mode);
    CHECK(is_sorted(&t, sorted_kinds, by_time));
    CHECK(is_sorted(&t, COUNTER_KINDS, by_offset));
    qsort(t.entries, t.count, sizeof *t.entries, by_offset);
    CHECK(t.count == in_file.count && same_entries(t.entries, in_file.entries, t.count));
    CHECK(t.span.begin == in_file.span.begin && t.span.end == in_file.span.end);
    transcript_free(&t);
    transcript_free(&in_file);
    return t.ledger.peak;
}

static void check_recording(const char *name, Bytes log) {
    const uint8_t format = log.data[6];
    const uint64_t gc = MLPD_KIND_BIT(MLPD_GC);
    const uint64_t untimed = format < 13 ? MLPD_KIND_BIT(MLPD_NATIVE_SYMBOL) : 0;
    subject("%s, from memory", name);
    check_order(log, SIMD, ~(LATE_KINDS | untimed));
    subject("%s, from a stream", name);
    check_order(log, (Mode){.chunk = 5000, .window = MLPD_MIN_WINDOW, .stalls = true},
                gc | MLPD_KIND_BIT(MLPD_CLASS_LOAD) | MLPD_KIND_BIT(MLPD_HEAP_OBJECT) |
                    MLPD_KIND_BIT(MLPD_METHOD_ENTER));
    subject("%s, filtered and with a cap", name);
    check_order(
        log, (Mode){.kinds = random_number(), .chunk = 99999, .window = 2048, .max_held = 9000}, 0);
}

/* Threads whose calls interleave and often tie, with everything written before each sync point. */
static Bytes interleaved_log(size_t periods, size_t threads, bool has_sync_points) {
    Bytes log = {0};
    encode(&log, "header:17");
    for (size_t period = 0; period < periods; period++) {
        for (size_t i = 0; i < threads; i++) {
            encode(&log, "buffer:%zu:%zu", i, 1000 * period + random_below(400));
            for (size_t left = random_below(120); left > 0; left--)
                encode(&log, "23 u:%zu s:%zu", random_below(4), left);
        }
        if (has_sync_points) encode(&log, "buffer:0:%zu 0a 00 00", 1000 * period + 999);
    }
    return log;
}

static void check_interleaving(void) {
    for (size_t threads = 1; threads < 70; threads += 1 + threads / 2) {
        Bytes log = interleaved_log(5, threads, true);
        subject("%zu threads", threads);
        check_order(log, BYTE_LOOP, UINT64_MAX);
        check_order(log, SIMD, UINT64_MAX);
        check_order(log, TRICKLE, UINT64_MAX);
        check_order(log,
                    (Mode){.fed = true, .chunk = 99, .window = MLPD_MIN_WINDOW, .stalls = true},
                    UINT64_MAX);
        check_order(log, (Mode){.chunk = 9999, .kinds = MLPD_KIND_BIT(MLPD_METHOD_ENTER)},
                    UINT64_MAX);
        free(log.data);
    }
}

static void check_memory_held(void) {
    Mode stream = {.path = MLPD_PATH_BYTE_LOOP, .chunk = 3000, .window = MLPD_MIN_WINDOW};
    Bytes synced = interleaved_log(200, 5, true), unsynced = interleaved_log(200, 5, false);
    subject("the memory held");
    CHECK(check_order(synced, stream, UINT64_MAX) < 20000);
    CHECK(check_order(unsynced, stream, UINT64_MAX) > unsynced.size);
    CHECK(check_order(unsynced, BYTE_LOOP, UINT64_MAX) < 1000 * 300);
    stream.max_held = 10000;
    CHECK(check_order(unsynced, stream, 0) < 3 * stream.max_held);
    free(synced.data);
    free(unsynced.data);
}

static void check_random_logs(void) {
    for (size_t round = 0; round < 150; round++) {
        Bytes log = {0};
        subject("random log %zu", round);
        append_random_log(&log, (Recipe){round % 3 ? 17 : 12, 8, 8, 200, 1 + round % 10, 40});
        check_order(log, SIMD, 0);
        check_order(log,
                    (Mode){.path = MLPD_PATH_SIMD,
                           .chunk = (size_t)1 << round % 14,
                           .window = MLPD_MIN_WINDOW,
                           .stalls = true,
                           .max_held = random_below(9000)},
                    0);
        free(log.data);
    }
}

/* Runs that are all later than many sync points are neither lost nor looked at for each. */
static void check_many_left_over(void) {
    Bytes log = {0};
    encode(&log, "header:17");
    for (size_t i = 0; i < 3000; i++)
        encode(&log, "buffer:1:%zu 06 00 buffer:2:%zu 0a 00 00", 9000 - i, i);
    subject("many runs left over");
    check_order(log, (Mode){.chunk = 999, .window = MLPD_MIN_WINDOW}, UINT64_MAX);
    free(log.data);
}

/* After Windows' clock jumps back, what is from before the jump does not wait for the end. */
static void check_jump(void) {
    expect_in(
        (Mode){.chunk = 9, .in_time = true},
        "header:17 buffer:1:90 0a 00 00 buffer:1:95 06 00 buffer:1:5 0a 00 00 buffer:1:6 16 00",
        "sync_point 5a 0; sync_point 5 0; heap_begin 5f; heap_end 6");
}

static void check_promises(Mode mode) {
    mode.in_time = true;
    expect_in(
        mode,
        "header:17 buffer:9:1 81 00 91 07 buffer:1:2 0a 00 00 buffer:1:4 06 00 0a 01 00 16 05",
        "finalizers_begin 1; sync_point 2 0; heap_begin 4; sync_point 5 0; finalizers_end 8; "
        "heap_end a");
    expect_in(mode, "header:17 buffer:1:9 06 00 buffer:2:5 06 00 header:17 buffer:1:1 16 00",
              "heap_begin 5; heap_begin 9; a new recording begins @166; heap_end 1");
    expect_in(mode, "header:17 buffer:1:9 06 00 buffer:2:5 06 00 ff",
              "an event has a tag that this format lacks @166; heap_begin 5; heap_begin 9");
    expect_in(mode, "header:17 buffer:1:9 06 00 buffer:2:5 06 00 end 01",
              "heap_begin 5; heap_begin 9; the log is cut short inside a header @166");
    expect_in(mode, "header:17 buffer:1:9 37 00 01 00 t:c 00 00 00 01 buffer:2:5 47 00 01 00 07 00",
              "counter_info 9 +200 1 0 0 0 0 '' 'c'; counter 5 +400 1 0 7 ''");
    expect_in(mode, "header:17 buffer:1:9 06 00 43 u:-8 00 00 00 t:m buffer:2:5 16 00",
              "heap_end 5; heap_begin 9; method_jit 1 0 0 0 'm'");
}

#define WASM "01 5a 50 4d 03 00 11 04 30*00 01 00 00 00 00 05 00 00 00 t:wasm 05 00 00 00 t:wasm "

/* WebAssembly's current buffer is ahead of older ones, across sync points and within one tick. */
static void check_webassembly(Mode mode) {
    mode.in_time = true;
    expect_in(mode, WASM "buffer:1:9 16 00 buffer:1:2 0a 00 01 buffer:1:3 06 00",
              "sync_point 2 1; heap_begin 3; heap_end 9");
    expect_in(mode, WASM "buffer:1:9 16 00 buffer:1:2 81 07 buffer:1:9 06 00 buffer:1:9 91 00",
              "finalizers_begin 9; heap_begin 9; finalizers_end 9; heap_end 9");
    mode.assume_format = 17;
    expect_in(mode, "buffer:1:9 16 00 buffer:1:2 0a 00 01 buffer:1:3 06 00",
              "sync_point 2 1; heap_begin 3; heap_end 9");
}

static void check_case(const char *name, uint64_t span_tenths) {
    Bytes log = read_recording(name);
    subject("%s", name);
    for (size_t chunk = 0; chunk <= 5000; chunk += 5000) {
        Transcript t = decode(
            log.data, log.size,
            (Mode){.chunk = chunk,
                   .in_time = true,
                   .kinds = ~LATE_KINDS &
                            ~(MLPD_KIND_BIT(MLPD_THREAD_END) | MLPD_KIND_BIT(MLPD_THREAD_START) |
                              MLPD_KIND_BIT(MLPD_THREAD_NAME) | MLPD_KIND_BIT(MLPD_ROOT_REGISTER) |
                              MLPD_KIND_BIT(MLPD_ROOT_UNREGISTER))});
        size_t steps_back = 0;
        for (size_t i = 1; i < t.events; i++)
            steps_back += (int64_t)(t.entries[i].time - t.entries[i - 1].time) < 0;
        CHECK(t.status == MLPD_END && t.events > 100 && steps_back == 0);
        CHECK(!span_tenths || (t.span.end - t.span.begin + 50000000) / 100000000 == span_tenths);
        transcript_free(&t);
    }
    free(log.data);
}

static void check_names_across_zero(void) {
    mlpd_names names;
    mlpd_event e = {
        .kind = MLPD_THREAD_NAME, .time = (uint64_t)-9, .as.thread = {1, {"old", 3, 0}}};
    mlpd_names_init(&names, NULL);
    mlpd_names_add(&names, &e);
    e.time = 9;
    e.as.thread.name.data = "new";
    mlpd_names_add(&names, &e);
    check_text(mlpd_names_thread(&names, 1, 8), "old");
    check_text(mlpd_names_thread(&names, 1, 10), "new");
    check_text(mlpd_names_thread(&names, 1, UINT64_MAX), "new");
    mlpd_names_free(&names);
}

int main(void) {
    mlpd_decoder d;
    for_each_recording(check_recording);
    check_interleaving();
    check_memory_held();
    check_many_left_over();
    check_jump();
    check_random_logs();
    check_promises(SIMD);
    check_promises(TRICKLE);
    check_webassembly(SIMD);
    check_webassembly(TRICKLE);
    check_case("../cases/blazor", 0);
    check_case("../cases/wasm-calls", 0);
    check_case("../cases/clock-crosses-zero", 39);
    check_names_across_zero();
    mlpd_open_file(&d, recording_path("v01"), NULL);
    CHECK(mlpd_order_by_time(&d, 0) == MLPD_OK);
    CHECK(mlpd_order_by_time(&d, 0) == MLPD_MISUSE);
    mlpd_close(&d);
    return finish("time_order");
}
