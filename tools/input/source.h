/* A log's bytes, from a path or standard input, unpacked if they are compressed. Any failure to
   read exits with a message. */
#ifndef INPUT_SOURCE_H
#define INPUT_SOURCE_H

#include "mlpd.h"
#include "base/memory.h"
#include "input/unpackers.h"

/* How much to read at once. It is no multiple of a page, because on AMD's Zen 3 the kernel copies
   five times slower whenever the target is a few bytes further into its page than the source. */
enum { SOURCE_READ_SIZE = 60000 };

enum { SOURCE_FINGERPRINT_SIZE = 64 };

/* Bytes that were read, and from where, to tell later whether the file is still the same. */
typedef struct Fingerprint {
    uint8_t bytes[SOURCE_FINGERPRINT_SIZE];
    size_t size;
    uint64_t offset;
} Fingerprint;

/* Bytes read but not yet passed on. */
typedef struct Backlog {
    ARRAY(uint8_t) bytes;
    size_t taken;
} Backlog;

typedef struct Source {
    const char *path, *name; /* the name is for messages */
    bool follow;
    int file;
    FileFacts facts;
    uint64_t first, position; /* in a regular file: where the log starts, and the next read */
    Fingerprint head, tail;
    const char *change; /* when following: "truncated" or "replaced", once that ends the bytes */
    Backlog raw, peeked;
    bool is_copy; /* the file is a scratch file that holds the log itself */
    Unpacking unpacking;
    uint64_t given;                  /* by source_read */
    uint8_t piece[SOURCE_READ_SIZE]; /* the latest of them, unless the file is plain */
} Source;

/* With `follow`, a regular file has no end until the user interrupts or the file changes. */
void source_open(Source *source, const char *path, bool follow);
void source_close(Source *source);

/* For up to SOURCE_READ_SIZE bytes. Returns a count, MLPD_READ_END, or MLPD_READ_AGAIN after a
 * short wait in which nothing came. */
ptrdiff_t source_read(Source *source, void *bytes, size_t capacity);

/* Makes source_read go on from an earlier offset of the log, and returns whether it can. A pipe or
   a compressed file can only until more than the peeked bytes have been read. */
bool source_go_back(Source *source, uint64_t offset);

/* The bytes that source_read has last given, which were these of the log. */
const uint8_t *source_latest_piece(Source *source, uint64_t offset, size_t size);

/* Reads bytes of the log again, from a plain file. */
void source_fetch(const Source *source, uint64_t offset, void *bytes, size_t size);

/* Reads one more piece into source->peeked, for source_read to give later. Returns likewise. */
ptrdiff_t source_peek(Source *source);

/* For when bytes that are read again are not as they were. */
_Noreturn void fail_on_change(const Source *source);

/* Whether a path, or standard input for "-", is a regular file and not a pipe or a device. */
bool source_is_file(const char *path);

/* Makes source->file hold the log itself, from source->first, so that it can be read again. A pipe
   or a compressed file is copied to a scratch file. Call it before source_read. */
void source_make_plain_file(Source *source);

#endif
