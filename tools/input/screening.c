#include "input/screening.h"

#include <string.h>

#include "input/lookalikes.h"
#include "input/padding.h"
#include "system/messages.h"

/* Two of Mono's longest buffers: the end of one is in it, where a change of length shows. */
enum { TRIAL_SIZE = 128 << 10 };

typedef struct Reader {
    Source *source;
    size_t at;
    bool has_waited;
} Reader;

/* A followed file never ends, so its user would wait in silence for a header that may not come. */
static void explain_waiting(Reader *reader) {
    const Source *source = reader->source;
    if (!source->follow || !reader->at || reader->has_waited) return;
    reader->has_waited = true;
    const char *explanation = explain_headerless(source->peeked.bytes.items, reader->at);
    if (explanation) warn_user("%s: waiting for a header. So far it %s", source->name, explanation);
}

static ptrdiff_t read_peeked(void *user, void *bytes, size_t capacity) {
    Reader *reader = user;
    const Backlog *peeked = &reader->source->peeked;
    if (reader->at == peeked->bytes.count) {
        if (reader->at > MOST_NOISE + TRIAL_SIZE) return MLPD_READ_END;
        ptrdiff_t count = source_peek(reader->source);
        if (count == MLPD_READ_AGAIN) explain_waiting(reader);
        if (count <= 0) return count;
    }
    size_t count = LESSER(capacity, peeked->bytes.count - reader->at);
    memcpy(bytes, peeked->bytes.items + reader->at, count);
    reader->at += count;
    return (ptrdiff_t)count;
}

/* Returns MLPD_OK, or else the decoder's last word. Stores the offset of any header that it saw. */
static mlpd_status search_for_header(Source *source, const mlpd_options *options, size_t from,
                                     size_t *offset) {
    Reader reader = {.source = source, .at = from};
    mlpd_decoder decoder;
    mlpd_status status = mlpd_open_stream(&decoder, read_peeked, &reader, options);
    while (mlpd_can_continue(status) && !mlpd_get_header(&decoder))
        status = mlpd_read_header(&decoder);
    if (mlpd_get_header(&decoder)) {
        *offset = from + (size_t)mlpd_get_header(&decoder)->offset;
        status = *offset <= MOST_NOISE ? MLPD_OK : MLPD_NOT_A_LOG;
    }
    mlpd_close(&decoder);
    return status;
}

static bool is_damaged(const uint8_t *bytes, size_t size, const mlpd_options *options) {
    mlpd_decoder decoder;
    mlpd_event unused;
    mlpd_status status = mlpd_open_memory(&decoder, bytes, size, options);
    while (status == MLPD_OK) status = mlpd_next_event(&decoder, &unused);
    mlpd_close(&decoder);
    return status == MLPD_DAMAGED || status == MLPD_LIMIT;
}

/* Padding is left out, since it can be a line end, and since the decoder takes it for damage. */
static size_t without_padding(const uint8_t *bytes, size_t size) {
    return size - trailing_padding(bytes, size);
}

/* Call it before unpacking has used up the first bytes. A few of them could mislead by chance. */
static const char *suspect_packed_bytes(const Source *source) {
    enum { ENOUGH = 1024 };
    const uint8_t *bytes = source->raw.bytes.items;
    size_t size = source->unpacking.unpacker ? without_padding(bytes, source->raw.bytes.count) : 0;
    return size >= ENOUGH ? explain_translation(bytes, size) : NULL;
}

/* Returns a suspicion, the given one or its own, if damage confirms it. A sound log has a bare line
   feed within its first events, so it is not kept waiting. */
static const char *explain_ruin(Source *source, const mlpd_options *options, size_t header,
                                const char *given) {
    const Backlog *peeked = &source->peeked;
    for (;;) {
        const uint8_t *log = peeked->bytes.items + header;
        size_t at_hand = LESSER(peeked->bytes.count - header, TRIAL_SIZE);
        size_t size = without_padding(log, at_hand);
        const char *suspicion = given ? given : explain_translation(log, size);
        if (suspicion && is_damaged(log, size, options)) return suspicion;
        if (at_hand == TRIAL_SIZE || (!suspicion && !lacks_bare_line_feed(log, size))) return NULL;
        ptrdiff_t count = source_peek(source);
        if (count == MLPD_READ_END) return source->unpacking.complaint ? given : NULL;
        if (count == MLPD_READ_AGAIN && (!suspicion || source->follow)) return NULL;
    }
}

static void refuse_if(const Source *source, const char *explanation) {
    if (explanation) fail(EXIT_NO_ANSWER, "%s: %s", source->name, explanation);
}

void screen_source(Source *source, const mlpd_options *options) {
    size_t header = 0;
    const char *suspicion = suspect_packed_bytes(source);
    mlpd_status status = search_for_header(source, options, 0, &header);
    if (status == MLPD_GZIP) status = search_for_header(source, options, 1, &header); /* or noise */
    const uint8_t *bytes = source->peeked.bytes.items;
    size_t size = source->peeked.bytes.count;
    if (status == MLPD_OK) {
        const char *archive = header ? explain_archive(bytes, header) : NULL;
        if (archive)
            warn_user("%s: reading the first log in it, though it %s", source->name, archive);
        refuse_if(source, explain_ruin(source, options, header, suspicion));
        return;
    }
    if (status == MLPD_NEWER_FORMAT || source->change) return;
    refuse_if(source, suspicion);
    if (!header) refuse_if(source, explain_headerless(bytes, size));
    if (size > MOST_NOISE)
        fail(EXIT_NO_ANSWER,
             "%s: is not a Mono profiler log: its first %d MiB hold no header; if one comes later, "
             "cut off the noise with 'tail -c'",
             source->name, MOST_NOISE >> 20);
}
