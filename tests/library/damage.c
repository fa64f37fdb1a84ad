/* Sweeps over small logs: every cut, a fault at every byte, noise, and a second recording. */
#include <stdlib.h>
#include <string.h>

#include "support/random_log.h"
#include "support/transcript.h"

enum { MOST_BUFFERS = 64, BUFFER_HEADER = 48 };

typedef struct Sample {
    const char *name;
    Bytes log;
    Transcript whole;
    mlpd_buffer buffers[MOST_BUFFERS];
    size_t buffer_count;
} Sample;

/* The number of the sample's events that start before an offset. */
static size_t events_before(const Sample *s, uint64_t offset) {
    size_t count = 0;
    while (count < s->whole.events && s->whole.entries[count].offset < offset) count++;
    return count;
}

static bool ends_with(const Transcript *t, const Transcript *whole, size_t events) {
    size_t left = t->count;
    for (size_t i = whole->events; i > whole->events - events; i--) {
        while (left && !t->entries[left - 1].kind) left--;
        if (!left || t->entries[--left].hash != whole->entries[i - 1].hash) return false;
    }
    return true;
}

static uint64_t sum_of_hashes(const Transcript *t) {
    uint64_t sum = 0;
    for (size_t i = 0; i < t->count; i++) sum += t->entries[i].hash * (t->entries[i].offset | 1);
    return sum;
}

/* Decodes with the byte loop, and checks some other ways against it. */
static Transcript decode_and_compare(Bytes log, bool skip_noise) {
    Mode mode = {.path = MLPD_PATH_BYTE_LOOP, .skip_noise = skip_noise, .names = true};
    Transcript t = decode(log.data, log.size, mode);
    mode.path = MLPD_PATH_SIMD;
    mode.kinds = random_below(2) ? 0 : random_number();
    check_agrees(&t, log, mode);
    mode.chunk = (size_t)1 << random_below(12);
    mode.window = log.size + MLPD_MIN_WINDOW;
    mode.stalls = true;
    mode.fed = random_below(2);
    check_agrees(&t, log, mode);
    if (!random_below(3)) check_trimmed(&t, log, mode);
    mode.in_time = true;
    mode.kinds = 0;
    mode.chunk *= mode.fed || random_below(2);
    Transcript sorted = decode(log.data, log.size, mode);
    CHECK(sorted.count == t.count && sum_of_hashes(&sorted) == sum_of_hashes(&t));
    CHECK(sorted.lost == t.lost);
    transcript_free(&sorted);
    return t;
}

static void check_every_cut(const Sample *s) {
    for (size_t size = 1; size < s->log.size; size++) {
        bool is_between_buffers = false;
        for (size_t i = 0; i < s->buffer_count; i++)
            is_between_buffers |= s->buffers[i].offset == size;
        subject("%s, cut to %zu bytes", s->name, size);
        Transcript t = decode_and_compare((Bytes){.data = s->log.data, .size = size}, false);
        size_t begun = events_before(s, size);
        CHECK(t.status == (is_between_buffers ? MLPD_END : MLPD_TRUNCATED));
        CHECK(t.count == t.events + 1 && t.events <= begun && t.events + 1 >= begun &&
              same_entries(t.entries, s->whole.entries, t.events));
        transcript_free(&t);
    }
}

/* Replaces `dropped` bytes at an offset with `inserted` random ones. */
static void check_fault(const Sample *s, size_t offset, size_t dropped, size_t inserted) {
    Bytes log = {0};
    uint8_t byte = (uint8_t)random_number();
    subject("%s, at %zu: %zu dropped, %zu of %02x put in", s->name, offset, dropped, inserted,
            byte);
    append_bytes(&log, s->log.data, offset);
    append_bytes(&log, &byte, inserted);
    append_bytes(&log, s->log.data + offset + dropped, s->log.size - offset - dropped);
    Transcript t = decode_and_compare(log, false);
    size_t hit = s->buffer_count;
    while (hit && s->buffers[hit - 1].offset > offset) hit--;
    if (hit--) {
        size_t before = events_before(s, s->buffers[hit].offset);
        size_t resumed =
            events_before(s, hit + 2 < s->buffer_count ? s->buffers[hit + 2].offset : s->log.size);
        CHECK(t.count > before && same_entries(t.entries, s->whole.entries, before));
        /* The manual's exception: the size grows, and the records are read out of step. */
        bool shifts_size = dropped != inserted && (offset - s->buffers[hit].offset) / 4 == 1;
        CHECK(ends_with(&t, &s->whole, s->whole.events - resumed) || (shifts_size && t.lost));
    }
    transcript_free(&t);
    free(log.data);
}

