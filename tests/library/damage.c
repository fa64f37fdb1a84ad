/* Sweeps over small logs: every cut, a fault at every byte, noise, resets and gaps. */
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
    mode.batch = random_below(2) * 30;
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

static size_t count_of(const Transcript *t, mlpd_status status) {
    size_t count = 0;
    for (size_t i = 0; i < t->count; i++) count += t->entries[i].status == status;
    return count;
}

/* Whether the entries from `first` are the sample's last ones, with its end, but for offsets. */
static bool goes_on_as(const Transcript *t, size_t first, const Sample *s, size_t events) {
    bool same = t->count - first == events + 1;
    for (size_t i = 0; same && i <= events; i++)
        same = t->entries[first + i].hash == s->whole.entries[s->whole.events - events + i].hash;
    return same;
}

/* A reset gives what a cut gives, then all of the next recording, however the bytes come. */
static void check_reset(const Sample *s, const Sample *next, size_t size) {
    Bytes log = {0};
    mlpd_buffer buffers[2 * MOST_BUFFERS];
    subject("%s, cut to %zu bytes, then %s", s->name, size, next->name);
    append_bytes(&log, s->log.data, size);
    append_bytes(&log, next->log.data, next->log.size);
    Transcript cut = decode(log.data, size, BYTE_LOOP), t = decode_and_compare(log, false);
    const bool is_cut = cut.status == MLPD_TRUNCATED, had_header = size >= s->buffers[0].offset;
    const Entry *after = t.entries + cut.events;
    if (CHECK(goes_on_as(&t, cut.events + is_cut + had_header, next, next->whole.events))) {
        CHECK(same_entries(t.entries, cut.entries, cut.events) && t.lost == cut.lost);
        CHECK(!is_cut ||
              (after->status == MLPD_DAMAGED && (after->fault == MLPD_FAULT_RESET || size < 4)));
        CHECK(!had_header ||
              (after[is_cut].status == MLPD_NEW_RECORDING && after[is_cut].offset == size));
    }
    Mode trickle = {.fed = size % 2, .chunk = 1, .window = MLPD_MIN_WINDOW};
    check_agrees(&t, log, trickle);
    trickle.window = 0;
    trickle.build = size % 4 < 2 ? &build_for_pauses : &build_for_methods;
    if (s->log.data[6] >= trickle.build->oldest_format) check_build(&t, log, trickle);
    size_t count = list_buffers(log, buffers, COUNT_OF(buffers));
    CHECK(count >= next->buffer_count && buffers[count - next->buffer_count].header_offset == size);
    transcript_free(&t);
    transcript_free(&cut);
    free(log.data);
}

/* The first buffer that starts at or after an offset, as an offset. */
static size_t next_buffer_from(const Sample *s, size_t offset) {
    for (size_t i = 0; i < s->buffer_count; i++)
        if (s->buffers[i].offset >= offset) return (size_t)s->buffers[i].offset;
    return s->log.size;
}

static Bytes without(const Sample *s, size_t offset, size_t dropped) {
    Bytes log = {0};
    append_bytes(&log, s->log.data, offset);
    append_bytes(&log, s->log.data + offset + dropped, s->log.size - offset - dropped);
    return log;
}

/* A flagged gap gives what a cut gives, one error, and then the whole buffers after it. */
static void check_gap(const Sample *s, size_t offset, size_t dropped) {
    Bytes log = without(s, offset, dropped);
    size_t later = s->whole.events - events_before(s, next_buffer_from(s, offset + dropped));
    subject("%s, a gap of %zu at %zu", s->name, dropped, offset);
    Mode mode = {.fed = true, .chunk = (size_t)1 << random_below(12), .gaps = {offset}};
    Transcript cut = decode(log.data, offset, BYTE_LOOP), t = decode(log.data, log.size, mode);
    CHECK(goes_on_as(&t, cut.events + 1, s, later) &&
          same_entries(t.entries, cut.entries, cut.events) &&
          t.entries[cut.events].fault == MLPD_FAULT_GAP);
    if (offset + 90 < log.size && random_below(2)) { /* another, which may be pending as well */
        mode.gaps[1] = offset + 1 + random_below(89);
        transcript_free(&t);
        t = decode(log.data, log.size, mode);
        CHECK(count_of(&t, MLPD_DAMAGED) == 2);
    }
    mode.stalls = true;
    mode.chunk = (size_t)1 << random_below(12);
    mode.batch = random_below(2) * 30;
    check_agrees(&t, log, mode);
    if (!random_below(3)) check_trimmed(&t, log, mode);
    transcript_free(&t);
    transcript_free(&cut);
    free(log.data);
}

/* A caller that keeps only what was confirmed has none but real events, whatever is dropped unseen.
   It loses the two buffers that the drop touches, and at most one more. */
