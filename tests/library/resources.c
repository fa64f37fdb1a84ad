/* Allocators, a failure at each allocation and each read, and input meant to exhaust either. */
#include <stdlib.h>
#include <string.h>

#include "support/random_log.h"
#include "support/transcript.h"

static void check_block_allocator(size_t misalignment) {
    uint8_t *block = malloc(256 + misalignment);
    mlpd_allocator a = mlpd_block_allocator(block + misalignment, 256);
    subject("a block at %zu past alignment", misalignment);
    uint8_t *first = a.allocate(a.user, 3), *second = a.allocate(a.user, 100);
    CHECK(first && (uintptr_t)first % 8 == 0 && second == first + 8);
    CHECK(!a.allocate(a.user, 150) && !a.allocate(a.user, SIZE_MAX));
    a.release(a.user, second, 100);
    CHECK(a.allocate(a.user, 150) == second);
    a.release(a.user, first, 3);
    a.release(a.user, second, 150);
    CHECK(a.allocate(a.user, 216) == first && first + 216 <= block + misalignment + 256);
    a = mlpd_block_allocator(block + misalignment, 7);
    CHECK(!a.allocate(a.user, 1));
    a = mlpd_block_allocator(NULL, 256);
    CHECK(!a.allocate(a.user, 1));
    free(block);
}

/* The documented block is enough, though not for SIMD, and its allocator needs no release. */
static void check_block_size(const char *name, bool releases) {
    const size_t size = MLPD_BLOCK_SIZE(MLPD_MIN_WINDOW);
    uint8_t *block = malloc(size + 1);
    Bytes log = read_recording(name);
    mlpd_options options = {.window_size = MLPD_MIN_WINDOW,
                            .allocator = mlpd_block_allocator(block + 1, size)};
    mlpd_decoder d;
    subject("%s in a block", name);
    if (!releases) options.allocator.release = NULL;
    CHECK(mlpd_open_file(&d, recording_path(name), &options) == MLPD_OK);
    check_text(mlpd_path_name(&d), "byte loop");
    Transcript t = drain(&d);
    check_agrees(&t, log, BYTE_LOOP);
    mlpd_close(&d);
    options.allocator = mlpd_block_allocator(block + 1, MLPD_BLOCK_SIZE(0));
    CHECK(mlpd_open_memory(&d, log.data, log.size, &options) == MLPD_OK);
    mlpd_close(&d);
    transcript_free(&t);
    free(log.data);
    free(block);
}

static mlpd_status order_in_block(Bytes log, size_t size, uint32_t path) {
    void *block = malloc(size);
    mlpd_options options = {.allocator = mlpd_block_allocator(block, size),
                            .path = path,
                            .kinds = MLPD_KIND_BIT(MLPD_GC) | MLPD_NAME_KINDS};
    mlpd_decoder d;
    mlpd_event e;
    mlpd_status status = mlpd_open_memory(&d, log.data, log.size, &options);
    mlpd_order_by_time(&d, 0);
    while (status == MLPD_OK) status = mlpd_next_event(&d, &e);
    mlpd_close(&d);
    free(block);
    return status;
}

/* The documented block is enough for time order, and so is any larger one, with room for SIMD or
 * not. */
static void check_block_for_time_order(void) {
    Bytes log = read_recording("server-v17");
    mlpd_buffer buffers[500];
    size_t count = list_buffers(log, buffers, COUNT_OF(buffers));
    subject("time order in a block");
    CHECK(order_in_block(log, MLPD_BLOCK_SIZE(0) + 2048 + 420 * count, MLPD_PATH_AUTO) == MLPD_END);
    for (size_t size = 16 << 10; size <= 160 << 10; size += 2 << 10)
        CHECK(order_in_block(log, size, MLPD_PATH_SIMD) == MLPD_END);
    free(log.data);
}