/* Noise is rich in the bytes of magics, but never has a whole one. */
static void check_noise(const Sample *s) {
    static const uint8_t alphabet[] = {1, 1, 1, 'Z', 'Z', 'L', 'P', 0, 0x1f, 0xff};
    for (size_t size = 0; size < 5000; size += 1 + size / 8) {
        Bytes log = {0};
        subject("%s, after %zu bytes of noise", s->name, size);
        while (log.size < size) append_bytes(&log, &alphabet[random_below(sizeof alphabet)], 1);
        append_bytes(&log, s->log.data, s->log.size);
        Transcript t = decode_and_compare(log, true);
        CHECK(t.count == s->whole.count && ends_with(&t, &s->whole, s->whole.events) && !t.lost);
        transcript_free(&t);
        free(log.data);
    }
}

/* The decoder can miss a header inside a buffer, but mlpd_find_header cannot. */
static void check_second_recording(const Sample *s) {
    for (size_t size = (size_t)s->buffers[0].offset; size <= s->log.size; size++) {
        Bytes log = {0};
        size_t found;
        subject("%s, cut to %zu bytes and begun again", s->name, size);
        append_bytes(&log, s->log.data, size);
        append_bytes(&log, s->log.data, s->log.size);
        Transcript t = decode_and_compare(log, false);
        size_t begun = events_before(s, size);
        CHECK(!begun || (t.count >= begun && same_entries(t.entries, s->whole.entries, begun - 1)));
        CHECK(ends_with(&t, &s->whole, s->whole.events - events_before(s, s->buffers[2].offset)));
        CHECK(mlpd_find_header(log.data + 1, log.size - 1, &found) == MLPD_OK && found == size - 1);
        transcript_free(&t);
        free(log.data);
    }
}

static void sweep(const char *name, Bytes log) {
    Sample s = {.name = name, .log = log, .whole = decode(log.data, log.size, BYTE_LOOP)};
    s.buffer_count = list_buffers(log, s.buffers, MOST_BUFFERS);
    CHECK(s.whole.status == MLPD_END && s.whole.count == s.whole.events + 1 && s.buffer_count > 3);
    check_every_cut(&s);
    for (size_t offset = 0; offset < log.size; offset++) {
        check_fault(&s, offset, 1, 1);
        check_fault(&s, offset, offset % 2, 1 - offset % 2);
    }
    check_noise(&s);
    check_second_recording(&s);
    transcript_free(&s.whole);
    free(log.data);
}

static size_t buffer_size_at(Bytes log, size_t offset) {
    return BUFFER_HEADER + log.data[offset + 4] + 256 * (size_t)log.data[offset + 5];
}

/* A small log with the first record of each kind in a recording, three to a buffer. */
static Bytes excerpt_of(const char *name) {
    Bytes log = read_recording(name), excerpt = {0};
    Transcript t = decode(log.data, log.size, BYTE_LOOP);
    uint64_t seen = MLPD_KIND_BIT(MLPD_COUNTER) | MLPD_KIND_BIT(MLPD_COUNTER_INFO);
    mlpd_buffer first;
    mlpd_decoder d;
    mlpd_open_memory(&d, log.data, log.size, NULL);
    mlpd_next_buffer(&d, &first);
    mlpd_close(&d);
    size_t buffer_end = (size_t)first.offset, taken = 0;
    append_bytes(&excerpt, log.data, buffer_end);
    for (const Entry *e = t.entries; e + 1 < t.entries + t.events; e++) {
        while (buffer_end <= e->offset) buffer_end += buffer_size_at(log, buffer_end);
        size_t size = (size_t)((e[1].offset < buffer_end ? e[1].offset : buffer_end) - e->offset);
        if (seen >> e->kind & 1 || size > 120 || e[1].kind == MLPD_COUNTER ||
            e[1].kind == MLPD_COUNTER_INFO)
            continue;
        if (taken++ % 3 == 0) encode(&excerpt, "buffer:%zu:1000:0x7000:0x8000:0x9000", taken);
        append_bytes(&excerpt, log.data + e->offset, size);
        seen |= MLPD_KIND_BIT(e->kind);
    }
    transcript_free(&t);
    free(log.data);
    return excerpt;
}

