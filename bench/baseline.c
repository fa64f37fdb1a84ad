/* The baseline: a pull decoder for sound logs of format 17, one checked byte at a time.
   It is a good byte loop, fully inlined and with no options to check. It resolves times, addresses
   and lists as mlpd.h does, and stops at anything unexpected. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "contestant.h"

enum { LIST_MAX = 2 * 4096 };

typedef struct {
    const uint8_t *at, *end;
} cursor;
typedef struct {
    cursor buffer;
    const uint8_t *file_end;
    uint64_t time, ptr, obj, method, list[LIST_MAX];
} decoder;
typedef struct {
    unsigned tag;
    uint64_t time, a, b, c, count;
    const uint64_t *list;
} event;

#define INLINE static inline __attribute__((always_inline))

INLINE uint64_t fixed(const uint8_t *p, size_t size) {
    uint64_t v = 0;
    memcpy(&v, p, size);
    return v;
}
INLINE unsigned byte(cursor *c) {
    if (c->at >= c->end) abort();
    return *c->at++;
}

INLINE uint64_t groups(cursor *c, int *bits) {
    uint64_t v = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        unsigned b = byte(c);
        v |= (uint64_t)(b & 127) << shift;
        if (b < 128) {
            *bits = shift + 7;
            return v;
        }
    }
    abort();
}

INLINE uint64_t uleb(cursor *c) {
    int bits;
    return groups(c, &bits);
}

INLINE uint64_t sleb(cursor *c) {
    int bits;
    uint64_t v = groups(c, &bits);
    return bits >= 64 ? v : (uint64_t)((int64_t)(v << (64 - bits)) >> (64 - bits));
}

INLINE uint64_t count(cursor *c) {
    uint64_t n = uleb(c);
    if (n > LIST_MAX / 2) abort();
    return n;
}
INLINE void text(cursor *c) {
    c->at = memchr(c->at, 0, (size_t)(c->end - c->at));
    if (!c->at++) abort();
}

INLINE void frames(decoder *d, cursor *c, event *e) {
    uint64_t method = d->method, n = e->count = count(c);
    for (uint64_t i = 0; i < n; i++) d->list[i] = method += sleb(c);
    d->method = method;
}

static void counters(cursor *c, unsigned tag) {
    if (tag == 0x37) {
        for (uint64_t n = uleb(c); n; n--) {
            if (uleb(c) == 1 << 15) text(c);
            text(c);
            uleb(c);
            uleb(c);
            uleb(c);
            uleb(c);
        }
        return;
    }
    while (uleb(c)) {
        uint64_t type = uleb(c);
        if (type == 5)
            for (int i = 0; i < 8; i++) byte(c);
        else if (type != 6)
            uleb(c);
        else if (byte(c))
            text(c);
    }
}

static void metadata(cursor *c, unsigned tag) {
    unsigned what = byte(c);
    sleb(c);
    if (what == 1 || what == 3 || what >= 6) sleb(c);
    if (what == 7) sleb(c);
    if (what <= 3 || tag == 0x02) text(c);
    if (what == 2 && tag == 0x22) text(c);
}

INLINE void other_record(decoder *d, cursor *c, event *e, unsigned tag) {
    cursor rare; /* a copy, so that *c can stay in registers */
    switch (tag) {
    /* clang-format off */
    case 0x43: e->a = d->method += sleb(c); e->b = d->ptr + sleb(c); e->c = uleb(c); text(c); break;
    case 0x11: e->a = byte(c); e->b = byte(c); break;
    case 0x21: e->a = uleb(c); break;
    case 0x41: case 0x61: e->a = uleb(c); e->b = uleb(c); e->c = sleb(c); if (tag == 0x61) frames(d, c, e); break;
    case 0x51: case 0x71: e->a = uleb(c); e->b = uleb(c); if (tag == 0x71) frames(d, c, e); break;
    case 0x81: case 0x91: case 0x06: case 0x16: break;
    case 0xa1: case 0xb1: case 0x56: case 0x04: case 0x84: e->a = sleb(c); if (tag == 0x84) frames(d, c, e); break;
    case 0x14: e->a = byte(c); e->b = uleb(c); d->method += sleb(c); e->c = sleb(c); break;
    case 0x05: case 0x85: e->a = byte(c); e->b = sleb(c); if (tag == 0x85) frames(d, c, e); break;
    case 0x46: e->a = sleb(c); e->b = uleb(c); byte(c); e->c = sleb(c); text(c); break;
    case 0x07: e->a = sleb(c); for (uint64_t n = count(c); n; n--) sleb(c); frames(d, c, e); break;
    case 0x17: e->a = sleb(c); e->b = uleb(c); text(c); break;
    case 0x18: e->a = byte(c); e->b = sleb(c); e->c = uleb(c); if (e->a == 5) text(c); break;
    case 0x0a: e->a = byte(c); break;
    case 0x1a: text(c); break;
    case 0x02: case 0x22: case 0x42: rare = *c; metadata(&rare, tag); *c = rare; break;
    case 0x37: case 0x47: rare = *c; counters(&rare, tag); *c = rare; break;
    default: abort();
        /* clang-format on */
    }
}

