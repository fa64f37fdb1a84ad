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
    if (!backlog_size(backlog)) backlog->bytes.count = backlog->taken = 0;
    backlog->bytes.items = array_reserve(backlog->bytes.items, &backlog->bytes.capacity,
                                         backlog->bytes.count + SOURCE_READ_SIZE, 1);
    ptrdiff_t count = read(source, backlog->bytes.items + backlog->bytes.count, SOURCE_READ_SIZE);
    if (count > 0) backlog->bytes.count += (size_t)count;
    return count;
}

/* -- Following a file -- */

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

/* Takes the result of a read at source->position. A file can be cut and grow past that position
   between two reads, so its size alone does not show that it is the same. */
static ptrdiff_t watch_file(Source *source, const uint8_t *bytes, size_t count) {
    if (!still_matches(source, &source->head) || !still_matches(source, &source->tail))
        source->change = "truncated";
    else if (count == 0 && path_names_another_file(source))
        source->change = "replaced";
    if (source->change) return MLPD_READ_END;
    if (count == 0) {
        system_sleep_ms(IDLE_WAIT_MS);
        return MLPD_READ_AGAIN;
    }
    size_t size = count < SOURCE_FINGERPRINT_SIZE ? count : SOURCE_FINGERPRINT_SIZE;
    if (!source->head.size) source->head = fingerprint_of(bytes, size, source->position);
    source->tail = fingerprint_of(bytes + count - size, size, source->position + count - size);
    return (ptrdiff_t)count;
}

/* -- The bytes as they are stored -- */

static ptrdiff_t read_raw(Source *source, void *bytes, size_t capacity) {
    if (source->change || system_was_interrupted()) return MLPD_READ_END;
    bool is_regular = source->facts.is_regular;
    if (!is_regular && !system_wait_to_read(source->file, IDLE_WAIT_MS)) return MLPD_READ_AGAIN;
    ptrdiff_t count = is_regular ? system_read_at(source->file, bytes, capacity, source->position)
                                 : system_read(source->file, bytes, capacity);
    if (count < 0) fail_to_read(source);
    if (is_regular && source->follow) count = watch_file(source, bytes, (size_t)count);
    if (count > 0) source->position += (uint64_t)count;
    return count;
}

/* -- Unpacking -- */

static void feed_unpacker(Source *source) {
    Backlog *raw = &source->raw;
    const uint8_t *food = raw->bytes.items + raw->taken;
    ptrdiff_t count = system_feed_child(&source->child, food, backlog_size(raw));
    size_t passed = count < 0 ? backlog_size(raw) : (size_t)count;
    tail_add(&source->packed_tail, food, passed);
    raw->taken += passed;
    if (count < 0) system_close_child_input(&source->child);
}

static void finish_unpacking(Source *source) {
    const Unpacker *unpacker = source->unpacker;
    int status = system_finish_child(&source->child);
    source->unpacking_failed =
        status != 0 && !(unpacker->is_excused &&
                         unpacker->is_excused(status, &source->packed_tail, source->unpacked_size));
}

/* One process both feeds the child and drains it, so it must never block on either. */
static ptrdiff_t read_unpacked(Source *source, void *bytes, size_t capacity) {
    Child *child = &source->child;
    while (child->process) {
        bool has_food = backlog_size(&source->raw) > 0, wants_food = !has_food && child->input >= 0;
        int ready =
            system_wait_for_child(child, has_food, wants_food ? source->file : -1, IDLE_WAIT_MS);
        if (ready & CHILD_TAKES_INPUT) feed_unpacker(source);
        if (ready & CHILD_HAS_OUTPUT) {
            ptrdiff_t count = system_read(child->output, bytes, capacity);
            if (count > 0) {
                source->unpacked_size += (uint64_t)count;
                return count;
            }
            finish_unpacking(source);
        } else if (wants_food && (ready || system_was_interrupted())) {
            ptrdiff_t count = backlog_fill(&source->raw, source, read_raw);
            if (count == MLPD_READ_AGAIN) return count;
            if (count == MLPD_READ_END) system_close_child_input(child);
        } else if (!ready) {
            return MLPD_READ_AGAIN;
        }
    }
    return MLPD_READ_END;
}

static void start_unpacker_if_needed(Source *source) {
    while (backlog_size(&source->raw) < LONGEST_PACKED_MAGIC)
        if (backlog_fill(&source->raw, source, read_raw) == MLPD_READ_END) break;
    const Unpacker *unpacker = find_unpacker(source->raw.bytes.items, source->raw.bytes.count);
    source->unpacker = unpacker;
    if (unpacker && !system_start_child(&source->child, unpacker->program, unpacker->option))
        fail(EXIT_NO_ANSWER,
             "%s: is compressed, and %s cannot be run: %s; install it on the PATH, or unpack the "
             "log first",
             source->name, unpacker->program, strerror(errno));
}

/* -- The log's bytes -- */

static ptrdiff_t read_unpeeked(Source *source, void *bytes, size_t capacity) {
    if (source->unpacker && !source->is_copy) return read_unpacked(source, bytes, capacity);
    if (backlog_size(&source->raw)) return backlog_take(&source->raw, bytes, capacity);
    return read_raw(source, bytes, capacity);
}

ptrdiff_t source_read(Source *source, void *bytes, size_t capacity) {
    if (backlog_size(&source->peeked)) return backlog_take(&source->peeked, bytes, capacity);
    return read_unpeeked(source, bytes, capacity);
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
    if (source->child.process) system_finish_child(&source->child);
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
    if (source->is_copy || (source->facts.is_regular && !source->unpacker)) return;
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
    source->first = source->position = 0;
    if (!system_facts(copy, &source->facts)) fail_to_read(source);
}