/* The names that fit in a block beside a decoder, and the bytes of their text. */
static size_t names_in_block(Bytes log, size_t size, size_t *text) {
    void *block = malloc(size);
    mlpd_options options = {.allocator = mlpd_block_allocator(block, size),
                            .kinds = MLPD_KIND_BIT(MLPD_METHOD_JIT)};
    mlpd_decoder d;
    mlpd_event e;
    mlpd_names names;
    size_t count = *text = 0;
    mlpd_open_memory(&d, log.data, log.size, &options);
    mlpd_names_init(&names, &options.allocator);
    for (; mlpd_next_event(&d, &e) == MLPD_OK && mlpd_names_add(&names, &e) == MLPD_OK; count++)
        *text += e.as.method_jit.name.length;
    mlpd_close(&d);
    free(block);
    return count;
}

/* More memory never holds fewer names, and a name costs its text and under 64 bytes. */
static void check_names_in_block(void) {
    Bytes log = {0};
    encode(&log, "header:17 buffer:1:0");
    for (size_t i = 0; i < 2000; i++) encode(&log, "43 01 08 00 00 %zu*61 00", 20 + i % 50);
    for (size_t size = 8000, before = 0, text; size < 150000; size += 1000) {
        size_t count = names_in_block(log, size, &text);
        subject("names in %zu bytes", size);
        CHECK(count >= before && text + 64 * count > (size - MLPD_BLOCK_SIZE(0) - 1024) * 9 / 10);
        before = count;
    }
    free(log.data);
}

/* SIMD is named exactly when its scratch memory is taken, and nothing is allocated per event. */
static void check_paths(void) {
    Bytes log = read_recording("server-v17");
    for (uint32_t path = MLPD_PATH_AUTO; path <= MLPD_PATH_SIMD; path++) {
        Ledger ledger = {0};
        mlpd_decoder d;
        mlpd_event e;
        subject("path %u", (unsigned)path);
        mlpd_open_memory(&d, log.data, log.size,
                         &(mlpd_options){.allocator = ledger_allocator(&ledger), .path = path});
        while (mlpd_next_event(&d, &e) == MLPD_OK) continue;
        bool is_simd = strcmp(mlpd_path_name(&d), "byte loop") != 0;
        CHECK(ledger.calls == 1u + is_simd && !(is_simd && path == MLPD_PATH_BYTE_LOOP));
        mlpd_close(&d);
    }
    free(log.data);
}

static bool has_status(const Transcript *t, mlpd_status status) {
    for (size_t i = 0; i < t->count; i++)
        if (t->entries[i].status == status) return true;
    return false;
}

/* A refusal is reported or costs nothing; decode() checks for leaks. */
static void check_each_refusal(Bytes log, Mode mode, size_t least_reported) {
    Transcript whole = decode(log.data, log.size, mode);
    size_t reported = 0;
    for (mode.refuse_at = 1; mode.refuse_at <= whole.ledger.calls; mode.refuse_at++) {
        subject("allocation %zu refused", mode.refuse_at);
        Transcript t = decode(log.data, log.size, mode);
        if (t.status == MLPD_NO_MEMORY || has_status(&t, MLPD_LIMIT))
            reported++;
        else
            CHECK(t.count == whole.count && same_entries(t.entries, whole.entries, t.count));
        transcript_free(&t);
    }
    CHECK(reported >= least_reported);
    transcript_free(&whole);
}

/* A failed read gives the events that a cut at the same byte gives. */
static void check_each_failed_read(Bytes log, Mode mode) {
    for (mode.fail_read_at = 1;; mode.fail_read_at++) {
        subject("read %zu fails", mode.fail_read_at);
        Transcript t = decode(log.data, log.size, mode);
        Transcript cut = decode(log.data, t.bytes_read, (Mode){.in_time = mode.in_time});
        bool failed = t.reads == mode.fail_read_at;
        CHECK(t.status == (failed ? MLPD_IO_ERROR : MLPD_END) && t.count == cut.count);
        CHECK(mode.in_time || same_entries(t.entries, cut.entries, t.events));
        transcript_free(&t);
        transcript_free(&cut);
        if (t.bytes_read == log.size) break;
    }
}