/* Strings that the smallest window cuts, with faults: how the bytes arrive changes nothing. */
static void check_long_strings(size_t round) {
    Bytes log = {0};
    subject("long strings, round %zu", round);
    for (int part = 0; part < 4; part++) {
        size_t length = 1500 + random_below(3000);
        if (part == 2)
            encode(&log, "end ff 01 5a 50 4d 02 00 0f 08 22*00 b9 0b 00 00 3000*61 9*00");
        else
            append_random_log(&log, (Recipe){15, 8, 2, 20, 3, 9});
        encode(&log, "buffer:1:0 06 00 39 00 400*62 00 %zu*61 00 01 02 03 16 00", length);
    }
    for (size_t faults = round % 6; faults > 0; faults--) {
        size_t offset = random_below(log.size);
        while (offset < log.size - 1 && log.data[offset] == 'a') offset++;
        log.data[offset] = (uint8_t)random_number();
    }
    Mode mode = {.chunk = 9000, .window = MLPD_MIN_WINDOW, .skip_noise = true};
    Transcript t = decode(log.data, log.size, mode);
    mode.chunk = 1 + round % 50;
    mode.fed = round % 4 < 2;
    mode.stalls = true;
    check_agrees(&t, log, mode);
    mode.in_time = true;
    mode.max_held = MLPD_MIN_WINDOW;
    Transcript sorted = decode(log.data, log.size, mode);
    CHECK(sorted.count == t.count && sum_of_hashes(&sorted) == sum_of_hashes(&t));
    transcript_free(&sorted);
    transcript_free(&t);
    free(log.data);
}

/* Lists that are longer than a trimmed build's window, with a fault in or before them. */
static void check_long_lists(size_t round) {
    Bytes log = {0};
    subject("long lists, round %zu", round);
    append_random_log(&log, (Recipe){17, 8, 5, 12, 7, 128});
    encode(&log, "buffer:1:9 10 01 02 03 08 u:128 128*s:-99999 14 01 00 00 s:5 00 end");
    size_t offset = 70 + random_below(log.size - 70);
    if (round % 3 == 1) log.data[offset] = (uint8_t)random_number();
    if (round % 3 == 2) memmove(log.data + offset, log.data + offset + 1, --log.size - offset);
    Transcript t = decode(log.data, log.size, BYTE_LOOP);
    Mode mode = {
        .fed = round % 2, .chunk = 1 + round % 300, .build = &build_for_methods, .window = 256};
    check_build(&t, log, mode);
    Transcript in_file = decode(log.data, log.size, mode);
    mode.in_time = true;
    mode.max_held = (size_t)256 << round % 4;
    Transcript sorted = decode(log.data, log.size, mode);
    CHECK(round % 3 ||
          (sorted.count == in_file.count && sum_of_hashes(&sorted) == sum_of_hashes(&in_file)));
    transcript_free(&sorted);
    transcript_free(&in_file);
    transcript_free(&t);
    free(log.data);
}

int main(void) {
    static const char *const recordings[] = {"v10-coverage", "v12", "v13", "tour-v17-arm32"};
    static const Recipe recipes[] = {{17, 8, 7, 40, 3, 9}, {12, 4, 6, 20, 10, 9}};
    for (size_t i = 0; i < COUNT_OF(recordings); i++)
        sweep(recordings[i], excerpt_of(recordings[i]));
    for (size_t i = 0; i < COUNT_OF(recipes); i++) {
        Bytes log = {0};
        append_random_log(&log, recipes[i]);
        sweep(i ? "an old random log" : "a new random log", log);
    }
    for (size_t round = 0; round < 300; round++) check_long_strings(round);
    for (size_t round = 0; round < 900; round++) check_long_lists(round);
    return finish("damage");
}
