/* Decoding a log in a chosen way, and comparing the results. */
#ifndef TRANSCRIPT_H
#define TRANSCRIPT_H

#include "builds.h"
#include "check.h"
#include "decoder.h"

/* The state of an allocator that checks each release. */
typedef struct Ledger {
    size_t refuse_at; /* the call to refuse, from 1, or 0 */
    size_t calls, live, peak;
} Ledger;

mlpd_allocator ledger_allocator(Ledger *ledger);

/* All zero is a full decode from memory that ends at an unreadable page. */
typedef struct Mode {
    uint64_t kinds;
    size_t chunk; /* if not 0, a stream that gives 1 to this many bytes a read */
    size_t window;
    const Build *build; /* if not the full one */
    size_t batch;       /* if not 0, most calls ask for this many events at once */
    size_t gaps[2];     /* offsets, or 0, before which a fed decoder is told of a gap */
    size_t max_held;
    size_t refuse_at, fail_read_at; /* from 1, or 0 */
    uint32_t path, assume_format, assume_pointer_size;
    bool fed;    /* the chunks are fed, and with `stalls` also before they are needed */
    bool stalls; /* every other read has nothing yet */
    bool skip_noise, confirm, names, in_time, as_text;
} Mode;

#define BYTE_LOOP ((Mode){.path = MLPD_PATH_BYTE_LOOP})
#define SIMD ((Mode){.path = MLPD_PATH_SIMD})
#define TRICKLE ((Mode){.chunk = 1, .window = MLPD_MIN_WINDOW, .stalls = true})

/* An event, or any other status but MLPD_AGAIN, which has kind 0. */
typedef struct Entry {
    uint64_t offset, time, thread, hash;
    uint32_t kind, fault;
    mlpd_status status;
} Entry;

typedef struct Transcript {
    Entry *entries; /* the last is the status that ended it */
    size_t count, capacity, events, largest_batch;
    mlpd_status status;
    uint64_t lost, worked;
    mlpd_span span;
    size_t reads, bytes_read;
    Ledger ledger;
    Bytes text; /* entries parted by "; ", a status as its message and offset; no MLPD_END */
} Transcript;

/* Also checks what holds for any input: progress, a last status that repeats, and no leak. */
Transcript decode(const uint8_t *bytes, size_t size, Mode mode);

/* The rest of what an open decoder gives. */
Transcript drain(mlpd_decoder *decoder);

void transcript_free(Transcript *transcript);
bool same_entries(const Entry *a, const Entry *b, size_t count);

/* Checks that `mode` gives the statuses of `full`, and those of its events that are wanted. */
void check_agrees(const Transcript *full, Bytes log, Mode mode);

/* The same for the mode's trimmed build, and for each that reads the log's formats. In a window
   below the full build's least, a record that has run over a header may be a limit where it would
   be damage. */
void check_build(const Transcript *full, Bytes log, Mode mode);
void check_trimmed(const Transcript *full, Bytes log, Mode mode);

/* Checks the text of an encoder script's events on both paths, from memory and from a stream. */
void expect(const char *script, const char *expected);
void expect_in(Mode mode, const char *script, const char *expected);

/* The log's buffers, of which there are at most `capacity`. */
size_t list_buffers(Bytes log, mlpd_buffer *buffers, size_t capacity);

#endif
