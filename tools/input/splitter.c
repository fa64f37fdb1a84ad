#include "input/splitter.h"

#include <stdlib.h>
#include <string.h>

#include "input/padding.h"

/* The longest header fits, with a read's worth to spare. */
enum { CAPACITY = 3 * MLPD_MAX_HEADER_STRING + 2 * SOURCE_READ_SIZE, MAGIC_SIZE = 4 };

void splitter_open(Splitter *splitter, Source *source) {
    *splitter = (Splitter){.source = source, .bytes = allocate(CAPACITY, 1)};
}

void splitter_close(Splitter *splitter) {
    release(splitter->bytes);
}

/* Moves `cleared` up to the next place where a header starts or may start. */
static void search(Splitter *s) {
    size_t from = s->cleared, found;
    if (s->offset == s->part_offset && from == s->taken) from++; /* the part's own header */
    while (from <= s->count) {
        mlpd_status status = mlpd_find_header(s->bytes + from, s->count - from, &found);
        s->cleared = from + found;
        s->header_follows = status == MLPD_OK;
        bool can_complete = !s->source_ended && s->count - s->cleared < CAPACITY - SOURCE_READ_SIZE;
        if (status != MLPD_AGAIN || can_complete) return;
        from = s->cleared + 1;
    }
}

/* Returns false if nothing came for now. */
static bool read_more(Splitter *s) {
    s->count -= s->taken;
    memmove(s->bytes, s->bytes + s->taken, s->count);
    s->taken = s->cleared = 0;
    ptrdiff_t count = source_read(s->source, s->bytes + s->count, SOURCE_READ_SIZE);
    if (count == MLPD_READ_AGAIN) {
        /* A followed log's last event must not wait because it ends like a header's start. */
        if (s->source->follow && s->count < MAGIC_SIZE) s->cleared = s->count;
        return s->cleared > 0;
    }
    s->source_ended = count == MLPD_READ_END;
    s->count += (size_t)count;
    search(s);
    return true;
}

static void pass(Splitter *s, const uint8_t *bytes, size_t count) {
    size_t padding = trailing_padding(bytes, count);
    s->padding = padding + (padding == count ? s->padding : 0);
    s->offset += count;
}

/* Returns how many of the part's bytes are at s->taken, or else as source_read does. */
static ptrdiff_t fill(Splitter *s) {
    while (s->taken == s->cleared) {
        if (s->header_follows || s->source_ended) return MLPD_READ_END;
        if (!read_more(s)) return MLPD_READ_AGAIN;
    }
    return (ptrdiff_t)(s->cleared - s->taken);
}

/* Passes up to `capacity` bytes, which then end at s->taken. */
static ptrdiff_t take(Splitter *s, size_t capacity) {
    ptrdiff_t at_hand = fill(s);
    if (at_hand <= 0) return at_hand;
    size_t count = LESSER((size_t)at_hand, capacity);
    pass(s, s->bytes + s->taken, count);
    s->taken += count;
    return (ptrdiff_t)count;
}

/* With nothing held back, bytes go straight to the reader, and are copied only if a header may
   start among them. Returns as source_read does, but MLPD_READ_END also when they were copied. */
static ptrdiff_t read_through(Splitter *s, void *bytes, size_t capacity) {
    size_t found;
    ptrdiff_t count =
        source_read(s->source, bytes, capacity < SOURCE_READ_SIZE ? capacity : SOURCE_READ_SIZE);
    s->source_ended = count == MLPD_READ_END;
    if (count <= 0) return count;
    if (mlpd_find_header(bytes, (size_t)count, &found) == MLPD_END) {
        pass(s, bytes, (size_t)count);
        return count;
    }
    memcpy(s->bytes, bytes, (size_t)count);
    s->taken = s->cleared = 0;
    s->count = (size_t)count;
    search(s);
    return MLPD_READ_END;
}

ptrdiff_t splitter_read(void *splitter, void *bytes, size_t capacity) {
    Splitter *s = splitter;
    if (s->owed) {
        size_t zeros = (size_t)LESSER(s->owed, capacity);
        memset(bytes, 0, zeros);
        s->owed -= zeros;
        return (ptrdiff_t)zeros;
    }
    if (s->taken == s->count && !s->source_ended) {
        ptrdiff_t passed = read_through(s, bytes, capacity);
        if (passed != MLPD_READ_END) return passed;
    }
    ptrdiff_t count = take(s, capacity);
    if (count > 0) memcpy(bytes, s->bytes + s->taken - count, (size_t)count);
    return count;
}

mlpd_status splitter_ends_in_padding(Splitter *splitter, uint64_t offset) {
    if (splitter->offset - splitter->padding > offset) return MLPD_DAMAGED;
    for (ptrdiff_t at_hand; (at_hand = fill(splitter)) != MLPD_READ_END;) {
        if (at_hand == MLPD_READ_AGAIN) return MLPD_AGAIN;
        size_t padding = leading_padding(splitter->bytes + splitter->taken, (size_t)at_hand);
        splitter->owed += (uint64_t)take(splitter, padding);
        if (padding < (size_t)at_hand) return MLPD_DAMAGED;
    }
    return MLPD_OK;
}

bool splitter_next_part(Splitter *splitter) {
    splitter->owed = 0;
    while (take(splitter, CAPACITY) != MLPD_READ_END) continue;
    if (!splitter->header_follows) return false;
    splitter->part_offset = splitter->offset;
    search(splitter);
    return true;
}