INLINE void heap_object(decoder *d, cursor *c, event *e) {
    e->a = (d->obj + sleb(c)) << 3;
    e->b = d->ptr + sleb(c);
    e->c = uleb(c);
    byte(c);
    uint64_t offset = 0, obj = d->obj, n = e->count = count(c);
    for (uint64_t i = 0; i < n; i++) {
        d->list[2 * i] = offset += uleb(c);
        d->list[2 * i + 1] = (obj + sleb(c)) << 3;
    }
}

__attribute__((noinline)) static int next(decoder *d, event *e) {
    while (d->buffer.at == d->buffer.end) {
        const uint8_t *h = d->buffer.end;
        if (d->file_end - h < 48) return 0;
        d->time = fixed(h + 8, 8);
        d->ptr = fixed(h + 16, 8);
        d->obj = fixed(h + 24, 8);
        d->method = fixed(h + 40, 8);
        d->buffer = (cursor){h + 48, h + 48 + fixed(h + 4, 4)};
        if (d->buffer.end > d->file_end) abort();
    }
    cursor here = d->buffer, *c = &here;
    unsigned tag = e->tag = byte(c);
    e->time = d->time += uleb(c);
    e->count = 0;
    e->list = d->list;
    switch (tag) {
    case 0x00:
    case 0x10:
        e->a = d->ptr + sleb(c);
        e->b = (d->obj + sleb(c)) << 3;
        e->c = uleb(c);
        if (tag) frames(d, c, e);
        break;
    case 0x13:
    case 0x23:
    case 0x33: e->a = d->method += sleb(c); break;
    case 0x26: heap_object(d, c, e); break;
    case 0x31: {
        uint64_t obj = d->obj, n = e->count = count(c);
        for (uint64_t i = 0; i < n; i++) d->list[i] = (obj + sleb(c)) << 3;
        break;
    }
    case 0x36: {
        uint64_t n = e->count = count(c);
        for (uint64_t i = 0; i < n; i++) {
            d->list[2 * i] = d->ptr + sleb(c);
            d->list[2 * i + 1] = (d->obj + sleb(c)) << 3;
        }
        break;
    }
    default: other_record(d, c, e, tag);
    }
    d->buffer.at = here.at;
    return 1;
}

static void open_log(decoder *d, const uint8_t *data, size_t size) {
    const uint8_t *p = data + 38;
    for (int i = 0; i < 3; i++) p += 4 + fixed(p, 4);
    d->buffer = (cursor){p, p};
    d->file_end = data + size;
}

static Sums read_log(const uint8_t *data, size_t size) {
    static decoder d;
    event e;
    Sums sums = {0};
    open_log(&d, data, size);
    while (next(&d, &e)) {
        __asm__ volatile("" : : "r"(&e) : "memory"); /* so that every field has to be stored */
        if (e.tag == 0x10 || e.tag == 0x00 || e.tag == 0x23 || e.tag == 0x26) sums.hot += e.time;
        if (e.tag == 0x11) sums.gc += e.time;
    }
    return sums;
}

/* Digests the records of which `next` resolves every number; see digest.c. */
static Sums check_log(const uint8_t *data, size_t size) {
    static decoder d;
    Sums sums = {0};
    open_log(&d, data, size);
    for (event e = {0}; next(&d, &e); e = (event){0}) {
        const int is_call = e.tag == 0x13 || e.tag == 0x23 || e.tag == 0x33;
        const int has_pairs = e.tag == 0x26 || e.tag == 0x36;
        if (!is_call && !has_pairs && e.tag != 0x00 && e.tag != 0x10 && e.tag != 0x31 &&
            e.tag != 0x43 && e.tag != 0x11)
            continue;
        const uint64_t head[] = {e.time, e.a, is_call ? e.tag >> 4 : e.b, e.c};
        for (int i = 0; i < 4; i++) digest_number(&sums, head[i]);
        for (uint64_t i = 0; i < e.count << has_pairs; i++) digest_number(&sums, e.list[i]);
    }
    return sums;
}

__attribute__((constructor)) static void enter(void) {
    enter_race(CONTESTANT, BASELINE, read_log, check_log);
}
