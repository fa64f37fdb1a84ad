#include "input/screening.h"

#include <string.h>

#include "input/lookalikes.h"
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
    /* Noise can start as gzip does. */
    return status == MLPD_GZIP ? search_for_header(source, options, from + 1, offset) : status;
}

static bool is_damaged(const uint8_t *bytes, size_t size, const mlpd_options *options) {
    mlpd_decoder decoder;
    mlpd_event unused;
    mlpd_status status = mlpd_open_memory(&decoder, bytes, size, options);
    while (status == MLPD_OK) status = mlpd_next_event(&decoder, &unused);
    mlpd_close(&decoder);
    return status == MLPD_DAMAGED || status == MLPD_LIMIT;
}

/* A sound log has a bare line feed within its first events, so it is not kept waiting. */
static const char *explain_ruin(Source *source, const mlpd_options *options, size_t header) {
    const Backlog *peeked = &source->peeked;
    for (;;) {
        size_t size = LESSER(peeked->bytes.count - header, TRIAL_SIZE);
        const uint8_t *log = peeked->bytes.items + header;
        const char *suspicion = explain_translation(log, size);
        if (suspicion && is_damaged(log, size, options)) return suspicion;
        if (size == TRIAL_SIZE || (!suspicion && !lacks_bare_line_feed(log, size))) return NULL;
        ptrdiff_t count = source_peek(source);
        if (count == MLPD_READ_END || (count < 0 && (!suspicion || source->follow))) return NULL;
    }
}

/* Compressed bytes are as good as random, so there the signs need no confirming. */
static const char *explain_packed_ruin(const Source *source) {
    enum { MORE_THAN_CHANCE = 2048 };
    const Backlog *packed = &source->raw;
    if (!source->unpacker || packed->bytes.count < MORE_THAN_CHANCE) return NULL;
    return explain_translation(packed->bytes.items, packed->bytes.count);
}

static void refuse_if(const Source *source, const char *explanation) {
    if (explanation) fail(EXIT_NO_ANSWER, "%s: %s", source->name, explanation);
}

void screen_source(Source *source, const mlpd_options *options) {
    size_t header = 0;
    refuse_if(source, explain_packed_ruin(source));
    mlpd_status status = search_for_header(source, options, 0, &header);
    const uint8_t *bytes = source->peeked.bytes.items;
    size_t size = source->peeked.bytes.count;
    if (status == MLPD_OK) {
        const char *archive = header ? explain_archive(bytes, header) : NULL;
        if (archive) warn_user("%s: %s. This is the first log in it", source->name, archive);
        refuse_if(source, explain_ruin(source, options, header));
        return;
    }
    if (status == MLPD_NEWER_FORMAT || source->change) return;
    if (!header) refuse_if(source, explain_headerless(bytes, size));
    if (size > MOST_NOISE)
        fail(EXIT_NO_ANSWER,
             "%s: is not a Mono profiler log: its first %d MiB hold no header; if one comes later, "
             "cut off the noise with 'tail -c'",
             source->name, MOST_NOISE >> 20);
}
