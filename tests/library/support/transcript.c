#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE
#include "transcript.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#else
#include <sys/mman.h>
#endif

#include "digest.h"

/* Memory is handed out dirty, and after its size. */
static void *ledger_allocate(void *user, size_t size) {
    Ledger *ledger = user;
    if (++ledger->calls == ledger->refuse_at) return NULL;
    uint64_t *memory = malloc(sizeof *memory + size);
    if (!memory) abort();
    *memory = size;
    ledger->live += size;
    if (ledger->live > ledger->peak) ledger->peak = ledger->live;
    return memset(memory + 1, 0xa5, size);
}

static void ledger_release(void *user, void *memory, size_t size) {
    uint64_t *start = (uint64_t *)memory - 1;
    if (*start != size) FAIL("a release has the wrong size");
    ((Ledger *)user)->live -= size;
    free(start);
}

mlpd_allocator ledger_allocator(Ledger *ledger) {
    return (mlpd_allocator){ledger_allocate, ledger_release, ledger};
}

enum { ROOM = 8 << 20, LARGEST_PAGE = 1 << 16 };

/* ROOM bytes and then a page that cannot be read, or NULL. */
static uint8_t *map_room(void) {
#ifdef _WIN32
    void *reserved = VirtualAlloc(NULL, ROOM + LARGEST_PAGE, MEM_RESERVE, PAGE_NOACCESS);
    return reserved ? VirtualAlloc(reserved, ROOM, MEM_COMMIT, PAGE_READWRITE) : NULL;
#else
    void *reserved = mmap(NULL, ROOM + LARGEST_PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
    return mprotect(reserved, ROOM, PROT_READ | PROT_WRITE) == 0 ? reserved : NULL;
#endif
}

/* The copy lasts until the next call. */
static const uint8_t *copy_before_unreadable_page(const uint8_t *bytes, size_t size) {
    static uint8_t *room;
    if (!room) room = map_room();
    if (size > ROOM || !room) abort();
    return size ? memcpy(room + ROOM - size, bytes, size) : room + ROOM;
}

typedef struct Stream {
    const uint8_t *bytes;
    size_t size;
    const Mode *mode;
    Transcript *out;
    bool has_stalled, has_ended;
    size_t gaps_told;
} Stream;

static ptrdiff_t read_stream(void *user, void *bytes, size_t capacity) {
    Stream *s = user;
    if (s->has_ended || !capacity) FAIL("a read comes after the end, or has no room");
    s->has_stalled = s->mode->stalls && !s->has_stalled;
    if (s->has_stalled) return MLPD_READ_AGAIN;
    size_t count = 1 + random_below(s->mode->chunk), left = s->size - s->out->bytes_read;
    bool fails = ++s->out->reads == s->mode->fail_read_at;
    s->has_ended = fails || !left;
    if (s->has_ended) return fails ? MLPD_READ_FAILED : MLPD_READ_END;
    if (count > capacity) count = capacity;
    if (count > left) count = left;
    memcpy(bytes, s->bytes + s->out->bytes_read, count);
    s->out->bytes_read += count;
    return (ptrdiff_t)count;
}

static void feed(mlpd_decoder *d, Stream *s) {
    const Mode *mode = s->mode;
    size_t fed = s->out->bytes_read, left = s->size - fed, count = 1 + random_below(mode->chunk);
    size_t next_gap = s->gaps_told < COUNT_OF(mode->gaps) ? mode->gaps[s->gaps_told] : 0;
    if (count > left) count = left;
    if (next_gap && count > next_gap - fed) count = next_gap - fed;
    size_t taken = mode->build->feed(d, s->bytes + fed, count);
    s->out->bytes_read += taken;
    s->out->reads++;
    if (s->out->status == MLPD_AGAIN && !taken && (left || s->has_ended)) abort(); /* it is stuck */
    if (next_gap && fed + taken == next_gap) {
        mode->build->feed_gap(d);
        s->gaps_told++;
    }
    s->has_ended = !left;
    if (s->has_ended) mlpd_feed_end(d);
}

static uint64_t hash_of(const char *text) {
    uint64_t hash = 0;
    while (*text) hash = 31 * hash + (uint8_t)*text++;
    return hash;
}

static void note(Transcript *t, const mlpd_decoder *d, const mlpd_event *e, bool as_text) {
    Bytes *text = as_text && t->status != MLPD_END ? &t->text : NULL;
    const mlpd_error *error = mlpd_last_error(d);
    if (t->count == t->capacity) {
        t->capacity = 2 * t->capacity + 256;
        t->entries = realloc(t->entries, t->capacity * sizeof *t->entries);
        if (!t->entries) abort();
    }
    if (text && t->count) append_text(text, "; ");
    Entry *entry = &t->entries[t->count++];
    if (e && t->status == MLPD_OK) {
        *entry = (Entry){e->offset, e->time, e->thread, digest_event(e, text), e->kind, 0, MLPD_OK};
        t->events++;
    } else if (t->status == MLPD_CONFIRMED) {
        *entry = (Entry){.hash = 1, .status = t->status};
        append_text(text, "confirmed");
    } else {
        *entry = (Entry){error->offset, 0, 0, hash_of(error->message), 0, error->fault, t->status};
        append_text(text, "%s @%" PRIu64, error->message, error->offset);
        if (error->status != t->status) FAIL("the last error has another status");
    }
}

/* Goes on from t->status, that of opening. No status but MLPD_AGAIN can outnumber the bytes. */
static void read_all(Transcript *t, mlpd_decoder *d, Stream *stream) {
    const Mode *mode = stream->mode;
    mlpd_allocator allocator = ledger_allocator(&t->ledger);
    mlpd_names names;
    /* Of just this size, so that a sanitizer sees a store past the end. */
    mlpd_event *events = calloc(mode->batch ? mode->batch : 1, sizeof *events);
    mlpd_names_init(&names, &allocator);
    while (mlpd_can_continue(t->status) && t->count <= stream->size) {
        size_t count = 1;
        if (mode->batch && random_below(8)) {
            t->status = mode->build->next_events(d, events, mode->batch, &count);
            if (count > mode->batch || !count != (t->status != MLPD_OK)) FAIL("a wrong count");
            if (count > t->largest_batch) t->largest_batch = count;
        } else {
            t->status = mlpd_next_event(d, events);
        }
        if (t->status != MLPD_OK && t->status != MLPD_AGAIN) note(t, d, NULL, mode->as_text);
        for (const mlpd_event *e = events; t->status == MLPD_OK && e < events + count; e++) {
            note(t, d, e, mode->as_text);
            if (mode->names && mlpd_names_add(&names, e) != MLPD_OK)
                CHECK(t->ledger.calls == t->ledger.refuse_at);
        }
        if (mode->fed && t->status == MLPD_AGAIN) feed(d, stream), t->status = MLPD_OK;
        while (mode->fed && mode->stalls && !random_below(4)) feed(d, stream);
    }
    CHECK(!mlpd_can_continue(t->status) && mlpd_next_event(d, events) == t->status);
    free(events);
    t->lost = mlpd_bytes_lost(d);
    t->span = mlpd_time_span(d);
    mlpd_names_free(&names);
}

Transcript drain(mlpd_decoder *decoder) {
    Transcript t = {0};
    read_all(&t, decoder, &(Stream){.size = SIZE_MAX, .mode = &(Mode){0}});
    return t;
}

Transcript decode(const uint8_t *bytes, size_t size, Mode mode) {
    static const Build full = THIS_BUILD(UINT64_MAX, 1);
    const Build *build = mode.build = mode.build ? mode.build : &full;
    Transcript t = {.ledger.refuse_at = mode.refuse_at};
    Stream stream = {bytes, size, &mode, &t, false, false, 0};
    mlpd_options options = {
        mode.kinds,      mode.window,        ledger_allocator(&t.ledger), mode.path,
        mode.skip_noise, mode.assume_format, mode.assume_pointer_size,    mode.confirm};
    mlpd_decoder d;
    bytes_worked = 0;
    if (mode.as_text) append_text(&t.text, "");
    t.status = mode.fed     ? build->open_fed(&d, &options)
               : mode.chunk ? build->open_stream(&d, read_stream, &stream, &options)
                            : build->open_memory(&d, copy_before_unreadable_page(bytes, size), size,
                                                 &options);
    if (t.status != MLPD_OK) note(&t, &d, NULL, mode.as_text);
    if (mode.in_time && mlpd_can_continue(t.status)) {
        t.status = build->order_by_time(&d, mode.max_held);
        if (t.status != MLPD_OK) note(&t, &d, NULL, mode.as_text);
    }
    read_all(&t, &d, &stream);
    mlpd_close(&d);
    t.worked = bytes_worked;
    CHECK(t.ledger.live == 0 && t.lost <= size);
    return t;
}

void transcript_free(Transcript *transcript) {
    free(transcript->entries);
    free(transcript->text.data);
}

bool same_entries(const Entry *a, const Entry *b, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (a[i].offset != b[i].offset || a[i].hash != b[i].hash) return false;
    return true;
}

void check_agrees(const Transcript *full, Bytes log, Mode mode) {
    Transcript t = decode(log.data, log.size, mode);
    size_t count = 0;
    bool same = true;
    for (const Entry *entry = full->entries; same && entry < full->entries + full->count; entry++)
        if (!entry->kind || !mode.kinds || mode.kinds >> entry->kind & 1)
            same = count < t.count && same_entries(entry, &t.entries[count++], 1);
    CHECK(same && count == t.count);
    CHECK(t.lost == full->lost);
    CHECK(t.span.begin == full->span.begin && t.span.end == full->span.end);
    transcript_free(&t);
}

static bool is_like(const Entry *a, const Entry *b, bool is_small) {
    bool is_limit = is_small && a->status == MLPD_DAMAGED && b->status == MLPD_LIMIT;
    return a->offset == b->offset &&
           (a->kind ? a->hash == b->hash : a->status == b->status || is_limit);
}

void check_build(const Transcript *full, Bytes log, Mode mode) {
    if (!mode.window) mode.window = mode.build->min_window;
    Transcript t = decode(log.data, log.size, mode);
    size_t count = 0;
    bool same = true, is_too_old = t.status == MLPD_OLDER_FORMAT;
    for (const Entry *entry = full->entries; same && entry < full->entries + full->count; entry++) {
        if (is_too_old && count == t.count - 1) break;
        /* To this build, a later recording of an older format has a damaged header. */
        if (entry->status == MLPD_NEW_RECORDING &&
            log.data[entry->offset + 6] < mode.build->oldest_format) {
            CHECK(same && !is_too_old);
            transcript_free(&t);
            return;
        }
        if (!entry->kind || mode.build->kinds >> entry->kind & 1)
            same = count < t.count &&
                   is_like(entry, &t.entries[count++], mode.window < MLPD_MIN_WINDOW);
    }
    CHECK(same && count + is_too_old == t.count);
    CHECK(is_too_old ? mode.build->oldest_format > 1
                     : t.lost == full->lost && t.span.end == full->span.end);
    transcript_free(&t);
}

void check_trimmed(const Transcript *full, Bytes log, Mode mode) {
    const Build *builds[] = {&build_for_pauses, &build_for_methods, &build_for_heap,
                             &build_for_walks};
    mode.kinds = 0;
    for (size_t i = 0; i < sizeof builds / sizeof(const Build *); i++) {
        mode.build = builds[i];
        if (log.size < 7 || log.data[0] != 1 || log.data[6] >= mode.build->oldest_format)
            check_build(full, log, mode);
    }
}

void expect_in(Mode mode, const char *script, const char *expected) {
    Bytes log = {0};
    subject("%s", script);
    encode(&log, "%s", script);
    mode.as_text = true;
    Transcript t = decode(log.data, log.size, mode);
    check_text((const char *)t.text.data, expected);
    transcript_free(&t);
    free(log.data);
}

void expect(const char *script, const char *expected) {
    expect_in(BYTE_LOOP, script, expected);
    expect_in(SIMD, script, expected);
    expect_in(TRICKLE, script, expected);
    expect_in((Mode){.fed = true, .chunk = 1, .window = MLPD_MIN_WINDOW}, script, expected);
    Bytes log = {0};
    encode(&log, "%s", script);
    Transcript full = decode(log.data, log.size, BYTE_LOOP);
    check_trimmed(&full, log, (Mode){.fed = true, .chunk = 1, .window = MLPD_MIN_WINDOW});
    transcript_free(&full);
    free(log.data);
}

size_t list_buffers(Bytes log, mlpd_buffer *buffers, size_t capacity) {
    mlpd_decoder d;
    size_t count = 0;
    mlpd_status status = mlpd_open_memory(&d, log.data, log.size, NULL);
    while (mlpd_can_continue(status) && count < capacity)
        count += (status = mlpd_next_buffer(&d, &buffers[count])) == MLPD_OK;
    CHECK(count < capacity);
    mlpd_close(&d);
    return count;
}
