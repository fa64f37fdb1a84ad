#include "input/source.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "system/messages.h"

enum { IDLE_WAIT_MS = 50 };

static _Noreturn void fail_to_read(const Source *source) {
    fail(EXIT_NO_ANSWER, "%s: cannot read: %s", source->name, strerror(errno));
}

static size_t backlog_size(const Backlog *backlog) {
    return backlog->bytes.count - backlog->taken;
}

static ptrdiff_t backlog_take(Backlog *backlog, void *bytes, size_t capacity) {
    size_t count = backlog_size(backlog) < capacity ? backlog_size(backlog) : capacity;
    memcpy(bytes, backlog->bytes.items + backlog->taken, count);
    backlog->taken += count;
    return (ptrdiff_t)count;
}

static ptrdiff_t backlog_fill(Backlog *backlog, Source *source,
                              ptrdiff_t (*read)(Source *, void *, size_t)) {
    if (backlog->taken) {
        backlog->bytes.count -= backlog->taken;
        memmove(backlog->bytes.items, backlog->bytes.items + backlog->taken, backlog->bytes.count);
        backlog->taken = 0;
    }
    backlog->bytes.items = array_reserve(backlog->bytes.items, &backlog->bytes.capacity,
                                         backlog->bytes.count + SOURCE_READ_SIZE, 1);
    ptrdiff_t count = read(source, backlog->bytes.items + backlog->bytes.count, SOURCE_READ_SIZE);
    if (count > 0) backlog->bytes.count += (size_t)count;
    return count;
}

/* -- Whether a file stays the same -- */

static Fingerprint fingerprint_of(const uint8_t *bytes, size_t size, uint64_t offset) {
    Fingerprint print = {.size = size, .offset = offset};
    memcpy(print.bytes, bytes, size);
    return print;
}

static bool still_matches(const Source *source, const Fingerprint *print) {
    uint8_t now[SOURCE_FINGERPRINT_SIZE];
    return system_read_at(source->file, now, print->size, print->offset) ==
               (ptrdiff_t)print->size &&
           memcmp(now, print->bytes, print->size) == 0;
}

static bool path_names_another_file(const Source *source) {
    FileFacts now;
    return system_facts_of_path(source->path, &now) &&
           (now.device != source->facts.device || now.inode != source->facts.inode);
}

static bool was_overwritten(const Source *source) {
    return !still_matches(source, &source->head) || !still_matches(source, &source->tail);
}

static void remember_bytes(Source *source, const uint8_t *bytes, size_t count) {
    size_t size = LESSER(count, SOURCE_FINGERPRINT_SIZE);
    if (!source->head.size) source->head = fingerprint_of(bytes, size, source->position);
    source->tail = fingerprint_of(bytes + count - size, size, source->position + count - size);
}

void fail_on_change(const Source *source) {
    fail(EXIT_NO_ANSWER,
         "%s: was overwritten or truncated while it was being read; run the command again",
         source->name);
}

/* Takes the result of a read at source->position. A file can be cut and grow past that position
   between two reads, so its size alone does not show that it is the same. */
static ptrdiff_t watch_file(Source *source, const uint8_t *bytes, size_t count) {
    if ((source->follow || !count) && was_overwritten(source)) {
        if (!source->follow) fail_on_change(source);
        source->change = "truncated";
        return MLPD_READ_END;
    }
    if (count) remember_bytes(source, bytes, count);
    if (count || !source->follow) return (ptrdiff_t)count;
    if (path_names_another_file(source)) {
        source->change = "replaced";
        return MLPD_READ_END;
    }
    system_sleep_ms(IDLE_WAIT_MS);
    return MLPD_READ_AGAIN;
}

/* -- The bytes as they are stored -- */

static ptrdiff_t read_raw(Source *source, void *bytes, size_t capacity) {
    if (source->change || system_was_interrupted()) return MLPD_READ_END;
    bool is_regular = source->facts.is_regular;
    if (!is_regular && !system_wait_to_read(source->file, IDLE_WAIT_MS)) return MLPD_READ_AGAIN;
    ptrdiff_t count = is_regular ? system_read_at(source->file, bytes, capacity, source->position)
                                 : system_read(source->file, bytes, capacity);
    if (count < 0) fail_to_read(source);
    if (is_regular) count = watch_file(source, bytes, (size_t)count);
    if (count > 0) source->position += (uint64_t)count;
    return count;
}

/* -- Unpacking -- */

/* Padding that waits to be fed is kept only as far as it could lie inside a stream. */
static ptrdiff_t read_more_food(Source *source) {
    enum { MOST_PADDING_HELD = 1 << 18 };
    Backlog *raw = &source->raw;
    raw->bytes.count = raw->taken + LESSER(backlog_size(raw), MOST_PADDING_HELD);
    return backlog_fill(raw, source, read_raw);
}

/* An unpacker can stop with a mere warning, and another stream may lie in the rest. */
static void finish_unpacking(Source *source) {
    Unpacking *unpacking = &source->unpacking;
    Backlog *raw = &source->raw;
    unpacking_finish(unpacking, source->name);
    if (unpacking->complaint || !unpacking->warning) return;
    do raw->taken += unpacking_feed(unpacking, raw->bytes.items + raw->taken, backlog_size(raw));
    while (!source->follow && read_more_food(source) != MLPD_READ_END);
    if (unpacking->stream_after_padding) unpacking->complaint = unpacking->warning;
}