static void check_confirmation(const Sample *s, size_t offset, size_t dropped) {
    Bytes log = without(s, offset, dropped);
    subject("%s, %zu bytes dropped unseen at %zu", s->name, dropped, offset);
    Transcript t = decode(log.data, log.size, (Mode){.confirm = true});
    size_t real = 0, first = 0, invented = 0;
    for (size_t i = 0; i < t.count; i++) {
        for (; t.entries[i].status == MLPD_CONFIRMED && first < i; first++) {
            while (real < s->whole.events && s->whole.entries[real].hash != t.entries[first].hash)
                real++;
            invented += real == s->whole.events;
        }
        if (t.entries[i].status != MLPD_OK) first = i + 1;
    }
    CHECK(!invented && count_of(&t, MLPD_CONFIRMED) + 3 >= s->buffer_count);
    Mode mode = {.confirm = true, .fed = true, .chunk = 1 + offset % 60, .batch = offset % 3 * 9};
    check_agrees(&t, log, mode);
    transcript_free(&t);
    free(log.data);
}

/* Whichever bit of a later header flips, its recording is not mixed with the one before unless the
   magic is hit, and the next recording is read. */
static void check_flipped_header(const Sample *s, size_t bit) {
    Bytes log = {0};
    subject("%s, bit %zu of a second header", s->name, bit);
    for (int i = 0; i < 3; i++) append_bytes(&log, s->log.data, s->log.size);
    log.data[s->log.size + bit / 8] ^= (uint8_t)(1 << bit % 8);
    Transcript t = decode_and_compare(log, false);
    const size_t events = s->whole.events, last = t.count - events - 2;
    CHECK(t.count > 2 * events + 2 && goes_on_as(&t, last + 1, s, events) &&
          t.entries[last].status == MLPD_NEW_RECORDING &&
          t.entries[last].offset == 2 * s->log.size);
    CHECK(bit < 32 || t.entries[events].status == MLPD_NEW_RECORDING ||
          (t.entries[events].fault == MLPD_FAULT_HEADER && last == events + 1));
    if (s->log.data[6] == 17) {
        Mode watcher = {.build = &build_for_pauses, .fed = true, .chunk = 9, .window = 256};
        Transcript trimmed = decode(log.data, log.size, watcher);
        CHECK(trimmed.status == MLPD_END && count_of(&trimmed, MLPD_NEW_RECORDING) >= 1);
        transcript_free(&trimmed);
    }
    transcript_free(&t);
    free(log.data);
}

static Sample sample_of(const char *name, Bytes log) {
    Sample s = {.name = name, .log = log, .whole = decode(log.data, log.size, BYTE_LOOP)};
    s.buffer_count = list_buffers(log, s.buffers, MOST_BUFFERS);
    return s;
}

/* `other` is a recording to follow this one. */
static void sweep(const char *name, Bytes log, const Sample *other) {
    Sample s = sample_of(name, log);
    CHECK(s.whole.status == MLPD_END && s.whole.count == s.whole.events + 1 && s.buffer_count > 3);
    check_every_cut(&s);
    for (size_t offset = 0; offset < log.size; offset++) {
        check_fault(&s, offset, 1, 1);
        check_fault(&s, offset, offset % 2, 1 - offset % 2);
    }
    check_noise(&s);
    for (size_t size = 1; size <= log.size; size++) check_reset(&s, size % 3 ? other : &s, size);
    for (size_t offset = (size_t)s.buffers[0].offset; offset + 40 < log.size; offset++) {
        check_gap(&s, offset, offset % 2 ? 16 : 1 + random_below(40));
        check_confirmation(&s, offset, offset % 2 ? 16 : 1 + random_below(40));
    }
    for (size_t bit = 0; bit < 8 * s.buffers[0].offset; bit++) check_flipped_header(&s, bit);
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
    Bytes second = {0};
    encode(&second,
           "header:17:4 buffer:7:5:0xffffffff 00 01 02 03 08 11 01 06 01 buffer:7:9 06 00 end");
    Sample other = sample_of("a 32-bit log", second);
    for (size_t i = 0; i < COUNT_OF(recordings); i++)
        sweep(recordings[i], excerpt_of(recordings[i]), &other);
    for (size_t i = 0; i < COUNT_OF(recipes); i++) {
        Bytes log = {0};
        append_random_log(&log, recipes[i]);
        sweep(i ? "an old random log" : "a new random log", log, &other);
    }
    for (size_t round = 0; round < 300; round++) check_long_strings(round);
    for (size_t round = 0; round < 900; round++) check_long_lists(round);
    transcript_free(&other.whole);
    free(second.data);
    return finish("damage");
}