static void check_failures(void) {
    Bytes log = {0}, small = {0};
    append_random_log(&log, (Recipe){12, 8, 70, 30, 3, 20});
    encode(&log, "buffer:1:0 31 00 u:600 600*01 02 00 05 01 00 1500*61 00");
    append_random_log(&small, (Recipe){17, 8, 5, 30, 3, 9});
    for (size_t i = 0; i < 4; i++) {
        Mode mode = {.chunk = i % 2, .window = MLPD_MIN_WINDOW, .names = true, .in_time = i / 2};
        check_each_refusal(log, mode, 1);
        mode.path = MLPD_PATH_BYTE_LOOP; /* which has no scratch to give up, so more are reported */
        check_each_refusal(log, mode, 2);
        if (mode.chunk) check_each_failed_read(small, mode);
    }
    free(log.data);
    free(small.data);
}

/* Work and memory stay in proportion. A file header within the smallest window is tried again after
   each read. */
static void check_bounded(Bytes log, const char *name) {
    static const Mode modes[] = {{.path = MLPD_PATH_SIMD, .skip_noise = true, .names = true},
                                 {.chunk = 64, .window = MLPD_MIN_WINDOW, .skip_noise = true},
                                 {.chunk = 64, .in_time = true, .max_held = 65536}};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        subject("%s, mode %zu", name, i);
        Transcript t = decode(log.data, log.size, modes[i]);
        CHECK(t.worked <= 32 * (uint64_t)log.size + (uint64_t)t.reads * MLPD_MIN_WINDOW);
        CHECK(t.ledger.peak < 512 << 10);
        transcript_free(&t);
    }
}

static void check_flood(const char *start, const char *repeated) {
    Bytes log = {0}, piece = {0};
    size_t offset;
    encode(&log, start);
    encode(&piece, repeated);
    while (log.size < 2 << 20) append_bytes(&log, piece.data, piece.size);
    check_bounded(log, repeated);
    bytes_worked = 0;
    mlpd_find_header(log.data + 1, log.size - 1, &offset);
    CHECK(bytes_worked <= 32 * (uint64_t)log.size);
    free(log.data);
    free(piece.data);
}

static void check_huge_counts(const char *count) {
    static const char *const heads[] = {"10 00 00 00 08", "31 00",    "26 00 00 00 08 00",
                                        "36 00",          "07 00 00", "07 00 00 00",
                                        "37 00",          "84 00 00"};
    for (size_t i = 0; i < COUNT_OF(heads); i++) {
        Bytes log = {0};
        encode(&log, "header:17 buffer:1:0 %s u:%s 9000*01 buffer:1:7 06 00", heads[i], count);
        check_bounded(log, heads[i]);
        Transcript t = decode(log.data, log.size, SIMD);
        CHECK(t.count == 3 && t.entries[0].status == MLPD_LIMIT && t.entries[1].time == 7);
        transcript_free(&t);
        free(log.data);
    }
}

int main(void) {
    for (size_t misalignment = 0; misalignment < 8; misalignment++)
        check_block_allocator(misalignment);
    check_block_size("leak-v13", true);
    check_block_size("leak-v17", false);
    check_block_for_time_order();
    check_names_in_block();
    check_paths();
    check_failures();
    check_huge_counts("0x80000000");
    check_huge_counts("0x8000000000000000");
    check_flood("", "64*80");
    check_flood("header:17 buffer:1:0 23", "64*80");
    check_flood("header:17 buffer:1:0 1a 00", "65*80");
    check_flood("header:17", "01 4c 50 4d");
    check_flood("header:17", "buffer:1:0");
    check_flood("header:17", "buffer:1:0 06 00");
    check_flood("header:17", "01 4c 50 4d 00 00 00 80 40*00");
    check_flood("header:17", "01 4c 50 4d ff ff ff 00 40*01 1a 01");
    check_flood("header:17", "01 5a 50 4d 03 00 11 08 30*01 00 00 00 80");
    check_flood("header:17", "01 5a 50 4d 03 00 11 08 30*01 ff ff 00 00");
    check_flood("", "header:15");
    return finish("resources");
}