/* One process both feeds the child and drains it, so it must never block on either. */
static ptrdiff_t read_unpacked(Source *source, void *bytes, size_t capacity) {
    Unpacking *unpacking = &source->unpacking;
    Child *child = &unpacking->child;
    Backlog *raw = &source->raw;
    while (child->process) {
        const uint8_t *food = raw->bytes.items + raw->taken;
        size_t size = child->input < 0 ? 0 : unpacking_can_take(unpacking, food, backlog_size(raw));
        bool wants_food = !size && child->input >= 0;
        int ready =
            system_wait_for_child(child, size > 0, wants_food ? source->file : -1, IDLE_WAIT_MS);
        if (ready & CHILD_TAKES_INPUT) raw->taken += unpacking_feed(unpacking, food, size);
        if (ready & CHILD_HAS_OUTPUT) {
            ptrdiff_t count = system_read(child->output, bytes, capacity);
            if (count > 0) return count;
            finish_unpacking(source);
        } else if (wants_food && (ready || system_was_interrupted())) {
            ptrdiff_t count = read_more_food(source);
            if (count == MLPD_READ_AGAIN) return count;
            if (count == MLPD_READ_END) system_close_child_input(child);
        } else if (!ready) {
            return MLPD_READ_AGAIN;
        }
    }
    return MLPD_READ_END;
}

static void start_unpacker_if_needed(Source *source) {
    Backlog *raw = &source->raw;
    while (backlog_size(raw) < LONGEST_PACKED_MAGIC)
        if (backlog_fill(raw, source, read_raw) == MLPD_READ_END) break;
    unpacking_begin(&source->unpacking, source->name, raw->bytes.items, raw->bytes.count);
}

/* -- The log's bytes -- */

static bool is_plain_file(const Source *source) {
    return source->is_copy || (source->facts.is_regular && !source->unpacking.unpacker);
}

static ptrdiff_t read_unpeeked(Source *source, void *bytes, size_t capacity) {
    if (source->unpacking.unpacker && !source->is_copy)
        return read_unpacked(source, bytes, capacity);
    if (backlog_size(&source->raw)) return backlog_take(&source->raw, bytes, capacity);
    return read_raw(source, bytes, capacity);
}

ptrdiff_t source_read(Source *source, void *bytes, size_t capacity) {
    ptrdiff_t count = backlog_size(&source->peeked) ? backlog_take(&source->peeked, bytes, capacity)
                                                    : read_unpeeked(source, bytes, capacity);
    if (count <= 0) return count;
    if (!is_plain_file(source)) memcpy(source->piece, bytes, (size_t)count);
    source->given += (uint64_t)count;
    return count;
}

bool source_go_back(Source *source, uint64_t offset) {
    if (is_plain_file(source)) {
        source->raw.taken = source->raw.bytes.count;
        source->peeked.taken = source->peeked.bytes.count;
        source->position = source->first + offset;
        return true;
    }
    if (source->given > source->peeked.bytes.count) return false;
    source->given = source->peeked.taken = (size_t)offset;
    return true;
}

void source_fetch(const Source *source, uint64_t offset, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ptrdiff_t count = system_read_at(source->file, (char *)bytes + done, size - done,
                                         source->first + offset + done);
        if (count < 0) fail_to_read(source);
        if (count == 0) fail_on_change(source);
        done += (size_t)count;
    }
}

const uint8_t *source_latest_piece(Source *source, uint64_t offset, size_t size) {
    if (is_plain_file(source)) source_fetch(source, offset, source->piece, size);
    return source->piece;
}

ptrdiff_t source_peek(Source *source) {
    return backlog_fill(&source->peeked, source, read_unpeeked);
}

void source_open(Source *source, const char *path, bool follow) {
    bool is_stdin = strcmp(path, "-") == 0;
    *source = (Source){.path = path, .name = is_stdin ? "standard input" : path, .follow = follow};
    source->file = system_open(path);
    if (source->file < 0 || !system_facts(source->file, &source->facts))
        fail(EXIT_NO_ANSWER, "%s: cannot open: %s", source->name, strerror(errno));
    if (source->facts.is_directory)
        fail(EXIT_NO_ANSWER, "%s: is a directory, not a log", source->name);
    if (source->facts.is_regular) source->first = source->position = system_position(source->file);
    if (follow) system_catch_interrupts();
    start_unpacker_if_needed(source);
}

void source_close(Source *source) {
    char unused[CHILD_MESSAGE_SIZE];
    if (source->unpacking.child.process) system_finish_child(&source->unpacking.child, unused);
    system_close(source->file);
    release(source->raw.bytes.items);
    release(source->peeked.bytes.items);
}

bool source_is_file(const char *path) {
    FileFacts facts;
    return system_facts_of_path(path, &facts) && facts.is_regular;
}

void source_make_plain_file(Source *source) {
    static uint8_t piece[SOURCE_READ_SIZE];
    if (is_plain_file(source)) return;
    int copy = system_scratch_file();
    uint64_t size = 0;
    for (ptrdiff_t count; (count = source_read(source, piece, sizeof piece)) != MLPD_READ_END;) {
        if (count == MLPD_READ_AGAIN) continue;
        if (copy < 0 || !system_write_all(copy, piece, (size_t)count))
            fail(
                EXIT_NO_ANSWER,
                "%s: cannot keep a copy in the temporary directory (TMPDIR, or on Windows TMP): %s",
                source->name, strerror(errno));
        progress_show("copying", size += (uint64_t)count, 0);
    }
    if (copy < 0) return; /* there were no bytes */
    system_close(source->file);
    source->file = copy;
    source->is_copy = true;
    source->raw.taken = source->raw.bytes.count; /* what an unpacker refused is not the log */
    source->first = source->position = source->head.size = source->tail.size = 0;
    if (!system_facts(copy, &source->facts)) fail_to_read(source);
}
