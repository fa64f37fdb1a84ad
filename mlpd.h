/* mlpd.h - a decoder for the logs of Mono's profiler (.mlpd), formats 1 to 17.

   One C99 file with no dependencies; it also compiles as C++11. MIT licence, at the end.
   In exactly one source file, define MLPD_IMPLEMENTATION before including it.

       #define MLPD_IMPLEMENTATION
       #include "mlpd.h"
       #include <stdio.h>

       int main(int argc, char **argv) {
           mlpd_decoder d;
           mlpd_event e;
           mlpd_status status = mlpd_open_file(&d, argc > 1 ? argv[1] : "output.mlpd", NULL);
           while (mlpd_can_continue(status)) {
               status = mlpd_next_event(&d, &e);
               if (status == MLPD_OK && e.kind == MLPD_ALLOC)
                   printf("%llu bytes\n", (unsigned long long)e.as.alloc.size);
               if (status == MLPD_DAMAGED || status == MLPD_LIMIT)
                   fprintf(stderr, "skipping: %s\n", mlpd_last_error(&d)->message);
           }
           if (status != MLPD_END) fprintf(stderr, "%s\n", mlpd_last_error(&d)->message);
           mlpd_close(&d);
           return status != MLPD_END;
       }

   Contents: search for "== name ==". Users need only the first two.

       manual, api, overview, platform, words, errors, memory, varint, fields, layouts, records,
       short cuts, vectors, window, framing, bursts, iterator, seeking, time order, batches, names,
       pauses, licence

   == manual ==

   EVENTS

   One event model covers every format: a program written for format 17 reads format 4 unchanged.
   Values are final. Times are nanoseconds on the log's own clock, addresses and ids are whole and
   cut to the log's pointer size, and enumerations have the newest format's meaning. A field that
   some logs lack has an MLPD_HAS_ bit in event.has; without the bit it is 0 or "".

   Lists and strings belong to the decoder and last until the next call that takes it. Strings end
   in a zero byte. They are meant to be UTF-8 but are never checked: escape them before you show
   them.

   Events come in file order, which is not the order of time: threads take turns, and WebAssembly
   writes even one thread's buffers out of order. See mlpd_order_by_time. Names can come after
   their first use, and ids are used again; mlpd_names_attach deals with both. For the GC's pauses,
   see mlpd_pauses. For speed, and in bindings, see mlpd_next_events.

   One order differs by format: before format 14 a heapshot's roots come before its MLPD_HEAP_BEGIN.
   So keep the roots that follow each MLPD_PHASE_PRE_STOP_WORLD, and use them at MLPD_HEAP_END.

   Times can be equal for a millisecond. On Windows they are signed, so compare them as int64_t, as
   this file does. There the clock also jumps back every 31 minutes, which only mlpd_pauses sees.

   INPUT

   Memory     mlpd_open_memory reads in place. It needs no padding and never reads past the end.
   Stream     mlpd_open_stream pulls bytes through a callback, which may answer "nothing yet" at
              any point. That comes out as MLPD_AGAIN, and the next call carries on. It serves a
              growing file, a pipe or a socket.
   Fed        mlpd_open_fed is a stream that you push bytes into, from a UART or another language.
   File       mlpd_open_file is a stream over a file or a pipe.

   A stream is read through a window of options.window_size bytes, which has to hold one event.
   MLPD_MIN_WINDOW holds every list that Mono writes. From that size up, every kind of input, cut
   into any pieces, gives the same events, except that a string which does not fit keeps about a
   sixth of the window and has `cut` set. Any other event that does not fit is MLPD_LIMIT. An event
   is delivered once its last byte has come, or the byte after if it ends as a file header begins.

   Logs recorded with the `zip` option are gzip files. Inflate them first, or in the callback.

   ERRORS

   A log is a file header and then buffers of events, each buffer from one thread. Events have no
   length and there is no checksum, which decides what can be detected:

   Cut        You get every whole event before the cut, then MLPD_TRUNCATED. A cut exactly between
              two buffers cannot be seen, and gives MLPD_END.
   Damaged    You get MLPD_DAMAGED, and the next call searches for a sound buffer header, from just
              after the failed event's first byte. One fault costs at most the rest of its buffer
              and the next one; mlpd_bytes_lost keeps count. A changed byte can also change values,
              up to the end of its buffer, without any error. A byte dropped or inserted in a
              buffer's stated size can cost more: what follows may pass for one long list, and hide
              the small buffers within it.
   Gap        Lost bytes can decode as events that never happened, before the damage shows. Call
              mlpd_feed_gap where you know of a loss, and none will. For losses that you cannot see,
              set options.confirm: MLPD_CONFIRMED then follows each buffer whose events end just at
              the next header. Commit your totals there, and go back to them at any error.
   Reset      A second file header, as from a device that rebooted, gives MLPD_NEW_RECORDING, and
              decoding goes on under it. If it cuts a buffer short, MLPD_DAMAGED comes first. A
              later header that cannot be read is damage, and its buffers are skipped, unless
              options.assume_format says how to read them.

   Whatever the input, the decoder touches only its input and its own memory, makes progress with
   every status but MLPD_AGAIN, and takes time in proportion to the input. It does not recurse and
   has no mutable globals, so separate decoders can run on separate threads.

   MEMORY

   All memory comes from options.allocator, by default malloc. Opening takes 2 KiB for lists; a
   stream adds its window and a quarter of that for the header's strings; the SIMD path adds 72 KiB,
   does without if refused, and gives it back if the decoder is refused anything else. A list longer
   than any of Mono's takes 96 KiB more, once. Nothing is allocated per event. This watches a UART
   for pauses in 1.5 KiB, with no heap; examples/cortex-m also deals with lost bytes.

       #define MLPD_ONLY_KINDS MLPD_PAUSE_KINDS
       #define MLPD_OLDEST_FORMAT 17
       #define MLPD_NO_LIBC
       #define MLPD_IMPLEMENTATION
       #include "mlpd.h"

       static mlpd_decoder decoder;
       static mlpd_pauses pauses;

       void watch_begin(void) {
           static unsigned char block[MLPD_BLOCK_SIZE(MLPD_MIN_WINDOW)];
           mlpd_options options = MLPD_OPTIONS_INIT;
           options.allocator = mlpd_block_allocator(block, sizeof block);
           options.window_size = MLPD_MIN_WINDOW;
           options.assume_format = 17;  // in case the log began before we did
           mlpd_open_fed(&decoder, &options);
           mlpd_pauses_init(&pauses);
       }

       // Call it with whatever has arrived. Returns 0 if the input cannot be decoded.
       int watch_bytes(const unsigned char *bytes, size_t size) {
           size_t taken = 0;
           mlpd_event e;
           mlpd_pause pause;
           for (;;) {
               mlpd_status status = mlpd_next_event(&decoder, &e);
               if (mlpd_pauses_add(&pauses, status, &e, &pause) && pause.cause == MLPD_CAUSE_GC)
                   on_gc_pause(pause.end - pause.begin);
               if (!mlpd_can_continue(status)) return 0;
               if (status == MLPD_AGAIN && taken == size) return 1;
               if (status == MLPD_AGAIN) taken += mlpd_feed(&decoder, bytes + taken, size - taken);
           }
       }

   SWITCHES

   Define them before the #include. No struct's layout depends on one.

   MLPD_IMPLEMENTATION  Compile the library here.
   MLPD_STATIC          Make every function static, private to this source file.
   MLPD_API             What goes before each function, such as __declspec(dllexport).
   MLPD_NO_SIMD         Use the byte loop only.
   MLPD_NO_NAMES        Leave out the name table.
   MLPD_NO_TIME_ORDER   Leave out mlpd_order_by_time.
   MLPD_NO_SEEKING      Leave out that, mlpd_time_span and the functions on buffers.
   MLPD_NO_STDIO        Leave out mlpd_open_file.
   MLPD_NO_LIBC         Use only <stddef.h> and <stdint.h>: no stdio, no default allocator and, on
                        x86, no SIMD. The compiler may still call memcpy and memset.
   MLPD_SMALL           Force no inlining, at any optimisation level, as -Os does.
   MLPD_NO_MESSAGES     Errors keep their status and offset, and their message is "".
   MLPD_OLDEST_FORMAT   Leave out the formats before this one: they are MLPD_OLDER_FORMAT.
   MLPD_ONLY_KINDS      A mask of MLPD_KIND_BITs. Other kinds are passed over, even if longer than
                        the window, and their code is left out. The same damage is found, though
                        such a long one may call it MLPD_LIMIT. With none of the MLPD_LONG_KINDS,
                        MLPD_MIN_WINDOW is 256 and lists take no memory. Define it alike wherever
                        you use that or MLPD_BLOCK_SIZE.

   STABILITY

   Names that start with mlpd_ or MLPD_ keep working in later releases, and constants keep their
   values. Releases may add kinds, constants and fields, so ignore kinds that you do not know,
   start options from MLPD_OPTIONS_INIT, and compile all your code against one copy of this file.
   Names that start with mlpdi_ or MLPDI_ are private. */

#if defined(__cplusplus) && (defined(__GNUC__) || defined(__clang__)) /* it is C all the same */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wold-style-cast"
#pragma GCC diagnostic ignored "-Wzero-as-null-pointer-constant"
#endif

#ifndef MLPD_H
#define MLPD_H

/* == api == */

#include <stddef.h>
#include <stdint.h>

#define MLPD_VERSION_MAJOR 0
#define MLPD_VERSION_MINOR 3
#define MLPD_VERSION_PATCH 0

#if defined(MLPD_NO_SEEKING) && !defined(MLPD_NO_TIME_ORDER)
#define MLPD_NO_TIME_ORDER
#endif

#ifndef MLPD_API
#if defined(MLPD_STATIC) && (defined(__GNUC__) || defined(__clang__))
#define MLPD_API static __attribute__((unused))
#elif defined(MLPD_STATIC)
#define MLPD_API static
#else
#define MLPD_API extern
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* -- Limits. Input past one of the last three is MLPD_LIMIT. -- */

#define MLPD_NEWEST_FORMAT 17
#ifdef MLPD_ONLY_KINDS
#define MLPD_MIN_WINDOW (MLPD_LONG_KINDS & (MLPD_ONLY_KINDS) ? 2048 : 256)
#else
#define MLPD_MIN_WINDOW 2048 /* bytes */
#endif
#define MLPD_DEFAULT_WINDOW (SIZE_MAX > 65535 ? 65536 : 2048) /* bytes */
#define MLPD_MAX_BUFFER 16777216     /* bytes of events in a buffer; Mono stays under 64 KiB */
#define MLPD_MAX_LIST 4096           /* items in a list; Mono writes at most 128 */
#define MLPD_MAX_HEADER_STRING 65536 /* bytes in a string of the file header */

/* -- Statuses -- */

typedef enum mlpd_status {
    /* Decoding can go on after these. */
    MLPD_OK = 0,
    MLPD_AGAIN = 1,         /* the stream has nothing yet */
    MLPD_DAMAGED = 2,       /* bytes that make no sense; the next call skips to a sound buffer */
    MLPD_LIMIT = 3,         /* something too large; the next call skips likewise */
    MLPD_NEW_RECORDING = 4, /* another file header: ids and times start afresh */
    MLPD_CONFIRMED = 5,     /* a buffer ended soundly; only with options.confirm */
    /* These repeat for ever. */
    MLPD_END = 16,          /* the input ended where it may */
    MLPD_TRUNCATED = 17,    /* the input ended inside a header or a buffer */
    MLPD_EMPTY = 18,        /* the input has no bytes */
    MLPD_NOT_A_LOG = 19,    /* there is no file header */
    MLPD_GZIP = 20,         /* the input is compressed */
    MLPD_NEWER_FORMAT = 21, /* the format is above MLPD_NEWEST_FORMAT */
    MLPD_IO_ERROR = 22,  /* the file did not open, or a read failed; errno is left as it was set */
    MLPD_NO_MEMORY = 23, /* the allocator refused */
    MLPD_MISUSE = 24,    /* a wrong argument, or a call that this decoder does not support */
    MLPD_OLDER_FORMAT = 25 /* the format is below MLPD_OLDEST_FORMAT */
} mlpd_status;

/* What is at fault, where one status has several causes. */
enum {
    MLPD_FAULT_NONE = 0,
    MLPD_FAULT_EVENT = 1,     /* an event */
    MLPD_FAULT_BUFFER = 2,    /* a buffer's size, or the input ends inside a buffer */
    MLPD_FAULT_NO_BUFFER = 3, /* a buffer header is due, and something else is there */
    MLPD_FAULT_HEADER = 4,    /* a file header, or the input ends inside either header */
    MLPD_FAULT_GAP = 5,       /* mlpd_feed_gap was called here */
    MLPD_FAULT_RESET = 6      /* a buffer or a header is cut short by a new recording */
};

typedef struct mlpd_error {
    mlpd_status status;
    uint32_t fault;      /* MLPD_FAULT_ */
    uint64_t offset;     /* of the event or header concerned, from the start of the input */
    const char *message; /* a constant sentence in lower case, without a full stop; never NULL */
} mlpd_error;

/* -- Kinds of event, each with its member of mlpd_event.as -- */

enum {
    MLPD_NO_EVENT = 0,            /* no event has it */
    MLPD_ALLOC = 1,               /* alloc */
    MLPD_GC = 2,                  /* gc */
    MLPD_GC_RESIZE = 3,           /* gc_resize */
    MLPD_GC_MOVES = 4,            /* gc_moves */
    MLPD_HANDLE_CREATE = 5,       /* handle */
    MLPD_HANDLE_DESTROY = 6,      /* handle */
    MLPD_FINALIZERS_BEGIN = 7,    /* none */
    MLPD_FINALIZERS_END = 8,      /* none */
    MLPD_FINALIZE_BEGIN = 9,      /* finalize */
    MLPD_FINALIZE_END = 10,       /* finalize; Mono 5.8 to 5.14 do not send it */
    MLPD_CLASS_LOAD = 11,         /* class_info */
    MLPD_CLASS_UNLOAD = 12,       /* class_info */
    MLPD_VTABLE_LOAD = 13,        /* vtable */
    MLPD_IMAGE_LOAD = 14,         /* image */
    MLPD_IMAGE_UNLOAD = 15,       /* image */
    MLPD_ASSEMBLY_LOAD = 16,      /* assembly */
    MLPD_ASSEMBLY_UNLOAD = 17,    /* assembly */
    MLPD_DOMAIN_LOAD = 18,        /* domain */
    MLPD_DOMAIN_UNLOAD = 19,      /* domain */
    MLPD_DOMAIN_NAME = 20,        /* domain */
    MLPD_CONTEXT_LOAD = 21,       /* context */
    MLPD_CONTEXT_UNLOAD = 22,     /* context */
    MLPD_THREAD_START = 23,       /* thread */
    MLPD_THREAD_END = 24,         /* thread */
    MLPD_THREAD_NAME = 25,        /* thread */
    MLPD_METHOD_LEAVE = 26,       /* call; also a tail call */
    MLPD_METHOD_ENTER = 27,       /* call */
    MLPD_METHOD_UNWIND = 28,      /* call; the method is left by an exception */
    MLPD_METHOD_JIT = 29,         /* method_jit */
    MLPD_THROW = 30,              /* exception */
    MLPD_CLAUSE = 31,             /* clause */
    MLPD_MONITOR = 32,            /* monitor */
    MLPD_HEAP_BEGIN = 33,         /* none */
    MLPD_HEAP_END = 34,           /* none */
    MLPD_HEAP_OBJECT = 35,        /* heap_object */
    MLPD_HEAP_ROOTS = 36,         /* heap_roots; before format 14, ahead of MLPD_HEAP_BEGIN */
    MLPD_ROOT_REGISTER = 37,      /* root_region */
    MLPD_ROOT_UNREGISTER = 38,    /* root_region */
    MLPD_SAMPLE = 39,             /* sample */
    MLPD_NATIVE_SYMBOL = 40,      /* native_symbol */
    MLPD_NATIVE_BINARY = 41,      /* native_binary */
    MLPD_CODE_BUFFER = 42,        /* code_buffer */
    MLPD_COUNTER_INFO = 43,       /* counter_info */
    MLPD_COUNTER = 44,            /* counter */
    MLPD_SYNC_POINT = 45,         /* sync_point */
    MLPD_AOT_ID = 46,             /* aot_id */
    MLPD_COVERAGE_ASSEMBLY = 47,  /* coverage_assembly */
    MLPD_COVERAGE_CLASS = 48,     /* coverage_class */
    MLPD_COVERAGE_METHOD = 49,    /* coverage_method */
    MLPD_COVERAGE_STATEMENT = 50, /* coverage_statement */
    MLPD_FILE_IO = 51,            /* file_io; only Unity's Mono sends it */
    MLPD_KIND_LIMIT = 64          /* every kind, now and later, is below this */
};

/* A kind's bit in mlpd_options.kinds. */
#define MLPD_KIND_BIT(kind) (UINT64_C(1) << (kind))

/* The kinds that need a window of 2048 bytes: they have a list, or five strings. */
#define MLPD_LONG_KINDS                                                                            \
    (MLPD_KIND_BIT(MLPD_ALLOC) | MLPD_KIND_BIT(MLPD_GC_MOVES) | MLPD_KIND_BIT(MLPD_THROW) |        \
     MLPD_KIND_BIT(MLPD_HANDLE_CREATE) | MLPD_KIND_BIT(MLPD_HANDLE_DESTROY) |                      \
     MLPD_KIND_BIT(MLPD_MONITOR) | MLPD_KIND_BIT(MLPD_HEAP_OBJECT) |                               \
     MLPD_KIND_BIT(MLPD_HEAP_ROOTS) | MLPD_KIND_BIT(MLPD_SAMPLE) |                                 \
     MLPD_KIND_BIT(MLPD_COVERAGE_METHOD))

/* Bits of mlpd_event.has. Each is only ever set for the kinds named here. */
enum {
    MLPD_HAS_FRAMES = 1 << 0,         /* alloc, handle_*, throw, monitor, sample */
    MLPD_HAS_IMAGE = 1 << 1,          /* assembly_*, from format 14 */
    MLPD_HAS_MVID = 1 << 2,           /* image_load, from format 16 */
    MLPD_HAS_OBJECT = 1 << 3,         /* clause, from format 14 */
    MLPD_HAS_GENERATION = 1 << 4,     /* heap_object, from format 16 */
    MLPD_HAS_SLOTS = 1 << 5,          /* heap_roots, from format 15: slot, not flags and extra */
    MLPD_HAS_SAMPLED_THREAD = 1 << 6, /* sample, from format 11 */
    MLPD_HAS_NAME = 1 << 7,           /* code_buffer, for a specific trampoline */
    MLPD_HAS_SECTION_NAME = 1 << 8,   /* counter_info, in MLPD_SECTION_USER */
    MLPD_HAS_UNIT = 1 << 9,           /* counter_info, but not in 13 and 14: unit and variance */
    MLPD_HAS_VALUE = 1 << 10          /* counter, unless it is a null string */
};

/* -- Enumerated fields. A value that is not listed here is passed on as it is. -- */

/* A pause runs from PRE_STOP_WORLD to POST_START_WORLD, and a collection from BEGIN to END of one
   generation. A concurrent collection spans several pauses, and can end on another thread. */
enum {
    MLPD_PHASE_BEGIN = 0,
    MLPD_PHASE_MARK_BEGIN = 1,
    MLPD_PHASE_MARK_END = 2,
    MLPD_PHASE_RECLAIM_BEGIN = 3,
    MLPD_PHASE_RECLAIM_END = 4,
    MLPD_PHASE_END = 5,
    MLPD_PHASE_PRE_STOP_WORLD = 6,
    MLPD_PHASE_POST_STOP_WORLD = 7,
    MLPD_PHASE_PRE_START_WORLD = 8,
    MLPD_PHASE_POST_START_WORLD = 9,
    MLPD_PHASE_PRE_STOP_WORLD_LOCKED = 10,
    MLPD_PHASE_POST_START_WORLD_UNLOCKED = 11
};

enum {
    MLPD_HANDLE_TYPE_WEAK = 0,
    MLPD_HANDLE_TYPE_WEAK_TRACK_RESURRECTION = 1,
    MLPD_HANDLE_TYPE_NORMAL = 2,
    MLPD_HANDLE_TYPE_PINNED = 3
};

enum {
    MLPD_CLAUSE_TYPE_CATCH = 0,
    MLPD_CLAUSE_TYPE_FILTER = 1,
    MLPD_CLAUSE_TYPE_FINALLY = 2,
    MLPD_CLAUSE_TYPE_FAULT = 4
};

/* A wait for a lock lasts from CONTENTION to the same thread's next DONE or FAIL. */
enum { MLPD_ACTION_CONTENTION = 1, MLPD_ACTION_DONE = 2, MLPD_ACTION_FAIL = 3 };

/* What a root region is for, and what its key is. */
enum {
    MLPD_SOURCE_EXTERNAL = 0,
    MLPD_SOURCE_STACK = 1, /* thread */
    MLPD_SOURCE_FINALIZER_QUEUE = 2,
    MLPD_SOURCE_STATIC = 3,         /* vtable */
    MLPD_SOURCE_THREAD_STATIC = 4,  /* thread */
    MLPD_SOURCE_CONTEXT_STATIC = 5, /* context */
    MLPD_SOURCE_GC_HANDLE = 6,
    MLPD_SOURCE_JIT = 7,
    MLPD_SOURCE_THREADING = 8,   /* thread, or 0 */
    MLPD_SOURCE_APP_DOMAIN = 9,  /* domain */
    MLPD_SOURCE_REFLECTION = 10, /* vtable, or 0 */
    MLPD_SOURCE_MARSHAL = 11,
    MLPD_SOURCE_THREAD_POOL = 12,
    MLPD_SOURCE_DEBUGGER = 13,
    MLPD_SOURCE_HANDLE = 14, /* thread */
    MLPD_SOURCE_EPHEMERON = 15,
    MLPD_SOURCE_TOGGLEREF = 16
};

/* Bits of mlpd_root.flags. Format 13 loses the last three. */
enum {
    MLPD_ROOT_FLAG_STACK = 0x1,
    MLPD_ROOT_FLAG_FINALIZER = 0x2,
    MLPD_ROOT_FLAG_HANDLE = 0x4,
    MLPD_ROOT_FLAG_OTHER = 0x8,
    MLPD_ROOT_FLAG_MISC = 0x10,
    MLPD_ROOT_FLAG_PINNING = 0x100,
    MLPD_ROOT_FLAG_WEAK = 0x200,
    MLPD_ROOT_FLAG_INTERIOR = 0x400
};

enum {
    MLPD_BUFFER_TYPE_METHOD = 0,
    MLPD_BUFFER_TYPE_METHOD_TRAMPOLINE = 1,
    MLPD_BUFFER_TYPE_UNBOX_TRAMPOLINE = 2,
    MLPD_BUFFER_TYPE_IMT_TRAMPOLINE = 3,
    MLPD_BUFFER_TYPE_GENERICS_TRAMPOLINE = 4,
    MLPD_BUFFER_TYPE_SPECIFIC_TRAMPOLINE = 5,
    MLPD_BUFFER_TYPE_HELPER = 6,
    MLPD_BUFFER_TYPE_MONITOR = 7,
    MLPD_BUFFER_TYPE_DELEGATE_INVOKE = 8,
    MLPD_BUFFER_TYPE_EXCEPTION_HANDLING = 9,
    MLPD_BUFFER_TYPE_UNKNOWN = 256 /* before format 14, code that the runtime did not classify */
};

/* How a counter's value is held, and the width at which its changes add up. */
enum {
    MLPD_VALUE_TYPE_INT32 = 0,   /* value.i, 32 bits */
    MLPD_VALUE_TYPE_UINT32 = 1,  /* value.u, 32 bits */
    MLPD_VALUE_TYPE_WORD = 2,    /* value.i, the log's pointer size */
    MLPD_VALUE_TYPE_INT64 = 3,   /* value.i */
    MLPD_VALUE_TYPE_UINT64 = 4,  /* value.u */
    MLPD_VALUE_TYPE_DOUBLE = 5,  /* value.f */
    MLPD_VALUE_TYPE_STRING = 6,  /* text */
    MLPD_VALUE_TYPE_INTERVAL = 7 /* value.i, in microseconds */
};

enum {
    MLPD_UNIT_RAW = 0,
    MLPD_UNIT_BYTES = 1,
    MLPD_UNIT_TIME = 2, /* ticks of 100 ns, except in an interval */
    MLPD_UNIT_COUNT = 3,
    MLPD_UNIT_PERCENTAGE = 4 /* a fraction of 1 */
};

enum { MLPD_VARIANCE_MONOTONIC = 1, MLPD_VARIANCE_CONSTANT = 2, MLPD_VARIANCE_VARIABLE = 4 };

enum {
    MLPD_SECTION_JIT = 0x100,
    MLPD_SECTION_GC = 0x200,
    MLPD_SECTION_METADATA = 0x400,
    MLPD_SECTION_GENERICS = 0x800,
    MLPD_SECTION_SECURITY = 0x1000,
    MLPD_SECTION_RUNTIME = 0x2000,
    MLPD_SECTION_SYSTEM = 0x4000,
    MLPD_SECTION_USER = 0x8000, /* the program's own PerformanceCounters */
    MLPD_SECTION_PROFILER = 0x10000,
    MLPD_SECTION_INTERPRETER = 0x20000,
    MLPD_SECTION_TIERED = 0x40000
};

enum { MLPD_REASON_PERIODIC = 0, MLPD_REASON_WORLD_STOP = 1, MLPD_REASON_WORLD_START = 2 };

enum { MLPD_OPERATION_READ = 5, MLPD_OPERATION_WRITE = 7 };

/* Why the world was stopped. The last two are the profiler's doing, and the later one counts. */
enum { MLPD_CAUSE_GC = 0, MLPD_CAUSE_HEAPSHOT = 1, MLPD_CAUSE_EXIT = 2 };

/* A constant's name in lower case and without its prefix, such as "heap_object" or "mark_end", or
   NULL for a value that has none. */
MLPD_API const char *mlpd_kind_name(uint32_t kind);
MLPD_API const char *mlpd_phase_name(uint32_t phase);
MLPD_API const char *mlpd_handle_type_name(uint32_t handle_type);
MLPD_API const char *mlpd_clause_type_name(uint32_t clause_type);
MLPD_API const char *mlpd_action_name(uint32_t action);
MLPD_API const char *mlpd_source_name(uint32_t source);
MLPD_API const char *mlpd_buffer_type_name(uint32_t buffer_type);
MLPD_API const char *mlpd_value_type_name(uint32_t value_type);
MLPD_API const char *mlpd_unit_name(uint32_t unit);
MLPD_API const char *mlpd_variance_name(uint32_t variance);
MLPD_API const char *mlpd_reason_name(uint32_t reason);
MLPD_API const char *mlpd_operation_name(uint32_t operation);
MLPD_API const char *mlpd_cause_name(uint32_t cause);

/* -- Events --

   Sizes are in bytes. `frames` holds method ids, innermost first, with 0 for a frame that the
   runtime could not resolve; Mono records no backtraces while it records calls. A `type` is a
   vtable id from format 15 and a class id before it; mlpd_names_type resolves either.

   Mono writes a null as "no change from the buffer's base", so a null object or method (and before
   format 15 a domain 0) can decode as that base. This cannot be undone. */

typedef struct mlpd_string {
    const char *data; /* never NULL; data[length] is 0 */
    uint32_t length;
    uint32_t cut; /* 1 if this is only the start of a string that did not fit the window */
} mlpd_string;

typedef struct mlpd_alloc {
    uint64_t object, type, size;
    const uint64_t *frames;
    uint32_t frame_count;
} mlpd_alloc;

typedef struct mlpd_gc {
    uint32_t phase;      /* MLPD_PHASE_ */
    uint32_t generation; /* 0 is the nursery and 1 the old heap; always 0 with the Boehm GC */
} mlpd_gc;

typedef struct mlpd_gc_resize {
    uint64_t size; /* of the heap; modulo 4 GiB before format 15 */
} mlpd_gc_resize;

typedef struct mlpd_move {
    uint64_t from, to;
} mlpd_move;

typedef struct mlpd_gc_moves {
    const mlpd_move *moves;
    uint32_t move_count;
} mlpd_gc_moves;

typedef struct mlpd_handle {
    uint32_t handle_type; /* MLPD_HANDLE_TYPE_ */
    uint32_t handle;
    uint64_t object; /* 0 in MLPD_HANDLE_DESTROY */
    const uint64_t *frames;
    uint32_t frame_count;
} mlpd_handle;

typedef struct mlpd_finalize {
    uint64_t object;
} mlpd_finalize;

typedef struct mlpd_class_info {
    uint64_t id, image;
    mlpd_string name; /* different classes can share one */
} mlpd_class_info;

/* A class has one vtable in each domain that uses it. */
typedef struct mlpd_vtable {
    uint64_t id, domain, class_id;
} mlpd_vtable;

typedef struct mlpd_image {
    uint64_t id;
    mlpd_string name; /* the file */
    mlpd_string mvid; /* a GUID as text; "" for a dynamic image */
} mlpd_image;

typedef struct mlpd_assembly {
    uint64_t id, image;
    mlpd_string name;
} mlpd_assembly;

/* A domain or a thread. The event can be in another thread's buffer, and ids are used again. */
typedef struct mlpd_named {
    uint64_t id;
    mlpd_string name; /* "" except in MLPD_DOMAIN_NAME and MLPD_THREAD_NAME */
} mlpd_named;

typedef struct mlpd_context {
    uint64_t id, domain;
} mlpd_context;

/* Calls are recorded down to a set depth, and a log can end with some still open. */
typedef struct mlpd_call {
    uint64_t method;
} mlpd_call;

/* A method has been compiled. From format 11, size 0 means that only its name is known. */
typedef struct mlpd_method_jit {
    uint64_t method, address, size;
    mlpd_string name;
} mlpd_method_jit;

typedef struct mlpd_exception {
    uint64_t object;
    const uint64_t *frames;
    uint32_t frame_count;
} mlpd_exception;

typedef struct mlpd_clause {
    uint32_t clause_type; /* MLPD_CLAUSE_TYPE_ */
    uint32_t index;       /* among the method's clauses */
    uint64_t method, object;
} mlpd_clause;

/* Only contended locks are recorded. */
typedef struct mlpd_monitor {
    uint32_t action; /* MLPD_ACTION_ */
    uint64_t object;
    const uint64_t *frames;
    uint32_t frame_count;
} mlpd_monitor;

typedef struct mlpd_ref {
    uint64_t offset; /* of the field, from the object's start; 0 in format 1 */
    uint64_t target;
} mlpd_ref;

/* An object in a heapshot, at its address after the collection. An event of size 0 is no new
   object: it continues the references of the one before. Null fields are left out. */
typedef struct mlpd_heap_object {
    uint64_t object, type, size;
    const mlpd_ref *refs;
    uint32_t ref_count;
    uint32_t generation;
} mlpd_heap_object;

/* With MLPD_HAS_SLOTS, the root region that holds `slot` says what kind of root this is. Without,
   `flags` does, and `object` can be an address from before the collection's moves. */
typedef struct mlpd_root {
    uint64_t object, slot;
    uint32_t flags; /* MLPD_ROOT_FLAG_ */
    uint32_t extra;
} mlpd_root;

typedef struct mlpd_heap_roots {
    const mlpd_root *roots;
    uint32_t root_count;
} mlpd_heap_roots;

/* MLPD_ROOT_UNREGISTER has only the address. Regions can be empty, or at made-up addresses. */
typedef struct mlpd_root_region {
    uint64_t address, size, key;
    uint32_t source; /* MLPD_SOURCE_ */
    mlpd_string name;
} mlpd_root_region;

/* The event's own `thread` is the profiler's, not the one that was running. */
typedef struct mlpd_sample {
    uint64_t sampled_thread;
    const uint64_t *ips; /* instruction addresses */
    const uint64_t *frames;
    uint32_t ip_count, frame_count;
} mlpd_sample;

/* Comes after the samples that it explains. */
typedef struct mlpd_native_symbol {
    uint64_t address, size; /* size is 0 if unknown */
    mlpd_string name;
} mlpd_native_symbol;

typedef struct mlpd_native_binary {
    uint64_t address, file_offset, size;
    mlpd_string name;
} mlpd_native_binary;

typedef struct mlpd_code_buffer {
    uint32_t buffer_type; /* MLPD_BUFFER_TYPE_ */
    uint64_t address, size;
    mlpd_string name;
} mlpd_code_buffer;

typedef struct mlpd_counter_info {
    uint32_t index;      /* from 1; unique in a recording */
    uint32_t section;    /* MLPD_SECTION_ */
    uint32_t value_type; /* MLPD_VALUE_TYPE_ */
    uint32_t unit;       /* MLPD_UNIT_ */
    uint32_t variance;   /* MLPD_VARIANCE_, or 0 if the writer lost it */
    mlpd_string section_name, name;
} mlpd_counter_info;

/* An integer is the change since this counter's previous event, starting from 0. A double, a
   string and any counter in MLPD_SECTION_USER is the value itself. */
typedef struct mlpd_counter {
    uint32_t index;
    uint32_t value_type; /* MLPD_VALUE_TYPE_, which says what member to read */
    union {
        int64_t i;
        uint64_t u;
        double f;
    } value;
    mlpd_string text;
} mlpd_counter;

/* Except on WebAssembly, all that the program's threads did so far is ahead of it in the file. */
typedef struct mlpd_sync_point {
    uint32_t reason; /* MLPD_REASON_ */
} mlpd_sync_point;

typedef struct mlpd_aot_id {
    mlpd_string name;
} mlpd_aot_id;

typedef struct mlpd_coverage_assembly {
    mlpd_string name, mvid, file;
    uint32_t methods, fully_covered, partly_covered;
} mlpd_coverage_assembly;

typedef struct mlpd_coverage_class {
    mlpd_string assembly, name;
    uint32_t methods, fully_covered, partly_covered;
} mlpd_coverage_class;

typedef struct mlpd_coverage_method {
    mlpd_string assembly, class_name, name, signature, file;
    uint32_t token, method_id, statements;
} mlpd_coverage_method;

typedef struct mlpd_coverage_statement {
    uint32_t method_id;
    int32_t il_step; /* from the method's previous statement, or from 0 */
    uint32_t hits, line, column;
} mlpd_coverage_statement;

typedef struct mlpd_file_io {
    uint32_t operation; /* MLPD_OPERATION_ */
    uint64_t size;
} mlpd_file_io;

typedef struct mlpd_event {
    uint64_t thread; /* the native id of the thread whose buffer this is; can be 0 for Mono's own */
    uint64_t offset; /* of the event's first byte, from the start of the input */
    uint32_t kind;
    uint32_t has;  /* MLPD_HAS_ bits */
    uint64_t time; /* ns; before format 13, some kinds carry the latest time of their buffer */
    union {
        mlpd_alloc alloc;
        mlpd_gc gc;
        mlpd_gc_resize gc_resize;
        mlpd_gc_moves gc_moves;
        mlpd_handle handle;
        mlpd_finalize finalize;
        mlpd_class_info class_info;
        mlpd_vtable vtable;
        mlpd_image image;
        mlpd_assembly assembly;
        mlpd_named domain;
        mlpd_context context;
        mlpd_named thread;
        mlpd_call call;
        mlpd_method_jit method_jit;
        mlpd_exception exception;
        mlpd_clause clause;
        mlpd_monitor monitor;
        mlpd_heap_object heap_object;
        mlpd_heap_roots heap_roots;
        mlpd_root_region root_region;
        mlpd_sample sample;
        mlpd_native_symbol native_symbol;
        mlpd_native_binary native_binary;
        mlpd_code_buffer code_buffer;
        mlpd_counter_info counter_info;
        mlpd_counter counter;
        mlpd_sync_point sync_point;
        mlpd_aot_id aot_id;
        mlpd_coverage_assembly coverage_assembly;
        mlpd_coverage_class coverage_class;
        mlpd_coverage_method coverage_method;
        mlpd_coverage_statement coverage_statement;
        mlpd_file_io file_io;
    } as;
} mlpd_event;

/* The file header. From a stream, its strings share a quarter of the window's size, and a window
   under 2048 bytes keeps none. */
typedef struct mlpd_header {
    uint64_t offset;         /* from the start of the input */
    uint64_t start_unix_ms;  /* the wall clock, rounded down to a second */
    uint64_t start_time;     /* the events' clock, from profiler 3.0; some events are earlier */
    uint32_t timer_overhead; /* ns to read that clock once */
    uint32_t pid;            /* 0 if unknown */
    uint16_t port;           /* the TCP port for heapshot requests, or 0 */
    uint8_t format;          /* 1 to MLPD_NEWEST_FORMAT */
    uint8_t pointer_size;    /* 4 or 8 */
    uint8_t profiler_major, profiler_minor;
    uint8_t assumed;              /* 1 if the input lacks it: see mlpd_options.assume_format */
    mlpd_string options, cpu, os; /* such as "log:alloc", "x86-64", "linux"; "" before format 13 */
} mlpd_header;

/* -- Allocators -- */

/* All zero means malloc and free. `allocate` returns memory aligned for a uint64_t, or NULL to
   refuse. `release` is told the size that was asked for, and may itself be NULL. */
typedef struct mlpd_allocator {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *memory, size_t size);
    void *user;
} mlpd_allocator;

/* An allocator over one block of any alignment, in which it also keeps its own state. The block is
   whole again once everything has been released. Not for two threads at once. */
MLPD_API mlpd_allocator mlpd_block_allocator(void *block, size_t size);

/* The block that one decoder needs for a window of this size. For memory input, pass 0. */
#define MLPD_BLOCK_SIZE(window_size)                                                               \
    ((window_size) +                                                                               \
     (MLPD_MIN_WINDOW < 2048 && (window_size) < 2048 ? 40 : (window_size) / 4 + 2048 + 64))

/* -- Decoding -- */

/* How varints are decoded. The events and errors are the same on every path. */
enum {
    MLPD_PATH_AUTO = 0,      /* SIMD wherever it pays, but not with mlpd_block_allocator */
    MLPD_PATH_BYTE_LOOP = 1, /* never SIMD */
    MLPD_PATH_SIMD = 2       /* SIMD wherever it is possible; the byte loop if there is none */
};

/* All zero, like a NULL pointer to options, means the defaults. */
typedef struct mlpd_options {
    uint64_t kinds; /* MLPD_KIND_BIT(kind) | ..., or 0 for all; errors are as in a full decode */
    size_t window_size; /* for a stream: MLPD_MIN_WINDOW or more, or 0 for MLPD_DEFAULT_WINDOW */
    mlpd_allocator allocator;
    uint32_t path;       /* MLPD_PATH_ */
    uint32_t skip_noise; /* 1 to search for the file header, as in a serial capture */
    /* To join a running stream: decoding starts at the first sound buffer, under a header that has
       only these two and its offset. A file header that comes first is used instead. */
    uint32_t assume_format;       /* 1 to MLPD_NEWEST_FORMAT, or 0 to require a file header */
    uint32_t assume_pointer_size; /* 4 or 8; 0 means 8 */
    uint32_t confirm;             /* 1 to get MLPD_CONFIRMED, in file order only */
} mlpd_options;

/* clang-format off */
#ifdef __cplusplus
#define MLPD_OPTIONS_INIT {}
#else
#define MLPD_OPTIONS_INIT {0}
#endif
/* clang-format on */

/* Stores 1 to `capacity` bytes and returns their number, or returns one of the constants below. */
typedef ptrdiff_t (*mlpd_read_callback)(void *user, void *bytes, size_t capacity);
enum { MLPD_READ_END = 0, MLPD_READ_FAILED = -1, MLPD_READ_AGAIN = -2 };

/* Declare one anywhere; opening fills it in. Its fields are private. Between calls it may be moved,
   as by memcpy, if only the new one is used and closed. So may mlpd_names and mlpd_pauses. */
typedef struct mlpd_decoder mlpd_decoder;

/* Each of these is followed by mlpd_close, whatever it returns. Memory and file input read the
   file header at once; a stream reads nothing yet. `data` has to outlive the decoder. On
   Windows `path` is UTF-8, or if it is not valid as that, in the process's code page. */
MLPD_API mlpd_status mlpd_open_memory(mlpd_decoder *d, const void *data, size_t size,
                                      const mlpd_options *options);
MLPD_API mlpd_status mlpd_open_stream(mlpd_decoder *d, mlpd_read_callback read, void *user,
                                      const mlpd_options *options);
#if !defined(MLPD_NO_STDIO) && !defined(MLPD_NO_LIBC)
MLPD_API mlpd_status mlpd_open_file(mlpd_decoder *d, const char *path, const mlpd_options *options);
#endif
MLPD_API mlpd_status mlpd_open_fed(mlpd_decoder *d, const mlpd_options *options);

/* Copies bytes into a fed decoder, and returns how many it took: after MLPD_AGAIN, at least one.
   Pull events until MLPD_AGAIN, and feed the rest. No call may interrupt another on one decoder.
   mlpd_feed_end says that no more will come. */
MLPD_API size_t mlpd_feed(mlpd_decoder *d, const void *bytes, size_t size);
MLPD_API void mlpd_feed_end(mlpd_decoder *d);

/* Bytes were lost here, as in an overrun: nothing is decoded across the gap. The events before it
   come first, then MLPD_DAMAGED, then those of the next sound buffer. */
MLPD_API void mlpd_feed_gap(mlpd_decoder *d);

/* Releases everything. Closing twice is harmless, and mlpd_last_error still works afterwards. */
MLPD_API void mlpd_close(mlpd_decoder *d);

/* Fills in the next wanted event and returns MLPD_OK. With any other status, ignore *event. */
MLPD_API mlpd_status mlpd_next_event(mlpd_decoder *d, mlpd_event *event);

/* Fills in 1 to `capacity` events and returns MLPD_OK, or sets *count to 0 and returns what
   mlpd_next_event would. The lists and strings of all of them last until the next call, and the
   events past *count may be overwritten. The two calls can be mixed. In file order a batch is from
   one buffer. A capacity of 128 is enough. */
MLPD_API mlpd_status mlpd_next_events(mlpd_decoder *d, mlpd_event *events, size_t capacity,
                                      size_t *count);

/* Whether another call can give something new. */
MLPD_API int mlpd_can_continue(mlpd_status status);

/* Reads a stream as far as its file header, for callers who want that before the first event. */
MLPD_API mlpd_status mlpd_read_header(mlpd_decoder *d);

/* The current recording's header, or NULL until one has been read. */
MLPD_API const mlpd_header *mlpd_get_header(const mlpd_decoder *d);

/* The cause and place of the latest status but MLPD_OK, MLPD_AGAIN and MLPD_CONFIRMED. */
MLPD_API const mlpd_error *mlpd_last_error(const mlpd_decoder *d);

/* The bytes skipped so far because of damage, limits and cuts. Noise before the first header is
   not counted: its length is the header's offset. */
MLPD_API uint64_t mlpd_bytes_lost(const mlpd_decoder *d);

/* The path in use: "avx2", "neon" or "byte loop". */
MLPD_API const char *mlpd_path_name(const mlpd_decoder *d);

/* Searches bytes for a sound file header, of any format, even inside a buffer. Returns MLPD_OK if
   one starts at *offset; MLPD_AGAIN if one may start there, but the data ends too soon to tell; or
   MLPD_END, with *offset at `size`. */
MLPD_API mlpd_status mlpd_find_header(const void *data, size_t size, size_t *offset);

/* -- Buffers, the span of time, and seeking in file order -- */

typedef struct mlpd_buffer {
    uint64_t offset, size;  /* in the input, with its header; the size is as that header states */
    uint64_t time;          /* when it was begun */
    uint64_t thread;        /* as in its events */
    uint64_t header_offset; /* of its recording */
} mlpd_buffer;

/* The times that the current recording covers as far as it has been decoded, unwanted events
   included: from when its earliest buffer was begun to the latest end of one. 0 and 0 at first.
   Right after MLPD_NEW_RECORDING, they are still those of the recording that has ended. */
typedef struct mlpd_span {
    uint64_t begin, end;
} mlpd_span;
#ifndef MLPD_NO_SEEKING
MLPD_API mlpd_span mlpd_time_span(const mlpd_decoder *d);

/* The buffer that holds the latest event, from any kind of input. */
MLPD_API mlpd_buffer mlpd_current_buffer(const mlpd_decoder *d);

/* Opens a decoder on one buffer, whose `size` bytes the caller has fetched into `data`: this is how
   to seek in a file that is not in memory. `whole` is a decoder that has come across it and is
   still in its recording, or a copy made then. Offsets are those of the whole input, and the header
   has no strings. */
MLPD_API mlpd_status mlpd_open_buffer(mlpd_decoder *d, const mlpd_decoder *whole,
                                      const mlpd_buffer *buffer, const void *data,
                                      const mlpd_options *options);

/* Over memory: moves to the start of the next buffer without decoding the rest of this one, and
   describes it. The statuses are those of mlpd_next_event, but damage inside it is not seen. */
MLPD_API mlpd_status mlpd_next_buffer(mlpd_decoder *d, mlpd_buffer *buffer);

/* Starts again at `first`, even after MLPD_END or MLPD_TRUNCATED, and ends after `last`, or with
   the input if that is NULL. The buffers can come from any decoder over the same memory, so each
   thread can take a range. In format 15, which has two layouts, the first call of either function
   decodes from the start of the recording until it knows which. */
MLPD_API mlpd_status mlpd_seek(mlpd_decoder *d, const mlpd_buffer *first, const mlpd_buffer *last);
#endif

/* -- Time order -- */

#ifndef MLPD_NO_TIME_ORDER
/* Makes mlpd_next_event merge the buffers by time. Call it once, before the first event. The events
   are the same, and those of equal time keep their file order. Every event is decoded twice, and
   each buffer that is held takes about 100 bytes. Old tables are not used again in a block, so add
   2 KiB, 420 bytes a buffer and, for a stream, three times `max_held`.

   Over memory, each recording is merged as a whole, and its errors come before its events.

   From a stream, the window grows to hold the input from one sync point to the next, which is
   about a second. When it reaches `max_held` bytes (0 means 64 MiB), what it holds is given out,
   and order is only kept within each such part. Logs before format 13 have no sync points, and
   those of WebAssembly prove nothing, so such logs are held whole, up to `max_held`. On WebAssembly
   equal times go by the age of their buffers.

   Times never go back, except for events that Mono writes late:
   - Samples, counter values and MLPD_METHOD_JIT keep the time when they happened. None passes an
     event ahead of it in its own buffer, so they can come late, but never before an earlier event
     of another kind. Before format 13 native symbols, which follow samples and have no time of
     their own, can be late in this way; in a log recorded with `time=fast`, any event can.
   - MLPD_COUNTER_INFO and MLPD_COUNTER keep their file order among themselves, so a description
     precedes its values and changes add up.
   - From a stream, the events of the profiler's own threads can be many sync points late. */
MLPD_API mlpd_status mlpd_order_by_time(mlpd_decoder *d, size_t max_held);
#endif

/* -- Names -- */

/* A table from ids to names, for one recording. Its fields are private. */
typedef struct mlpd_names mlpd_names;

#ifndef MLPD_NO_NAMES
/* The kinds that mlpd_names_add uses. */
#define MLPD_NAME_KINDS                                                                            \
    (MLPD_KIND_BIT(MLPD_CLASS_LOAD) | MLPD_KIND_BIT(MLPD_VTABLE_LOAD) |                            \
     MLPD_KIND_BIT(MLPD_METHOD_JIT) | MLPD_KIND_BIT(MLPD_THREAD_NAME))

/* A NULL allocator means the default. Freeing leaves an empty table that can be used again. */
MLPD_API void mlpd_names_init(mlpd_names *names, const mlpd_allocator *allocator);
MLPD_API void mlpd_names_free(mlpd_names *names);

#ifndef MLPD_NO_TIME_ORDER
/* Has the decoder fill in the table ahead of the events that it gives, whatever options.kinds says,
   so that each can be named as it comes. Call it before the first event. It puts the decoder in
   time order, if it is not yet. The table has to stay in place; at MLPD_NEW_RECORDING, free it. */
MLPD_API mlpd_status mlpd_names_attach(mlpd_names *names, mlpd_decoder *d);
#endif

/* Or fill it in by hand. This copies what the event defines, and ignores other kinds. Events can
   come in any order, and a name can be later in the file than its use. Returns MLPD_OK, or
   MLPD_NO_MEMORY with the table unchanged. */
MLPD_API mlpd_status mlpd_names_add(mlpd_names *names, const mlpd_event *event);

/* Ids are used again once a domain is unloaded, so pass the time of the event that has the id, and
   tally by name, not by id. A lookup gives the latest definition at or before `time`, else the
   earliest, else NULL. UINT64_MAX is later than any time. The text lasts until mlpd_names_free.
   Adding and looking up take logarithmic time, whatever the ids. */
MLPD_API const char *mlpd_names_type(const mlpd_names *names, uint64_t type, uint64_t time);
MLPD_API const char *mlpd_names_class(const mlpd_names *names, uint64_t class_id, uint64_t time);
MLPD_API const char *mlpd_names_method(const mlpd_names *names, uint64_t method, uint64_t time);
MLPD_API const char *mlpd_names_thread(const mlpd_names *names, uint64_t thread, uint64_t time);

/* The method to blame for a backtrace: the innermost that is not one of the runtime's wrappers,
   which frames[0] nearly always is. NULL if it has no name, or there are no frames. Once a domain
   is unloaded, Mono can reuse a method's id without a new name; the old name is then given. */
MLPD_API const char *mlpd_names_site(const mlpd_names *names, const uint64_t *frames,
                                     uint32_t frame_count, uint64_t time);

/* The class id of a `type`: that of its vtable if one is known, or else `type` itself. */
MLPD_API uint64_t mlpd_names_class_of(const mlpd_names *names, uint64_t type, uint64_t time);
#endif

/* -- Pauses -- */

/* The program stood still from `begin` to `end`, of which `suspend` ns went to stopping it. */
typedef struct mlpd_pause {
    uint64_t begin, end, suspend;
    uint64_t thread;     /* that set it off */
    uint32_t generation; /* the oldest that was worked on */
    uint32_t cause;      /* MLPD_CAUSE_ */
} mlpd_pause;

/* Turns events into pauses, and allocates nothing. Its fields are private. */
typedef struct mlpd_pauses mlpd_pauses;

/* The kinds that mlpd_pauses_add needs. */
#define MLPD_PAUSE_KINDS                                                                           \
    (MLPD_KIND_BIT(MLPD_GC) | MLPD_KIND_BIT(MLPD_HEAP_BEGIN) | MLPD_KIND_BIT(MLPD_HEAP_END) |      \
     MLPD_KIND_BIT(MLPD_THREAD_NAME) | MLPD_KIND_BIT(MLPD_THREAD_END) |                            \
     MLPD_KIND_BIT(MLPD_SYNC_POINT) | MLPD_KIND_BIT(MLPD_COVERAGE_ASSEMBLY) |                      \
     MLPD_KIND_BIT(MLPD_CONTEXT_UNLOAD))

MLPD_API void mlpd_pauses_init(mlpd_pauses *pauses);

/* Takes every result of mlpd_next_event, whatever its status, in file order or in time order.
   Returns 1 if it has filled in *pause. What follows a pause can show that it was the one at exit,
   or no pause at all, so it comes out when the next begins, at a sync point five seconds on, or
   with the last status; pass MLPD_END to stop early. With options.confirm, an error drops a pause
   that is still held and unconfirmed. The pause at exit passes for the GC's before format 11, and
   also if the input lacks the log's start and MLPD_OLDEST_FORMAT is 16 or more. */
MLPD_API int mlpd_pauses_add(mlpd_pauses *pauses, mlpd_status status, const mlpd_event *event,
                             mlpd_pause *pause);

/* Whether pauses have been left out because their events were lost, cut off, out of order or across
   a jump of the clock. Those given are real. A log from WebAssembly needs time order. */
MLPD_API int mlpd_pauses_missed(const mlpd_pauses *pauses);

/* -- For bindings from other languages -- */

/* The library's version, as major * 10000 + minor * 100 + patch. */
MLPD_API uint32_t mlpd_version(void);

/* The size of one of the structs that callers declare, or 0. A uint64_t's alignment suits all. */
enum { MLPD_STRUCT_DECODER, MLPD_STRUCT_EVENT, MLPD_STRUCT_OPTIONS, MLPD_STRUCT_HEADER };
enum { MLPD_STRUCT_BUFFER = 4, MLPD_STRUCT_NAMES, MLPD_STRUCT_PAUSES, MLPD_STRUCT_PAUSE };
MLPD_API size_t mlpd_struct_size(uint32_t which);

/* -- Private from here on. These structs are visible only so that callers can declare them. -- */

/* The decoder's state, in parts. Each is named after the section that owns it. */

/* at <= limit <= clear <= end. Memory input is a window that holds everything. */
typedef struct mlpdi_window {
    const uint8_t *at;    /* the first byte not yet decoded */
    const uint8_t *limit; /* records are read up to here; `at` outside a buffer */
    const uint8_t *clear; /* no reset or gap lies between `at` and here */
    const uint8_t *end;   /* of all bytes at hand */
    const uint8_t *held;  /* the first byte that time order still needs, or NULL */
    const uint8_t *gap;   /* the first that has not been reached, or NULL */
    uint8_t *bytes;       /* a stream's storage, or NULL */
    size_t size;
    uint64_t origin; /* a byte's offset in the input, less its address */
} mlpdi_window;

/* Where the window's bytes come from, and how many it waits for. */
typedef struct mlpdi_input {
    uint8_t can_feed, has_ended, has_failed;
    uint8_t has_second_gap; /* at the window's end */
    uint8_t is_starved;     /* MLPD_AGAIN has been given, and what was fed since changes nothing */
    uint8_t wait_mask;      /* a byte counts towards `awaited` if it has none of these bits */
    size_t awaited;         /* before it is worth decoding again */
    int (*refill)(mlpd_decoder *); /* NULL without a callback, so that a linker can drop it */
    mlpd_read_callback read;
    void (*close)(void *user);
    void *user;
} mlpdi_input;

/* How the event at the start of the window has been shortened to fit. */
typedef struct mlpdi_cuts {
    uint32_t dropped;               /* bytes, which window.origin does not count yet */
    uint16_t strings;               /* those that were cut, each as a bit of its own */
    uint16_t spare_string;          /* the one to cut next, likewise */
    size_t spare_begin, spare_size; /* the bytes that it can spare, from the event's start */
    size_t last_drop;               /* where the latest were dropped, likewise */
} mlpdi_cuts;

typedef struct mlpdi_framing {
    uint8_t stage;       /* what is expected at window.at */
    uint8_t last_status; /* what a decoder that has stopped repeats */
    uint8_t skips_noise; /* and has not found the first file header yet */
    uint8_t assume_format, assume_pointer_size, confirms; /* from the options */
    uint8_t owes_confirmation;                            /* of the latest buffer */
    uint8_t has_span;                                     /* in the current recording */
    uint64_t buffer_offset, buffer_time;
    uint64_t stop_offset; /* no buffer from here on is wanted */
    uint64_t lost;
    mlpd_span span;
} mlpdi_framing;

/* What a file header settles. The framing owns this too. */
typedef struct mlpdi_recording {
    uint8_t layout;     /* the format, with early 16 counted as 15; 0 outside a recording */
    uint8_t is_settled; /* slots_from is known, even to one who skips buffers */
    void (*keep_strings)(mlpd_decoder *); /* NULL without `text`, so that a linker can drop it */
    char *text;                           /* the header's strings, from a stream */
    size_t text_size;
    uint64_t pointer_mask;
    uint64_t slots_from; /* roots events after this offset have slots */
    mlpd_header header;
} mlpdi_recording;

/* All that is carried from one record of a buffer to the next, by whoever reads it. */
typedef struct mlpdi_place {
    uint64_t time, pointer_base, object_base, thread, method; /* as in a buffer's header */
    uint64_t buffer_end;                                      /* an offset in the input */
    uint32_t counter_tag;   /* the tag of the counter record that we are inside, or 0 */
    uint32_t counters_left; /* descriptions still to come in it */
} mlpdi_place;

/* How far a record has been read by its layout. It is kept while the rest is awaited. */
typedef struct mlpdi_walk {
    uint8_t tag, kind, is_wanted;  /* of its row */
    const struct mlpdi_step *step; /* the next; NULL between records */
    const struct mlpdi_step *end;  /* of its row */
    const struct mlpdi_step *list; /* the step that began the latest list */
    size_t done;                   /* bytes of the record before `step` */
    size_t stored;                 /* bytes of list storage that it has filled */
    uint32_t items;                /* still to come in its list */
    uint32_t key;                  /* the latest narrow field, which can decide what follows */
    uint64_t time, method;         /* as of `step` */
} mlpdi_walk;

/* Storage for the lists of an event that no burst has read. */
typedef struct mlpdi_lists {
    uint64_t *words;
    size_t size, used; /* bytes; the latter by the latest lists */
} mlpdi_lists;

typedef struct mlpdi_bursts {
    const unsigned char *queued, *queue_end; /* decoded, and not yet handed out */
    struct mlpdi_simd *simd;                 /* NULL on the byte loop */
    size_t simd_size;
    uint64_t streak_from; /* the offset since which there have been only hot records */
    uint64_t warm_up;     /* the length of streak at which bursts begin */
} mlpdi_bursts;

/* What is used most comes first, where small processors reach it in fewer bytes. */
struct mlpd_decoder {
    mlpdi_input input;
    mlpdi_walk walk;
    mlpdi_window window;
    mlpdi_cuts cuts;
    mlpdi_lists lists;
    mlpd_status (*next)(mlpd_decoder *, mlpd_event *); /* in file order or in time order */
    uint64_t kinds;                                    /* that the readers give */
    mlpdi_place place;
    mlpdi_bursts bursts;
    mlpdi_framing framing;
    mlpdi_recording recording;
    struct mlpdi_order *order; /* NULL in file order */
    size_t order_size;
    mlpd_allocator allocator;
    mlpd_error error;
};

struct mlpd_names {
    struct mlpdi_name *classes, *vtables, *methods, *threads; /* search trees */
    struct mlpdi_chunk *chunks;
    size_t size; /* of all chunks */
    mlpd_allocator allocator;
};

enum { MLPDI_OPEN_PAUSES = 4 };

typedef struct mlpdi_open_pause {
    uint32_t phase; /* the latest; 0 in a free slot */
    mlpd_pause pause;
} mlpdi_open_pause;

struct mlpd_pauses {
    uint8_t saw_confirmation, is_unconfirmed; /* the latter is of `held` */
    uint8_t is_holding, missed, saw_disorder, saw_major, saw_exit, saw_writer_end, may_be_last;
    uint64_t finalizer, writer, writer_end; /* two threads' ids, and a time */
    uint64_t last_thread, last_time;        /* of the latest GC event */
    mlpd_pause held;
    mlpdi_open_pause open[MLPDI_OPEN_PAUSES];
};

/* Whole events in the bursts' queue would cost a sixth of the speed, so they overlap. Each owns
   only these bytes, from `offset` on: a call, and any other. */
enum { MLPDI_CALL_BYTES = 32, MLPDI_QUEUED_BYTES = 64 };
enum { MLPDI_SPARE_EVENTS = 4 }; /* that a burst can overwrite after its last */
enum { MLPDI_CALL_BIT = 8 };     /* of the kinds in the queue, only calls have it */

/* Hands out the next queued event, if there is one. The kind and the time are stored last, so that
   they are still in registers for the caller. */
static inline int mlpdi_dequeue(mlpd_decoder *d, mlpd_event *e) {
    const unsigned char *at = d->bursts.queued;
    if (at == d->bursts.queue_end) return 0;
    const mlpd_event *next = (const mlpd_event *)(const void *)at;
    const void *kind_and_has = at + offsetof(mlpd_event, kind);
    const uint64_t kind = *(const uint64_t *)kind_and_has, time = next->time;
    e->thread = d->place.thread;
    e->offset = next->offset;
    if (kind & MLPDI_CALL_BIT) {
        e->as.call = next->as.call;
        d->bursts.queued = at + MLPDI_CALL_BYTES;
    } else {
        e->as.heap_object = next->as.heap_object; /* the largest, and it has no padding */
        d->bursts.queued = at + MLPDI_QUEUED_BYTES;
    }
    e->kind = (uint32_t)kind;
    e->has = (uint32_t)(kind >> 32);
    e->time = time;
    return 1;
}

static inline mlpd_status mlpdi_next_event(mlpd_decoder *d, mlpd_event *e) {
#if UINTPTR_MAX > UINT32_MAX /* elsewhere there is no SIMD path, and so no queue */
    if (mlpdi_dequeue(d, e)) return MLPD_OK;
#else
    if (d->input.is_starved) return MLPD_AGAIN;
#endif
    return d->next(d, e);
}

/* Like getc, mlpd_next_event is a function and a macro: a call costs as much as a small event. */
#define mlpd_next_event(d, event) mlpdi_next_event(d, event)

#ifdef __cplusplus
}
#endif

#endif /* MLPD_H */

#if defined(MLPD_IMPLEMENTATION) && !defined(MLPD_IMPLEMENTATION_INCLUDED)
#define MLPD_IMPLEMENTATION_INCLUDED

/* == overview ==

   How a byte becomes an event:

     input -> window -> framing -> walk, short cut or burst -> [time order] -> the caller

   The window holds the bytes, and searches ahead of everyone else for a reset or a gap. The framing
   reads headers, and sets window.limit to the end of what can be read of the current buffer. Up to
   there, records are read by one of three readers, which give the same events:

   The walk    reads any record of any format, field by field, from the table of layouts. It alone
               names faults, waits in mid-record for more bytes and cuts strings to fit.
   Short cuts  are plain code for the commonest records, at twice its speed. They are tried first,
               and if anything is amiss they change nothing, and the walk reads the record. These
               two are the byte loop. A trimmed build for size has only the walk.
   Bursts      read runs of hot records (calls, allocations, heap objects and moves) with SIMD, into
               a queue or the caller's batch. One starts after MLPDI_WARM_UP bytes of hot records,
               and stops before anything else.

   They share only window.at and `place`. When none can go on, mlpdi_advance takes one step of all
   the rest: it fills the window, takes a header, or reports a fault and scans for the next header.
   To read the code, start at mlpdi_next_of_any_kind. Each section uses only those above it. */

/* == platform == */

#ifndef MLPD_NO_LIBC
#include <stdlib.h>
#include <string.h>
#endif

/* The SIMD path assumes 64-bit pointers and little-endian lanes. clang-cl hides the AVX2 intrinsics
   unless the whole build may use them. */
#if defined(MLPD_NO_SIMD) || defined(__TINYC__) || defined(__ILP32__) || defined(_M_ARM64EC)
#elif (defined(__x86_64__) || defined(_M_X64)) && !defined(MLPD_NO_LIBC) &&                        \
    (defined(__GNUC__) || (defined(_MSC_VER) && (!defined(__clang__) || defined(__AVX2__))))
#define MLPDI_AVX2
#define MLPDI_SIMD
#include <immintrin.h>
#ifdef _MSC_VER
#include <intrin.h>
#else
#include <cpuid.h>
#endif
#elif defined(__aarch64__) && defined(__ARM_NEON) && defined(__AARCH64EL__) && defined(__GNUC__)
#define MLPDI_NEON
#define MLPDI_SIMD
#include <arm_neon.h>
#endif

#ifdef __GNUC__
#define MLPDI_FORCED inline __attribute__((always_inline))
#define MLPDI_NOINLINE static __attribute__((noinline))
#define MLPDI_LIKELY(condition)                                                                    \
    (MLPDI_FOR_SIZE ? !!(condition) : __builtin_expect(!!(condition), 1))
#elif defined(_MSC_VER)
#define MLPDI_FORCED __forceinline
#define MLPDI_NOINLINE static __declspec(noinline)
#define MLPDI_LIKELY(condition) (condition)
#else
#define MLPDI_FORCED
#define MLPDI_NOINLINE static
#define MLPDI_LIKELY(condition) (condition)
#endif

#ifdef __SANITIZE_ADDRESS__
#define MLPDI_IS_SANITIZED 1
#elif defined(__has_feature)
#define MLPDI_IS_SANITIZED __has_feature(address_sanitizer)
#else
#define MLPDI_IS_SANITIZED 0
#endif

/* Inlining keeps the cursor in registers, but is slow to compile with ASan, and a build for size is
   better off without it. There the compiler does best if it keeps SHARED functions apart, and is
   free with COLD ones. */
#if defined(__OPTIMIZE_SIZE__) || defined(MLPD_SMALL)
enum { MLPDI_FOR_SIZE = 1 };
#define MLPDI_INLINE static
#define MLPDI_SHARED MLPDI_NOINLINE
#define MLPDI_COLD static
#else
enum { MLPDI_FOR_SIZE = 0 };
#if defined(__GNUC__) && (!defined(__OPTIMIZE__) || MLPDI_IS_SANITIZED)
#define MLPDI_INLINE static
#else
#define MLPDI_INLINE static MLPDI_FORCED
#endif
#define MLPDI_SHARED MLPDI_INLINE
#define MLPDI_COLD MLPDI_NOINLINE
#endif

#ifndef MLPD_OLDEST_FORMAT
#define MLPD_OLDEST_FORMAT 1
#endif
#ifdef MLPD_ONLY_KINDS
#define MLPDI_KINDS (MLPD_ONLY_KINDS)
#else
#define MLPDI_KINDS UINT64_MAX
#endif

/* Trimming is left to the compiler: these are constant wherever a switch rules something out. */
enum { MLPDI_IS_TRIMMED = MLPDI_KINDS != UINT64_MAX, MLPDI_HAS_LISTS = MLPD_MIN_WINDOW == 2048 };
enum { MLPDI_HAS_OLD = MLPD_OLDEST_FORMAT < MLPD_NEWEST_FORMAT };
enum { MLPDI_IS_TINY = MLPDI_IS_TRIMMED ? (int)MLPDI_FOR_SIZE : 0 }; /* takes no short cuts */

enum { MLPDI_HAS_QUEUE = UINTPTR_MAX > UINT32_MAX }; /* elsewhere there is no SIMD path */
#ifdef MLPD_NO_SEEKING
enum { MLPDI_SEEKS = 0 };
#else
enum { MLPDI_SEEKS = 1 };
#endif
#define MLPDI_READS(kind) ((MLPDI_KINDS & MLPD_KIND_BIT(kind)) != 0)
#define MLPDI_IS(value, kind) (MLPDI_READS(kind) && (value) == (kind))

MLPDI_INLINE uint32_t mlpdi_layout(const mlpd_decoder *d) {
    const uint32_t oldest = MLPD_OLDEST_FORMAT;
    return oldest == MLPD_NEWEST_FORMAT || (oldest > 1 && d->recording.layout < oldest)
               ? oldest
               : d->recording.layout;
}

/* Marks the functions that may use AVX2 in a build that otherwise may not. */
#if defined(MLPDI_AVX2) && defined(__GNUC__)
#define MLPDI_VECTOR __attribute__((target("avx2,bmi,popcnt")))
#else
#define MLPDI_VECTOR
#endif

#define MLPDI_KERNEL MLPDI_VECTOR MLPDI_INLINE

#if defined(__clang__) || (defined(__GNUC__) && __GNUC__ >= 8)
#define MLPDI_UNROLL _Pragma("GCC unroll 8")
#else
#define MLPDI_UNROLL
#endif

/* The ranges may overlap if `to` is the lower one. */
MLPDI_INLINE void mlpdi_copy(void *to, const void *from, size_t size) {
#ifdef MLPD_NO_LIBC
    const uint8_t *byte = (const uint8_t *)from, *end = byte + size;
    uint8_t *out = (uint8_t *)to;
    if (size) do
            *out++ = *byte++;
        while (byte != end); /* -Os would test at the top */
#else
    memmove(to, from, size);
#endif
}

static void mlpdi_clear(void *memory, size_t size) {
    for (size_t i = 0; i < size; i++) ((uint8_t *)memory)[i] = 0;
}

/* Times are signed, since Windows' clock is negative for half of its period. */
static int mlpdi_is_before(uint64_t time, uint64_t other) {
    return (int64_t)time < (int64_t)other;
}

/* What follows the prefix in the text, or NULL if the text does not start with it. */
static const char *mlpdi_after_prefix(const char *text, const char *prefix) {
    while (*prefix && *text == *prefix) text++, prefix++;
    return *prefix ? NULL : text;
}

static int mlpdi_string_is(const mlpd_string *string, const char *text) {
    return mlpdi_after_prefix(string->data, text) == string->data + string->length;
}

/* Returns `end` if the byte is not there. */
MLPDI_SHARED const uint8_t *mlpdi_find(const uint8_t *at, const uint8_t *end, uint8_t byte) {
#ifdef MLPD_NO_LIBC
    if (at < end) do
            if (*at == byte) break;
        while (++at != end); /* likewise */
    return at;
#else
    const void *found = memchr(at, byte, (size_t)(end - at));
    return found ? (const uint8_t *)found : end;
#endif
}

/* Asks for the input that the next search for a reset will read, so that the wait for memory
   overlaps decoding. It need not exist. */
MLPDI_INLINE void mlpdi_prefetch(const uint8_t *at, size_t search_size) {
    const uintptr_t ahead = (uintptr_t)at + search_size + 1024;
#ifdef __GNUC__
    __builtin_prefetch((const void *)ahead); /* NOLINT: it may lie outside */
#endif
    (void)ahead;
}

#ifdef MLPDI_AVX2
/* AVX2 needs the CPU to have it and the system to save its registers. */
static int mlpdi_cpu_has_simd(void) {
#ifdef __linux__ /* the compiler's runtime has the answer; in a VM, CPUID takes microseconds */
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("popcnt");
#else
    const unsigned popcnt_osxsave_avx = 1u << 23 | 1u << 27 | 1u << 28,
                   bmi_avx2 = 1u << 3 | 1u << 5;
#ifdef _MSC_VER
    int r[4];
    __cpuid(r, 1);
    if (((unsigned)r[2] & popcnt_osxsave_avx) != popcnt_osxsave_avx || (_xgetbv(0) & 6) != 6)
        return 0;
    __cpuidex(r, 7, 0);
    return ((unsigned)r[1] & bmi_avx2) == bmi_avx2;
#else
    unsigned a, b, c, d;
    __cpuid(1, a, b, c, d);
    if ((c & popcnt_osxsave_avx) != popcnt_osxsave_avx) return 0;
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    if ((a & 6) != 6) return 0;
    __cpuid_count(7, 0, a, b, c, d); /* a CPU with XSAVE has leaves up to 13 */
    return (b & bmi_avx2) == bmi_avx2;
#endif
#endif
}
#elif defined(MLPDI_NEON)
static int mlpdi_cpu_has_simd(void) {
    return 1;
}
#endif

/* == words == */

MLPD_API const char *mlpd_kind_name(uint32_t kind) {
    /* clang-format off */
    static const struct { uint8_t kind; char name[19]; } kinds[] = {
        {MLPD_ALLOC, "alloc"}, {MLPD_GC, "gc"}, {MLPD_GC_RESIZE, "gc_resize"},
        {MLPD_GC_MOVES, "gc_moves"}, {MLPD_HANDLE_CREATE, "handle_create"},
        {MLPD_HANDLE_DESTROY, "handle_destroy"}, {MLPD_FINALIZERS_BEGIN, "finalizers_begin"},
        {MLPD_FINALIZERS_END, "finalizers_end"}, {MLPD_FINALIZE_BEGIN, "finalize_begin"},
        {MLPD_FINALIZE_END, "finalize_end"}, {MLPD_CLASS_LOAD, "class_load"},
        {MLPD_CLASS_UNLOAD, "class_unload"}, {MLPD_VTABLE_LOAD, "vtable_load"},
        {MLPD_IMAGE_LOAD, "image_load"}, {MLPD_IMAGE_UNLOAD, "image_unload"},
        {MLPD_ASSEMBLY_LOAD, "assembly_load"}, {MLPD_ASSEMBLY_UNLOAD, "assembly_unload"},
        {MLPD_DOMAIN_LOAD, "domain_load"}, {MLPD_DOMAIN_UNLOAD, "domain_unload"},
        {MLPD_DOMAIN_NAME, "domain_name"}, {MLPD_CONTEXT_LOAD, "context_load"},
        {MLPD_CONTEXT_UNLOAD, "context_unload"}, {MLPD_THREAD_START, "thread_start"},
        {MLPD_THREAD_END, "thread_end"}, {MLPD_THREAD_NAME, "thread_name"},
        {MLPD_METHOD_LEAVE, "method_leave"}, {MLPD_METHOD_ENTER, "method_enter"},
        {MLPD_METHOD_UNWIND, "method_unwind"}, {MLPD_METHOD_JIT, "method_jit"},
        {MLPD_THROW, "throw"}, {MLPD_CLAUSE, "clause"}, {MLPD_MONITOR, "monitor"},
        {MLPD_HEAP_BEGIN, "heap_begin"}, {MLPD_HEAP_END, "heap_end"},
        {MLPD_HEAP_OBJECT, "heap_object"}, {MLPD_HEAP_ROOTS, "heap_roots"},
        {MLPD_ROOT_REGISTER, "root_register"}, {MLPD_ROOT_UNREGISTER, "root_unregister"},
        {MLPD_SAMPLE, "sample"}, {MLPD_NATIVE_SYMBOL, "native_symbol"},
        {MLPD_NATIVE_BINARY, "native_binary"}, {MLPD_CODE_BUFFER, "code_buffer"},
        {MLPD_COUNTER_INFO, "counter_info"}, {MLPD_COUNTER, "counter"},
        {MLPD_SYNC_POINT, "sync_point"}, {MLPD_AOT_ID, "aot_id"},
        {MLPD_COVERAGE_ASSEMBLY, "coverage_assembly"}, {MLPD_COVERAGE_CLASS, "coverage_class"},
        {MLPD_COVERAGE_METHOD, "coverage_method"}, {MLPD_COVERAGE_STATEMENT, "coverage_statement"},
        {MLPD_FILE_IO, "file_io"}};
    /* clang-format on */
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (kinds[i].kind == kind) return kinds[i].name;
    return NULL;
}

/* A list is its words in the order of their values, each ending in a zero byte, with "-" for a
   value that has none. That takes less flash than an array of pointers. */
static const char *mlpdi_word(const char *list, uint32_t value) {
    for (; *list && value; value--)
        while (*list++) continue;
    return *list && *list != '-' ? list : NULL;
}

/* Each list is an array of its own, so that a linker can drop it. */
#define MLPDI_WORDS(function, list)                                                                \
    MLPD_API const char *function(uint32_t value) {                                                \
        static const char words[] = list;                                                          \
        return mlpdi_word(words, value);                                                           \
    }

MLPDI_WORDS(mlpd_phase_name, "begin\0mark_begin\0mark_end\0reclaim_begin\0reclaim_end\0end\0"
                             "pre_stop_world\0post_stop_world\0pre_start_world\0post_start_world\0"
                             "pre_stop_world_locked\0post_start_world_unlocked\0")
MLPDI_WORDS(mlpd_handle_type_name, "weak\0weak_track_resurrection\0normal\0pinned\0")
MLPDI_WORDS(mlpd_clause_type_name, "catch\0filter\0finally\0-\0fault\0")
MLPDI_WORDS(mlpd_action_name, "-\0contention\0done\0fail\0")
MLPDI_WORDS(mlpd_source_name,
            "external\0stack\0finalizer_queue\0static\0thread_static\0context_static\0"
            "gc_handle\0jit\0threading\0app_domain\0reflection\0marshal\0thread_pool\0"
            "debugger\0handle\0ephemeron\0toggleref\0")
MLPDI_WORDS(mlpd_value_type_name, "int32\0uint32\0word\0int64\0uint64\0double\0string\0interval\0")
MLPDI_WORDS(mlpd_unit_name, "raw\0bytes\0time\0count\0percentage\0")
MLPDI_WORDS(mlpd_variance_name, "-\0monotonic\0constant\0-\0variable\0")
MLPDI_WORDS(mlpd_reason_name, "periodic\0world_stop\0world_start\0")
MLPDI_WORDS(mlpd_operation_name, "-\0-\0-\0-\0-\0read\0-\0write\0")
MLPDI_WORDS(mlpd_cause_name, "gc\0heapshot\0exit\0")

MLPD_API const char *mlpd_buffer_type_name(uint32_t buffer_type) {
    static const char words[] = "method\0method_trampoline\0unbox_trampoline\0imt_trampoline\0"
                                "generics_trampoline\0specific_trampoline\0helper\0monitor\0"
                                "delegate_invoke\0exception_handling\0";
    return buffer_type == MLPD_BUFFER_TYPE_UNKNOWN ? "unknown" : mlpdi_word(words, buffer_type);
}

/* == errors == */

/* Why a read stopped. SHORT and LIST_SPACE are errors only if there is no more input or memory. */
#define MLPDI_FAULTS(X)                                                                            \
    X(NO_FAULT, OK, NONE, "no error")                                                              \
    X(SHORT, DAMAGED, EVENT, "an event runs past the end of its buffer")                           \
    X(OVERRUN, DAMAGED, EVENT, "a list runs past the end of its buffer")                           \
    X(BAD_TAG, DAMAGED, EVENT, "an event has a tag that this format lacks")                        \
    X(BAD_NUMBER, DAMAGED, EVENT, "a number is longer than 10 bytes")                              \
    X(BAD_FIELD, DAMAGED, EVENT, "an event has an impossible field")                               \
    X(BAD_BUFFER, DAMAGED, NO_BUFFER, "a buffer header is missing")                                \
    X(BAD_HEADER, DAMAGED, HEADER, "the file header is damaged")                                   \
    X(GAP, DAMAGED, GAP, "bytes were lost on the way")                                             \
    X(RESET, DAMAGED, RESET, "the log is cut short by a new recording")                            \
    X(LIST_SPACE, LIMIT, EVENT, "the allocator has no room for a long list")                       \
    X(LONG_LIST, LIMIT, EVENT, "a list is longer than the limit")                                  \
    X(LONG_BUFFER, LIMIT, BUFFER, "a buffer is longer than the limit")                             \
    X(LONG_HEADER, LIMIT, HEADER, "a string in the file header is longer than the limit")          \
    X(LONG_EVENT, LIMIT, EVENT, "an event is longer than the window")                              \
    X(RESTART, NEW_RECORDING, NONE, "a new recording begins")                                      \
    X(FINISHED, END, NONE, "the log has ended")                                                    \
    X(CUT_HEADER, TRUNCATED, HEADER, "the log is cut short inside a header")                       \
    X(CUT_BUFFER, TRUNCATED, BUFFER, "the log is cut short inside a buffer")                       \
    X(NO_BYTES, EMPTY, NONE, "the input is empty")                                                 \
    X(NO_HEADER, NOT_A_LOG, NONE, "the input is not a Mono profiler log")                          \
    X(COMPRESSED, GZIP, NONE, "the input is compressed with gzip")                                 \
    X(TOO_NEW, NEWER_FORMAT, NONE, "the log's format is newer than 17")                            \
    X(TOO_OLD, OLDER_FORMAT, NONE, "the log's format is older than MLPD_OLDEST_FORMAT")            \
    X(NO_FILE, IO_ERROR, NONE, "the file cannot be opened")                                        \
    X(NO_READ, IO_ERROR, NONE, "the input cannot be read")                                         \
    X(REFUSED, NO_MEMORY, NONE, "the allocator is missing or has no more memory")                  \
    X(SMALL_WINDOW, MISUSE, NONE, "the window is smaller than MLPD_MIN_WINDOW")                    \
    X(NO_WINDOW, NO_MEMORY, NONE, "the allocator has no room for the window")                      \
    X(NO_KINDS, MISUSE, NONE, "options.kinds has no MLPD_KIND_BIT that this build reads")          \
    X(BAD_ARGUMENT, MISUSE, NONE, "an argument or option is invalid")                              \
    X(BAD_CALL, MISUSE, NONE, "the decoder does not allow this call")

#define MLPDI_FAULT_ID(id, status, fault, message) MLPDI_##id,
#define MLPDI_FAULT_CODES(id, status, fault, message) {MLPD_##status, MLPD_FAULT_##fault},
#ifdef MLPD_NO_MESSAGES
#define MLPDI_FAULT_MESSAGE(id, status, fault, message) ""
#else
#define MLPDI_FAULT_MESSAGE(id, status, fault, message) message "\0"
#endif

typedef enum mlpdi_fault { MLPDI_FAULTS(MLPDI_FAULT_ID) MLPDI_FAULT_COUNT } mlpdi_fault;

/* What the decoder expects at `at`. */
enum { MLPDI_STOPPED, MLPDI_AT_START, MLPDI_AT_HEADER, MLPDI_SCANNING, MLPDI_IN_BUFFER };

MLPDI_INLINE uint64_t mlpdi_offset(const mlpd_decoder *d, const uint8_t *byte) {
    return d->window.origin + (uint64_t)(uintptr_t)byte;
}

/* The offset of the event or header being read. */
MLPDI_SHARED uint64_t mlpdi_here(const mlpd_decoder *d) {
    return mlpdi_offset(d, d->window.at);
}

/* The one place that records an error. A status that repeats stops the decoder. */
static mlpd_status mlpdi_report(mlpd_decoder *d, mlpdi_fault fault) {
    static const struct { uint8_t status, fault; } codes[] = {MLPDI_FAULTS(MLPDI_FAULT_CODES)};
    static const char messages[] = MLPDI_FAULTS(MLPDI_FAULT_MESSAGE);
    d->error.status = (mlpd_status)codes[fault].status;
    d->error.fault = codes[fault].fault;
    d->error.message = *messages ? mlpdi_word(messages, (uint32_t)fault) : messages;
    d->error.offset = mlpdi_here(d);
    if (!mlpd_can_continue(d->error.status)) {
        d->framing.stage = MLPDI_STOPPED;
        d->framing.last_status = codes[fault].status;
        d->input.is_starved = d->input.can_feed = 0;
        d->window.limit = d->window.at;
        if (MLPDI_HAS_QUEUE) d->bursts.queued = d->bursts.queue_end;
    }
    return d->error.status;
}

MLPD_API int mlpd_can_continue(mlpd_status status) {
    return status < MLPD_END;
}

MLPD_API const mlpd_error *mlpd_last_error(const mlpd_decoder *d) {
    return &d->error;
}

MLPD_API uint64_t mlpd_bytes_lost(const mlpd_decoder *d) {
    return d->framing.lost;
}

/* == memory == */

static void *mlpdi_allocate(const mlpd_allocator *allocator, size_t size) {
    if (allocator->allocate) return allocator->allocate(allocator->user, size);
#ifdef MLPD_NO_LIBC
    return NULL;
#else
    return malloc(size);
#endif
}

static void mlpdi_release(const mlpd_allocator *allocator, void *memory, size_t size) {
    if (memory && allocator->allocate && allocator->release)
        allocator->release(allocator->user, memory, size);
#ifndef MLPD_NO_LIBC
    if (!allocator->allocate) free(memory);
#endif
}

static size_t mlpdi_round_up(size_t size) {
    return (size + 7) & ~(size_t)7;
}

/* Sits at the start of its block. Space comes back from the top, or all at once. */
typedef struct mlpdi_block {
    size_t size, used, live;
} mlpdi_block;

static void *mlpdi_block_allocate(void *user, size_t size) {
    mlpdi_block *block = (mlpdi_block *)user;
    if (!block || size > block->size - block->used) return NULL;
    void *memory = (uint8_t *)user + block->used;
    block->used += mlpdi_round_up(size);
    block->live++;
    return memory;
}

static void mlpdi_block_release(void *user, void *memory, size_t size) {
    mlpdi_block *block = (mlpdi_block *)user;
    if (!block) return;
    if (--block->live == 0)
        block->used = mlpdi_round_up(sizeof *block);
    else if ((uint8_t *)memory + mlpdi_round_up(size) == (uint8_t *)user + block->used)
        block->used -= mlpdi_round_up(size);
}

MLPD_API mlpd_allocator mlpd_block_allocator(void *block, size_t size) {
    mlpd_allocator allocator = {mlpdi_block_allocate, mlpdi_block_release, NULL};
    size_t padding = (size_t)(0 - (uintptr_t)block) & 7, own = mlpdi_round_up(sizeof(mlpdi_block));
    if (block && size >= padding + own) {
        allocator.user = (uint8_t *)block + padding;
        mlpdi_block *state = (mlpdi_block *)allocator.user;
        state->size = (size - padding) & ~(size_t)7;
        state->used = own;
        state->live = 0;
    }
    return allocator;
}

#define MLPDI_NEVER UINT64_MAX /* as a warm-up: no bursts */

/* Leaves the SIMD path for good. Nothing may be queued. */
static void mlpdi_release_simd(mlpd_decoder *d) {
    if (d->bursts.simd) mlpdi_release(&d->allocator, d->bursts.simd, d->bursts.simd_size);
    d->bursts.simd = NULL;
    d->bursts.queued = d->bursts.queue_end = NULL;
    d->bursts.warm_up = MLPDI_NEVER;
}

/* For memory that the decoder cannot do without, to which the SIMD path's gives way. */
static void *mlpdi_demand(mlpd_decoder *d, size_t size) {
    void *memory = mlpdi_allocate(&d->allocator, size);
    if (memory || !d->bursts.simd) return memory;
    mlpdi_release_simd(d);
    return mlpdi_allocate(&d->allocator, size);
}

/* List storage has two sizes, so that a log never chooses the size of an allocation. */
enum { MLPDI_SMALL_LISTS = 128 * sizeof(mlpd_ref) };

static int mlpdi_set_list_size(mlpd_decoder *d, size_t size) {
    void *list = mlpdi_demand(d, size);
    if (!list) return 0;
    mlpdi_release(&d->allocator, d->lists.words, d->lists.size);
    d->lists.words = (uint64_t *)list;
    d->lists.size = size;
    return 1;
}

/* == varint ==

   uleb   seven bits a byte, lowest first; a set top bit means that another follows; up to 10 bytes
   sleb   the same, then sign-extended from bit 6 of the last byte

   All sums are unsigned and wrap: a step back in time is written as a 10-byte uleb. */

/* Reads one event or header. The first fault sticks and later reads yield 0, so a reader is just
   its layout, and the decoder's place does not change until the whole event has been read. */
typedef struct mlpdi_cursor {
    const uint8_t *at, *end;
    mlpd_decoder *d;
    mlpdi_fault fault;
    int is_hasty; /* a constant: `end` is checked for a whole head or list, not for each byte */
} mlpdi_cursor;

/* The most bytes that a hasty cursor reads of a hot record's head, and of an item of its list. */
enum { MLPDI_HASTY_HEAD = 48, MLPDI_HASTY_ITEM = 14 };

MLPDI_INLINE mlpdi_cursor mlpdi_begin(mlpd_decoder *d, const uint8_t *end) {
    mlpdi_cursor c = {d->window.at, end, d, MLPDI_NO_FAULT, 0};
    return c;
}

MLPDI_SHARED uint32_t mlpdi_refuse(mlpdi_cursor *c, mlpdi_fault fault) {
    if (!c->fault) c->fault = fault;
    if (MLPDI_FOR_SIZE || !c->is_hasty) c->at = c->end;
    return 0;
}

MLPDI_INLINE uint32_t mlpdi_u8(mlpdi_cursor *c) {
    return (!MLPDI_FOR_SIZE && c->is_hasty) || MLPDI_LIKELY(c->at < c->end)
               ? *c->at++
               : mlpdi_refuse(c, MLPDI_SHORT);
}

enum { MLPDI_UNNEEDED = 1 }; /* in place of a sign bit, if the value will not be used */

/* For small processors, on which a shift of 64 bits by a variable is slow: first finds the end. */
static uint64_t mlpdi_varint_backwards(mlpdi_cursor *c, uint32_t sign_bit) {
    const uint8_t *first = c->at, *at = first, *end = c->end - at > 10 ? at + 10 : c->end;
    for (int8_t byte = -1; byte < 0; byte = (int8_t)*at++)
        if (at == end) return mlpdi_refuse(c, at - first == 10 ? MLPDI_BAD_NUMBER : MLPDI_SHORT);
    c->at = at;
    if (sign_bit == MLPDI_UNNEEDED) return 0;
    uint64_t value = (uint64_t)(int32_t)((*--at ^ sign_bit) - sign_bit);
    while (at != first) value = value << 7 | (*--at & 0x7fu);
    return value;
}

/* Adds a varint's byte to *value. If it is the last, makes the value final and moves past it. */
MLPDI_INLINE int mlpdi_ends_at(mlpdi_cursor *c, unsigned index, uint32_t sign_bit,
                               uint64_t *value) {
    const unsigned shift = 7 * index;
    const uint64_t byte = c->at[index], top_bits = (((uint64_t)1 << shift) - 1) / 127 << 7;
    if (byte >= 0x80) return *value += byte << shift, 0;
    *value += ((byte ^ sign_bit) << shift) - (top_bits + ((uint64_t)sign_bit << shift));
    c->at += index + 1;
    return 1;
}

/* With no check of the end, and written out so that each length has constants of its own. One of
   over 7 bytes is left to a cursor that is not hasty. */
MLPDI_INLINE uint64_t mlpdi_hasty_varint(mlpdi_cursor *c, uint32_t sign_bit) {
    uint64_t value = 0;
    if (!(mlpdi_ends_at(c, 0, sign_bit, &value) || mlpdi_ends_at(c, 1, sign_bit, &value) ||
          mlpdi_ends_at(c, 2, sign_bit, &value) || mlpdi_ends_at(c, 3, sign_bit, &value) ||
          mlpdi_ends_at(c, 4, sign_bit, &value) || mlpdi_ends_at(c, 5, sign_bit, &value) ||
          mlpdi_ends_at(c, 6, sign_bit, &value)))
        c->fault = MLPDI_BAD_NUMBER;
    return value;
}

/* The byte loop: the reference for the vector kernels. `sign_bit` is 0x40 for an sleb, else 0. */
MLPDI_INLINE uint64_t mlpdi_varint(mlpdi_cursor *c, uint32_t sign_bit) {
    uint64_t value = 0;
    unsigned shift = 0;
    if (MLPDI_FOR_SIZE) return mlpdi_varint_backwards(c, sign_bit);
    if (c->is_hasty) return mlpdi_hasty_varint(c, sign_bit);
    /* Most varints end within two bytes, which need no shift to be counted. */
    if (MLPDI_LIKELY(c->end - c->at >= 2)) {
        uint32_t first = *c->at++;
        if (first < 0x80) return (uint64_t)(first ^ sign_bit) - sign_bit;
        uint32_t second = *c->at++;
        if (second < 0x80) return first - 0x80 + (((uint64_t)(second ^ sign_bit) - sign_bit) << 7);
        value = first - 0x80 + ((second - 0x80) << 7);
        shift = 14;
    }
    for (; MLPDI_LIKELY(c->at < c->end); shift += 7) {
        uint32_t byte = *c->at++;
        if (byte < 0x80) return value + (((uint64_t)(byte ^ sign_bit) - sign_bit) << shift);
        if (shift == 63) return mlpdi_refuse(c, MLPDI_BAD_NUMBER);
        value += (uint64_t)(byte - 0x80) << shift;
    }
    return mlpdi_refuse(c, MLPDI_SHORT);
}

MLPDI_INLINE uint64_t mlpdi_uleb(mlpdi_cursor *c) {
    return mlpdi_varint(c, 0);
}

MLPDI_INLINE uint64_t mlpdi_sleb(mlpdi_cursor *c) {
    return mlpdi_varint(c, 0x40);
}

/* == fields ==

   The layouts in the next section are written in these terms. "13+" and "<=12" are formats. Fixed
   sizes are little-endian. On 32-bit machines differences wrap, so addresses and ids are masked. */

enum {
    MLPDI_U8,
    MLPDI_SMALL, /* an int in <=12, a u8 in 13+ */
    MLPDI_WHOLE, /* an int, but 13 and 14 wrote only its low byte */
    MLPDI_DELAY, /* a uleb that is added to the buffer's time */
    MLPDI_COUNT, /* a uleb: the length of the next list */
    MLPDI_PAIRS, /* the same, but twice the length */
    MLPDI_TOTAL, /* a uleb: how many descriptions of counters follow */
    MLPDI_SIZE,  /* an int that does not end in a zero byte, as zeros after a power loss would */
    MLPDI_INT,   /* a uleb that passed through 32 signed bits; only the low 32 count */
    MLPDI_ULEB,
    MLPDI_SLEB,
    MLPDI_PTR,    /* an sleb that is added to the buffer's pointer base */
    MLPDI_OBJ,    /* an sleb that is added to the buffer's object base, and times 8 */
    MLPDI_METHOD, /* an sleb that is added to the previous method of the buffer, in any event */
    MLPDI_FRAME,  /* a ptr in <=12, a method in 13+ */
    MLPDI_U64,
    MLPDI_ZERO, /* no bytes */
    MLPDI_STR,  /* bytes up to and including a zero */
    MLPDI_NO_STR,
    /* The other steps of a layout, and then the conditions on the step after them. */
    MLPDI_BEGIN_LIST,
    MLPDI_NEXT_ITEM,
    MLPDI_CHOOSE,
    MLPDI_END,
    MLPDI_IF_KEY,
    MLPDI_IF_USER,
    MLPDI_IF_TRACED,
    MLPDI_IF_SINCE,
    MLPDI_IF_UNTIL,
    /* Above these bits a step has its member's size in fours, or its list's item's in eights. */
    MLPDI_OP_BITS = 0x1f,
    MLPDI_NARROW = 1 << 5,
    MLPDI_WIDE = 2 << 5,
    MLPDI_IN_ITEM = 0x80
};

/* Like operations are neighbours above, and only these tests depend on that. */
#define MLPDI_IS_NUMBER(op) ((op) <= MLPDI_ZERO)
#define MLPDI_IS_TOKEN(op) ((op) <= MLPDI_FRAME) /* it ends at the first byte below 0x80 */
#define MLPDI_IS_32_BITS(op) ((op) <= MLPDI_INT)
#define MLPDI_IS_LENGTH(op) ((op) >= MLPDI_COUNT && (op) <= MLPDI_TOTAL)
#define MLPDI_IS_SIGNED(op) ((op) >= MLPDI_SLEB && (op) <= MLPDI_FRAME)
#define MLPDI_IS_INERT(op) ((op) >= MLPDI_INT && (op) <= MLPDI_OBJ) /* no check, and no effect */
#define MLPDI_IS_CONDITION(op) ((op) >= MLPDI_IF_KEY)

MLPDI_INLINE uint64_t mlpdi_fixed(mlpdi_cursor *c, size_t size) {
    uint64_t value = 0;
    if (size > (size_t)(c->end - c->at)) return mlpdi_refuse(c, MLPDI_SHORT);
    for (size_t i = size; i > 0; i--) value = value << 8 | c->at[i - 1];
    c->at += size;
    return value;
}

MLPDI_INLINE uint64_t mlpdi_as_ptr(const mlpd_decoder *d, uint64_t sleb) {
    return (sleb + d->place.pointer_base) & d->recording.pointer_mask;
}

MLPDI_INLINE uint64_t mlpdi_as_obj(const mlpd_decoder *d, uint64_t sleb) {
    return (sleb + d->place.object_base) << 3 & d->recording.pointer_mask;
}

/* The bytes of the current buffer from this one on, whether at hand or not. */
MLPDI_INLINE uint32_t mlpdi_rest_of_buffer(const mlpd_decoder *d, const uint8_t *byte) {
    return (uint32_t)(d->place.buffer_end - mlpdi_offset(d, byte)) - d->cuts.dropped;
}

/* Checks the length of the list that follows. */
MLPDI_INLINE uint32_t mlpdi_count(mlpdi_cursor *c, uint64_t count) {
    if (count > MLPD_MAX_LIST) return mlpdi_refuse(c, MLPDI_LONG_LIST);
    if (!MLPDI_FOR_SIZE && c->is_hasty) {
        const int fits = count * MLPDI_HASTY_ITEM <= (size_t)(c->end - c->at);
        return MLPDI_LIKELY(fits) ? (uint32_t)count : mlpdi_refuse(c, MLPDI_SHORT);
    }
    if ((uint32_t)count > mlpdi_rest_of_buffer(c->d, c->at)) return mlpdi_refuse(c, MLPDI_OVERRUN);
    return (uint32_t)count;
}

/* Checks that it fits, given the bytes of list storage that an earlier one has `used`. */
MLPDI_INLINE uint32_t mlpdi_room(mlpdi_cursor *c, uint32_t count, size_t item_size, size_t used) {
    mlpdi_lists *lists = &c->d->lists;
    if (used + count * item_size > lists->size) return mlpdi_refuse(c, MLPDI_LIST_SPACE);
    lists->used = used + (size_t)count * item_size;
    return count;
}

/* A header can begin this close to the end of what is dropped, so a cut keeps these bytes. */
enum { MLPDI_KEPT_TAIL = 8 };

MLPDI_INLINE void mlpdi_no_str(mlpd_string *string) {
    string->data = "";
    string->length = string->cut = 0;
}

/* Also notes what could be dropped of it. In the window, a string that was cut is its head, a zero,
   its tail and another zero. `bit` tells it from the others of its event, of which there are five
   at most. */
MLPDI_SHARED void mlpdi_str(mlpdi_cursor *c, mlpd_string *string, uint32_t bit) {
    mlpdi_cuts *cuts = &c->d->cuts;
    size_t keep = c->d->window.size / 32 * 5;
    const uint8_t *zero = mlpdi_find(c->at, c->end, 0);
    string->data = (const char *)c->at;
    string->length = (uint32_t)(zero - c->at);
    if ((string->cut = (cuts->strings & bit) != 0) != 0) {
        keep = (size_t)string->length + 1;
        zero = mlpdi_find(zero + 1, c->end, 0);
    }
    if ((size_t)(zero - c->at) > keep + MLPDI_KEPT_TAIL + cuts->spare_size) {
        cuts->spare_begin = (size_t)(c->at - c->d->window.at) + keep;
        cuts->spare_size = (size_t)(zero - c->at) - keep - MLPDI_KEPT_TAIL;
        cuts->spare_string = (uint16_t)bit;
    }
    c->at = zero;
    mlpdi_u8(c);
}

/* == layouts ==

   A record is a tag byte (the family in the low four bits, the variant above) and fields. It has no
   length, so an unknown tag loses the rest of its buffer. Where the writer's comments and its
   output differ, these layouts follow the output.

   Two format numbers mean two things. Early 16 (profiler 2.0) is laid out as 15. Early 15 (Mono
   5.10.0) has the roots record of 14, and is known by having no vtables or root regions.

   ROW(tag, kind, first format, last format, steps)    a row with no steps shares the next one's
   F(type, member)    a field, and its place in mlpd_event.as. The other steps start with MLPDI_:
   TIME, TIME_13      the time since the buffer's previous record; the latter only in 13+
   FLAGS              in <=12, a uleb that is 0
   SKIP(type)         a field that is not kept
   LIST(member, item) as many times as the COUNT before: an ID(type), or ITEM(type, struct, member)s
   IDS(type, member)  a LIST of ID(type)
   TRACE(member)      a backtrace, outermost first, if mlpdi_is_traced says so of the tag
   SINCE, UNTIL       the step is taken only in these formats; a field that is absent is 0 or ""
   IF(key, step)      likewise, only if the latest field of 32 bits or less had this value
   BRANCH(tag)        go on at the row of tag + 16 * that value
   OLD(rows)          rows that format 17 lacks

   The commonest rows come first. Records of counters can be long, so their head and each counter
   are read as records of their own. mlpdi_finish_event has what is left to do after the steps. */

/* Both headers start 01, a letter, 'P', 'M'. */
enum { MLPDI_FILE_MAGIC = 'Z', MLPDI_BUFFER_MAGIC = 'L', MLPDI_BUFFER_HEADER_SIZE = 48 };

/* Bytes that are searched for a reset at once. Bursts take few enough to find them in the cache. */
enum { MLPDI_SEARCH_AHEAD = SIZE_MAX > 65535 ? 65536 : 2048, MLPDI_SIMD_AHEAD = 16384 };

enum { MLPDI_TAG_ALLOC = 0x00, MLPDI_TAG_TRACED = 0x10, MLPDI_TAG_MOVES = 0x31 };
enum { MLPDI_TAG_LEAVE = 0x13, MLPDI_TAG_ENTER = 0x23, MLPDI_TAG_UNWIND = 0x33 };
enum { MLPDI_TAG_OBJECT = 0x26, MLPDI_TAG_ROOTS = 0x36, MLPDI_TAG_REGION = 0x46 };
enum { MLPDI_TAG_JIT = 0x43, MLPDI_TAG_LOAD = 0x22, MLPDI_TAG_SAMPLE = 0x07 };
enum { MLPDI_TAG_CREATE = 0x41, MLPDI_TAG_TRACED_CREATE = 0x61, MLPDI_TAG_VALUES = 0x47 };
enum { MLPDI_TAG_DESTROY = 0x51, MLPDI_TAG_TRACED_DESTROY = 0x71, MLPDI_TAG_SYNC = 0x0a };
enum { MLPDI_TAG_GC = 0x11, MLPDI_TAG_CLAUSE = 0x14, MLPDI_TAG_SYMBOL = 0x17 };
enum { MLPDI_TAG_CODE = 0x18, MLPDI_SUBJECT_CLASS = 1, MLPDI_SUBJECT_VTABLE = 7 };
enum { MLPDI_TRACE_BIT = 0x80 }; /* of throws and monitors */

/* Logs have this many families. The tags above are ours, for rows that a BRANCH leads to. */
enum { MLPDI_FAMILIES = 12, MLPDI_FAMILY_OF_VALUES = 0xf };
enum { MLPDI_TAG_VTABLE = 0x7d, MLPDI_TAG_DESCRIPTION = 0x8c, MLPDI_TAG_VALUE = 0x9c };

/* clang-format off */
#define MLPDI_LAYOUTS(ROW, F)                                                                      \
    ROW(0x13, METHOD_LEAVE, 1, 17,) ROW(0x23, METHOD_ENTER, 1, 17,)                                \
    ROW(0x33, METHOD_UNWIND, 1, 17, MLPDI_TIME F(METHOD, call.method))                             \
    ROW(0x00, ALLOC, 1, 17,) ROW(0x10, ALLOC, 1, 17, MLPDI_TIME                                    \
        F(PTR, alloc.type) F(OBJ, alloc.object) F(SIZE, alloc.size) MLPDI_TRACE(alloc))            \
    /* Each reference has the step from the offset of the one before. */                           \
    ROW(0x26, HEAP_OBJECT, 1, 17, MLPDI_TIME_13 F(OBJ, heap_object.object) F(PTR, heap_object.type)\
        F(INT, heap_object.size) MLPDI_SINCE(16, F(U8, heap_object.generation))                    \
        F(COUNT, heap_object.ref_count) MLPDI_LIST(heap_object.refs,                               \
            MLPDI_SINCE(2, MLPDI_ITEM(INT, ref, offset)) MLPDI_ITEM(OBJ, ref, target)))            \
    /* 0x22 loads or starts, 0x42 unloads or ends, 0x02 names. A byte gives the subject. */        \
    ROW(0x22, NO_EVENT, 1, 17, MLPDI_TIME MLPDI_SKIP(U8) MLPDI_BRANCH(0x0d))                       \
    ROW(0x1d, CLASS_LOAD, 1, 17,) ROW(0x1e, CLASS_UNLOAD, 1, 17,                                   \
        F(PTR, class_info.id) F(PTR, class_info.image) MLPDI_FLAGS F(STR, class_info.name))        \
    ROW(0x7d, VTABLE_LOAD, 15, 17, F(PTR, vtable.id) F(PTR, vtable.domain) F(PTR, vtable.class_id))\
    ROW(0x43, METHOD_JIT, 1, 17, MLPDI_TIME F(METHOD, method_jit.method)                           \
        F(PTR, method_jit.address) F(INT, method_jit.size) F(STR, method_jit.name))                \
    /* A specific trampoline has a name. In <=13 the types are one higher, and 0 is unknown. */    \
    ROW(0x18, CODE_BUFFER, 14, 17, MLPDI_TIME F(U8, code_buffer.buffer_type)                       \
        F(PTR, code_buffer.address) F(INT, code_buffer.size) MLPDI_IF(5, F(STR, code_buffer.name)))\
    /* The value of a counter, by its type. An index of 0 ends them. */                            \
    ROW(0x9c, NO_EVENT, 5, 17, F(NO_STR, counter.text) F(INT, counter.index)                       \
        MLPDI_IF(0, MLPDI_DO(END, 0)) F(WHOLE, counter.value_type) MLPDI_BRANCH(0x0f))             \
    ROW(0x0f, COUNTER, 5, 17,) ROW(0x2f, COUNTER, 5, 17,)                                          \
    ROW(0x3f, COUNTER, 5, 17,) ROW(0x7f, COUNTER, 5, 17, F(SLEB, counter.value.u))                 \
    ROW(0x1f, COUNTER, 5, 17,) ROW(0x4f, COUNTER, 5, 17, F(ULEB, counter.value.u))                 \
    ROW(0x5f, COUNTER, 5, 17, F(U64, counter.value.u))                                             \
    ROW(0x6f, NO_EVENT, 5, 17, MLPDI_SKIP(U8) MLPDI_BRANCH(0x8f)) /* 1 if a string follows */      \
    ROW(0x8f, COUNTER, 5, 17,) ROW(0x9f, COUNTER, 5, 17, MLPDI_IF(1, F(STR, counter.text)))        \
    ROW(0x11, GC, 1, 17, MLPDI_TIME F(SMALL, gc.phase) F(SMALL, gc.generation))                    \
    ROW(0x07, SAMPLE, 13, 17, MLPDI_TIME MLPDI_UNTIL(13, MLPDI_SKIP(U8))                           \
        F(PTR, sample.sampled_thread) F(COUNT, sample.ip_count) MLPDI_IDS(PTR, sample.ips)         \
        F(COUNT, sample.frame_count) MLPDI_IDS(METHOD, sample.frames))                             \
    ROW(0x36, HEAP_ROOTS, 15, 17, MLPDI_TIME F(COUNT, heap_roots.root_count)                       \
        MLPDI_LIST(heap_roots.roots, MLPDI_ITEM(PTR, root, slot) MLPDI_ITEM(OBJ, root, object)))   \
    ROW(0x31, GC_MOVES, 1, 17, MLPDI_TIME F(PAIRS, gc_moves.move_count)                            \
        MLPDI_LIST(gc_moves.moves, MLPDI_ITEM(OBJ, move, from) MLPDI_ITEM(OBJ, move, to)))         \
    ROW(0x41, HANDLE_CREATE, 1, 17,) ROW(0x61, HANDLE_CREATE, 11, 17, MLPDI_TIME                   \
        F(INT, handle.handle_type) F(INT, handle.handle) F(OBJ, handle.object) MLPDI_TRACE(handle))\
    ROW(0x51, HANDLE_DESTROY, 1, 17,)                                                              \
    ROW(0x71, HANDLE_DESTROY, 11, 17, MLPDI_TIME F(INT, handle.handle_type)                        \
        F(INT, handle.handle) F(ZERO, handle.object) MLPDI_TRACE(handle))                          \
    ROW(0x14, CLAUSE, 1, 17, MLPDI_TIME F(SMALL, clause.clause_type) F(INT, clause.index)          \
        F(METHOD, clause.method) MLPDI_SINCE(14, F(OBJ, clause.object)))                           \
    ROW(0x46, ROOT_REGISTER, 15, 17, MLPDI_TIME F(PTR, root_region.address)                        \
        F(ULEB, root_region.size) F(U8, root_region.source) F(PTR, root_region.key)                \
        F(STR, root_region.name))                                                                  \
    ROW(0x56, ROOT_UNREGISTER, 15, 17, MLPDI_TIME F(PTR, root_region.address)                      \
        F(ZERO, root_region.size) F(ZERO, root_region.source) F(ZERO, root_region.key)             \
        F(NO_STR, root_region.name))                                                               \
    ROW(0xa1, FINALIZE_BEGIN, 13, 17,)                                                             \
    ROW(0xb1, FINALIZE_END, 13, 17, MLPDI_TIME F(OBJ, finalize.object))                            \
    ROW(0x04, THROW, 1, 17,)                                                                       \
    ROW(0x84, THROW, 1, 17, MLPDI_TIME F(OBJ, exception.object) MLPDI_TRACE(exception))            \
    MLPDI_OLD(ROW(0x15, MONITOR, 1, 13,) ROW(0x25, MONITOR, 1, 13,)) /* the tag has the action */  \
    MLPDI_OLD(ROW(0x35, MONITOR, 1, 13,) ROW(0x95, MONITOR, 1, 13,))                               \
    ROW(0x05, MONITOR, 14, 17,) ROW(0x85, MONITOR, 14, 17, MLPDI_TIME                              \
        MLPDI_SINCE(14, F(U8, monitor.action)) F(OBJ, monitor.object) MLPDI_TRACE(monitor))        \
    /* Values of counters follow. In <=12 the head has milliseconds. */                            \
    ROW(0x47, NO_EVENT, 5, 17, MLPDI_TIME_13 MLPDI_UNTIL(12, MLPDI_SKIP(ULEB)))                    \
    /* Descriptions follow. Their unit is shifted left by 24, and the variance by 28. */           \
    ROW(0x37, NO_EVENT, 5, 17, MLPDI_TIME_13 MLPDI_SKIP(TOTAL))                                    \
    ROW(0x8c, COUNTER_INFO, 5, 17,                                                                 \
        F(INT, counter_info.section) MLPDI_DO(IF_USER, 0) F(STR, counter_info.section_name)        \
        F(STR, counter_info.name) F(WHOLE, counter_info.value_type) F(WHOLE, counter_info.unit)    \
        F(WHOLE, counter_info.variance) F(INT, counter_info.index))                                \
    ROW(0x17, NATIVE_SYMBOL, 4, 17, MLPDI_TIME_13                                                  \
        F(PTR, native_symbol.address) F(INT, native_symbol.size) F(STR, native_symbol.name))       \
    ROW(0x42, NO_EVENT, 11, 17, MLPDI_TIME MLPDI_SKIP(U8) MLPDI_BRANCH(0x0e))                      \
    ROW(0x02, NO_EVENT, 1, 17, MLPDI_TIME MLPDI_SKIP(U8) MLPDI_BRANCH(0x0c))                       \
    ROW(0x2d, IMAGE_LOAD, 1, 17,                                                                   \
        F(PTR, image.id) MLPDI_FLAGS F(STR, image.name) MLPDI_SINCE(16, F(STR, image.mvid)))       \
    ROW(0x2e, IMAGE_UNLOAD, 1, 17,                                                                 \
        F(PTR, image.id) MLPDI_FLAGS F(STR, image.name) F(NO_STR, image.mvid))                     \
    ROW(0x3d, ASSEMBLY_LOAD, 1, 17,) ROW(0x3e, ASSEMBLY_UNLOAD, 1, 17, F(PTR, assembly.id)         \
        MLPDI_SINCE(14, F(PTR, assembly.image)) MLPDI_FLAGS F(STR, assembly.name))                 \
    ROW(0x4c, DOMAIN_NAME, 1, 17,) /* `domain` has the type and the place of `thread` */           \
    ROW(0x5c, THREAD_NAME, 1, 17, F(PTR, thread.id) MLPDI_FLAGS F(STR, thread.name))               \
    ROW(0x4d, DOMAIN_LOAD, 1, 17,) ROW(0x4e, DOMAIN_UNLOAD, 1, 17,) ROW(0x5d, THREAD_START, 1, 17,)\
    ROW(0x5e, THREAD_END, 1, 17, F(PTR, thread.id) MLPDI_FLAGS F(NO_STR, thread.name))             \
    ROW(0x6d, CONTEXT_LOAD, 1, 17,)                                                                \
    ROW(0x6e, CONTEXT_UNLOAD, 1, 17, F(PTR, context.id) MLPDI_FLAGS F(PTR, context.domain))        \
    ROW(0x81, FINALIZERS_BEGIN, 13, 17,) ROW(0x91, FINALIZERS_END, 13, 17,)                        \
    ROW(0x06, HEAP_BEGIN, 1, 17,) ROW(0x16, HEAP_END, 1, 17, MLPDI_TIME)                           \
    ROW(0x21, GC_RESIZE, 15, 17, MLPDI_TIME F(ULEB, gc_resize.size))                               \
    ROW(0x0a, SYNC_POINT, 13, 17, MLPDI_TIME F(U8, sync_point.reason))                             \
    ROW(0x1a, AOT_ID, 16, 17, MLPDI_TIME F(STR, aot_id.name))                                      \
    ROW(0x0b, FILE_IO, 13, 17, MLPDI_TIME F(INT, file_io.operation) F(ULEB, file_io.size))         \
    MLPDI_OLD(ROW(0x21, GC_RESIZE, 1, 14, MLPDI_TIME F(INT, gc_resize.size))                       \
    ROW(0x18, CODE_BUFFER, 8, 13, MLPDI_TIME F(SMALL, code_buffer.buffer_type)                     \
        F(PTR, code_buffer.address) F(INT, code_buffer.size) MLPDI_IF(6, F(STR, code_buffer.name)))\
    /* The trigger, a time of its own, and with each method its IL and native offsets. */          \
    ROW(0x07, SAMPLE, 4, 12,                                                                       \
        MLPDI_SKIP(INT) MLPDI_DO(ULEB | MLPDI_WIDE, offsetof(mlpd_event, time))                    \
        MLPDI_SINCE(11, F(PTR, sample.sampled_thread)) F(COUNT, sample.ip_count)                   \
        MLPDI_IDS(PTR, sample.ips) MLPDI_SINCE(6, F(COUNT, sample.frame_count))                    \
        MLPDI_LIST(sample.frames, MLPDI_ID(METHOD) MLPDI_SKIP(SLEB) MLPDI_SKIP(SLEB)))             \
    /* After the count come the major collections so far. */                                       \
    ROW(0x36, HEAP_ROOTS, 14, 14, MLPDI_TIME F(COUNT, heap_roots.root_count) MLPDI_SKIP(ULEB)      \
        MLPDI_LIST(heap_roots.roots, MLPDI_ITEM(OBJ, root, object) MLPDI_ITEM(INT, root, flags)    \
            MLPDI_ITEM(INT, root, extra)))                                                         \
    ROW(0x36, HEAP_ROOTS, 3, 13, MLPDI_TIME_13 F(COUNT, heap_roots.root_count) MLPDI_SKIP(ULEB)    \
        MLPDI_LIST(heap_roots.roots, MLPDI_ITEM(OBJ, root, object) MLPDI_ITEM(SMALL, root, flags)  \
            MLPDI_ITEM(INT, root, extra)))                                                         \
    ROW(0x27, NATIVE_BINARY, 4, 15, MLPDI_TIME F(SLEB, native_binary.address) /* a ptr in 14+ */   \
        F(ULEB, native_binary.file_offset) F(ULEB, native_binary.size) F(STR, native_binary.name)) \
    ROW(0x09, COVERAGE_ASSEMBLY, 10, 15, MLPDI_TIME_13 F(STR, coverage_assembly.name)              \
        F(STR, coverage_assembly.mvid) F(STR, coverage_assembly.file)                              \
        F(INT, coverage_assembly.methods) F(INT, coverage_assembly.fully_covered)                  \
        F(INT, coverage_assembly.partly_covered))                                                  \
    ROW(0x19, COVERAGE_METHOD, 10, 15, MLPDI_TIME_13 F(STR, coverage_method.assembly)              \
        F(STR, coverage_method.class_name) F(STR, coverage_method.name)                            \
        F(STR, coverage_method.signature) F(STR, coverage_method.file)                             \
        F(INT, coverage_method.token) F(INT, coverage_method.method_id)                            \
        F(INT, coverage_method.statements))                                                        \
    ROW(0x29, COVERAGE_STATEMENT, 10, 15, MLPDI_TIME_13 F(INT, coverage_statement.method_id)       \
        F(INT, coverage_statement.il_step) F(INT, coverage_statement.hits)                         \
        F(INT, coverage_statement.line) F(INT, coverage_statement.column))                         \
    ROW(0x39, COVERAGE_CLASS, 10, 15, MLPDI_TIME_13 F(STR, coverage_class.assembly)                \
        F(STR, coverage_class.name) F(INT, coverage_class.methods)                                 \
        F(INT, coverage_class.fully_covered) F(INT, coverage_class.partly_covered)))

typedef struct mlpdi_step { uint8_t op, argument; } mlpdi_step;

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names, or terms of a sum */
#define MLPDI_AT(op, size, type, member) MLPDI_STEP((op) | (size) % 4 << 5, offsetof(type, member))
#define MLPDI_F(op, m) MLPDI_AT(MLPDI_##op, sizeof(((mlpd_event *)0)->as.m) / 4, mlpd_event, as.m)
#define MLPDI_ITEM(op, t, m) \
    MLPDI_AT(MLPDI_##op | MLPDI_IN_ITEM, sizeof(((mlpd_##t *)0)->m) / 4, mlpd_##t, m)
#define MLPDI_ID(op) MLPDI_STEP(MLPDI_##op | MLPDI_IN_ITEM | MLPDI_WIDE, 0)
#define MLPDI_DO(op, argument) MLPDI_STEP(MLPDI_##op, argument)
#define MLPDI_ON(op, m) MLPDI_AT(op, sizeof(*((mlpd_event *)0)->as.m) / 8, mlpd_event, as.m)
#define MLPDI_LIST(m, item) MLPDI_ON(MLPDI_BEGIN_LIST, m) item MLPDI_ON(MLPDI_NEXT_ITEM, m)
#define MLPDI_IDS(op, m) MLPDI_LIST(m, MLPDI_ID(op))
#define MLPDI_SKIP(op) MLPDI_DO(op, 0)
#define MLPDI_BRANCH(tag) MLPDI_DO(CHOOSE, tag)
#define MLPDI_IF(key, step) MLPDI_DO(IF_KEY, key) step
#define MLPDI_TIME MLPDI_SKIP(DELAY)
#define MLPDI_TIME_13 MLPDI_SINCE(13, MLPDI_TIME)
#define MLPDI_FLAGS MLPDI_UNTIL(12, MLPDI_SKIP(ULEB))
#define MLPDI_TRACE(m) MLPDI_UNTIL(12, MLPDI_DO(IF_TRACED, 0) MLPDI_SKIP(ULEB))                    \
    MLPDI_DO(IF_TRACED, 0) MLPDI_F(COUNT, m.frame_count) MLPDI_IDS(FRAME, m.frames)
#if MLPD_OLDEST_FORMAT < MLPD_NEWEST_FORMAT
typedef uint16_t mlpdi_step_index;
#define MLPDI_OLD(rows) rows
#define MLPDI_SINCE(format, step) MLPDI_DO(IF_SINCE, format) step
#define MLPDI_UNTIL(format, step) MLPDI_DO(IF_UNTIL, format) step
#else
typedef uint8_t mlpdi_step_index;
#define MLPDI_OLD(rows)
#define MLPDI_SINCE(format, step) step
#define MLPDI_UNTIL(format, step)
#endif
#define MLPDI_TABLE(ROW) MLPDI_LAYOUTS(ROW, MLPDI_F)

/* The table becomes an array of all steps, end to end, and one array for each other column. */
#define MLPDI_STEP(op, argument) +1
#define MLPDI_PLACES(tag, kind, first, last, steps)                                                \
    MLPDI_FROM_##tag##_##first, MLPDI_TO_##tag##_##first = MLPDI_FROM_##tag##_##first - 1 steps,
enum { MLPDI_TABLE(MLPDI_PLACES) MLPDI_STEP_COUNT };
#undef MLPDI_STEP
#define MLPDI_STEP(op, argument) {op, argument},
#define MLPDI_STEPS(tag, kind, first, last, steps) steps
#define MLPDI_NAMES(tag, kind, first, last, steps) MLPDI_ROW_##tag##_##first,
#define MLPDI_TAGS(tag, kind, first, last, steps) tag,
#define MLPDI_KINDS_READ(tag, kind, first, last, steps) MLPDI_READS(MLPD_##kind) * MLPD_##kind,
#define MLPDI_FORMATS(tag, kind, first, last, steps) {first, last},
#define MLPDI_STARTS(tag, kind, first, last, steps) MLPDI_FROM_##tag##_##first,
/* NOLINTEND(bugprone-macro-parentheses) */
static const mlpdi_step mlpdi_steps[] = {MLPDI_TABLE(MLPDI_STEPS)};
static const uint8_t mlpdi_formats[][2] = {MLPDI_TABLE(MLPDI_FORMATS)};
enum { MLPDI_TABLE(MLPDI_NAMES) MLPDI_ROWS };
static const struct {
    uint8_t tags[MLPDI_ROWS], kinds[MLPDI_ROWS];
    mlpdi_step_index starts[MLPDI_ROWS + 1];
} mlpdi_rows = {{MLPDI_TABLE(MLPDI_TAGS)}, {MLPDI_TABLE(MLPDI_KINDS_READ)},
                {MLPDI_TABLE(MLPDI_STARTS) MLPDI_STEP_COUNT}};
/* clang-format on */

/* == records ==

   A walk takes a record's steps in turn. If the bytes run out, it keeps its place and goes on when
   more have come. A record that was interrupted is then read once more, as a whole, unless its kind
   is left out. So what is left out need not fit the window. */

#define MLPDI_CALLS_AND_ALLOCS                                                                     \
    (MLPD_KIND_BIT(MLPD_METHOD_LEAVE) | MLPD_KIND_BIT(MLPD_METHOD_ENTER) |                         \
     MLPD_KIND_BIT(MLPD_METHOD_UNWIND) | MLPD_KIND_BIT(MLPD_ALLOC))

/* Every `method` field is a step from the one before, so all are summed if any is wanted. */
#define MLPDI_METHOD_KINDS                                                                         \
    (MLPDI_CALLS_AND_ALLOCS | MLPD_KIND_BIT(MLPD_METHOD_JIT) | MLPD_KIND_BIT(MLPD_HANDLE_CREATE) | \
     MLPD_KIND_BIT(MLPD_HANDLE_DESTROY) | MLPD_KIND_BIT(MLPD_THROW) | MLPD_KIND_BIT(MLPD_CLAUSE) | \
     MLPD_KIND_BIT(MLPD_MONITOR) | MLPD_KIND_BIT(MLPD_SAMPLE))

enum { MLPDI_SUMS_METHODS = (MLPDI_KINDS & MLPDI_METHOD_KINDS) != 0 };

static MLPDI_FORCED uint32_t mlpdi_op(const mlpdi_step *step) {
    return step->op & MLPDI_OP_BITS;
}

/* Format 15 has slots in its roots from its first vtable or root region on. */
static int mlpdi_has_slots(const mlpd_decoder *d) {
    return mlpdi_layout(d) >= 16 || mlpdi_here(d) > d->recording.slots_from;
}

MLPDI_INLINE int mlpdi_is_wanted(const mlpd_decoder *d, uint32_t kind) {
    if (!MLPDI_FOR_SIZE) return (d->kinds >> kind & 1) != 0;
    return ((uint32_t)(kind < 32 ? d->kinds : d->kinds >> 32) >> kind % 32 & 1) != 0;
}

MLPDI_INLINE int mlpdi_has_row(const mlpd_decoder *d, size_t row) {
    uint32_t layout = d->recording.layout;
    if (layout == 15 && mlpdi_rows.tags[row] == MLPDI_TAG_ROOTS && !mlpdi_has_slots(d)) layout = 14;
    return layout >= mlpdi_formats[row][0] && layout <= mlpdi_formats[row][1];
}

/* Puts the walk at the start of a tag's row. Returns 0 if this format has none. */
static int mlpdi_enter_row(mlpd_decoder *d, uint32_t tag) {
    const uint8_t *found = mlpdi_rows.tags, *end = found + MLPDI_ROWS;
    size_t row;
    do {
        if ((found = mlpdi_find(found, end, (uint8_t)tag)) == end) return 0;
        row = (size_t)(found++ - mlpdi_rows.tags);
    } while (MLPDI_HAS_OLD && !mlpdi_has_row(d, row));
    d->walk.tag = (uint8_t)tag;
    d->walk.kind = mlpdi_rows.kinds[row];
    d->walk.is_wanted = (uint8_t)mlpdi_is_wanted(d, d->walk.kind);
    d->walk.step = mlpdi_steps + mlpdi_rows.starts[row];
    while ((d->walk.end = mlpdi_steps + mlpdi_rows.starts[++row]) == d->walk.step) continue;
    return 1;
}

/* Whether a record of a kind that can have a backtrace has one. */
MLPDI_INLINE int mlpdi_is_traced(uint32_t tag) {
    return tag == MLPDI_TAG_TRACED || tag == MLPDI_TAG_TRACED_CREATE ||
           tag == MLPDI_TAG_TRACED_DESTROY || tag & MLPDI_TRACE_BIT;
}

MLPDI_INLINE int mlpdi_holds(const mlpd_decoder *d, uint32_t condition, uint32_t argument) {
    if (MLPDI_HAS_OLD && condition == MLPDI_IF_SINCE) return d->recording.layout >= argument;
    if (MLPDI_HAS_OLD && condition == MLPDI_IF_UNTIL) return d->recording.layout <= argument;
    if (condition == MLPDI_IF_TRACED) return mlpdi_is_traced(d->walk.tag);
    return d->walk.key == (condition == MLPDI_IF_KEY ? argument : (uint32_t)MLPD_SECTION_USER);
}

/* Whether the walk is in a record that MLPD_ONLY_KINDS leaves out. */
MLPDI_INLINE int mlpdi_is_passing(const mlpd_decoder *d) {
    return MLPDI_IS_TRIMMED && d->walk.kind == MLPD_NO_EVENT;
}

/* Formats 13 and 14 wrote only the low byte of some fields, which loses the unit and variance. */
MLPDI_INLINE int mlpdi_counters_are_whole(const mlpd_decoder *d) {
    return mlpdi_layout(d) != 13 && mlpdi_layout(d) != 14;
}

/* Checks a field that is the length of something. */
MLPDI_INLINE uint32_t mlpdi_length(mlpdi_cursor *c, uint32_t op, uint64_t value) {
    uint32_t length = value >= MLPD_MAX_BUFFER ? mlpdi_refuse(c, MLPDI_LONG_LIST) : (uint32_t)value;
    if (op == MLPDI_TOTAL) return c->d->place.counters_left = length;
    c->d->walk.items = mlpdi_count(c, length >> (op == MLPDI_PAIRS));
    if (op == MLPDI_PAIRS && length % 2) mlpdi_refuse(c, MLPDI_BAD_FIELD);
    return c->d->walk.items;
}

/* Reads a field that is a number, and notes what it changes. */
MLPDI_SHARED uint64_t mlpdi_number(mlpdi_cursor *c, uint32_t op) {
    const int reads_objects = MLPDI_HAS_LISTS || MLPDI_READS(MLPD_CLAUSE) ||
                              MLPDI_READS(MLPD_FINALIZE_BEGIN) || MLPDI_READS(MLPD_FINALIZE_END);
    mlpd_decoder *d = c->d;
    if (op == MLPDI_FRAME) op = mlpdi_layout(d) >= 13 ? MLPDI_METHOD : MLPDI_PTR;
    if (op == MLPDI_U8 || (op == MLPDI_SMALL && mlpdi_layout(d) >= 13) ||
        (op == MLPDI_WHOLE && !mlpdi_counters_are_whole(d)))
        return mlpdi_u8(c);
    if (!MLPDI_IS_TOKEN(op)) return op == MLPDI_U64 ? mlpdi_fixed(c, 8) : 0;
    uint64_t value = mlpdi_varint(c, MLPDI_IS_SIGNED(op) ? 0x40 : 0);
    if (op == MLPDI_PTR) return mlpdi_as_ptr(d, value);
    if (op == MLPDI_OBJ && reads_objects) return mlpdi_as_obj(d, value);
    if (op == MLPDI_METHOD && MLPDI_SUMS_METHODS)
        return (d->walk.method += value) & d->recording.pointer_mask;
    if (op == MLPDI_DELAY) d->walk.time += value;
    if (op == MLPDI_SIZE && !c->at[-1]) mlpdi_refuse(c, MLPDI_BAD_FIELD);
    if (MLPDI_IS_LENGTH(op)) return mlpdi_length(c, op, value);
    return MLPDI_IS_32_BITS(op) ? (uint32_t)value : value;
}

/* Reads a number into its place in the event, or in the item of a list. */
MLPDI_INLINE void mlpdi_number_step(mlpdi_cursor *c, uint32_t op, size_t at, int is_present,
                                    mlpd_event *e) {
    mlpdi_walk *w = &c->d->walk;
    const int is_item = MLPDI_HAS_LISTS && op & MLPDI_IN_ITEM && !mlpdi_is_passing(c->d);
    void *place = (is_item ? (uint8_t *)c->d->lists.words + w->stored : (uint8_t *)e) + at;
    uint64_t value = is_present ? mlpdi_number(c, op & MLPDI_OP_BITS) : 0;
    if (op & MLPDI_WIDE)
        *(uint64_t *)place = value;
    else
        w->key = (uint32_t)value;
    if (op & MLPDI_NARROW) *(uint32_t *)place = (uint32_t)value;
}

MLPDI_INLINE void mlpdi_string_step(mlpdi_cursor *c, size_t at, int is_present, mlpd_event *e) {
    mlpd_string *string = (mlpd_string *)(void *)((uint8_t *)e + at);
    if (is_present)
        mlpdi_str(c, string, 1u << at / 8);
    else
        mlpdi_no_str(string);
}

/* Begins a list or ends an item. */
MLPDI_INLINE void mlpdi_list_step(mlpdi_cursor *c, uint32_t op, size_t at, mlpd_event *e) {
    mlpdi_walk *w = &c->d->walk;
    const int is_next = (op & MLPDI_OP_BITS) == MLPDI_NEXT_ITEM;
    if (is_next) w->items--;
    if (!MLPDI_HAS_LISTS || mlpdi_is_passing(c->d)) return;
    const size_t item_size = (size_t)(op >> 5) * 8;
    if (is_next) {
        w->stored += item_size;
    } else {
        const uint8_t *list = (const uint8_t *)c->d->lists.words + w->stored;
        mlpdi_copy((uint8_t *)e + at, &list, sizeof list);
        mlpdi_room(c, w->items, item_size, w->stored);
    }
}

MLPDI_INLINE void mlpdi_choose_row(mlpdi_cursor *c, uint32_t first_tag) {
    const uint32_t key = c->d->walk.key;
    if (key >= 8 || !mlpdi_enter_row(c->d, first_tag + 16 * key)) mlpdi_refuse(c, MLPDI_BAD_FIELD);
}

/* Takes one step, with its conditions. Returns it, or the step before the next one to take. */
MLPDI_INLINE const mlpdi_step *mlpdi_take_step(mlpdi_cursor *c, const mlpdi_step *step,
                                               mlpd_event *e) {
    mlpdi_walk *w = &c->d->walk;
    int is_present = 1;
    uint32_t op = (step->op % MLPDI_IN_ITEM) ^ MLPDI_WIDE; /* an operation, if it is wide */
    if (!w->is_wanted && (MLPDI_IS_INERT(op) || (!MLPDI_SUMS_METHODS && MLPDI_IS_SIGNED(op)))) {
        mlpdi_varint(c, MLPDI_UNNEEDED);
        return step;
    }
    for (; MLPDI_IS_CONDITION(op = mlpdi_op(step)); step++)
        is_present &= mlpdi_holds(c->d, op, step->argument);
    if (MLPDI_IS_NUMBER(op)) {
        mlpdi_number_step(c, step->op, step->argument, is_present, e);
    } else if (op == MLPDI_STR || op == MLPDI_NO_STR) {
        mlpdi_string_step(c, step->argument, is_present && op == MLPDI_STR, e);
    } else if (op == MLPDI_BEGIN_LIST || op == MLPDI_NEXT_ITEM) {
        mlpdi_list_step(c, step->op, step->argument, e);
        if (op == MLPDI_BEGIN_LIST) w->list = step;
        if (w->items) return w->list;
        while (mlpdi_op(step) != MLPDI_NEXT_ITEM) step++;
    } else if (op == MLPDI_CHOOSE) {
        mlpdi_choose_row(c, step->argument);
        return w->step - 1;
    } else if (is_present) {
        return w->end - 1;
    }
    return step;
}

/* Waits for the ends of as many fields as must come before the walk can get past them. */
static void mlpdi_await_fields(mlpd_decoder *d) {
    mlpdi_walk *w = &d->walk;
    const mlpdi_step *step = w->step;
    const uint32_t op = mlpdi_op(step);
    size_t fields = 0;
    for (; step != w->end; step++)
        if (MLPDI_IS_TOKEN(mlpdi_op(step)))
            fields++;
        else if (!MLPDI_HAS_OLD || step->op != MLPDI_IF_SINCE ||
                 d->recording.layout < step->argument)
            break;
    if (w->items) fields *= (size_t)w->items;
    /* There is no hurry with what is left out, so the next record's tag may as well come too. */
    d->input.awaited = fields + (!fields || !w->is_wanted);
    d->input.wait_mask = fields ? 0x80 : op == MLPDI_U64 ? 0 : 0xff;
    /* If that will be all of it, going on from here would be one reading too many. */
    if (!MLPDI_IS_TINY && w->end - step <= (op == MLPDI_STR || w->items) && w->is_wanted)
        w->step = NULL;
}

/* Where a double has 32 bits, as on AVR, the number is cut to that, and the tiniest become 0. */
static void mlpdi_narrow_double(mlpd_counter *counter) {
    const uint64_t bits = counter->value.u;
    int32_t exponent = (int32_t)(bits >> 52 & 0x7ff) - (1023 - 127);
    uint32_t single = (uint32_t)exponent << 23 | ((uint32_t)(bits >> 29) & 0x7fffff);
    int is_nan = bits << 1 > (uint64_t)0x7ff << 53;
    if (exponent >= 0xff) single = is_nan ? 0x7fc00000 : 0x7f800000;
    single = (exponent > 0 ? single : 0) | (uint32_t)(bits >> 63) << 31;
    mlpdi_copy(&counter->value.f, &single, sizeof single);
}

/* The low byte of an old root's flags is a number up to format 13, and that number's bit in 14. */
static uint32_t mlpdi_finish_roots(const mlpd_decoder *d, uint32_t count) {
    const int has_slots = mlpdi_has_slots(d);
    for (mlpd_root *root = (mlpd_root *)d->lists.words; count > 0; count--, root++) {
        if (has_slots)
            root->flags = root->extra = 0;
        else
            root->slot = 0;
        uint32_t low = root->flags & 0xff;
        if (mlpdi_layout(d) <= 13 && low <= 4) root->flags += (1u << low) - low;
    }
    return has_slots ? MLPD_HAS_SLOTS : 0;
}

static uint32_t mlpdi_finish_trace(const mlpd_decoder *d) {
    uint64_t *inner = d->lists.words + d->walk.stored / sizeof *inner;
    for (uint64_t *outer = d->lists.words; inner - outer > 1; outer++) {
        uint64_t frame = *--inner;
        *inner = *outer;
        *outer = frame;
    }
    return mlpdi_is_traced(d->walk.tag) ? MLPD_HAS_FRAMES : 0;
}

/* Makes the values of an event final, and returns its MLPD_HAS_ bits.
   NOLINTBEGIN(clang-analyzer-*): it follows neither the walk's stores nor the trimming. */
MLPDI_INLINE uint32_t mlpdi_finish_event(const mlpd_decoder *d, mlpd_event *e) {
    const uint32_t kind = e->kind, layout = mlpdi_layout(d);
    if (MLPDI_IS(kind, MLPD_MONITOR) && layout <= 13) e->as.monitor.action = d->walk.tag >> 4 & 3;
    if (MLPDI_IS(kind, MLPD_ALLOC) || MLPDI_IS(kind, MLPD_THROW) || MLPDI_IS(kind, MLPD_MONITOR) ||
        MLPDI_IS(kind, MLPD_HANDLE_CREATE) || MLPDI_IS(kind, MLPD_HANDLE_DESTROY))
        return mlpdi_finish_trace(d);
    if (MLPDI_IS(kind, MLPD_HEAP_ROOTS)) return mlpdi_finish_roots(d, e->as.heap_roots.root_count);
    if (MLPDI_IS(kind, MLPD_IMAGE_LOAD)) return layout >= 16 ? MLPD_HAS_MVID : 0;
    if (MLPDI_IS(kind, MLPD_CLAUSE)) return layout >= 14 ? MLPD_HAS_OBJECT : 0;
    if (MLPDI_IS(kind, MLPD_ASSEMBLY_LOAD) || MLPDI_IS(kind, MLPD_ASSEMBLY_UNLOAD))
        return layout >= 14 ? MLPD_HAS_IMAGE : 0;
    if (MLPDI_IS(kind, MLPD_SAMPLE))
        return (layout >= 6 ? (uint32_t)MLPD_HAS_FRAMES : 0) |
               (layout >= 11 ? (uint32_t)MLPD_HAS_SAMPLED_THREAD : 0);
    if (MLPDI_IS(kind, MLPD_HEAP_OBJECT)) {
        mlpd_ref *refs = (mlpd_ref *)d->lists.words;
        for (uint32_t i = 1; i < e->as.heap_object.ref_count; i++)
            refs[i].offset += refs[i - 1].offset;
        return layout >= 16 ? MLPD_HAS_GENERATION : 0;
    }
    if (MLPDI_IS(kind, MLPD_CODE_BUFFER)) {
        uint32_t *type = &e->as.code_buffer.buffer_type;
        if (layout <= 13 && *type <= MLPD_BUFFER_TYPE_EXCEPTION_HANDLING + 1)
            *type = *type ? *type - 1 : (uint32_t)MLPD_BUFFER_TYPE_UNKNOWN;
        return *type == MLPD_BUFFER_TYPE_SPECIFIC_TRAMPOLINE ? MLPD_HAS_NAME : 0;
    }
    if (MLPDI_IS(kind, MLPD_NATIVE_BINARY)) {
        uint64_t *address = &e->as.native_binary.address;
        *address = layout >= 14 ? mlpdi_as_ptr(d, *address) : *address & d->recording.pointer_mask;
    }
    if (MLPDI_IS(kind, MLPD_COUNTER_INFO)) {
        e->as.counter_info.unit >>= 24;
        e->as.counter_info.variance >>= 28;
        return (e->as.counter_info.section == MLPD_SECTION_USER ? (uint32_t)MLPD_HAS_SECTION_NAME
                                                                : 0) |
               (mlpdi_counters_are_whole(d) ? (uint32_t)MLPD_HAS_UNIT : 0);
    }
    if (MLPDI_IS(kind, MLPD_COUNTER)) {
        const uint32_t type = e->as.counter.value_type;
        if (type == MLPD_VALUE_TYPE_STRING) e->as.counter.value.u = 0;
        if (type == MLPD_VALUE_TYPE_DOUBLE && sizeof(double) < 8)
            mlpdi_narrow_double(&e->as.counter);
        return type != MLPD_VALUE_TYPE_STRING || d->walk.key ? MLPD_HAS_VALUE : 0;
    }
    return 0;
}

/* NOLINTEND(clang-analyzer-*) */

/* Fills in what every event has, for the record that has been walked. */
MLPDI_INLINE void mlpdi_label_event(const mlpd_decoder *d, mlpd_event *e, uint32_t kind) {
    e->thread = d->place.thread;
    e->offset = mlpdi_here(d);
    if (!MLPDI_IS(kind, MLPD_SAMPLE) || mlpdi_layout(d) >= 13) e->time = d->walk.time;
    e->kind = kind;
    e->has = mlpdi_finish_event(d, e);
}

/* Moves to a byte that begins a record, a header or a scan. */
MLPDI_SHARED void mlpdi_move_to(mlpd_decoder *d, const uint8_t *at) {
    d->window.at = at;
    d->window.origin += d->cuts.dropped;
    d->walk.step = NULL;
    d->cuts.dropped = d->cuts.strings = d->cuts.spare_string = 0;
    d->cuts.spare_size = d->cuts.last_drop = 0;
}

/* Moves past the record that has been walked, which can announce counters or roots with slots. */
MLPDI_INLINE mlpdi_fault mlpdi_end_walk(mlpd_decoder *d, const uint8_t *end) {
    const uint32_t tag = d->walk.tag;
    const int is_value_next = tag == MLPDI_TAG_VALUES || tag % 16 == MLPDI_FAMILY_OF_VALUES;
    mlpdi_place *place = &d->place;
    if (tag == MLPDI_TAG_DESCRIPTION) place->counters_left--;
    place->counter_tag = is_value_next ? MLPDI_TAG_VALUE : 0;
    if (place->counters_left) place->counter_tag = MLPDI_TAG_DESCRIPTION;
    if ((tag == MLPDI_TAG_VTABLE || tag == MLPDI_TAG_REGION) && !mlpdi_has_slots(d))
        d->recording.slots_from = mlpdi_here(d);
    place->time = d->walk.time;
    if (MLPDI_SUMS_METHODS) place->method = d->walk.method;
    mlpdi_move_to(d, end);
    if (MLPDI_HAS_QUEUE) d->bursts.streak_from = mlpdi_offset(d, end);
    return MLPDI_NO_FAULT;
}

/* Returns 0 if the tag is unknown. */
MLPDI_INLINE int mlpdi_begin_walk(mlpd_decoder *d) {
    const uint32_t tag = d->place.counter_tag ? d->place.counter_tag : *d->window.at;
    d->walk.done = !d->place.counter_tag;
    d->walk.items = 0;
    if (MLPDI_HAS_LISTS) d->walk.stored = 0;
    d->walk.time = d->place.time;
    if (MLPDI_SUMS_METHODS) d->walk.method = d->place.method;
    return (d->place.counter_tag || tag % 16 < MLPDI_FAMILIES) && mlpdi_enter_row(d, tag);
}

/* Reads any record, or one counter. If e->kind is MLPD_NO_EVENT, there is nothing to give yet. */
MLPDI_COLD mlpdi_fault mlpdi_read_record(mlpd_decoder *d, mlpd_event *e) {
    const int was_interrupted = d->walk.step != NULL;
    mlpdi_cursor c = mlpdi_begin(d, d->window.limit);
    if (!was_interrupted && !mlpdi_begin_walk(d)) return MLPDI_BAD_TAG;
    c.at += d->walk.done;
    for (const mlpdi_step *step = d->walk.step; step != d->walk.end; step++) {
        const uint8_t *field = c.at;
        step = mlpdi_take_step(&c, step, e);
        if (MLPDI_LIKELY(!c.fault)) continue;
        d->walk.step = c.fault == MLPDI_SHORT ? step : NULL;
        d->walk.done = (size_t)(field - d->window.at);
        return c.fault;
    }
    d->walk.step = NULL;
    e->kind = MLPD_NO_EVENT;
    if (!d->walk.is_wanted) return mlpdi_end_walk(d, c.at);
    if (was_interrupted) return MLPDI_NO_FAULT;
    mlpdi_label_event(d, e, d->walk.kind);
    return mlpdi_end_walk(d, c.at);
}

/* == short cuts ==

   Hot records fill large logs, and have twins in "bursts". Warm ones are the next commonest that
   have lists. The rest are cold, and the compiler makes their short cuts from the table. */

MLPDI_INLINE int mlpdi_is_call(uint32_t tag) {
    return tag == MLPDI_TAG_LEAVE || tag == MLPDI_TAG_ENTER || tag == MLPDI_TAG_UNWIND;
}

MLPDI_INLINE uint32_t mlpdi_call_kind(uint32_t tag) {
    return MLPD_METHOD_LEAVE - 1 + (tag >> 4);
}

MLPDI_INLINE int mlpdi_is_hot(uint32_t tag) {
    return mlpdi_is_call(tag) || tag == MLPDI_TAG_OBJECT || tag == MLPDI_TAG_TRACED ||
           tag == MLPDI_TAG_ALLOC || tag == MLPDI_TAG_MOVES;
}

MLPDI_INLINE uint64_t mlpdi_ptr(mlpdi_cursor *c) {
    return mlpdi_as_ptr(c->d, mlpdi_sleb(c));
}

MLPDI_INLINE uint64_t mlpdi_obj(mlpdi_cursor *c) {
    return mlpdi_as_obj(c->d, mlpdi_sleb(c));
}

MLPDI_INLINE uint64_t mlpdi_method(mlpdi_cursor *c, uint64_t *sum) {
    return (*sum += mlpdi_sleb(c)) & c->d->recording.pointer_mask;
}

MLPDI_INLINE uint32_t mlpdi_list_length(mlpdi_cursor *c, size_t item_size, size_t used) {
    return mlpdi_room(c, mlpdi_count(c, mlpdi_uleb(c)), item_size, used);
}

/* Reads a trace, if the tag has one, into the list storage. Returns its length. */
MLPDI_INLINE uint32_t mlpdi_trace(mlpdi_cursor *c, mlpd_event *e, uint32_t tag, uint64_t *method) {
    uint64_t *frames = c->d->lists.words;
    if (!mlpdi_is_traced(tag)) return 0;
    e->has = MLPD_HAS_FRAMES;
    if (mlpdi_layout(c->d) <= 12) mlpdi_uleb(c);
    const uint32_t count = mlpdi_list_length(c, sizeof *frames, 0);
    if (mlpdi_layout(c->d) >= 13)
        for (size_t i = (size_t)count; i > 0; i--) frames[i - 1] = mlpdi_method(c, method);
    else
        for (size_t i = (size_t)count; i > 0; i--) frames[i - 1] = mlpdi_ptr(c);
    return count;
}

MLPDI_INLINE void mlpdi_read_moves(mlpdi_cursor *c, mlpd_gc_moves *event) {
    mlpd_move *moves = (mlpd_move *)c->d->lists.words;
    uint64_t addresses = mlpdi_uleb(c);
    if (addresses % 2) addresses = mlpdi_refuse(c, MLPDI_BAD_FIELD);
    event->moves = moves;
    event->move_count = mlpdi_room(c, mlpdi_count(c, addresses / 2), sizeof *moves, 0);
    for (mlpd_move *end = moves + event->move_count; moves < end; moves++) {
        moves->from = mlpdi_obj(c);
        moves->to = mlpdi_obj(c);
    }
}

MLPDI_INLINE void mlpdi_read_heap_object(mlpdi_cursor *c, mlpd_event *e) {
    mlpd_heap_object *object = &e->as.heap_object;
    mlpd_ref *refs = (mlpd_ref *)c->d->lists.words;
    uint32_t layout = mlpdi_layout(c->d);
    uint64_t offset = 0;
    object->object = mlpdi_obj(c);
    object->type = mlpdi_ptr(c);
    object->size = (uint32_t)mlpdi_uleb(c);
    object->generation = layout >= 16 ? mlpdi_u8(c) : 0;
    e->has = layout >= 16 ? MLPD_HAS_GENERATION : 0;
    object->refs = refs;
    object->ref_count = mlpdi_list_length(c, sizeof *refs, 0);
    for (mlpd_ref *end = refs + object->ref_count; refs < end; refs++) {
        if (layout >= 2) offset += (uint32_t)mlpdi_uleb(c);
        refs->offset = offset;
        refs->target = mlpdi_obj(c);
    }
}

/* Each of these reads the fields after the time, and returns the kind. */
MLPDI_INLINE uint32_t mlpdi_read_hot(mlpdi_cursor *c, mlpd_event *e, uint32_t tag,
                                     uint64_t *method) {
    if (mlpdi_is_call(tag))
        return e->as.call.method = mlpdi_method(c, method), mlpdi_call_kind(tag);
    if (!MLPDI_HAS_LISTS) return mlpdi_refuse(c, MLPDI_BAD_TAG);
    if (tag == MLPDI_TAG_OBJECT) return mlpdi_read_heap_object(c, e), (uint32_t)MLPD_HEAP_OBJECT;
    if (tag == MLPDI_TAG_MOVES)
        return mlpdi_read_moves(c, &e->as.gc_moves), (uint32_t)MLPD_GC_MOVES;
    e->as.alloc.type = mlpdi_ptr(c);
    e->as.alloc.object = mlpdi_obj(c);
    e->as.alloc.size = (uint32_t)mlpdi_uleb(c);
    if (!MLPDI_LIKELY(c->at[-1])) mlpdi_refuse(c, MLPDI_BAD_FIELD);
    e->as.alloc.frames = c->d->lists.words;
    e->as.alloc.frame_count = mlpdi_trace(c, e, tag, method);
    return MLPD_ALLOC;
}

MLPDI_INLINE void mlpdi_read_sample(mlpdi_cursor *c, mlpd_sample *sample, uint64_t *method) {
    uint64_t *list = c->d->lists.words;
    sample->sampled_thread = mlpdi_ptr(c);
    sample->ips = list;
    sample->ip_count = mlpdi_list_length(c, sizeof *list, 0);
    for (uint32_t i = 0; i < sample->ip_count; i++) *list++ = mlpdi_ptr(c);
    sample->frames = list;
    sample->frame_count =
        mlpdi_list_length(c, sizeof *list, (size_t)sample->ip_count * sizeof *list);
    for (uint32_t i = 0; i < sample->frame_count; i++) *list++ = mlpdi_method(c, method);
}

MLPDI_INLINE void mlpdi_read_roots(mlpdi_cursor *c, mlpd_event *e) {
    const int has_slots = mlpdi_has_slots(c->d);
    mlpd_root *root = (mlpd_root *)c->d->lists.words;
    const uint32_t count = e->as.heap_roots.root_count = mlpdi_list_length(c, sizeof *root, 0);
    e->as.heap_roots.roots = root;
    if (!has_slots) mlpdi_uleb(c);
    for (mlpd_root *end = root + count; root < end; root++) {
        if (has_slots) root->slot = mlpdi_ptr(c);
        root->object = mlpdi_obj(c);
        if (has_slots) continue;
        root->flags = mlpdi_layout(c->d) == 13 ? mlpdi_u8(c) : (uint32_t)mlpdi_uleb(c);
        root->extra = (uint32_t)mlpdi_uleb(c);
    }
    e->has = mlpdi_finish_roots(c->d, count);
}

MLPDI_INLINE uint32_t mlpdi_read_warm(mlpdi_cursor *c, mlpd_event *e, uint32_t tag,
                                      uint64_t *method) {
    if (tag == MLPDI_TAG_SAMPLE) {
        e->has = MLPD_HAS_FRAMES | MLPD_HAS_SAMPLED_THREAD;
        return mlpdi_read_sample(c, &e->as.sample, method), (uint32_t)MLPD_SAMPLE;
    }
    if (tag == MLPDI_TAG_ROOTS) return mlpdi_read_roots(c, e), (uint32_t)MLPD_HEAP_ROOTS;
    const int is_created = tag == MLPDI_TAG_CREATE || tag == MLPDI_TAG_TRACED_CREATE;
    e->as.handle.handle_type = (uint32_t)mlpdi_uleb(c);
    e->as.handle.handle = (uint32_t)mlpdi_uleb(c);
    e->as.handle.object = is_created ? mlpdi_obj(c) : 0;
    e->as.handle.frames = c->d->lists.words;
    e->as.handle.frame_count = mlpdi_trace(c, e, tag, method);
    return is_created ? MLPD_HANDLE_CREATE : MLPD_HANDLE_DESTROY;
}

enum { MLPDI_WARM, MLPDI_HOT, MLPDI_HOT_IN_HASTE };

/* Returns whether it read the record. */
MLPDI_INLINE int mlpdi_short_cut(mlpd_decoder *d, mlpd_event *e, uint32_t tag, int heat) {
    mlpdi_cursor c = mlpdi_begin(d, d->window.limit);
    c.is_hasty = heat == MLPDI_HOT_IN_HASTE;
    if (c.is_hasty) mlpdi_prefetch(c.at, MLPDI_SEARCH_AHEAD);
    uint64_t time = d->place.time, method = d->place.method;
    e->thread = d->place.thread;
    e->offset = mlpdi_offset(d, c.at++);
    e->has = 0;
    if ((tag != MLPDI_TAG_OBJECT && tag != MLPDI_TAG_ROOTS) || mlpdi_layout(d) >= 13)
        time += mlpdi_uleb(&c);
    e->kind = heat != MLPDI_WARM ? mlpdi_read_hot(&c, e, tag, &method)
                                 : mlpdi_read_warm(&c, e, tag, &method);
    if (!MLPDI_LIKELY(!c.fault)) return 0;
    d->window.at = c.at;
    d->place.time = e->time = time;
    d->place.method = method;
    return 1;
}

MLPDI_INLINE int mlpdi_can_hasten(const mlpd_decoder *d) {
    return !MLPDI_FOR_SIZE && MLPDI_LIKELY(d->window.limit - d->window.at > MLPDI_HASTY_HEAD);
}

MLPDI_COLD int mlpdi_try_any_hot(mlpd_decoder *d, mlpd_event *e, uint32_t tag) {
    return (mlpdi_can_hasten(d) && mlpdi_short_cut(d, e, tag, MLPDI_HOT_IN_HASTE)) ||
           mlpdi_short_cut(d, e, tag, MLPDI_HOT);
}

/* A call's record is too short to be worth a function call. */
MLPDI_INLINE int mlpdi_try_hot(mlpd_decoder *d, mlpd_event *e, uint32_t tag) {
    if (mlpdi_is_call(tag) && mlpdi_can_hasten(d))
        return mlpdi_short_cut(d, e, tag, MLPDI_HOT_IN_HASTE);
    return mlpdi_try_any_hot(d, e, tag);
}

MLPDI_INLINE int mlpdi_is_warm(const mlpd_decoder *d, uint32_t tag) {
    const uint32_t layout = mlpdi_layout(d);
    if (tag == MLPDI_TAG_ROOTS) return layout >= 3;
    if (tag == MLPDI_TAG_SAMPLE) return layout >= 14;
    if (tag == MLPDI_TAG_TRACED_CREATE || tag == MLPDI_TAG_TRACED_DESTROY) return layout >= 11;
    return tag == MLPDI_TAG_CREATE || tag == MLPDI_TAG_DESTROY;
}

MLPDI_NOINLINE int mlpdi_try_warm(mlpd_decoder *d, mlpd_event *e, uint32_t tag) {
    if (!mlpdi_short_cut(d, e, tag, MLPDI_WARM)) return 0;
    d->bursts.streak_from = mlpdi_here(d);
    return 1;
}

/* Takes a whole row that has no list. As `row` is a constant, the compiler unrolls its steps into
   plain code. Returns 0 if anything is amiss, or the row ends early. */
MLPDI_INLINE int mlpdi_take_row(mlpdi_cursor *c, mlpd_event *e, size_t row) {
    enum { MOST_STEPS = 8 };
    mlpd_decoder *d = c->d;
    const mlpdi_step_index *starts = mlpdi_rows.starts + row;
    const size_t from = starts[0], to = starts[1] > from ? starts[1] : starts[2];
    int is_present = 1;
    if (to - from > MOST_STEPS || !mlpdi_has_row(d, row)) return 0;
    MLPDI_UNROLL
    for (size_t i = 0; i < MOST_STEPS; i++) {
        if (from + i >= to) continue; /* clang unrolls only a loop of a fixed length */
        const mlpdi_step *step = mlpdi_steps + from + i;
        const uint32_t op = mlpdi_op(step);
        if (MLPDI_IS_NUMBER(op)) mlpdi_number_step(c, step->op, step->argument, is_present, e);
        if (op == MLPDI_STR || op == MLPDI_NO_STR)
            mlpdi_string_step(c, step->argument, is_present && op == MLPDI_STR, e);
        if (op == MLPDI_END && is_present) mlpdi_refuse(c, MLPDI_BAD_FIELD);
        is_present = !MLPDI_IS_CONDITION(op) || (is_present && mlpdi_holds(d, op, step->argument));
    }
    if (c->fault) return 0;
    if (mlpdi_rows.kinds[row] == MLPD_NO_EVENT) return 1; /* a branch follows */
    d->walk.tag = mlpdi_rows.tags[row];
    mlpdi_label_event(d, e, mlpdi_rows.kinds[row]);
    mlpdi_end_walk(d, c->at);
    return 1;
}

MLPDI_INLINE int mlpdi_take_counter(mlpdi_cursor *c, mlpd_event *e) {
    if (c->d->place.counter_tag == MLPDI_TAG_DESCRIPTION)
        return mlpdi_take_row(c, e, MLPDI_ROW_0x8c_5);
    if (!mlpdi_take_row(c, e, MLPDI_ROW_0x9c_5)) return 0;
    switch (e->as.counter.value_type) {
    case MLPD_VALUE_TYPE_UINT32:
    case MLPD_VALUE_TYPE_UINT64: return mlpdi_take_row(c, e, MLPDI_ROW_0x4f_5);
    case MLPD_VALUE_TYPE_INT32:
    case MLPD_VALUE_TYPE_WORD:
    case MLPD_VALUE_TYPE_INT64:
    case MLPD_VALUE_TYPE_INTERVAL: return mlpdi_take_row(c, e, MLPDI_ROW_0x7f_5);
    default: return 0;
    }
}

/* The commonest of the cold records. A row is named by its tag and its first format. */
MLPDI_NOINLINE int mlpdi_try_cold(mlpd_decoder *d, mlpd_event *e) {
    mlpdi_cursor c = mlpdi_begin(d, d->window.limit);
    d->walk.time = d->place.time;
    d->walk.method = d->place.method;
    if (d->place.counter_tag) return mlpdi_take_counter(&c, e);
    switch (*c.at++) {
    case MLPDI_TAG_JIT: return mlpdi_take_row(&c, e, MLPDI_ROW_0x43_1);
    case MLPDI_TAG_GC: return mlpdi_take_row(&c, e, MLPDI_ROW_0x11_1);
    case MLPDI_TAG_CLAUSE: return mlpdi_take_row(&c, e, MLPDI_ROW_0x14_1);
    case MLPDI_TAG_SYMBOL: return mlpdi_take_row(&c, e, MLPDI_ROW_0x17_4);
    case MLPDI_TAG_SYNC: return mlpdi_take_row(&c, e, MLPDI_ROW_0x0a_13);
    case MLPDI_TAG_REGION: return mlpdi_take_row(&c, e, MLPDI_ROW_0x46_15);
    case MLPDI_TAG_CODE:
        MLPDI_OLD(if (mlpdi_layout(d) < 14) return mlpdi_take_row(&c, e, MLPDI_ROW_0x18_8);)
        return mlpdi_take_row(&c, e, MLPDI_ROW_0x18_14);
    case MLPDI_TAG_LOAD:
        if (!mlpdi_take_row(&c, e, MLPDI_ROW_0x22_1)) return 0;
        if (d->walk.key == MLPDI_SUBJECT_CLASS) return mlpdi_take_row(&c, e, MLPDI_ROW_0x1d_1);
        return d->walk.key == MLPDI_SUBJECT_VTABLE && mlpdi_take_row(&c, e, MLPDI_ROW_0x7d_15);
    default: return 0;
    }
}

#ifdef MLPDI_SIMD

/* == vectors ==

   All that differs between AVX2 and NEON. A row is eight 16-bit lanes, and a quad four of 64 bits.

   Varints are decoded in twos, from the 16 bytes around the place where they meet. The seven-bit
   groups of each side are packed into bits 4 to 59 of a lane. On the left, one shift then drops the
   bytes before the varint and aligns it; on the right, a mask drops the bytes after it. */

/* The shift for a varint of 1 to 7 bytes; a longer one has the top bit. */
static const uint8_t mlpdi_shift_of_length[16] = {60, 53, 46, 39, 32, 25, 18, 11, 0x80};

#define MLPDI_SIGNED ((uint64_t)1 << 59)      /* a lane's last bit, once packed */
#define MLPDI_BIT_OF_BYTE 0x8040201008040201u /* byte i has bit i */

enum { MLPDI_LEFT, MLPDI_RIGHT };

#ifdef MLPDI_AVX2
typedef __m128i mlpdi_row;
typedef __m256i mlpdi_quad;

MLPDI_KERNEL __m128i mlpdi_load16(const void *bytes) {
    return _mm_loadu_si128((const __m128i *)bytes);
}

MLPDI_KERNEL __m256i mlpdi_load32(const void *bytes) {
    return _mm256_loadu_si256((const __m256i *)bytes);
}

MLPDI_KERNEL __m128i mlpdi_load8(const void *bytes) {
    return _mm_loadl_epi64((const __m128i *)bytes);
}

/* Bit i is the top bit of byte i, for 32 bytes. */
MLPDI_KERNEL uint32_t mlpdi_top_bits(const uint8_t *bytes) {
    return (uint32_t)_mm256_movemask_epi8(mlpdi_load32(bytes));
}

/* Bit i says whether byte i is `value`, for 32 bytes. */
MLPDI_KERNEL uint32_t mlpdi_equal_bits(const uint8_t *bytes, uint8_t value) {
    __m256i equal = _mm256_cmpeq_epi8(mlpdi_load32(bytes), _mm256_set1_epi8((char)value));
    return (uint32_t)_mm256_movemask_epi8(equal);
}

/* Whether any of the 64 pairs of bytes from here is one of these two. */
MLPDI_KERNEL int mlpdi_has_pair(const uint8_t *bytes, uint16_t one, uint16_t other) {
    __m256i found = _mm256_setzero_si256();
    MLPDI_UNROLL
    for (int i = 0; i < 128; i += 32) {
        const __m256i pairs = mlpdi_load32(bytes + i);
        found = _mm256_or_si256(found, _mm256_cmpeq_epi16(pairs, _mm256_set1_epi16((short)one)));
        found = _mm256_or_si256(found, _mm256_cmpeq_epi16(pairs, _mm256_set1_epi16((short)other)));
    }
    return _mm256_movemask_epi8(found) != 0;
}

/* For each lane, the sum of the ulebs that start at its bytes with a bit in `marks`, counting only
   the first two bytes of each. */
MLPDI_KERNEL mlpdi_quad mlpdi_sum_marked(const uint8_t *bytes, uint32_t marks) {
    const long long each = 0x0101010101010101;
    __m256i spread = _mm256_shuffle_epi8(_mm256_set1_epi32((int)marks),
                                         _mm256_set_epi64x(3 * each, 2 * each, each, 0));
    __m256i bits = _mm256_andnot_si256(spread, _mm256_set1_epi64x((long long)MLPDI_BIT_OF_BYTE));
    const __m256i zero = _mm256_setzero_si256(), digits = _mm256_set1_epi8(0x7f);
    __m256i low = _mm256_and_si256(mlpdi_load32(bytes), _mm256_cmpeq_epi8(bits, zero));
    __m256i high = _mm256_and_si256(mlpdi_load32(bytes + 1), _mm256_cmpgt_epi8(zero, low));
    low = _mm256_sad_epu8(_mm256_and_si256(low, digits), zero);
    high = _mm256_sad_epu8(_mm256_and_si256(high, digits), zero);
    return _mm256_add_epi64(low, _mm256_slli_epi64(high, 7));
}

MLPDI_KERNEL size_t mlpdi_count_bits(uint64_t bits) {
    return (size_t)_mm_popcnt_u64(bits);
}

MLPDI_KERNEL mlpdi_row mlpdi_row_of(uint16_t value) {
    return _mm_set1_epi16((short)value);
}

/* Stores *base plus eight bytes, and adds 8 to *base. */
MLPDI_KERNEL void mlpdi_store_row(uint16_t *out, mlpdi_row *base, const uint64_t *bytes) {
    _mm_storeu_si128((__m128i *)(void *)out,
                     _mm_add_epi16(*base, _mm_cvtepu8_epi16(mlpdi_load8(bytes))));
    *base = _mm_add_epi16(*base, mlpdi_row_of(8));
}

/* Stores the shifts of the 32 tokens that start at these positions. */
MLPDI_KERNEL void mlpdi_store_shifts(uint8_t *out, const uint16_t *starts) {
    __m256i first = _mm256_sub_epi16(mlpdi_load32(starts + 1), mlpdi_load32(starts));
    __m256i second = _mm256_sub_epi16(mlpdi_load32(starts + 17), mlpdi_load32(starts + 16));
    __m256i lengths = _mm256_permute4x64_epi64(_mm256_packus_epi16(first, second), 0xd8);
    __m256i table = _mm256_broadcastsi128_si256(mlpdi_load16(mlpdi_shift_of_length));
    _mm256_storeu_si256((__m256i *)(void *)out,
                        _mm256_shuffle_epi8(table, _mm256_min_epu8(lengths, _mm256_set1_epi8(8))));
}

MLPDI_KERNEL mlpdi_quad mlpdi_quad_of(uint64_t a, uint64_t b, uint64_t c, uint64_t d) {
    return _mm256_set_epi64x((long long)d, (long long)c, (long long)b, (long long)a);
}

/* The eight bytes on one side of each of four places. Both sides share the loads. */
MLPDI_KERNEL mlpdi_quad mlpdi_gather(const uint8_t *const at[4], int side) {
    __m256i even = _mm256_castsi128_si256(mlpdi_load16(at[0] - 8));
    __m256i odd = _mm256_castsi128_si256(mlpdi_load16(at[1] - 8));
    even = _mm256_inserti128_si256(even, mlpdi_load16(at[2] - 8), 1);
    odd = _mm256_inserti128_si256(odd, mlpdi_load16(at[3] - 8), 1);
    return side == MLPDI_LEFT ? _mm256_unpacklo_epi64(even, odd) : _mm256_unpackhi_epi64(even, odd);
}

/* Each byte of `indices` picks one of 16 bytes, or 0 if it is 0xff. */
MLPDI_KERNEL mlpdi_quad mlpdi_pick(const uint8_t *bytes, mlpdi_quad indices) {
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(mlpdi_load16(bytes)), indices);
}

/* `signs` has MLPDI_SIGNED in the lanes that hold an sleb, and `slebs` a bit for each. AVX2 has no
   signed 64-bit shift, so the sign bit's weight is subtracted. */
MLPDI_KERNEL mlpdi_quad mlpdi_decode(mlpdi_quad bytes, mlpdi_quad shifts, mlpdi_quad signs,
                                     unsigned slebs, int side) {
    const __m256i ones = _mm256_set1_epi64x(-1), weights = _mm256_srlv_epi64(signs, shifts);
    __m256i by7 = _mm256_and_si256(bytes, _mm256_set1_epi8(0x7f));
    __m256i by14 = _mm256_maddubs_epi16(_mm256_set1_epi16(-0x7fff), by7); /* times 1 and 128 */
    __m256i by28 = _mm256_madd_epi16(by14, _mm256_set1_epi32(0x40000001));
    __m256i packed = _mm256_sllv_epi32(by28, _mm256_set1_epi64x(4));
    if (side == MLPDI_LEFT) {
        __m256i values = _mm256_srlv_epi64(_mm256_xor_si256(packed, signs), shifts);
        return slebs ? _mm256_sub_epi64(values, weights) : values;
    }
    __m256i values = _mm256_srli_epi64(packed, 4);
    __m256i digits = _mm256_xor_si256(_mm256_srli_epi64(ones, 4), signs);
    digits = slebs == 0xf ? _mm256_add_epi64(weights, ones) : _mm256_srlv_epi64(digits, shifts);
    return _mm256_sub_epi64(_mm256_and_si256(values, digits), _mm256_and_si256(values, weights));
}

#define MLPDI_BINARY(name, avx2, neon)                                                             \
    MLPDI_KERNEL mlpdi_quad name(mlpdi_quad a, mlpdi_quad b) {                                     \
        return avx2(a, b);                                                                         \
    }

/* a b c d -> c d 0 0 */
MLPDI_KERNEL mlpdi_quad mlpdi_lower(mlpdi_quad q) {
    return _mm256_permute2x128_si256(q, q, 0x81);
}

/* a b c d -> a b a b */
MLPDI_KERNEL mlpdi_quad mlpdi_low_twice(mlpdi_quad q) {
    return _mm256_inserti128_si256(q, _mm256_castsi256_si128(q), 1);
}

MLPDI_KERNEL uint64_t mlpdi_first(mlpdi_quad q) {
    return (uint64_t)_mm_cvtsi128_si64(_mm256_castsi256_si128(q));
}

MLPDI_KERNEL void mlpdi_store(void *out, mlpdi_quad q) {
    _mm256_storeu_si256((__m256i *)out, q);
}

MLPDI_KERNEL void mlpdi_store_halves(void *low, void *high, mlpdi_quad q) {
    _mm_storeu_si128((__m128i *)low, _mm256_castsi256_si128(q));
    _mm_storeu_si128((__m128i *)high, _mm256_extracti128_si256(q, 1));
}

#else /* NEON: the same functions, with a quad in two registers. */
typedef uint16x8_t mlpdi_row;
typedef uint64x2_t mlpdi_pair;
typedef struct mlpdi_quad {
    mlpdi_pair low, high;
} mlpdi_quad;

MLPDI_KERNEL mlpdi_quad mlpdi_halves(mlpdi_pair low, mlpdi_pair high) {
    mlpdi_quad q = {low, high};
    return q;
}

/* One bit for each byte of two comparisons. */
MLPDI_KERNEL uint32_t mlpdi_bits(uint8x16_t low, uint8x16_t high) {
    uint8x16_t weights = vreinterpretq_u8_u64(vdupq_n_u64(MLPDI_BIT_OF_BYTE));
    uint8x16_t sums = vpaddq_u8(vandq_u8(low, weights), vandq_u8(high, weights));
    sums = vpaddq_u8(sums, sums);
    return vgetq_lane_u32(vreinterpretq_u32_u8(vpaddq_u8(sums, sums)), 0);
}

MLPDI_KERNEL uint32_t mlpdi_top_bits(const uint8_t *bytes) {
    uint8x16_t top = vdupq_n_u8(0x80);
    return mlpdi_bits(vtstq_u8(vld1q_u8(bytes), top), vtstq_u8(vld1q_u8(bytes + 16), top));
}

MLPDI_KERNEL uint32_t mlpdi_equal_bits(const uint8_t *bytes, uint8_t value) {
    uint8x16_t all = vdupq_n_u8(value);
    return mlpdi_bits(vceqq_u8(vld1q_u8(bytes), all), vceqq_u8(vld1q_u8(bytes + 16), all));
}

MLPDI_KERNEL int mlpdi_has_pair(const uint8_t *bytes, uint16_t one, uint16_t other) {
    uint16x8_t found = vdupq_n_u16(0);
    MLPDI_UNROLL
    for (int i = 0; i < 128; i += 16) {
        const uint16x8_t pairs = vreinterpretq_u16_u8(vld1q_u8(bytes + i));
        found = vorrq_u16(found, vceqq_u16(pairs, vdupq_n_u16(one)));
        found = vorrq_u16(found, vceqq_u16(pairs, vdupq_n_u16(other)));
    }
    return vmaxvq_u16(found) != 0;
}

MLPDI_KERNEL mlpdi_pair mlpdi_sum_half(const uint8_t *bytes, uint32_t marks) {
    uint8x16_t spread = vcombine_u8(vdup_n_u8((uint8_t)marks), vdup_n_u8((uint8_t)(marks >> 8)));
    uint8x16_t marked = vtstq_u8(spread, vreinterpretq_u8_u64(vdupq_n_u64(MLPDI_BIT_OF_BYTE)));
    uint8x16_t low = vandq_u8(vld1q_u8(bytes), marked), digits = vdupq_n_u8(0x7f);
    uint8x16_t high = vandq_u8(vandq_u8(vld1q_u8(bytes + 1), digits), vcgtq_u8(low, digits));
    uint16x8_t sums = vpadalq_u8(vshlq_n_u16(vpaddlq_u8(high), 7), vandq_u8(low, digits));
    return vpaddlq_u32(vpaddlq_u16(sums));
}

MLPDI_KERNEL mlpdi_quad mlpdi_sum_marked(const uint8_t *bytes, uint32_t marks) {
    return mlpdi_halves(mlpdi_sum_half(bytes, marks), mlpdi_sum_half(bytes + 16, marks >> 16));
}

MLPDI_KERNEL size_t mlpdi_count_bits(uint64_t bits) {
    return (size_t)__builtin_popcountll(bits);
}

MLPDI_KERNEL mlpdi_row mlpdi_row_of(uint16_t value) {
    return vdupq_n_u16(value);
}

MLPDI_KERNEL void mlpdi_store_row(uint16_t *out, mlpdi_row *base, const uint64_t *bytes) {
    vst1q_u16(out, vaddw_u8(*base, vcreate_u8(*bytes)));
    *base = vaddq_u16(*base, mlpdi_row_of(8));
}

MLPDI_KERNEL void mlpdi_store_shifts(uint8_t *out, const uint16_t *starts) {
    for (int i = 0; i < 32; i += 8) {
        uint8x8_t lengths = vqmovn_u16(vsubq_u16(vld1q_u16(starts + i + 1), vld1q_u16(starts + i)));
        vst1_u8(out + i,
                vqtbl1_u8(vld1q_u8(mlpdi_shift_of_length), vmin_u8(lengths, vdup_n_u8(8))));
    }
}

MLPDI_KERNEL mlpdi_quad mlpdi_quad_of(uint64_t a, uint64_t b, uint64_t c, uint64_t d) {
    return mlpdi_halves(vcombine_u64(vcreate_u64(a), vcreate_u64(b)),
                        vcombine_u64(vcreate_u64(c), vcreate_u64(d)));
}

MLPDI_KERNEL mlpdi_quad mlpdi_gather(const uint8_t *const at[4], int side) {
    const int from = side == MLPDI_LEFT ? -8 : 0;
    uint8x16_t low = vcombine_u8(vld1_u8(at[0] + from), vld1_u8(at[1] + from));
    uint8x16_t high = vcombine_u8(vld1_u8(at[2] + from), vld1_u8(at[3] + from));
    return mlpdi_halves(vreinterpretq_u64_u8(low), vreinterpretq_u64_u8(high));
}

MLPDI_KERNEL mlpdi_quad mlpdi_pick(const uint8_t *bytes, mlpdi_quad indices) {
    uint8x16_t table = vld1q_u8(bytes);
    return mlpdi_halves(
        vreinterpretq_u64_u8(vqtbl1q_u8(table, vreinterpretq_u8_u64(indices.low))),
        vreinterpretq_u64_u8(vqtbl1q_u8(table, vreinterpretq_u8_u64(indices.high))));
}

/* Each shift-and-insert also overwrites the continuation bit below it. */
MLPDI_KERNEL mlpdi_pair mlpdi_decode_pair(mlpdi_pair bytes, mlpdi_pair shifts, mlpdi_pair signs,
                                          unsigned slebs, int side) {
    uint16x8_t by7 = vreinterpretq_u16_u64(bytes);
    uint32x4_t by14 = vreinterpretq_u32_u16(vsliq_n_u16(by7, vshrq_n_u16(by7, 8), 7));
    uint64x2_t by28 = vreinterpretq_u64_u32(vsliq_n_u32(by14, vshrq_n_u32(by14, 16), 14));
    uint64x2_t by56 = vsliq_n_u64(by28, vshrq_n_u64(by28, 32), 28);
    int64x2_t right = vsubq_s64(vdupq_n_s64(-4), vreinterpretq_s64_u64(shifts));
    uint64x2_t top = side == MLPDI_LEFT ? vshlq_n_u64(by56, 8) : vshlq_u64(by56, vnegq_s64(right));
    uint64x2_t as_sleb = vreinterpretq_u64_s64(vshlq_s64(vreinterpretq_s64_u64(top), right));
    if (slebs == 0 || slebs == 0xf) return slebs ? as_sleb : vshlq_u64(top, right);
    return vbslq_u64(vtstq_u64(signs, signs), as_sleb, vshlq_u64(top, right));
}

MLPDI_KERNEL mlpdi_quad mlpdi_decode(mlpdi_quad bytes, mlpdi_quad shifts, mlpdi_quad signs,
                                     unsigned slebs, int side) {
    return mlpdi_halves(mlpdi_decode_pair(bytes.low, shifts.low, signs.low, slebs, side),
                        mlpdi_decode_pair(bytes.high, shifts.high, signs.high, slebs, side));
}

#define MLPDI_BINARY(name, avx2, neon)                                                             \
    MLPDI_KERNEL mlpdi_quad name(mlpdi_quad a, mlpdi_quad b) {                                     \
        return mlpdi_halves(neon(a.low, b.low), neon(a.high, b.high));                             \
    }

MLPDI_KERNEL mlpdi_pair mlpdi_shift_pair(mlpdi_pair pair, mlpdi_pair bits) {
    return vshlq_u64(pair, vreinterpretq_s64_u64(bits));
}

MLPDI_KERNEL mlpdi_quad mlpdi_lower(mlpdi_quad q) {
    return mlpdi_halves(q.high, vdupq_n_u64(0));
}

MLPDI_KERNEL mlpdi_quad mlpdi_low_twice(mlpdi_quad q) {
    return mlpdi_halves(q.low, q.low);
}

MLPDI_KERNEL uint64_t mlpdi_first(mlpdi_quad q) {
    return vgetq_lane_u64(q.low, 0);
}

MLPDI_KERNEL void mlpdi_store_halves(void *low, void *high, mlpdi_quad q) {
    vst1q_u8((uint8_t *)low, vreinterpretq_u8_u64(q.low));
    vst1q_u8((uint8_t *)high, vreinterpretq_u8_u64(q.high));
}

MLPDI_KERNEL void mlpdi_store(void *out, mlpdi_quad q) {
    mlpdi_store_halves(out, (uint8_t *)out + 16, q);
}
#endif

MLPDI_BINARY(mlpdi_add, _mm256_add_epi64, vaddq_u64)
MLPDI_BINARY(mlpdi_and, _mm256_and_si256, vandq_u64)
MLPDI_BINARY(mlpdi_shift_left, _mm256_sllv_epi64, mlpdi_shift_pair)
MLPDI_BINARY(mlpdi_evens, _mm256_unpacklo_epi64, vzip1q_u64) /* a b c d, e f g h -> a e c g */
MLPDI_BINARY(mlpdi_odds, _mm256_unpackhi_epi64, vzip2q_u64)  /* likewise -> b f d h */

/* Passes over blocks in which no file header starts. Wherever the four bytes of its magic lie, an
   even place has its "ZP" or its "PM". The result is before `end`. */
MLPDI_VECTOR MLPDI_NOINLINE const uint8_t *mlpdi_skip_to_magic(const uint8_t *at,
                                                               const uint8_t *end) {
    while (end - at > 128 + 2 && !mlpdi_has_pair(at + 2, 'Z' | 'P' << 8, 'P' | 'M' << 8)) at += 128;
    return at;
}

#endif /* MLPDI_SIMD */

/* == window ==

   Readers see only the bytes that are clear of gaps and resets, so none of them has to know of
   either. When a stream's bytes run out, nothing is decoded until those that are awaited have come,
   so a record is tried a few times however it arrives. */

static size_t mlpdi_at_hand(const mlpd_decoder *d) {
    return (size_t)(d->window.clear - d->window.at);
}

static size_t mlpdi_free_space(const mlpd_decoder *d) {
    return d->window.size - (size_t)(d->window.end - d->window.bytes);
}

/* Follows the bytes after `from`, which have been moved to `to`. */
static void mlpdi_relocate(mlpdi_window *w, const uint8_t *from, uint8_t *to) {
    mlpdi_copy(to, from, (size_t)(w->end - from));
    if (w->gap) w->gap = to + (w->gap - from);
    w->clear = to + (w->clear - from);
    w->end = to + (w->end - from);
}

/* Moves the bytes that are still needed to the start of `bytes`, the same storage or a larger. */
static void mlpdi_move_window(mlpd_decoder *d, uint8_t *bytes) {
    mlpdi_window *w = &d->window;
    const uint8_t *from = MLPDI_SEEKS && w->held ? w->held : w->at;
    w->origin = mlpdi_offset(d, from) - (uint64_t)(uintptr_t)bytes;
    w->at = w->limit = bytes + (w->at - from);
    if (MLPDI_SEEKS && w->held) w->held = bytes;
    mlpdi_relocate(w, from, w->bytes = bytes);
}

static int mlpdi_is_pointer_size(uint32_t size) {
    return size == 4 || size == 8;
}

/* Whether a file header starts at `at`: MLPDI_RESET, NO_FAULT, or SHORT if it is too soon to tell.
   Records can hold its magic by chance, so its pointer size and its flags of 0 have to fit too. */
MLPDI_COLD mlpdi_fault mlpdi_test_for_reset(const uint8_t *at, const uint8_t *end, int is_final) {
    enum { MAJOR = 4, POINTER_SIZE = 7, OLD_FLAGS = 20, FLAGS = 28, SHORTEST_HEADER = 32 };
    static const uint8_t magic[] = {1, MLPDI_FILE_MAGIC, 'P', 'M'};
    for (size_t i = 0; i < sizeof magic; i++) {
        if (at + i == end) return is_final ? MLPDI_NO_FAULT : MLPDI_SHORT;
        if (at[i] != magic[i]) return MLPDI_NO_FAULT;
    }
    if (end - at > POINTER_SIZE && !mlpdi_is_pointer_size(at[POINTER_SIZE])) return MLPDI_NO_FAULT;
    if (end - at < SHORTEST_HEADER) return is_final ? MLPDI_RESET : MLPDI_SHORT;
    const uint8_t *flags = at + (at[MAJOR] >= 3 ? FLAGS : OLD_FLAGS);
    return flags[0] | flags[1] | flags[2] | flags[3] ? MLPDI_NO_FAULT : MLPDI_RESET;
}

/* Passes over bytes at which no file's magic starts, but not over the last before `end`. */
static MLPDI_FORCED const uint8_t *mlpdi_find_magic(const uint8_t *at, const uint8_t *end) {
#ifdef MLPD_NO_LIBC /* at[3] is a letter of any magic that starts at one of the three before it */
    while (end - at > 3 && (at[3] < 'M' || at[3] > 'Z')) at += 3;
    return at;
#else
    return mlpdi_find(at + 1, end, MLPDI_FILE_MAGIC) - 1; /* rarer than the 01 before it */
#endif
}

/* Moves window.clear on, to a set distance after `from` at most. Returns MLPDI_RESET or MLPDI_GAP
   if that stops it. Bytes that may yet become a header stay unclear. */
static mlpdi_fault mlpdi_clear_ahead(mlpd_decoder *d, const uint8_t *from) {
    mlpdi_window *w = &d->window;
    const uint8_t *at = w->clear, *end = w->gap ? w->gap : w->end;
    const ptrdiff_t ahead =
        MLPDI_HAS_QUEUE && d->bursts.simd ? MLPDI_SIMD_AHEAD : MLPDI_SEARCH_AHEAD;
    const uint8_t *to = end - from > ahead && !MLPDI_FOR_SIZE ? from + ahead : end;
    for (; at < to; at++) {
        const uint8_t *found = mlpdi_find_magic(at, to);
#ifdef MLPDI_SIMD /* A 'Z' is rare in most logs, but some have one in every record. */
        if (d->bursts.simd && found - at < 128) found = mlpdi_skip_to_magic(found, to);
#endif
        if (*(at = found) != 1) continue;
        if (at == w->at && d->framing.stage != MLPDI_IN_BUFFER) continue; /* it cuts nothing */
        mlpdi_fault fault = mlpdi_test_for_reset(at, end, w->gap || d->input.has_ended);
        if (fault) return w->clear = at, fault == MLPDI_RESET ? fault : MLPDI_NO_FAULT;
    }
    return (w->clear = at) == w->gap ? MLPDI_GAP : MLPDI_NO_FAULT;
}

/* Takes in the bytes that have been put after d->window.end, and counts those that are awaited. */
static MLPDI_FORCED void mlpdi_receive(mlpd_decoder *d, size_t count) {
    const uint8_t *byte = d->window.end, *end = d->window.end = byte + count,
                  mask = d->input.wait_mask;
    size_t awaited = d->input.awaited;
    if (mask == 0x80 && count / 4 >= awaited) awaited = 0; /* very likely, and not worth a look */
    for (; awaited && byte != end; byte++)
        if (!(*byte & mask)) awaited--;
    d->input.awaited = awaited;
}

/* Returns 0 if the stream has nothing yet. A failure is kept until all before it is decoded. */
static int mlpdi_call_back(mlpd_decoder *d) {
    size_t room = mlpdi_free_space(d);
    ptrdiff_t count = d->input.read(d->input.user, d->window.bytes + d->window.size - room, room);
    if (count == MLPD_READ_AGAIN) return 0;
    d->input.has_failed = count < 0 || (size_t)count > room;
    d->input.has_ended = count == MLPD_READ_END || d->input.has_failed;
    if (!d->input.has_ended) mlpdi_receive(d, (size_t)count);
    return 1;
}

/* Returns 1 once the wait is over, the window is full or the input has ended. */
static int mlpdi_fill(mlpd_decoder *d) {
    while (d->input.awaited && !d->input.has_ended) {
        /* Moving early costs one partial event, and keeps short reads within the cache. */
        int is_due = !MLPDI_FOR_SIZE && !d->window.held &&
                     (size_t)(d->window.at - d->window.bytes) > d->window.size / 4;
        if (is_due || !mlpdi_free_space(d)) mlpdi_move_window(d, d->window.bytes);
        if (!mlpdi_free_space(d)) break;
        if ((d->input.is_starved = !d->input.refill) != 0 || !d->input.refill(d)) return 0;
    }
    d->input.awaited = 0;
    return 1;
}

/* Whether a buffer starts in the window, which means that its event has run over its own's end. */
static int mlpdi_hides_header(const mlpd_decoder *d) {
    const uint32_t buffer_magic = 0x014c504d;
    uint32_t last_four = 0;
    for (const uint8_t *byte = d->window.at + 1; byte < d->window.clear; byte++)
        if ((last_four = last_four << 8 | *byte) == buffer_magic) return 1;
    return 0;
}

/* Makes room in a window that one event fills. It drops the middle of the longest string, or all
   that has been walked of a record that is left out. */
static int mlpdi_shorten_event(mlpd_decoder *d) {
    mlpdi_cuts *cuts = &d->cuts;
    uint8_t *event = d->window.bytes;
    size_t from = cuts->spare_begin, to = from + cuts->spare_size;
    if (d->walk.step && mlpdi_is_passing(d)) {
        const int is_in_string = mlpdi_op(d->walk.step) == MLPDI_STR;
        if (!is_in_string && mlpdi_hides_header(d)) return 0;
        to = (is_in_string ? mlpdi_at_hand(d) : d->walk.done) - MLPDI_KEPT_TAIL;
        from = 1;
        d->walk.done = from + MLPDI_KEPT_TAIL;
    } else if (cuts->spare_size && cuts->dropped < MLPD_MAX_BUFFER) {
        if (!(cuts->strings & cuts->spare_string)) {
            for (int i = 0; i < 3 && (event[from] & 0xc0) == 0x80; i++) from--; /* whole UTF-8 */
            event[from++] = 0;
        }
        cuts->strings |= cuts->spare_string;
        d->walk.step = NULL;
    } else {
        return 0;
    }
    mlpdi_relocate(&d->window, event + to, event + from);
    cuts->dropped += (uint32_t)(to - from);
    cuts->last_drop = from;
    cuts->spare_size = 0;
    return 1;
}

/* Gives up on the next `size` bytes at hand. */
static void mlpdi_discard(mlpd_decoder *d, size_t size) {
    if (!d->framing.skips_noise) d->framing.lost += d->cuts.dropped + size;
    mlpdi_move_to(d, d->window.limit = d->window.at + size);
}

/* Whether bytes that make no sense are to be expected, and so are not reported. */
static int mlpdi_is_searching(const mlpd_decoder *d) {
    return d->framing.stage == MLPDI_SCANNING || d->framing.skips_noise;
}

/* Reports the fault, unless it is noise. If decoding can go on, it does so with a scan. That starts
   at the gap or the reset, or as soon after the first byte of what failed as the window allows. */
MLPDI_NOINLINE mlpd_status mlpdi_fail(mlpd_decoder *d, mlpdi_fault fault) {
    const int is_noise = fault == MLPDI_GAP ? d->framing.skips_noise : mlpdi_is_searching(d);
    const mlpd_status status = is_noise ? MLPD_OK : mlpdi_report(d, fault);
    size_t skipped = mlpdi_at_hand(d);
    if (!mlpd_can_continue(status)) return status;
    if (fault == MLPDI_GAP) {
        d->window.gap = d->input.has_second_gap ? d->window.end : NULL;
        d->input.has_second_gap = 0;
        d->input.can_feed = !d->input.has_ended;
    } else if (fault != MLPDI_RESET && skipped) {
        skipped = d->cuts.last_drop ? d->cuts.last_drop : 1;
    }
    mlpdi_discard(d, skipped);
    d->framing.stage = MLPDI_SCANNING;
    d->framing.owes_confirmation = 0;
    return status;
}

/* Says what has to arrive before a short read is worth another try. */
static void mlpdi_await(mlpd_decoder *d) {
    const size_t have = mlpdi_at_hand(d);
    d->input.wait_mask = 0;
    d->input.awaited = 1;
    if (d->window.clear != d->window.end) return; /* any byte can clear those before it */
    if (d->walk.step)
        mlpdi_await_fields(d);
    else if (have > 2048) /* Reading a long file header again for every byte would be quadratic. */
        d->input.awaited = have / 8;
    else if (d->framing.stage == MLPDI_AT_HEADER && have < MLPDI_BUFFER_HEADER_SIZE)
        d->input.awaited = MLPDI_BUFFER_HEADER_SIZE - have;
}

/* Arranges for more input after a short read, or reports `if_ended` when there is none. */
static mlpd_status mlpdi_need_more(mlpd_decoder *d, mlpdi_fault if_ended) {
    const uint8_t *clear = d->window.clear;
    if (clear != d->window.end || d->window.gap) {
        /* A long string is read again after each search, so each goes twice as far. */
        const size_t have = mlpdi_at_hand(d), left = (size_t)(d->window.end - clear);
        mlpdi_fault fault = mlpdi_clear_ahead(d, clear + (have < left ? have : left));
        if (d->window.clear != clear) return MLPD_OK;
        if (fault) return mlpdi_fail(d, fault);
    }
    if (d->input.has_ended) {
        mlpd_status status = mlpdi_report(d, d->input.has_failed ? MLPDI_NO_READ : if_ended);
        mlpdi_discard(d, mlpdi_at_hand(d));
        return status;
    }
    mlpdi_await(d);
    if ((size_t)(d->window.end - d->window.at) < d->window.size || mlpdi_shorten_event(d))
        return MLPD_OK;
    d->input.awaited = 0;
    return mlpdi_fail(d, MLPDI_LONG_EVENT);
}

/* == framing ==

   A log is a file header and any number of buffers, with no trailer, index or checksum. */

/* Returns the letter of either header, or 0 and a fault. */
static uint32_t mlpdi_read_magic(mlpdi_cursor *c) {
    const mlpd_decoder *d = c->d;
    uint32_t first = mlpdi_u8(c), letter = first == 1 ? mlpdi_u8(c) : 0;
    if (first == 0x1f && d->framing.stage == MLPDI_AT_START && mlpdi_u8(c) == 0x8b)
        mlpdi_refuse(c, MLPDI_COMPRESSED);
    if ((letter == MLPDI_FILE_MAGIC ||
         (letter == MLPDI_BUFFER_MAGIC && (d->recording.layout | d->framing.assume_format))) &&
        mlpdi_u8(c) == 'P' && mlpdi_u8(c) == 'M')
        return letter;
    return mlpdi_refuse(c, d->recording.layout ? MLPDI_BAD_BUFFER : MLPDI_NO_HEADER);
}

/* What stands in for a file header that the input lacks. A real one overwrites it. */
static void mlpdi_assume_header(const mlpd_decoder *d, mlpd_header *h) {
    mlpdi_clear(h, sizeof *h);
    h->offset = mlpdi_here(d);
    h->pointer_size = d->framing.assume_pointer_size;
    h->options.data = h->cpu.data = h->os.data = "";
}

/* A header string: its size u32, counting the zero, and a str. */
static void mlpdi_read_header_string(mlpdi_cursor *c, mlpd_string *string, uint32_t bit) {
    const uint32_t size = (uint32_t)mlpdi_fixed(c, 4);
    if (size > MLPD_MAX_HEADER_STRING) mlpdi_refuse(c, MLPDI_LONG_HEADER);
    if (size) mlpdi_str(c, string, bit);
    if (size && !string->cut && string->length != size - 1) mlpdi_refuse(c, MLPDI_BAD_HEADER);
    if (c->fault) mlpdi_no_str(string);
}

/* Whether a header after the first can be believed. A device keeps its runtime when it resets, so a
   format that cannot be read, or that this profiler never wrote, is a flipped bit. */
static int mlpdi_can_follow(uint32_t major, uint32_t format) {
    const uint32_t layout = format == 16 && major < 3 ? 15 : format;
    return layout >= MLPD_OLDEST_FORMAT && format <= MLPD_NEWEST_FORMAT &&
           (major > 0) == (format > 12);
}

/* The file header depends on the profiler's major version, not on the format. After the magic:
     major u8, minor u8, format u8, pointer size u8, wall clock u64, event clock u64 (major 3+),
     timer overhead u32, flags u32, process id u32, port u16,
     and an unused u16 (major 0) or three strings: options, CPU and OS.
   h->format is left 0 unless all before the strings is sound. */
static void mlpdi_read_file_header(mlpdi_cursor *c, mlpd_header *h) {
    const uint32_t versions = (uint32_t)mlpdi_fixed(c, 4);
    const uint8_t major = h->profiler_major = (uint8_t)versions, format = (uint8_t)(versions >> 16);
    h->profiler_minor = (uint8_t)(versions >> 8);
    h->pointer_size = (uint8_t)(versions >> 24);
    /* Both are 0 in a buffer header whose 'L' has become a 'Z'. */
    if (!format && !h->pointer_size && c->d->recording.layout) mlpdi_refuse(c, MLPDI_BAD_BUFFER);
    if (!format || !mlpdi_is_pointer_size(h->pointer_size)) mlpdi_refuse(c, MLPDI_BAD_HEADER);
    if (c->d->recording.header.format && !mlpdi_can_follow(major, format))
        mlpdi_refuse(c, MLPDI_BAD_HEADER);
    if (format > MLPD_NEWEST_FORMAT) mlpdi_refuse(c, MLPDI_TOO_NEW);
    h->start_unix_ms = mlpdi_fixed(c, 8);
    if (major >= 3) h->start_time = mlpdi_fixed(c, 8);
    h->timer_overhead = (uint32_t)mlpdi_fixed(c, 8);
    h->pid = (uint32_t)mlpdi_fixed(c, 4);
    h->port = (uint16_t)mlpdi_fixed(c, major ? 2 : 4);
    if (!c->fault) h->format = format;
    if (!major) return;
    mlpdi_read_header_string(c, &h->options, 1);
    mlpdi_read_header_string(c, &h->cpu, 2);
    mlpdi_read_header_string(c, &h->os, 4);
}

/* Copies a header string out of the window into `room` bytes, and returns the end of the copy. */
static char *mlpdi_keep_string(mlpd_string *string, char *to, size_t room) {
    if (string->length >= room) {
        string->length = (uint32_t)room - 1;
        string->cut = 1;
    }
    mlpdi_copy(to, string->data, (size_t)string->length);
    to[string->length] = 0;
    string->data = to;
    return to + string->length + 1;
}

static void mlpdi_keep_strings(mlpd_decoder *d) {
    const size_t size = d->recording.text_size;
    char *next = mlpdi_keep_string(&d->recording.header.cpu, d->recording.text, size / 4);
    next = mlpdi_keep_string(&d->recording.header.os, next, size / 4);
    mlpdi_keep_string(&d->recording.header.options, next,
                      size - (size_t)(next - d->recording.text));
}

static void mlpdi_adopt_header(mlpd_decoder *d, const mlpd_header *h) {
    mlpdi_copy(&d->recording.header, h, sizeof *h);
    if (d->recording.keep_strings) {
        d->recording.keep_strings(d);
    } else if (d->window.bytes) {
        d->recording.header.cpu.data = "";
        d->recording.header.cpu.length = 0;
        d->recording.header.cpu.cut = 1;
        d->recording.header.options = d->recording.header.os = d->recording.header.cpu;
    }
    d->framing.skips_noise = 0;
    d->recording.layout = h->format;
    d->recording.pointer_mask = h->pointer_size == 4 ? UINT32_MAX : UINT64_MAX;
    if (MLPDI_HAS_OLD) {
        if (h->format == 16 && h->profiler_major < 3 && !h->assumed) d->recording.layout = 15;
        d->recording.slots_from = h->format >= (h->assumed ? 15 : 16) ? 0 : UINT64_MAX;
    }
    if (MLPDI_SEEKS) {
        d->recording.is_settled = h->format != 15 || h->assumed;
        d->framing.has_span = 0;
    }
}

/* The buffer header, after the magic: the size of its records u32, then as u64 the time, the
   pointer base, the object base (in units of 8 bytes), the thread and the first method's base. */
static void mlpdi_read_buffer_header(mlpdi_cursor *c, mlpdi_place *place) {
    uint32_t size = (uint32_t)mlpdi_fixed(c, 4);
    if (size > MLPD_MAX_BUFFER) mlpdi_refuse(c, MLPDI_LONG_BUFFER);
    for (size_t at = 0; at <= offsetof(mlpdi_place, method); at += sizeof(uint64_t))
        *(uint64_t *)(void *)((uint8_t *)place + at) = mlpdi_fixed(c, 8);
    place->buffer_end = mlpdi_here(c->d) + (MLPDI_BUFFER_HEADER_SIZE + size);
    place->counter_tag = place->counters_left = 0;
    if (MLPDI_SEEKS && size == 0) place->time = 0;
}

/* Reads either header, and returns its letter. h->format is 0 unless this begins a recording, or is
   the first sound buffer of one that is being joined. */
static uint32_t mlpdi_read_any_header(mlpdi_cursor *c, mlpd_header *h) {
    mlpd_decoder *d = c->d;
    const uint32_t letter = mlpdi_read_magic(c);
    h->format = 0;
    if (letter == MLPDI_BUFFER_MAGIC) mlpdi_read_buffer_header(c, &d->place);
    if (c->fault || (letter == MLPDI_BUFFER_MAGIC && d->recording.layout)) return letter;
    mlpdi_assume_header(d, h);
    if (letter == MLPDI_FILE_MAGIC) {
        mlpdi_read_file_header(c, h);
    } else {
        h->format = d->framing.assume_format;
        h->assumed = 1;
        c->at = d->window.at;
    }
    return letter;
}

/* Adds what has been read of the current buffer. Returns 0 if it is empty or zeroed. */
static int mlpdi_widen_span(const mlpd_decoder *d, mlpd_span *span) {
    int is_first = !d->framing.has_span;
    uint64_t records = d->framing.buffer_offset + MLPDI_BUFFER_HEADER_SIZE;
    if (!d->place.time && (d->place.buffer_end == records || d->error.offset == records)) return 0;
    if (is_first || mlpdi_is_before(d->framing.buffer_time, span->begin))
        span->begin = d->framing.buffer_time;
    if (is_first || mlpdi_is_before(span->end, d->place.time)) span->end = d->place.time;
    return 1;
}

/* Lets the record readers see what is at hand of the current buffer. */
static void mlpdi_set_limit(mlpd_decoder *d) {
    uint32_t rest = mlpdi_rest_of_buffer(d, d->window.at);
    d->window.limit = rest < mlpdi_at_hand(d) ? d->window.at + (size_t)rest : d->window.clear;
}

/* What it means if the input ends while we want a header. */
static mlpdi_fault mlpdi_ending(const mlpd_decoder *d) {
    size_t have = mlpdi_at_hand(d);
    if (d->framing.stage == MLPDI_AT_START)
        return !have ? MLPDI_NO_BYTES : d->window.at[0] == 1 ? MLPDI_CUT_HEADER : MLPDI_NO_HEADER;
    if (have >= (d->framing.stage == MLPDI_SCANNING ? 4u : 1u)) return MLPDI_CUT_HEADER;
    return d->framing.skips_noise ? MLPDI_NO_HEADER : MLPDI_FINISHED;
}

/* Takes a file header, or an assumed one, that has been read as far as it is sound. */
static mlpd_status mlpdi_begin_recording(mlpd_decoder *d, mlpdi_cursor *c, const mlpd_header *h) {
    if (MLPDI_SEEKS && d->window.held) return MLPD_NEW_RECORDING; /* time order empties first */
    if (!h->format) { /* Unless it is noise, what follows is not of the recording before. */
        if (!mlpdi_is_searching(d) || mlpdi_is_pointer_size(h->pointer_size))
            d->recording.layout = 0;
        return mlpdi_fail(d, c->fault);
    }
    mlpd_status status = d->recording.header.format ? mlpdi_report(d, MLPDI_RESTART) : MLPD_OK;
    mlpdi_adopt_header(d, h);
    d->framing.stage = MLPDI_AT_HEADER;
    if (d->recording.layout < MLPD_OLDEST_FORMAT) return mlpdi_report(d, MLPDI_TOO_OLD);
    /* If only the strings are bad, the events can still be read. */
    if (c->fault && status == MLPD_OK) return mlpdi_fail(d, c->fault);
    if (c->fault) c->at = d->window.at + (d->cuts.last_drop ? d->cuts.last_drop : 1);
    mlpdi_move_to(d, d->window.limit = c->at);
    return status;
}

/* Takes the header that should be here, or in a scan tries the next candidate. */
static mlpd_status mlpdi_next_header(mlpd_decoder *d) {
    mlpdi_framing *f = &d->framing;
    mlpd_header header;
    if (f->stage == MLPDI_SCANNING && !d->cuts.dropped)
        mlpdi_discard(d, (size_t)(mlpdi_find(d->window.at, d->window.clear, 1) - d->window.at));
    if (MLPDI_SEEKS && mlpdi_here(d) >= f->stop_offset) return mlpdi_report(d, MLPDI_FINISHED);
    mlpdi_cursor c = mlpdi_begin(d, d->window.clear);
    const uint32_t letter = mlpdi_read_any_header(&c, &header);
    const int is_at_end = d->input.has_ended && d->window.at == d->window.end && !d->window.gap;
    if (f->owes_confirmation && (letter || is_at_end)) {
        f->owes_confirmation = 0;
        return MLPD_CONFIRMED;
    }
    if (c.fault == MLPDI_SHORT) return mlpdi_need_more(d, mlpdi_ending(d));
    if (c.fault == MLPDI_TOO_NEW || c.fault == MLPDI_COMPRESSED) return mlpdi_report(d, c.fault);
    if (header.format || c.fault == MLPDI_BAD_HEADER) return mlpdi_begin_recording(d, &c, &header);
    if (c.fault) return mlpdi_fail(d, c.fault);
    if (MLPDI_SEEKS) f->buffer_offset = mlpdi_here(d), f->buffer_time = d->place.time;
    if (MLPDI_SEEKS && !f->has_span) f->span.begin = f->span.end = 0;
    f->stage = MLPDI_IN_BUFFER;
    f->owes_confirmation = f->confirms;
    mlpdi_move_to(d, d->window.limit = c.at);
    return MLPD_OK;
}

/* Deals with whatever stopped the record readers. */
static mlpd_status mlpdi_leave_records(mlpd_decoder *d, mlpdi_fault fault) {
    const uint32_t longest_lists = (uint32_t)MLPD_MAX_LIST * sizeof(mlpd_root);
    const int fit = MLPDI_HAS_LISTS && (size_t)longest_lists == longest_lists; /* not in 16 bits */
    if (fault == MLPDI_LIST_SPACE && fit && mlpdi_set_list_size(d, (size_t)longest_lists))
        return MLPD_OK;
    if (fault != MLPDI_SHORT) return mlpdi_fail(d, fault);
    uint32_t rest = mlpdi_rest_of_buffer(d, d->window.at);
    if (rest > mlpdi_at_hand(d)) return mlpdi_need_more(d, MLPDI_CUT_BUFFER);
    if (rest) return mlpdi_fail(d, fault);
    d->framing.stage = MLPDI_AT_HEADER;
    if (!d->place.counter_tag) return MLPD_OK;
    return mlpdi_report(d, fault); /* the buffer ends between counters, and the next is unharmed */
}

/* Takes one step of all that is not reading a record. MLPD_OK means: try to read one now. */
MLPDI_COLD mlpd_status mlpdi_advance(mlpd_decoder *d, mlpdi_fault fault) {
    if (d->framing.stage == MLPDI_STOPPED) return (mlpd_status)d->framing.last_status;
    if (!mlpdi_fill(d)) return MLPD_AGAIN;
    if (d->window.clear != d->window.end) mlpdi_clear_ahead(d, d->window.at);
    if (d->framing.stage != MLPDI_IN_BUFFER) return mlpdi_next_header(d);
    const uint8_t *tried_to = d->window.limit;
    mlpdi_set_limit(d);
    if (fault == MLPDI_SHORT && d->window.limit != tried_to) return MLPD_OK;
    d->window.limit = d->window.at;
    mlpd_status status = mlpdi_leave_records(d, fault);
    if (MLPDI_SEEKS && d->framing.stage != MLPDI_IN_BUFFER && mlpdi_widen_span(d, &d->framing.span))
        d->framing.has_span = 1;
    return status;
}

#ifdef MLPDI_SIMD

/* == bursts ==

   The SIMD path. A byte loop branches on every length, and decoding one varint from one wide load
   is slower still, because each length waits for the load before it. So the work is done in two
   stages, neither of which branches on a varint's length:

   1. Tokenize. The top bits of a block of up to 8 KiB become arrays of where each token starts and
      how long it is. A token is a varint, or a tag or u8 below 0x80. Hot records consist of tokens
      only, so their fields are at fixed indices.
   2. Burst. Eight tokens at a time are loaded into two quads, decoded, and added to their bases;
      frames, offsets and runs of calls take a running sum. The finished events go into the
      caller's batch, or a queue from which mlpd_next_event copies them. A record that is filtered
      out costs only its time and its count, and long runs of unwanted calls are not even tokenized.

   A burst reports no errors. It stops at a cold record, a varint of over 7 bytes, a list longer
   than Mono's or the end of the bytes, and the byte loop reads that record. Backtraces and heap
   objects before format 13 are left to the byte loop too. So that logs of names do not pay for
   tokens that they never use, a burst waits for a streak of hot records, and its block grows with
   the streak. */

enum {
    MLPDI_BLOCK = 8192,        /* bytes tokenized at once */
    MLPDI_UNDERREAD = 8,       /* bytes before a block that its loads can touch */
    MLPDI_OVERREAD = 64,       /* and after it */
    MLPDI_BURST_TOKENS = 1536, /* a burst takes no more, so its lists and its queue always fit */
    MLPDI_BURST_LIST = 128,    /* the longest list that a burst takes */
    MLPDI_WARM_UP = 96         /* bytes of streak before MLPD_PATH_AUTO starts a burst */
};

/* One store fills in an event's time and its first three fields, and lists are stored as words. */
#define MLPDI_ASSERT(name, condition) typedef char mlpdi_ok_##name[(condition) ? 1 : -1]
#define MLPDI_WORD(field) ((offsetof(mlpd_event, as.field) - offsetof(mlpd_event, time)) / 8)
MLPDI_ASSERT(alloc, MLPDI_WORD(alloc.object) == 1 && MLPDI_WORD(alloc.size) == 3);
MLPDI_ASSERT(object, MLPDI_WORD(heap_object.object) == 1 && MLPDI_WORD(heap_object.size) == 3);
MLPDI_ASSERT(queue, sizeof(mlpd_alloc) == 40 && sizeof(mlpd_heap_object) == 40 &&
                        offsetof(mlpd_event, as) == 32);
MLPDI_ASSERT(calls, !((int)MLPDI_CALL_BIT & (MLPD_ALLOC | MLPD_GC_MOVES | MLPD_HEAP_OBJECT)));
MLPDI_ASSERT(items, sizeof(mlpd_ref) == 16 && sizeof(mlpd_move) == 16);
/* Over memory, the bytes before any record include its buffer's header. A window is checked. */
MLPDI_ASSERT(underread, (int)MLPDI_UNDERREAD <= (int)MLPDI_BUFFER_HEADER_SIZE);

/* The arrays have slack, since stores of whole vectors overshoot. */
typedef struct mlpdi_simd {
    uint64_t queue[(MLPDI_BURST_TOKENS / 3 + MLPDI_SPARE_EVENTS + 2) * MLPDI_QUEUED_BYTES / 8];
    uint64_t arena[MLPDI_BURST_TOKENS + 16]; /* the lists of a burst's events */
    uint64_t rows[256];                      /* for eight stop bits, the position after each */
    uint32_t call_kinds[256];                /* for each tag, or 0 */
    uint16_t starts[MLPDI_BLOCK + 128];      /* of each token in the block, then of what follows */
    uint8_t shifts[MLPDI_BLOCK + 128];       /* for each token */
    uint64_t block_offset, block_end;        /* the tokenized bytes, as offsets; 0 at first */
    size_t token_count, resume_token;        /* the latter is where the previous burst stopped */
} mlpdi_simd;

/* Done at the first burst, which many small logs never reach. */
static void mlpdi_make_tables(mlpdi_simd *s) {
    s->rows[0] = s->call_kinds[0] = 0;
    for (uint32_t byte = 1; byte < 256; byte++) {
        uint64_t rest = s->rows[byte >> 1] + 0x0101010101010101u;
        s->rows[byte] = byte & 1 ? rest << 8 | 1 : rest;
        s->call_kinds[byte] = mlpdi_is_call(byte) ? mlpdi_call_kind(byte) : 0;
    }
}

/* Stage 1. Finds and counts the whole tokens in `size` bytes, up to one of over 7 bytes. */
MLPDI_VECTOR MLPDI_NOINLINE size_t mlpdi_tokenize(mlpdi_simd *s, const uint8_t *bytes,
                                                  size_t size) {
    mlpdi_row base = mlpdi_row_of(0);
    uint16_t *out = s->starts;
    uint64_t ahead = ~mlpdi_top_bits(bytes); /* loaded a step early, which hides its latency */
    *out++ = 0;
    for (size_t at = 0; at < size; at += 32) {
        uint64_t stops = ahead;
        ahead = ~mlpdi_top_bits(bytes + at + 32);
        mlpdi_prefetch(bytes + at, MLPDI_SIMD_AHEAD);
        MLPDI_UNROLL
        for (unsigned i = 0; i < 32; i += 8) {
            mlpdi_store_row(out, &base, s->rows + (stops >> i & 0xff));
            out += mlpdi_count_bits(stops >> i & 0xff);
        }
    }
    while (out[-1] > size) out--;
    size_t count = (size_t)(out - s->starts) - 1;
    uint16_t last = out[-1];
    for (int i = 0; i < 48; i++) out[i] = last; /* lanes past the end stay inside the block */
    for (size_t first = 0; first < count + 16; first += 32) {
        mlpdi_store_shifts(s->shifts + first, s->starts + first);
        uint32_t too_long = mlpdi_top_bits(s->shifts + first);
        if (too_long) return first + mlpdi_count_bits(~too_long & (too_long - 1));
    }
    return count;
}

/* What turns a quad of varints into final values: add the bases, shift, and mask. */
typedef struct mlpdi_finish {
    mlpdi_quad bases, masks;
} mlpdi_finish;

/* For the time, object, type and size; for two references; and for four obj. */
typedef struct mlpdi_finishes {
    mlpdi_finish head, refs, objects;
} mlpdi_finishes;

/* Where a burst puts its events. In the queue they overlap, so it leaves `thread` to others. */
typedef struct mlpdi_sink {
    unsigned char *next;
    size_t room;            /* events, besides MLPDI_SPARE_EVENTS */
    size_t call_step, step; /* bytes from a call to the next event, and from any other */
} mlpdi_sink;

/* A burst's state. Each run of like records works on a copy, which can stay in registers. Lists are
   stored eight words at a time, so each overshoots into the free middle of the arena: frames, which
   are reversed, from the top, and all others from the bottom. */
typedef struct mlpdi_burst {
    const mlpdi_simd *simd;
    const mlpdi_finishes *finishes;
    const uint8_t *bytes;           /* the block */
    const uint16_t *starts, *limit; /* in simd->starts: the current record's, and the end */
    const uint8_t *shifts;          /* the current record's */
    mlpdi_sink out;
    uint64_t *bottom, *top;
    uint64_t offset; /* of `bytes` */
    uint64_t time, method;
} mlpdi_burst;

/* Why a run of like records stopped. */
enum { MLPDI_GOING, MLPDI_NO_TOKENS, MLPDI_NO_ROOM, MLPDI_UNSUITED };

MLPDI_INLINE const uint8_t *mlpdi_token(const mlpdi_burst *b, size_t index) {
    return b->bytes + b->starts[index];
}

MLPDI_INLINE int mlpdi_has_tokens(const mlpdi_burst *b, size_t count) {
    return b->starts + count <= b->limit;
}

MLPDI_INLINE void mlpdi_pass_tokens(mlpdi_burst *b, size_t count) {
    b->starts += count;
    b->shifts += count;
}

MLPDI_KERNEL mlpdi_quad mlpdi_all(uint64_t value) {
    return mlpdi_quad_of(value, value, value, value);
}

/* Decodes the four tokens at these distances from `first` (MLPDI_LEFT), or those that follow them
   (MLPDI_RIGHT). Bit i of `slebs` signs lane i. */
MLPDI_KERNEL mlpdi_quad mlpdi_varints(const mlpdi_burst *b, size_t first, size_t i0, size_t i1,
                                      size_t i2, size_t i3, int side, unsigned slebs) {
    const uint64_t none = ~(uint64_t)0xff, sign = MLPDI_SIGNED;
    const uint8_t *const ends[4] = {mlpdi_token(b, first + i0 + 1), mlpdi_token(b, first + i1 + 1),
                                    mlpdi_token(b, first + i2 + 1), mlpdi_token(b, first + i3 + 1)};
    mlpdi_quad lanes = mlpdi_quad_of(none | i0, none | i1, none | i2, none | i3);
    mlpdi_quad shifts =
        mlpdi_pick(b->shifts + first, mlpdi_add(lanes, mlpdi_all(side == MLPDI_RIGHT)));
    mlpdi_quad signs = mlpdi_quad_of(sign * (slebs & 1), sign * (slebs >> 1 & 1),
                                     sign * (slebs >> 2 & 1), sign * (slebs >> 3 & 1));
    return mlpdi_decode(mlpdi_gather(ends, side), shifts, signs, slebs, side);
}

/* One side of the eight list items from token `first`, with the last two in lane 0. */
MLPDI_KERNEL mlpdi_quad mlpdi_items(const mlpdi_burst *b, size_t first, int side, unsigned slebs) {
    return mlpdi_varints(b, first, 6, 4, 2, 0, side, slebs);
}

/* Stores what mlpdi_items gave, in the log's order. */
MLPDI_KERNEL void mlpdi_store_items(uint64_t *out, mlpdi_quad left, mlpdi_quad right) {
    mlpdi_store_halves(out + 6, out + 2, mlpdi_evens(left, right));
    mlpdi_store_halves(out + 4, out, mlpdi_odds(left, right));
}

/* a b c d -> a+b+c+d, b+c+d, c+d, d */
MLPDI_KERNEL mlpdi_quad mlpdi_suffix_sums(mlpdi_quad q) {
    q = mlpdi_add(q, mlpdi_odds(q, mlpdi_all(0)));
    return mlpdi_add(q, mlpdi_lower(mlpdi_evens(q, q)));
}

MLPDI_KERNEL mlpdi_quad mlpdi_finished(mlpdi_quad q, const mlpdi_finish *finish,
                                       mlpdi_quad shifts) {
    return mlpdi_and(mlpdi_shift_left(mlpdi_add(q, finish->bases), shifts), finish->masks);
}

MLPDI_KERNEL mlpdi_quad mlpdi_objects(const mlpdi_burst *b, size_t first, int side) {
    return mlpdi_finished(mlpdi_items(b, first, side, 0xf), &b->finishes->objects, mlpdi_all(3));
}

/* A record is `head` tokens and, if `item` is not 0, a list whose length is the last of them. */
typedef struct mlpdi_shape {
    uint8_t tag, head;
    uint8_t item;       /* tokens in each item */
    uint8_t generation; /* its token, or 0 */
} mlpdi_shape;

static const mlpdi_shape mlpdi_bare_alloc = {MLPDI_TAG_ALLOC, 5, 0, 0},
                         mlpdi_traced_alloc = {MLPDI_TAG_TRACED, 6, 1, 0},
                         mlpdi_early_object = {MLPDI_TAG_OBJECT, 6, 2, 0}, /* formats 13 to 15 */
    mlpdi_object = {MLPDI_TAG_OBJECT, 7, 2, 5}, mlpdi_moves = {MLPDI_TAG_MOVES, 3, 1, 0};

/* Checks that the record here is whole and sound, and finds the length of its list. */
MLPDI_INLINE int mlpdi_measure(const mlpdi_burst *b, mlpdi_shape shape, size_t *count) {
    const uint8_t *length = mlpdi_token(b, shape.head - 1u);
    /* A u8, so it may be no token. */
    uint32_t generation = shape.generation ? *mlpdi_token(b, shape.generation) : 0;
    *count = shape.item ? length[0] : 0;
    if (!MLPDI_LIKELY((*count | generation) < 0x80)) {
        *count += ((size_t)length[1] << 7) - 0x80;
        if (!mlpdi_has_tokens(b, shape.head)) return MLPDI_NO_TOKENS;
        if (*count > MLPDI_BURST_LIST || generation >= 0x80) return MLPDI_UNSUITED;
    }
    if (!MLPDI_LIKELY(mlpdi_has_tokens(b, shape.head + *count * shape.item)))
        return MLPDI_NO_TOKENS;
    if (shape.tag == MLPDI_TAG_MOVES && *count % 2) return MLPDI_UNSUITED; /* half a move */
    const int is_alloc = shape.tag == MLPDI_TAG_ALLOC || shape.tag == MLPDI_TAG_TRACED;
    if (is_alloc && !MLPDI_LIKELY(mlpdi_token(b, 5)[-1]))
        return MLPDI_UNSUITED; /* the size ends in a zero byte, and may be 0 */
    return MLPDI_GOING;
}

/* The next event, or the one that many calls later. */
MLPDI_INLINE mlpd_event *mlpdi_out(const mlpdi_burst *b, size_t calls) {
    return (mlpd_event *)(void *)(b->out.next + calls * b->out.call_step);
}

MLPDI_INLINE mlpd_event *mlpdi_begin_event(const mlpdi_burst *b, size_t calls, uint32_t kind,
                                           uint32_t has) {
    mlpd_event *e = mlpdi_out(b, calls);
    const uint64_t kind_and_has = kind | (uint64_t)has << 32;
    e->offset = b->offset + b->starts[3 * calls];
    mlpdi_copy((unsigned char *)e + offsetof(mlpd_event, kind), &kind_and_has, sizeof kind_and_has);
    return e;
}

/* Stores the time, object, type and size that an allocation and a heap object both begin with. */
MLPDI_KERNEL void mlpdi_store_head(mlpdi_burst *b, const mlpdi_finish *head, mlpdi_quad q) {
    mlpdi_store(&mlpdi_out(b, 0)->time, mlpdi_finished(q, head, mlpdi_quad_of(0, 3, 0, 0)));
    mlpdi_out(b, 0)->time = b->time += mlpdi_first(q);
}

/* The twin of mlpdi_read_hot for allocations. Frames are left as steps, for mlpdi_sum_frames. */
MLPDI_KERNEL void mlpdi_burst_alloc(mlpdi_burst *b, const mlpdi_finish *head, mlpdi_shape shape,
                                    size_t count) {
    mlpdi_store_head(b, head, mlpdi_varints(b, 0, 1, 3, 2, 4, MLPDI_LEFT, 0x6));
    for (size_t i = 0; i < count; i += 8) {
        mlpdi_quad outer = mlpdi_varints(b, shape.head + i, 6, 2, 4, 0, MLPDI_LEFT, 0xf);
        mlpdi_quad inner = mlpdi_varints(b, shape.head + i, 6, 2, 4, 0, MLPDI_RIGHT, 0xf);
        mlpdi_store(b->top - i - 8, mlpdi_evens(inner, outer));
        mlpdi_store(b->top - i - 4, mlpdi_odds(inner, outer));
    }
    b->top -= count;
    mlpd_event *e = mlpdi_begin_event(b, 0, MLPD_ALLOC, shape.item ? MLPD_HAS_FRAMES : 0);
    e->as.alloc.frames = b->top;
    e->as.alloc.frame_count = (uint32_t)count;
}

/* A run's frames lie end to end below `from`, so one loop sums them all. */
MLPDI_KERNEL void mlpdi_sum_frames(mlpdi_burst *b, uint64_t *from) {
    const uint64_t mask = mlpdi_first(b->finishes->objects.masks);
    uint64_t method = b->method;
    for (uint64_t *frame = from; frame > b->top; frame -= 8) {
        MLPDI_UNROLL
        for (int i = 1; i <= 8; i += 2) { /* in twos, which halves the chain of additions */
            const uint64_t both = frame[-i] + frame[-i - 1];
            frame[-i] += method;
            frame[-i - 1] = method += both;
        }
    }
    for (uint64_t *frame = b->top; mask != UINT64_MAX && frame < from; frame++) *frame &= mask;
    if (b->top < from) b->method = *b->top;
}

/* The twin of mlpdi_read_heap_object. Most have two references or fewer, which share the head's
   quads, and so do not loop. */
MLPDI_KERNEL void mlpdi_burst_heap_object(mlpdi_burst *b, const mlpdi_finish *head,
                                          mlpdi_shape shape, size_t count) {
    const size_t refs = shape.head;
    const uint32_t generation = shape.generation ? *mlpdi_token(b, shape.generation) : 0;
    mlpdi_quad left = mlpdi_varints(b, 0, 1, refs, 3, refs + 2, MLPDI_LEFT, 0x4);
    mlpdi_quad right = mlpdi_varints(b, 0, 1, refs, 3, refs + 2, MLPDI_RIGHT, 0xb);
    mlpd_event *e =
        mlpdi_begin_event(b, 0, MLPD_HEAP_OBJECT, shape.generation ? MLPD_HAS_GENERATION : 0);
    e->as.heap_object.refs = (const mlpd_ref *)(void *)b->bottom;
    e->as.heap_object.ref_count = (uint32_t)count;
    e->as.heap_object.generation = generation;
    mlpdi_store_head(b, head, mlpdi_evens(left, right));
    mlpdi_quad two =
        mlpdi_finished(mlpdi_odds(left, right), &b->finishes->refs, mlpdi_quad_of(0, 3, 0, 3));
    mlpdi_quad first_offset = mlpdi_and(mlpdi_low_twice(two), mlpdi_quad_of(0, 0, UINT64_MAX, 0));
    mlpdi_store(b->bottom, mlpdi_add(two, first_offset));
    for (size_t i = 4; i < 2 * count; i += 8) {
        mlpdi_quad steps =
            mlpdi_and(mlpdi_items(b, refs + i, MLPDI_LEFT, 0), mlpdi_all(UINT32_MAX));
        mlpdi_quad offsets = mlpdi_add(mlpdi_suffix_sums(steps), mlpdi_all(b->bottom[i - 2]));
        mlpdi_store_items(b->bottom + i, offsets, mlpdi_objects(b, refs + i, MLPDI_RIGHT));
    }
    b->bottom += 2 * count;
}

/* The twin of mlpdi_read_moves. */
MLPDI_KERNEL void mlpdi_burst_moves(mlpdi_burst *b, size_t count) {
    mlpd_event *e = mlpdi_begin_event(b, 0, MLPD_GC_MOVES, 0);
    e->time = b->time;
    e->as.gc_moves.moves = (const mlpd_move *)(void *)b->bottom;
    e->as.gc_moves.move_count = (uint32_t)count / 2;
    for (size_t i = 0; i < count; i += 8)
        mlpdi_store_items(b->bottom + i, mlpdi_objects(b, mlpdi_moves.head + i, MLPDI_LEFT),
                          mlpdi_objects(b, mlpdi_moves.head + i, MLPDI_RIGHT));
    b->bottom += count;
}

MLPDI_INLINE void mlpdi_save_burst(mlpdi_burst *to, const mlpdi_burst *from) {
    to->starts = from->starts;
    to->shifts = from->shifts;
    to->out.next = from->out.next;
    to->out.room = from->out.room;
    to->bottom = from->bottom;
    to->top = from->top;
    to->time = from->time;
    to->method = from->method;
}

/* Takes the run of records of this shape. */
MLPDI_KERNEL int mlpdi_burst_run(mlpdi_burst *burst, mlpdi_shape shape, int skip) {
    mlpdi_burst b = *burst;
    const mlpdi_finish head = b.finishes->head;
    size_t count;
    int stop;
    do {
        if ((stop = mlpdi_measure(&b, shape, &count)) != MLPDI_GOING) break;
        if (skip || shape.tag == MLPDI_TAG_MOVES)
            b.time += mlpdi_first(mlpdi_varints(&b, 0, 1, 1, 1, 1, MLPDI_LEFT, 0));
        if (!skip) {
            if (shape.tag == MLPDI_TAG_OBJECT)
                mlpdi_burst_heap_object(&b, &head, shape, count);
            else if (shape.tag == MLPDI_TAG_MOVES)
                mlpdi_burst_moves(&b, count);
            else
                mlpdi_burst_alloc(&b, &head, shape, count);
            b.out.next += b.out.step;
        }
        mlpdi_pass_tokens(&b, shape.head + count * shape.item);
    } while ((skip || --b.out.room) && *mlpdi_token(&b, 0) == shape.tag);
    if (shape.tag == MLPDI_TAG_TRACED && !skip) mlpdi_sum_frames(&b, burst->top);
    mlpdi_save_burst(burst, &b);
    return stop;
}

/* The kind of the `index`th call from here, or 0 if it is none. A call is three tokens. */
MLPDI_INLINE uint32_t mlpdi_kind_of_call(const mlpdi_burst *b, size_t index) {
    return b->simd->call_kinds[*mlpdi_token(b, 3 * index)];
}

/* Stores the next four records as if they were calls, and says whether they all are. Their steps
   have the last in lane 0, and *sums has the latest time and method, twice. */
MLPDI_KERNEL int mlpdi_four_calls(const mlpdi_burst *b, mlpdi_quad times, mlpdi_quad methods,
                                  mlpdi_quad *sums, mlpdi_quad masks) {
    mlpdi_quad earlier = mlpdi_odds(times, methods); /* of the third call and the first */
    mlpdi_quad later = mlpdi_evens(times, methods);  /* of the fourth and the second */
    earlier = mlpdi_add(*sums, mlpdi_add(earlier, mlpdi_lower(mlpdi_add(earlier, later))));
    later = mlpdi_add(earlier, later);
    uint32_t all_calls = MLPDI_CALL_BIT;
    MLPDI_UNROLL
    for (size_t i = 0; i < 4; i++) {
        uint32_t kind = mlpdi_kind_of_call(b, i);
        mlpdi_begin_event(b, i, kind, 0);
        all_calls &= kind;
    }
    mlpdi_store_halves(&mlpdi_out(b, 3)->time, &mlpdi_out(b, 1)->time, mlpdi_and(later, masks));
    mlpdi_store_halves(&mlpdi_out(b, 2)->time, &mlpdi_out(b, 0)->time, mlpdi_and(earlier, masks));
    *sums = mlpdi_low_twice(later);
    return all_calls != 0;
}

/* Passes over whole fours of calls, and sums only their times. */
MLPDI_KERNEL void mlpdi_skip_calls(mlpdi_burst *b) {
    mlpdi_quad times = mlpdi_all(0);
    for (; mlpdi_has_tokens(b, 12); mlpdi_pass_tokens(b, 12)) {
        if (!(mlpdi_kind_of_call(b, 0) & mlpdi_kind_of_call(b, 1) & mlpdi_kind_of_call(b, 2) &
              mlpdi_kind_of_call(b, 3)))
            break;
        times = mlpdi_add(times, mlpdi_varints(b, 0, 10, 7, 4, 1, MLPDI_LEFT, 0));
    }
    b->time += mlpdi_first(mlpdi_suffix_sums(times));
}

/* Takes a run of calls. Each four are decoded a step before they are summed, which hides the
   latency. Each kind of run has a function of its own, so that its loop has the registers. */
MLPDI_VECTOR MLPDI_NOINLINE int mlpdi_run_of_calls(mlpdi_burst *burst, int skip) {
    mlpdi_burst b = *burst;
    if (skip) mlpdi_skip_calls(&b);
    const uint16_t *first = b.starts;
    if ((size_t)(b.limit - first) > 3 * b.out.room) b.limit = first + 3 * b.out.room;
    const mlpdi_quad masks = mlpdi_evens(mlpdi_all(UINT64_MAX), b.finishes->objects.masks);
    mlpdi_quad sums = mlpdi_quad_of(b.time, b.method, b.time, b.method);
    mlpdi_quad times = mlpdi_varints(&b, 0, 10, 7, 4, 1, MLPDI_LEFT, 0);
    mlpdi_quad methods = mlpdi_varints(&b, 0, 10, 7, 4, 1, MLPDI_RIGHT, 0xf);
    for (;; mlpdi_pass_tokens(&b, 12), b.out.next += 4 * b.out.call_step) {
        mlpdi_quad next_times = mlpdi_varints(&b, 12, 10, 7, 4, 1, MLPDI_LEFT, 0);
        mlpdi_quad next_methods = mlpdi_varints(&b, 12, 10, 7, 4, 1, MLPDI_RIGHT, 0xf);
        if (!mlpdi_four_calls(&b, times, methods, &sums, masks) || !mlpdi_has_tokens(&b, 12)) break;
        times = next_times;
        methods = next_methods;
    }
    for (; mlpdi_has_tokens(&b, 3) && mlpdi_out(&b, 0)->kind; mlpdi_pass_tokens(&b, 3))
        b.out.next += b.out.call_step;
    if (b.starts != first) {
        const mlpd_event *last = (const mlpd_event *)(void *)(b.out.next - b.out.call_step);
        b.time = last->time;
        b.method = last->as.call.method;
        b.out.room -= (size_t)(b.starts - first) / 3;
    }
    if (skip) b.out = burst->out;
    mlpdi_save_burst(burst, &b);
    return MLPDI_GOING;
}

MLPDI_VECTOR MLPDI_NOINLINE int mlpdi_run_of_allocs(mlpdi_burst *b, uint32_t tag, int skip) {
    if (tag == MLPDI_TAG_ALLOC) return mlpdi_burst_run(b, mlpdi_bare_alloc, skip);
    return skip ? mlpdi_burst_run(b, mlpdi_traced_alloc, 1)
                : mlpdi_burst_run(b, mlpdi_traced_alloc, 0);
}

MLPDI_VECTOR MLPDI_NOINLINE int mlpdi_run_of_heap_objects(mlpdi_burst *b, uint32_t layout,
                                                          int skip) {
    if (layout < 16) return mlpdi_burst_run(b, mlpdi_early_object, skip);
    return skip ? mlpdi_burst_run(b, mlpdi_object, 1) : mlpdi_burst_run(b, mlpdi_object, 0);
}

/* Calls and allocations may have been decoded only for their methods. */
static void mlpdi_drop_unwanted(mlpdi_sink *out, unsigned char *kept, uint64_t kinds) {
    if ((kinds & MLPDI_CALLS_AND_ALLOCS) == MLPDI_CALLS_AND_ALLOCS || !(kinds & MLPDI_METHOD_KINDS))
        return;
    for (unsigned char *at = kept; at < out->next;) {
        const uint32_t kind = ((const mlpd_event *)(void *)at)->kind;
        const size_t step = kind & MLPDI_CALL_BIT ? out->call_step : out->step,
                     own = offsetof(mlpd_event, offset);
        if (kinds >> kind & 1) {
            mlpdi_copy(kept + own, at + own,
                       kind & MLPDI_CALL_BIT ? MLPDI_CALL_BYTES : MLPDI_QUEUED_BYTES);
            kept += step;
        }
        at += step;
    }
    out->next = kept;
}

/* Stage 2. Decodes records from s->resume_token into *out, and says why it stopped. */
MLPDI_VECTOR MLPDI_NOINLINE int mlpdi_burst_records(mlpd_decoder *d, mlpdi_sink *out) {
    mlpdi_simd *s = d->bursts.simd;
    const uint64_t objects = d->place.object_base, mask = d->recording.pointer_mask;
    const uint64_t types = d->place.pointer_base, whole = UINT64_MAX, ints = UINT32_MAX;
    const mlpdi_finishes finishes = {
        {mlpdi_quad_of(0, objects, types, 0), mlpdi_quad_of(whole, mask, mask, ints)},
        {mlpdi_quad_of(0, objects, 0, objects), mlpdi_quad_of(ints, mask, ints, mask)},
        {mlpdi_all(objects), mlpdi_all(mask)}};
    uint64_t *const top = s->arena + sizeof s->arena / sizeof *s->arena;
    const uint16_t *starts = s->starts + s->resume_token, *limit = s->starts + s->token_count;
    const uint8_t *block = d->window.at - *starts, *shifts = s->shifts + s->resume_token;
    mlpdi_burst b = {s,    &finishes, block, starts,          limit,         shifts,
                     *out, s->arena,  top,   s->block_offset, d->place.time, d->place.method};
    const int skip_methods = !(d->kinds & MLPDI_METHOD_KINDS);
    const int skip_heap = !(d->kinds & MLPD_KIND_BIT(MLPD_HEAP_OBJECT));
    const int skip_moves = !(d->kinds & MLPD_KIND_BIT(MLPD_GC_MOVES));
    const uint32_t layout = d->recording.layout;
    int stop = MLPDI_GOING;
    if (b.limit - b.starts > MLPDI_BURST_TOKENS && !(skip_methods && skip_heap && skip_moves))
        b.limit = b.starts + MLPDI_BURST_TOKENS;
    while (!stop) {
        uint32_t tag = *mlpdi_token(&b, 0);
        if (!mlpdi_has_tokens(&b, 3))
            stop = MLPDI_NO_TOKENS;
        else if (!b.out.room)
            stop = MLPDI_NO_ROOM;
        else if (mlpdi_is_call(tag))
            stop = mlpdi_run_of_calls(&b, skip_methods);
        else if (tag == MLPDI_TAG_ALLOC || (tag == MLPDI_TAG_TRACED && layout >= 13))
            stop = mlpdi_run_of_allocs(&b, tag, skip_methods);
        else if (tag == MLPDI_TAG_OBJECT && layout >= 13)
            stop = mlpdi_run_of_heap_objects(&b, layout, skip_heap);
        else if (tag == MLPDI_TAG_MOVES)
            stop = mlpdi_burst_run(&b, mlpdi_moves, skip_moves);
        else
            stop = MLPDI_UNSUITED;
    }
    s->resume_token = (size_t)(b.starts - s->starts);
    d->window.at = mlpdi_token(&b, 0);
    d->place.time = b.time;
    d->place.method = b.method;
    mlpdi_drop_unwanted(&b.out, out->next, d->kinds);
    out->next = b.out.next;
    return stop;
}

/* Finds the token at d->window.at, if the latest block has one and lies before `limit`. The window
   may have moved since, but an offset still means the same byte. */
static int mlpdi_rejoin(const mlpd_decoder *d, mlpdi_simd *s) {
    uint64_t here = mlpdi_offset(d, d->window.at);
    if (here < s->block_offset || here >= s->block_end ||
        s->block_end > mlpdi_offset(d, d->window.limit))
        return 0;
    while (s->starts[s->resume_token] < here - s->block_offset) s->resume_token++;
    return s->starts[s->resume_token] == here - s->block_offset;
}

/* Given a bit at the first byte of some varints, gives a bit at the byte after each: an addition
   carries through the top bits, which are `more`. */
MLPDI_INLINE uint64_t mlpdi_after(uint64_t firsts, uint64_t more) {
    return ((firsts + more) & ~more) << 1;
}

/* Passes over unwanted enters and leaves, 32 bytes at a time and with no tokens. It guesses which
   bytes are their tags, and stops unless the call at each guess ends just at the next. */
MLPDI_VECTOR MLPDI_NOINLINE void mlpdi_leap_calls(mlpd_decoder *d) {
    const uint8_t *at = d->window.at;
    uint64_t due = 1;    /* a bit at the first record that starts from `at` */
    uint32_t inside = 0; /* whether the byte before `at` is a tag, or has its top bit */
    mlpdi_quad times = mlpdi_all(0);
    for (; d->window.limit - at >= 64; at += 32) {
        uint64_t more = mlpdi_top_bits(at) | (uint64_t)mlpdi_top_bits(at + 32) << 32;
        uint32_t tags =
            mlpdi_equal_bits(at, MLPDI_TAG_ENTER) | mlpdi_equal_bits(at, MLPDI_TAG_LEAVE);
        tags &= ~((uint32_t)more << 1 | inside);
        tags &= ~(tags << 1); /* those are times */
        uint64_t ends = mlpdi_after(mlpdi_after((uint64_t)tags << 1, more), more);
        const uint64_t twos = more & more >> 1, fours = twos & twos >> 2;
        if (fours & fours >> 3) break; /* a varint of over 7 bytes */
        if ((uint32_t)(ends | due) != tags) break;
        mlpdi_prefetch(at, MLPDI_SIMD_AHEAD);
        due = ends >> 32;
        inside = ((uint32_t)more | tags) >> 31;
        MLPDI_UNROLL
        for (unsigned byte = 1; byte <= 7; byte += 2) { /* of the times; most have one or two */
            mlpdi_quad groups = mlpdi_sum_marked(at + byte, tags);
            times = mlpdi_add(times, mlpdi_shift_left(groups, mlpdi_all(7 * byte - 7)));
            if (MLPDI_LIKELY(!(tags &= (uint32_t)(twos >> byte)))) break;
        }
    }
    /* Short of the limit, what ends a long leap is mostly a cold record, not worth a block. */
    if (at - d->window.at > MLPDI_WARM_UP && d->window.limit - at >= 64)
        d->bursts.streak_from = mlpdi_offset(d, at);
    d->window.at = at + mlpdi_count_bits(due - 1);
    d->place.time += mlpdi_first(mlpdi_suffix_sums(times));
}

/* Tokenizes from window.at, and returns 1, unless it can leap over calls there. */
static int mlpdi_begin_block(mlpd_decoder *d, mlpdi_simd *s) {
    const mlpdi_window *w = &d->window;
    const uint64_t here = mlpdi_here(d), earned = 1024 + 4 * (here - d->bursts.streak_from);
    if (w->limit == w->clear && w->limit - w->at < MLPDI_BLOCK && !w->held) {
        mlpdi_clear_ahead(d, w->at); /* now, so that the search does not interrupt a record */
        mlpdi_set_limit(d);
    }
    if (!(d->kinds & MLPDI_METHOD_KINDS)) mlpdi_leap_calls(d);
    if (mlpdi_here(d) != here) return 0;
    const uint8_t *end = w->end - w->limit < MLPDI_OVERREAD ? w->end - MLPDI_OVERREAD : w->limit;
    size_t size = earned < MLPDI_BLOCK ? (size_t)earned : (size_t)MLPDI_BLOCK;
    if (size > (size_t)(end - w->at)) size = (size_t)(end - w->at);
    if (!s->block_offset) mlpdi_make_tables(s);
    s->token_count = mlpdi_tokenize(s, w->at, size);
    s->resume_token = 0;
    s->block_offset = here;
    s->block_end = here + s->starts[s->token_count];
    return 1;
}

/* Returns whether it got past any record, wanted or not. If not, the streak starts again. */
MLPDI_NOINLINE int mlpdi_run_burst(mlpd_decoder *d, mlpdi_sink *out) {
    const mlpdi_window *w = &d->window;
    const uint8_t *from = w->at;
    if (w->end - from <= MLPDI_OVERREAD || (w->bytes && from - w->bytes < MLPDI_UNDERREAD))
        return 0;
    if (d->recording.layout >= 13 || (*from != MLPDI_TAG_TRACED && *from != MLPDI_TAG_OBJECT)) {
        int stop = mlpdi_rejoin(d, d->bursts.simd) ? mlpdi_burst_records(d, out) : MLPDI_NO_TOKENS;
        if (w->at == from && stop == MLPDI_NO_TOKENS && mlpdi_begin_block(d, d->bursts.simd))
            mlpdi_burst_records(d, out);
    }
    if (w->at == from) d->bursts.streak_from = mlpdi_here(d);
    return w->at != from;
}

static int mlpdi_fill_queue(mlpd_decoder *d) {
    mlpdi_sink queue = {(unsigned char *)d->bursts.simd->queue, MLPDI_BURST_TOKENS,
                        MLPDI_CALL_BYTES, MLPDI_QUEUED_BYTES};
    d->bursts.queued = queue.next;
    const int has_moved = mlpdi_run_burst(d, &queue);
    d->bursts.queue_end = queue.next;
    return has_moved;
}

#endif /* MLPDI_SIMD */

/* == iterator == */

MLPDI_INLINE int mlpdi_burst_is_due(const mlpd_decoder *d) {
#ifdef MLPDI_SIMD
    return mlpdi_offset(d, d->window.at) - d->bursts.streak_from >= d->bursts.warm_up;
#else
    (void)d;
    return 0;
#endif
}

MLPDI_INLINE int mlpdi_is_at_tag(const mlpd_decoder *d) {
    return !d->place.counter_tag && !d->walk.step;
}

MLPDI_INLINE int mlpdi_can_burst(const mlpd_decoder *d) {
    return mlpdi_burst_is_due(d) && mlpdi_is_at_tag(d) && mlpdi_is_hot(*d->window.at);
}

/* Reads one record by the byte loop. If e->kind is MLPD_NO_EVENT, there is nothing to give. */
MLPDI_INLINE mlpdi_fault mlpdi_read_one(mlpd_decoder *d, mlpd_event *e) {
    const uint32_t tag = *d->window.at;
    const int is_full_build = !MLPDI_FOR_SIZE && !MLPDI_IS_TRIMMED;
    int is_read;
    if (mlpdi_is_at_tag(d) && mlpdi_is_hot(tag))
        is_read = !MLPDI_IS_TINY && mlpdi_try_hot(d, e, tag);
    else if (is_full_build && mlpdi_is_at_tag(d) && mlpdi_is_warm(d, tag))
        is_read = mlpdi_try_warm(d, e, tag);
    else
        is_read = is_full_build && !d->walk.step && mlpdi_try_cold(d, e);
    if (!is_read) return mlpdi_read_record(d, e);
    if (!MLPDI_LIKELY(mlpdi_is_wanted(d, e->kind))) e->kind = MLPD_NO_EVENT;
    return MLPDI_NO_FAULT;
}

/* Gives the next wanted event before `limit`, or the fault that stops it; SHORT at the limit. */
MLPDI_INLINE mlpdi_fault mlpdi_next_in_buffer(mlpd_decoder *d, mlpd_event *e) {
    while (MLPDI_LIKELY(d->window.at < d->window.limit)) {
#ifdef MLPDI_SIMD
        if (mlpdi_can_burst(d) && mlpdi_fill_queue(d)) {
            if (mlpdi_dequeue(d, e)) return MLPDI_NO_FAULT;
            continue;
        }
#endif
        mlpdi_fault fault = mlpdi_read_one(d, e);
        if (fault || e->kind != MLPD_NO_EVENT) return fault;
    }
    return MLPDI_SHORT;
}

MLPDI_NOINLINE mlpd_status mlpdi_next_of_any_kind(mlpd_decoder *d, mlpd_event *e) {
    for (;;) {
        mlpdi_fault fault = mlpdi_next_in_buffer(d, e);
        if (MLPDI_LIKELY(!fault)) return MLPD_OK;
        mlpd_status status = mlpdi_advance(d, fault);
        if (status != MLPD_OK) return status;
    }
}

/* The tag of a record that can be read in haste at once, or a value that no tag has. */
MLPDI_INLINE uint32_t mlpdi_hasty_tag(const mlpd_decoder *d) {
    const int is_plain = mlpdi_can_hasten(d) && mlpdi_is_at_tag(d) && !mlpdi_burst_is_due(d);
    return MLPDI_LIKELY(is_plain) ? *d->window.at : UINT32_MAX;
}

/* Each of the commonest records has a function of its own, which saves only the registers that it
   needs. */
MLPDI_INLINE mlpd_status mlpdi_next_in_haste(mlpd_decoder *d, mlpd_event *e, uint32_t tag) {
    if (mlpdi_short_cut(d, e, tag, MLPDI_HOT_IN_HASTE) && mlpdi_is_wanted(d, e->kind))
        return MLPD_OK;
    return mlpdi_next_of_any_kind(d, e);
}

MLPDI_NOINLINE mlpd_status mlpdi_next_object(mlpd_decoder *d, mlpd_event *e) {
    return mlpdi_next_in_haste(d, e, MLPDI_TAG_OBJECT);
}

MLPDI_NOINLINE mlpd_status mlpdi_next_alloc(mlpd_decoder *d, mlpd_event *e) {
    return mlpdi_next_in_haste(d, e, MLPDI_TAG_TRACED);
}

static mlpd_status mlpdi_next_in_file(mlpd_decoder *d, mlpd_event *e) {
    const uint32_t tag = mlpdi_hasty_tag(d);
    if (tag == MLPDI_TAG_ENTER || tag == MLPDI_TAG_LEAVE) return mlpdi_next_in_haste(d, e, tag);
    if (tag == MLPDI_TAG_OBJECT) return mlpdi_next_object(d, e);
    if (tag == MLPDI_TAG_TRACED) return mlpdi_next_alloc(d, e);
    return mlpdi_next_of_any_kind(d, e);
}

MLPD_API mlpd_status(mlpd_next_event)(mlpd_decoder *d, mlpd_event *event) {
    return mlpdi_next_event(d, event);
}

MLPD_API mlpd_status mlpd_read_header(mlpd_decoder *d) {
    mlpd_status status =
        d->framing.stage == MLPDI_STOPPED ? (mlpd_status)d->framing.last_status : MLPD_OK;
    while (status == MLPD_OK && !d->recording.header.format) status = mlpdi_advance(d, MLPDI_SHORT);
    return status;
}

MLPD_API const mlpd_header *mlpd_get_header(const mlpd_decoder *d) {
    return d->recording.header.format ? &d->recording.header : NULL;
}

MLPD_API const char *mlpd_path_name(const mlpd_decoder *d) {
#ifdef MLPDI_NEON
    return d->bursts.simd ? "neon" : "byte loop";
#else
    return d->bursts.simd ? "avx2" : "byte loop";
#endif
}

MLPD_API uint32_t mlpd_version(void) {
    return MLPD_VERSION_MAJOR * UINT32_C(10000) + MLPD_VERSION_MINOR * 100 + MLPD_VERSION_PATCH;
}

MLPD_API size_t mlpd_struct_size(uint32_t which) {
    static const size_t sizes[] = {sizeof(mlpd_decoder), sizeof(mlpd_event),  sizeof(mlpd_options),
                                   sizeof(mlpd_header),  sizeof(mlpd_buffer), sizeof(mlpd_names),
                                   sizeof(mlpd_pauses),  sizeof(mlpd_pause)};
    return which < sizeof sizes / sizeof *sizes ? sizes[which] : 0;
}

static void mlpdi_set_bytes(mlpd_decoder *d, const void *bytes, size_t size) {
    d->window.at = d->window.limit = (const uint8_t *)bytes;
    d->window.clear = d->window.at;
    d->window.end = d->window.at + size;
    d->window.origin = 0 - (uint64_t)(uintptr_t)bytes;
}

/* A decoder with no input and no memory, which is safe to close. */
static void mlpdi_reset(mlpd_decoder *d) {
    mlpdi_clear(d, sizeof *d);
    mlpdi_report(d, MLPDI_NO_FAULT);
    d->next = mlpdi_next_in_file;
    d->framing.stage = MLPDI_AT_START;
    if (MLPDI_HAS_QUEUE) d->bursts.warm_up = MLPDI_NEVER;
    if (MLPDI_SEEKS) d->framing.stop_offset = UINT64_MAX;
}

static void mlpdi_choose_path(mlpd_decoder *d, uint32_t path) {
#ifdef MLPDI_SIMD
    /* A block's bytes are counted, and would be missed by the names or by time order. */
    if (path == MLPD_PATH_AUTO && d->allocator.allocate == mlpdi_block_allocate) return;
    if (path == MLPD_PATH_BYTE_LOOP || !mlpdi_cpu_has_simd()) return;
    d->bursts.simd_size = sizeof *d->bursts.simd;
    d->bursts.simd = (mlpdi_simd *)mlpdi_allocate(&d->allocator, d->bursts.simd_size);
    if (!d->bursts.simd) return;
    d->bursts.simd->block_offset = d->bursts.simd->block_end = 0;
    d->bursts.warm_up = path == MLPD_PATH_SIMD ? 0 : MLPDI_WARM_UP;
#else
    (void)d;
    (void)path;
#endif
}

static mlpd_status mlpdi_open(mlpd_decoder *d, const mlpd_options *options, int is_stream) {
    static const mlpd_options defaults = {0, 0, {NULL, NULL, NULL}, 0, 0, 0, 0, 0};
    if (!options) options = &defaults;
    size_t window_size = options->window_size ? options->window_size : MLPD_DEFAULT_WINDOW;
    mlpdi_reset(d);
    d->allocator.allocate = options->allocator.allocate; /* singly, so that constants stay so */
    d->allocator.release = options->allocator.release;
    d->allocator.user = options->allocator.user;
    d->kinds = MLPDI_KINDS & (MLPD_KIND_BIT(MLPD_FILE_IO + 1) - MLPD_KIND_BIT(MLPD_ALLOC));
    if (options->kinds) d->kinds &= options->kinds;
    if (!d->kinds) return mlpdi_report(d, MLPDI_NO_KINDS);
    d->framing.confirms = options->confirm != 0;
    d->framing.skips_noise = options->skip_noise || options->assume_format;
    d->framing.assume_format = (uint8_t)options->assume_format;
    d->framing.assume_pointer_size = options->assume_pointer_size == 4 ? 4 : 8;
    if (options->path > MLPD_PATH_SIMD || options->assume_format > MLPD_NEWEST_FORMAT ||
        (options->assume_pointer_size &&
         options->assume_pointer_size != d->framing.assume_pointer_size))
        return mlpdi_report(d, MLPDI_BAD_ARGUMENT);
    if (is_stream && window_size < MLPD_MIN_WINDOW) return mlpdi_report(d, MLPDI_SMALL_WINDOW);
    if (MLPDI_HAS_LISTS && !mlpdi_set_list_size(d, MLPDI_SMALL_LISTS))
        return mlpdi_report(d, MLPDI_REFUSED);
    if (is_stream) {
        size_t text_size = window_size < 2048 ? 0 : window_size / 4;
        if (text_size) {
            d->recording.text =
                (char *)mlpdi_allocate(&d->allocator, d->recording.text_size = text_size);
            d->recording.keep_strings = mlpdi_keep_strings;
        }
        d->window.size = window_size;
        d->window.bytes = (uint8_t *)mlpdi_allocate(&d->allocator, window_size);
        if ((text_size && !d->recording.text) || !d->window.bytes)
            return mlpdi_report(d, MLPDI_NO_WINDOW);
        mlpdi_set_bytes(d, d->window.bytes, 0);
    }
    mlpdi_choose_path(d, options->path);
    return MLPD_OK;
}

MLPD_API mlpd_status mlpd_open_memory(mlpd_decoder *d, const void *data, size_t size,
                                      const mlpd_options *options) {
    if (mlpdi_open(d, options, 0) != MLPD_OK) return d->error.status;
    if (!data && size) return mlpdi_report(d, MLPDI_BAD_ARGUMENT);
    mlpdi_set_bytes(d, data ? data : "", size);
    d->input.has_ended = 1;
    return mlpd_read_header(d);
}

MLPD_API mlpd_status mlpd_open_stream(mlpd_decoder *d, mlpd_read_callback read, void *user,
                                      const mlpd_options *options) {
    if (mlpdi_open(d, options, 1) != MLPD_OK) return d->error.status;
    d->input.refill = mlpdi_call_back;
    d->input.read = read;
    d->input.user = user;
    return read ? MLPD_OK : mlpdi_report(d, MLPDI_BAD_ARGUMENT);
}

MLPD_API mlpd_status mlpd_open_fed(mlpd_decoder *d, const mlpd_options *options) {
    mlpd_status status = mlpdi_open(d, options, 1);
    d->input.can_feed = status == MLPD_OK;
    return status;
}

MLPD_API size_t mlpd_feed(mlpd_decoder *d, const void *bytes, size_t size) {
    if (!d->input.can_feed) return 0;
    size_t room = mlpdi_free_space(d);
    if (size >= room) {
        size = room;
        d->input.is_starved = 0; /* the window has to move or be cut */
    }
    if (size) mlpdi_copy(d->window.bytes + d->window.size - room, bytes, size);
    mlpdi_receive(d, size);
    if (!d->input.awaited) d->input.is_starved = 0;
    return size;
}

/* Only one gap's place is kept, so after a second no byte is taken until the first is reached. */
MLPD_API void mlpd_feed_gap(mlpd_decoder *d) {
    if (!d->input.can_feed || d->window.gap == d->window.end) return;
    d->input.has_second_gap = d->window.gap != NULL;
    d->input.can_feed = !d->window.gap;
    if (!d->window.gap) d->window.gap = d->window.end;
    d->input.awaited = d->input.is_starved = 0;
}

MLPD_API void mlpd_feed_end(mlpd_decoder *d) {
    if (!d->input.refill) d->input.has_ended = 1;
    d->input.is_starved = d->input.can_feed = 0;
}

#if !defined(MLPD_NO_STDIO) && !defined(MLPD_NO_LIBC)
#include <stdio.h>
#ifdef _WIN32
#include <io.h>
#include <share.h>

/* As in <windows.h>, which would flood the includer with names. */
#ifdef __cplusplus
extern "C"
#endif
    __declspec(dllimport) int __stdcall MultiByteToWideChar(unsigned, unsigned long, const char *,
                                                            int, wchar_t *, int);

static FILE *mlpdi_open_path(const char *path) {
    enum { UTF8 = 65001, REFUSE_INVALID = 8 };
    int length = MultiByteToWideChar(UTF8, REFUSE_INVALID, path, -1, NULL, 0);
    wchar_t *wide = length ? (wchar_t *)malloc((size_t)length * sizeof *wide) : NULL;
    if (!wide) return _fsopen(path, "rb", _SH_DENYNO);
    MultiByteToWideChar(UTF8, 0, path, -1, wide, length);
    FILE *file = _wfsopen(wide, L"rb", _SH_DENYNO);
    free(wide);
    return file;
}
#else
static FILE *mlpdi_open_path(const char *path) {
#if defined(__GLIBC__) && !defined(__LP64__) /* where fopen refuses a file of over 2 GiB */
#ifndef __USE_LARGEFILE64
    extern FILE *fopen64(const char *, const char *);
#endif
    return fopen64(path, "rb");
#else
    return fopen(path, "rb");
#endif
}
#endif

#if defined(__unix__) || defined(__APPLE__)
#include <sys/uio.h> /* <unistd.h> would take names such as `pause` from the includer */
#if defined(__STRICT_ANSI__) && !defined(__cplusplus)
int(fileno)(FILE *); /* NOLINT(readability-redundant-declaration) */
#endif
#endif

/* Takes what a pipe has now, where fread would wait for all of `capacity`. */
static ptrdiff_t mlpdi_read_file(void *file, void *bytes, size_t capacity) {
#ifdef _WIN32
    return _read(_fileno((FILE *)file), bytes, capacity >> 30 ? 1u << 30 : (unsigned)capacity);
#elif defined(__unix__) || defined(__APPLE__)
    const struct iovec into = {bytes, capacity};
    return readv(fileno((FILE *)file), &into, 1);
#else
    size_t count = fread(bytes, 1, capacity, (FILE *)file);
    return count || !ferror((FILE *)file) ? (ptrdiff_t)count : (ptrdiff_t)MLPD_READ_FAILED;
#endif
}

static void mlpdi_close_file(void *file) {
    fclose((FILE *)file);
}

MLPD_API mlpd_status mlpd_open_file(mlpd_decoder *d, const char *path,
                                    const mlpd_options *options) {
    if (mlpd_open_stream(d, mlpdi_read_file, NULL, options) != MLPD_OK) return d->error.status;
    if (!path) return mlpdi_report(d, MLPDI_BAD_ARGUMENT);
    FILE *file = mlpdi_open_path(path);
    if (!file) return mlpdi_report(d, MLPDI_NO_FILE);
    d->input.user = file;
    d->input.close = mlpdi_close_file;
    return mlpd_read_header(d);
}
#endif

MLPD_API void mlpd_close(mlpd_decoder *d) {
    mlpd_error error = d->error;
    if (d->input.close) d->input.close(d->input.user);
    mlpdi_release(&d->allocator, d->order, d->order_size);
    mlpdi_release_simd(d);
    mlpdi_release(&d->allocator, d->window.bytes, d->window.size);
    mlpdi_release(&d->allocator, d->recording.text, d->recording.text_size);
    mlpdi_release(&d->allocator, d->lists.words, d->lists.size);
    mlpdi_reset(d);
    mlpdi_report(d, MLPDI_BAD_CALL);
    if (error.status != MLPD_OK) d->error = error;
    if (!mlpd_can_continue(error.status)) d->framing.last_status = (uint8_t)error.status;
}

MLPD_API mlpd_status mlpd_find_header(const void *data, size_t size, size_t *offset) {
    mlpd_decoder d;
    mlpd_header header;
    mlpdi_reset(&d);
    if (size) mlpdi_set_bytes(&d, data, size);
    for (; d.window.at < d.window.end; d.window.at++) {
        if (*(d.window.at = mlpdi_find_magic(d.window.at, d.window.end)) != 1) continue;
        mlpdi_cursor c = mlpdi_begin(&d, d.window.end);
        mlpdi_read_any_header(&c, &header);
        *offset = (size_t)mlpdi_here(&d);
        if (c.fault == MLPDI_SHORT) return MLPD_AGAIN;
        if (c.fault == MLPDI_NO_FAULT || c.fault == MLPDI_TOO_NEW) return MLPD_OK;
    }
    *offset = size;
    return MLPD_END;
}

#ifndef MLPD_NO_SEEKING

/* == seeking == */

MLPD_API mlpd_span mlpd_time_span(const mlpd_decoder *d) {
    mlpd_span span = d->framing.span;
    if (d->framing.stage == MLPDI_IN_BUFFER) mlpdi_widen_span(d, &span);
    if (mlpdi_is_before(span.end, span.begin)) span.begin = span.end;
    return span;
}

/* As mlpdi_next_in_buffer, but with the queue. */
MLPDI_NOINLINE mlpdi_fault mlpdi_pull(mlpd_decoder *d, mlpd_event *e) {
    return mlpdi_dequeue(d, e) ? MLPDI_NO_FAULT : mlpdi_next_in_buffer(d, e);
}

/* Puts the decoder at an offset that is at hand, with nothing queued. */
static void mlpdi_go_to(mlpd_decoder *d, uint64_t offset) {
    d->window.limit = d->window.end - (size_t)(mlpdi_offset(d, d->window.end) - offset);
    mlpdi_move_to(d, d->window.limit);
    d->bursts.queued = d->bursts.queue_end;
    d->bursts.streak_from = offset;
}

/* Likewise, to where nothing is known of the bytes. */
static void mlpdi_jump_to(mlpd_decoder *d, uint64_t offset) {
    mlpdi_go_to(d, offset);
    d->window.clear = d->window.at;
}

/* Whoever skips buffers may skip the event that gives roots slots, so look for it from the start of
   the recording, and come back. What is lost or wrong on the way is not the caller's concern. */
static void mlpdi_settle_layout(mlpd_decoder *d) {
    if (d->recording.is_settled) return;
    const uint64_t here = mlpdi_here(d), kinds = d->kinds;
    const mlpdi_framing framing = d->framing;
    const mlpdi_place place = d->place;
    const mlpd_error error = d->error;
    mlpd_event event;
    mlpd_status status = MLPD_DAMAGED;
    d->kinds = MLPD_KIND_BIT(MLPD_VTABLE_LOAD) | MLPD_KIND_BIT(MLPD_ROOT_REGISTER);
    d->framing.stop_offset = UINT64_MAX;
    d->framing.stage = MLPDI_SCANNING;
    mlpdi_jump_to(d, d->recording.header.offset + !d->recording.header.assumed);
    d->window.held = d->window.at; /* so that it stops short of another recording */
    while (status == MLPD_DAMAGED || status == MLPD_LIMIT || status == MLPD_CONFIRMED)
        status = mlpdi_next_in_file(d, &event);
    mlpdi_jump_to(d, here);
    d->window.held = NULL;
    d->kinds = kinds;
    d->framing = framing;
    d->place = place;
    d->error = error;
    d->recording.is_settled = 1;
}

/* Whether the current buffer holds no reset, and its size leads to a header or the input's end. */
static int mlpdi_can_jump(mlpd_decoder *d) {
    const uint64_t size = mlpdi_offset(d, d->window.end);
    if (d->place.buffer_end > size) return 0;
    mlpdi_cursor c = mlpdi_begin(d, d->window.end);
    c.at = d->window.end - (size_t)(size - d->place.buffer_end);
    while (d->window.clear < c.at && !mlpdi_clear_ahead(d, d->window.clear)) continue;
    return d->window.clear >= c.at && (c.at == c.end || mlpdi_read_magic(&c) != 0);
}

static int mlpdi_can_seek(const mlpd_decoder *d) {
    return d->input.has_ended && !d->window.bytes && !d->order;
}

MLPD_API mlpd_buffer mlpd_current_buffer(const mlpd_decoder *d) {
    mlpd_buffer buffer = {d->framing.buffer_offset, d->place.buffer_end - d->framing.buffer_offset,
                          d->framing.buffer_time, d->place.thread, d->recording.header.offset};
    return buffer;
}

MLPD_API mlpd_status mlpd_open_buffer(mlpd_decoder *d, const mlpd_decoder *whole,
                                      const mlpd_buffer *buffer, const void *data,
                                      const mlpd_options *options) {
    const mlpd_string none = {"", 0, 0};
    mlpd_header header = whole->recording.header;
    if (mlpdi_open(d, options, 0) != MLPD_OK) return d->error.status;
    if (!data || !header.format || buffer->header_offset != header.offset)
        return mlpdi_report(d, MLPDI_BAD_ARGUMENT);
    header.options = header.cpu = header.os = none;
    mlpdi_adopt_header(d, &header);
    d->recording.slots_from = whole->recording.slots_from;
    d->recording.is_settled = d->input.has_ended = 1;
    mlpdi_set_bytes(d, data, (size_t)buffer->size);
    d->window.origin += buffer->offset;
    d->bursts.streak_from = buffer->offset;
    d->framing.stage = MLPDI_AT_HEADER;
    return MLPD_OK;
}

MLPD_API mlpd_status mlpd_next_buffer(mlpd_decoder *d, mlpd_buffer *buffer) {
    mlpd_status status = MLPD_OK;
    mlpd_event unused;
    if (d->framing.stage == MLPDI_STOPPED) return (mlpd_status)d->framing.last_status;
    if (!mlpdi_can_seek(d)) return mlpdi_report(d, MLPDI_BAD_CALL);
    if (d->framing.stage == MLPDI_IN_BUFFER && mlpdi_can_jump(d)) {
        mlpdi_go_to(d, d->place.buffer_end);
        if (mlpdi_widen_span(d, &d->framing.span)) d->framing.has_span = 1;
        d->framing.stage = MLPDI_AT_HEADER;
    }
    while (status == MLPD_OK && d->framing.stage == MLPDI_IN_BUFFER) {
        mlpdi_fault fault = mlpdi_pull(d, &unused); /* decode, to find what is wrong */
        if (fault) status = mlpdi_advance(d, fault);
    }
    while (status == MLPD_OK && d->framing.stage != MLPDI_IN_BUFFER)
        status = mlpdi_advance(d, MLPDI_SHORT);
    if (status != MLPD_OK) return status;
    mlpdi_settle_layout(d);
    *buffer = mlpd_current_buffer(d);
    return MLPD_OK;
}

MLPD_API mlpd_status mlpd_seek(mlpd_decoder *d, const mlpd_buffer *first, const mlpd_buffer *last) {
    mlpd_status status = (mlpd_status)d->framing.last_status;
    if (d->framing.stage == MLPDI_STOPPED && status != MLPD_END && status != MLPD_TRUNCATED)
        return status;
    if (!mlpdi_can_seek(d)) return mlpdi_report(d, MLPDI_BAD_CALL);
    if (first->offset > mlpdi_offset(d, d->window.end) || first->header_offset > first->offset)
        return mlpdi_report(d, MLPDI_BAD_ARGUMENT);
    d->framing.stage = MLPDI_AT_HEADER;
    d->framing.owes_confirmation = 0;
    if (!d->recording.layout || first->header_offset != d->recording.header.offset) {
        mlpd_header header;
        mlpdi_go_to(d, first->header_offset);
        mlpdi_cursor c = mlpdi_begin(d, d->window.end);
        d->recording.layout = d->recording.header.format = 0; /* as if it were the first */
        mlpdi_read_any_header(&c, &header);
        if (!header.format) return mlpdi_report(d, MLPDI_BAD_ARGUMENT);
        mlpdi_adopt_header(d, &header);
        d->framing.span.begin = d->framing.span.end = 0;
    }
    mlpdi_settle_layout(d);
    mlpdi_jump_to(d, first->offset);
    d->framing.stop_offset = last ? last->offset + 1 : UINT64_MAX;
    return MLPD_OK;
}

#endif /* MLPD_NO_SEEKING */

#ifndef MLPD_NO_TIME_ORDER

/* == time order ==

   Two phases take turns. Gathering decodes in file order, and notes for each buffer a run: where
   its wanted events are, and their times. Merging decodes the runs again, always the one whose next
   event is earliest. Only bytes are held in between, since an event is many times their size.

   A stream is merged at each sync point, but only up to that point's time: the profiler's writer
   puts its own events, which are later, ahead of the buffers that it is about to write. */

typedef struct mlpdi_run {
    uint64_t time;          /* of its next event */
    uint64_t latest;        /* of all its events */
    uint64_t counter_floor; /* its counters rank no earlier, which keeps them in file order */
    uint64_t age;           /* settles a tie of times before `offset` does */
    uint64_t offset, end;   /* of what is left of it */
    mlpdi_place place;      /* at `offset` */
} mlpdi_run;

/* The runs follow this struct in one allocation. While merging, they are a binary heap. */
typedef struct mlpdi_order {
    uint64_t kinds, warm_up; /* the caller's */
    uint64_t own_kinds;      /* that gathering needs as well */
    uint64_t counter_time;   /* the rank of the latest counter gathered */
    uint64_t horizon;        /* the merge gives nothing later */
    uint64_t sync_time;      /* of the latest sync point */
    uint64_t resume_offset;  /* where gathering stopped */
    mlpdi_place resume_place;
    size_t max_held, count;
    size_t left_over; /* runs, by the latest merge */
    mlpd_names *names;
    mlpd_status (*add_name)(mlpd_names *, const mlpd_event *); /* so that a linker can drop it */
    int merging;
    int last_is_open;   /* the last run's buffer is still being gathered */
    int inside_top_run; /* the decoder stands in runs[0] */
} mlpdi_order;

static mlpdi_run *mlpdi_runs(mlpdi_order *o) {
    return (mlpdi_run *)(void *)(o + 1);
}

static int mlpdi_is_counter(const mlpd_event *e) {
    return e->kind == MLPD_COUNTER || e->kind == MLPD_COUNTER_INFO;
}

static uint64_t mlpdi_rank(const mlpdi_run *run, const mlpd_event *e) {
    return mlpdi_is_counter(e) && mlpdi_is_before(e->time, run->counter_floor) ? run->counter_floor
                                                                               : e->time;
}

static int mlpdi_precedes(const mlpdi_run *a, const mlpdi_run *b) {
    if (a->time != b->time) return mlpdi_is_before(a->time, b->time);
    return a->age != b->age ? a->age < b->age : a->offset < b->offset;
}

/* WebAssembly writes its current buffer ahead of older ones. Its one thread has the id 1. */
static int mlpdi_is_webassembly(const mlpd_decoder *d) {
    if (d->recording.header.assumed || d->recording.header.cpu.cut) return d->place.thread == 1;
    return mlpdi_string_is(&d->recording.header.cpu, "wasm");
}

/* A run's age is when its buffer was begun. Of those begun in one tick of a coarse clock, one that
   is ahead of an older buffer in the file was the current one, and so the last. */
static void mlpdi_settle_ages(mlpdi_order *o) {
    uint64_t oldest = UINT64_MAX;
    for (size_t i = o->count; i > 0; i--) {
        mlpdi_run *run = mlpdi_runs(o) + i - 1;
        if (run->age < oldest) oldest = run->age;
        run->age = 2 * run->age + (run->age > oldest);
    }
}

/* The earlier of a heap entry's children, or NULL. */
static mlpdi_run *mlpdi_rival(mlpdi_order *o, size_t parent) {
    size_t child = 2 * parent + 1;
    if (child >= o->count) return NULL;
    mlpdi_run *left = mlpdi_runs(o) + child;
    return child + 1 < o->count && mlpdi_precedes(left + 1, left) ? left + 1 : left;
}

static void mlpdi_sift_down(mlpdi_order *o, size_t at) {
    mlpdi_run *runs = mlpdi_runs(o), moving = runs[at], *child;
    while ((child = mlpdi_rival(o, at)) != NULL && mlpdi_precedes(child, &moving)) {
        runs[at] = *child;
        at = (size_t)(child - runs);
    }
    runs[at] = moving;
    o->inside_top_run = 0;
}

/* Makes room for one more run. */
static int mlpdi_reserve_run(mlpd_decoder *d) {
    size_t used = sizeof(mlpdi_order) + d->order->count * sizeof(mlpdi_run);
    if (used + sizeof(mlpdi_run) <= d->order_size) return 1;
    void *larger = d->order_size > SIZE_MAX / 2 ? NULL : mlpdi_demand(d, 2 * d->order_size);
    if (!larger) return 0;
    mlpdi_copy(larger, d->order, used);
    mlpdi_release(&d->allocator, d->order, d->order_size);
    d->order = (mlpdi_order *)larger;
    d->order_size *= 2;
    return 1;
}

/* Sets the horizon, and says whether to merge. If many runs were left over, waiting for as many new
   ones keeps the work linear. After a jump of the clock, what is left would wait for ever. */
static int mlpdi_reach_sync_point(mlpdi_order *o, uint64_t time) {
    o->horizon = mlpdi_is_before(time, o->sync_time) ? (uint64_t)INT64_MAX : time;
    o->sync_time = time;
    return o->left_over < 64 || o->count >= 2 * o->left_over;
}

/* Notes the events at hand in the current buffer. Returns NO_FAULT at a stream's sync point. */
static mlpdi_fault mlpdi_gather_buffer(mlpd_decoder *d, mlpd_event *e) {
    if (!mlpdi_reserve_run(d)) return MLPDI_REFUSED;
    mlpdi_order *o = d->order;
    const uint8_t *start = d->window.at;
    mlpdi_run *run = mlpdi_runs(o) + o->count - o->last_is_open;
    int is_webassembly = mlpdi_is_webassembly(d);
    mlpdi_fault fault;
    if (!o->last_is_open) {
        run->age = is_webassembly ? d->framing.buffer_time : 0;
        run->offset = mlpdi_offset(d, start);
        run->place = d->place;
        run->counter_floor = o->counter_time;
    }
    while ((fault = mlpdi_pull(d, e)) == MLPDI_NO_FAULT) {
        if (o->kinds >> e->kind & 1) {
            uint64_t rank = mlpdi_rank(run, e);
            if (!o->last_is_open) {
                run->time = run->latest = rank;
                o->last_is_open = 1;
                if (o->count++ == 0) d->window.held = start;
            }
            if (mlpdi_is_before(run->latest, rank)) run->latest = rank;
            if (mlpdi_is_counter(e)) o->counter_time = run->latest;
        }
        if (o->names && (fault = o->add_name(o->names, e) ? MLPDI_REFUSED : fault) != 0) break;
        if (e->kind == MLPD_SYNC_POINT && d->window.bytes && !is_webassembly &&
            mlpdi_reach_sync_point(o, e->time))
            break;
    }
    run->end = mlpdi_offset(d, d->window.at);
    return fault;
}

/* Doubles a window that held bytes fill, up to the caller's cap. */
static mlpdi_fault mlpdi_grow_window(mlpd_decoder *d) {
    size_t old_size = d->window.size, cap = d->order->max_held;
    size_t size = old_size > cap / 2 ? cap : 2 * old_size;
    uint8_t *old = d->window.bytes, *larger = (uint8_t *)mlpdi_demand(d, size);
    if (!larger) return MLPDI_REFUSED;
    mlpdi_move_window(d, larger);
    d->window.size = size;
    mlpdi_release(&d->allocator, old, old_size);
    return MLPDI_NO_FAULT;
}

static void mlpdi_start_merge(mlpd_decoder *d) {
    mlpdi_order *o = d->order;
    o->resume_offset = mlpdi_offset(d, d->window.at);
    o->resume_place = d->place;
    o->merging = 1;
    o->last_is_open = o->inside_top_run = 0;
    mlpdi_settle_ages(o);
    for (size_t i = o->count / 2; i > 0; i--) mlpdi_sift_down(o, i - 1);
    d->kinds = o->kinds;
}

static void mlpdi_end_merge(mlpd_decoder *d) {
    mlpdi_order *o = d->order;
    uint64_t earliest = o->resume_offset;
    for (const mlpdi_run *run = mlpdi_runs(o); run < mlpdi_runs(o) + o->count; run++)
        if (run->offset < earliest) earliest = run->offset;
    mlpdi_go_to(d, o->resume_offset);
    d->place = o->resume_place;
    d->window.held = o->count ? d->window.at - (size_t)(o->resume_offset - earliest) : NULL;
    d->kinds = o->kinds | o->own_kinds;
    if (d->bursts.simd) d->bursts.warm_up = o->warm_up;
    if ((o->left_over = o->count) == 0) o->counter_time = (uint64_t)INT64_MIN;
    o->merging = 0;
}

/* Gives the earliest event of the runs, or returns 0 if none is left before the horizon. */
static int mlpdi_merge(mlpd_decoder *d, mlpd_event *e) {
    mlpdi_order *o = d->order;
    mlpdi_run *top = mlpdi_runs(o);
    while (o->count && !mlpdi_is_before(o->horizon, top->time)) {
        const mlpdi_run *rival = mlpdi_rival(o, 0);
        if (!o->inside_top_run) {
            mlpdi_go_to(d, top->offset);
            d->window.limit = d->window.at + (size_t)(top->end - top->offset);
            d->place = top->place;
            o->inside_top_run = 1;
        }
        /* A burst cannot be taken back, so it is only for a run that no other interrupts. */
        int is_alone = (!rival || mlpdi_is_before(top->latest, rival->time)) &&
                       !mlpdi_is_before(o->horizon, top->latest);
        d->bursts.warm_up = is_alone && d->bursts.simd ? o->warm_up : MLPDI_NEVER;
        top->offset = mlpdi_offset(d, d->window.at);
        top->place = d->place;
        if (mlpdi_pull(d, e) == MLPDI_NO_FAULT) {
            top->time = mlpdi_rank(top, e);
            if (!mlpdi_is_before(o->horizon, top->time) && (!rival || mlpdi_precedes(top, rival)))
                return 1;
        } else {
            *top = top[--o->count];
        }
        mlpdi_sift_down(o, 0);
    }
    return 0;
}

/* Takes one step of gathering, and starts the merge when it is due. */
static mlpd_status mlpdi_gather_step(mlpd_decoder *d, mlpd_event *e, mlpdi_fault fault) {
    int full = d->input.awaited && d->window.held &&
               (size_t)(d->window.end - d->window.held) == d->window.size;
    int due = full && d->window.size >= d->order->max_held;
    mlpd_status status = MLPD_OK;
    if (full && !due && mlpdi_grow_window(d)) fault = MLPDI_REFUSED;
    if (fault == MLPDI_SHORT && d->window.at < d->window.limit && !d->cuts.dropped)
        fault = mlpdi_gather_buffer(d, e);
    if (fault == MLPDI_REFUSED)
        status = mlpdi_report(d, fault);
    else if (fault && !due)
        status = mlpdi_advance(d, fault);
    if (d->framing.stage != MLPDI_IN_BUFFER) d->order->last_is_open = 0;
    if (status == MLPD_NEW_RECORDING || !mlpd_can_continue(status)) due = 1;
    if ((fault && !due) || !d->window.held) return status;
    if (due) d->order->horizon = INT64_MAX;
    mlpdi_start_merge(d);
    return MLPD_OK;
}

static mlpd_status mlpdi_next_in_time(mlpd_decoder *d, mlpd_event *e) {
    mlpd_status status = MLPD_OK;
    while (status == MLPD_OK) {
        mlpdi_fault fault = MLPDI_SHORT;
        if (d->order->merging) {
            if (mlpdi_merge(d, e)) return MLPD_OK;
            mlpdi_end_merge(d);
        }
        /* An event that was shortened has filled the window alone, so nothing held can pass it. */
        if (d->cuts.dropped && d->window.at < d->window.limit &&
            (fault = mlpdi_read_record(d, e)) == MLPDI_NO_FAULT) {
            if (d->order->names && d->order->add_name(d->order->names, e))
                return mlpdi_report(d, MLPDI_REFUSED);
            if (d->order->kinds >> e->kind & 1) return MLPD_OK;
            continue;
        }
        status = mlpdi_gather_step(d, e, fault);
    }
    return status;
}

MLPD_API mlpd_status mlpd_order_by_time(mlpd_decoder *d, size_t max_held) {
    const size_t size = sizeof(mlpdi_order) + 16 * sizeof(mlpdi_run);
    if (d->framing.stage == MLPDI_STOPPED) return (mlpd_status)d->framing.last_status;
    if (d->order || d->framing.confirms || d->bursts.queued != d->bursts.queue_end)
        return mlpdi_report(d, MLPDI_BAD_CALL);
    /* A block takes memory back only from its top, so later would be too late. */
    if (d->allocator.allocate == mlpdi_block_allocate) mlpdi_release_simd(d);
    d->order = (mlpdi_order *)mlpdi_demand(d, size);
    if (!d->order) return mlpdi_report(d, MLPDI_REFUSED);
    mlpdi_clear(d->order, sizeof *d->order);
    d->order_size = size;
    d->order->kinds = d->kinds;
    d->order->counter_time = d->order->sync_time = (uint64_t)INT64_MIN;
    d->order->warm_up = d->bursts.warm_up;
    d->order->max_held = max_held           ? max_held
                         : SIZE_MAX > 65535 ? (size_t)(UINT32_C(64) << 20)
                                            : SIZE_MAX / 2;
    d->kinds |= d->order->own_kinds = MLPD_KIND_BIT(MLPD_SYNC_POINT);
    d->next = mlpdi_next_in_time;
    return MLPD_OK;
}

#endif /* MLPD_NO_TIME_ORDER */

/* == batches ==

   A batch ends where the storage of its lists and strings would be used again: before a second
   burst, when the byte loop's storage is full, and before the window can move. */

/* Bursts into the batch from *e, which it moves on. Returns whether it got past any record. */
MLPDI_INLINE int mlpdi_burst_into(mlpd_decoder *d, mlpd_event **e, size_t room) {
#ifdef MLPDI_SIMD
    if (room > 120) room = 120; /* more events would leave the cache before the caller reads them */
    mlpdi_sink batch = {(unsigned char *)*e, room, sizeof **e, sizeof **e};
    const int has_moved = mlpdi_run_burst(d, &batch);
    const uint64_t thread = d->place.thread;
    mlpd_event *next = *e;
    *e = (mlpd_event *)(void *)batch.next;
    MLPDI_UNROLL
    for (; next != (mlpd_event *)(void *)batch.next; next++) next->thread = thread;
    return has_moved;
#else
    return (void)d, (void)e, (void)room, 0;
#endif
}

/* Reads from *out on, which it moves, until the batch has to end or a fault stops it. Each event's
   lists are taken off the front of d->lists, which the caller puts back. */
MLPDI_INLINE mlpdi_fault mlpdi_read_batch(mlpd_decoder *d, mlpd_event **out, mlpd_event *end) {
    for (int has_burst = 0; *out < end;) {
        mlpd_event *e = *out;
        const uint32_t tag = mlpdi_hasty_tag(d);
        if (mlpdi_is_call(tag) && mlpdi_short_cut(d, e, tag, MLPDI_HOT_IN_HASTE)) {
            *out += mlpdi_is_wanted(d, e->kind);
            continue;
        }
        if (d->window.at >= d->window.limit) return MLPDI_SHORT;
        if (mlpdi_can_burst(d)) {
            if (has_burst || end - e <= MLPDI_SPARE_EVENTS) break;
            const int has_moved = mlpdi_burst_into(d, out, (size_t)(end - e) - MLPDI_SPARE_EVENTS);
            has_burst = *out != e;
            if (has_moved) continue;
        }
        d->lists.used = 0;
        mlpdi_fault fault = mlpdi_read_one(d, e);
        if (fault) return fault;
        if (e->kind == MLPD_NO_EVENT) continue;
        *out = e + 1;
        if (!MLPDI_HAS_LISTS) continue;
        d->lists.words += d->lists.used / sizeof *d->lists.words;
        d->lists.size -= d->lists.used;
    }
    return MLPDI_NO_FAULT;
}

/* Goes on with what is queued. Time order also merges on, up to an event that may have a list. */
static int mlpdi_follow(mlpd_decoder *d, mlpd_event *e, uint64_t kinds_so_far) {
    if (mlpdi_dequeue(d, e)) return 1;
#ifndef MLPD_NO_TIME_ORDER
    if (d->order && d->order->merging && !(kinds_so_far & MLPD_LONG_KINDS))
        return mlpdi_merge(d, e);
#endif
    (void)kinds_so_far;
    return 0;
}

MLPD_API mlpd_status mlpd_next_events(mlpd_decoder *d, mlpd_event *events, size_t capacity,
                                      size_t *count) {
    enum { WORTH_A_BURST = 16 }; /* events; fewer are copied from the queue */
    mlpd_event *e = events;
    mlpd_status status = capacity ? MLPD_OK : mlpdi_report(d, MLPDI_BAD_ARGUMENT);
    if (!d->order && d->bursts.queued == d->bursts.queue_end && capacity >= WORTH_A_BURST) {
        while (e == events && status == MLPD_OK) {
            const mlpdi_lists lists = d->lists;
            const mlpdi_fault fault = mlpdi_read_batch(d, &e, events + capacity);
            d->lists = lists;
            if (e == events)
                status = mlpdi_advance(d, fault); /* else the next call meets it again */
        }
    } else if (status == MLPD_OK && (status = mlpdi_next_event(d, e)) == MLPD_OK) {
        uint64_t kinds = 0;
        do kinds |= MLPD_KIND_BIT(e++->kind);
        while (e < events + capacity && mlpdi_follow(d, e, kinds));
    }
    *count = (size_t)(e - events);
    return status;
}

#ifndef MLPD_NO_NAMES

/* == names ==

   Definitions are kept in AA trees, ordered by id and then time. Unlike a hash table, a balanced
   tree has no input that makes it slow. */

typedef struct mlpdi_name {
    uint64_t id, time;
    uint64_t class_id; /* for a vtable; other definitions are followed by their text */
    struct mlpdi_name *left, *right;
    uint32_t level;
} mlpdi_name;

typedef struct mlpdi_chunk {
    struct mlpdi_chunk *next;
    size_t size, used;
} mlpdi_chunk;

/* The table grows by 1 KiB and a 32nd, so that it can use nearly all of a fixed block. */
static void *mlpdi_names_allocate(mlpd_names *names, size_t size) {
    mlpdi_chunk *chunk = names->chunks;
    size_t own = mlpdi_round_up(sizeof *chunk);
    size = mlpdi_round_up(size);
    if (!chunk || chunk->size - chunk->used < size) {
        size_t chunk_size = mlpdi_round_up(1024 + names->size / 32);
        if (chunk_size < own + size) chunk_size = own + size;
        chunk = (mlpdi_chunk *)mlpdi_allocate(&names->allocator, chunk_size);
        if (!chunk) return NULL;
        chunk->next = names->chunks;
        chunk->size = chunk_size;
        chunk->used = own;
        names->chunks = chunk;
        names->size += chunk_size;
    }
    chunk->used += size;
    return (uint8_t *)chunk + chunk->used - size;
}

/* The AA tree's two rotations: skew and split. */
static mlpdi_name *mlpdi_rebalance(mlpdi_name *node) {
    mlpdi_name *child = node->left;
    if (child && child->level == node->level) {
        node->left = child->right;
        child->right = node;
        node = child;
    }
    child = node->right;
    if (child && child->right && child->right->level == node->level) {
        node->right = child->left;
        child->left = node;
        child->level++;
        node = child;
    }
    return node;
}

static int mlpdi_is_at_or_before(const mlpdi_name *node, uint64_t id, uint64_t time) {
    return node->id != id ? node->id < id : !mlpdi_is_before(time, node->time);
}

static mlpd_status mlpdi_define(mlpd_names *names, mlpdi_name **link, const mlpd_event *e,
                                uint64_t id, const mlpd_string *text) {
    mlpdi_name **path[sizeof(void *) * 16]; /* the height is at most twice log2 of the count */
    size_t depth = 0, text_size = text ? (size_t)text->length + 1 : 0;
    mlpdi_name *node = (mlpdi_name *)mlpdi_names_allocate(names, sizeof *node + text_size);
    if (!node) return MLPD_NO_MEMORY;
    node->id = id;
    node->time = e->time;
    node->class_id = text ? 0 : e->as.vtable.class_id;
    node->left = node->right = NULL;
    node->level = 1;
    if (text) mlpdi_copy(node + 1, text->data, text_size);
    while (*link) {
        path[depth++] = link;
        link = mlpdi_is_at_or_before(*link, id, e->time) ? &(*link)->right : &(*link)->left;
    }
    *link = node;
    while (depth--) *path[depth] = mlpdi_rebalance(*path[depth]);
    return MLPD_OK;
}

static const mlpdi_name *mlpdi_look_up(const mlpdi_name *node, uint64_t id, uint64_t time) {
    const mlpdi_name *before = NULL, *after = NULL;
    if (time == UINT64_MAX) time = INT64_MAX;
    while (node) {
        int goes_right = mlpdi_is_at_or_before(node, id, time);
        if (node->id == id) *(goes_right ? &before : &after) = node;
        node = goes_right ? node->right : node->left;
    }
    return before ? before : after;
}

static const char *mlpdi_text_of(const mlpdi_name *node) {
    return node ? (const char *)(node + 1) : NULL;
}

MLPD_API void mlpd_names_init(mlpd_names *names, const mlpd_allocator *allocator) {
    mlpdi_clear(names, sizeof *names);
    if (allocator) names->allocator = *allocator;
}

MLPD_API void mlpd_names_free(mlpd_names *names) {
    mlpd_allocator allocator = names->allocator;
    for (mlpdi_chunk *chunk = names->chunks, *next; chunk; chunk = next) {
        next = chunk->next;
        mlpdi_release(&allocator, chunk, chunk->size);
    }
    mlpd_names_init(names, &allocator);
}

MLPD_API mlpd_status mlpd_names_add(mlpd_names *names, const mlpd_event *event) {
    const mlpd_event *e = event;
    switch (e->kind) {
    case MLPD_CLASS_LOAD:
        return mlpdi_define(names, &names->classes, e, e->as.class_info.id, &e->as.class_info.name);
    case MLPD_VTABLE_LOAD: return mlpdi_define(names, &names->vtables, e, e->as.vtable.id, NULL);
    case MLPD_METHOD_JIT:
        return mlpdi_define(names, &names->methods, e, e->as.method_jit.method,
                            &e->as.method_jit.name);
    case MLPD_THREAD_NAME:
        return mlpdi_define(names, &names->threads, e, e->as.thread.id, &e->as.thread.name);
    default: return MLPD_OK;
    }
}

MLPD_API uint64_t mlpd_names_class_of(const mlpd_names *names, uint64_t type, uint64_t time) {
    const mlpdi_name *vtable = mlpdi_look_up(names->vtables, type, time);
    return vtable ? vtable->class_id : type;
}

MLPD_API const char *mlpd_names_type(const mlpd_names *names, uint64_t type, uint64_t time) {
    return mlpd_names_class(names, mlpd_names_class_of(names, type, time), time);
}

MLPD_API const char *mlpd_names_class(const mlpd_names *names, uint64_t class_id, uint64_t time) {
    return mlpdi_text_of(mlpdi_look_up(names->classes, class_id, time));
}

MLPD_API const char *mlpd_names_method(const mlpd_names *names, uint64_t method, uint64_t time) {
    return mlpdi_text_of(mlpdi_look_up(names->methods, method, time));
}

MLPD_API const char *mlpd_names_thread(const mlpd_names *names, uint64_t thread, uint64_t time) {
    return mlpdi_text_of(mlpdi_look_up(names->threads, thread, time));
}

MLPD_API const char *mlpd_names_site(const mlpd_names *names, const uint64_t *frames,
                                     uint32_t frame_count, uint64_t time) {
    for (uint32_t i = 0; i < frame_count; i++) {
        const char *name = mlpd_names_method(names, frames[i], time);
        if (!name || !mlpdi_after_prefix(name, "(wrapper ")) return name;
    }
    return frame_count ? mlpd_names_method(names, frames[0], time) : NULL;
}

#ifndef MLPD_NO_TIME_ORDER
MLPD_API mlpd_status mlpd_names_attach(mlpd_names *names, mlpd_decoder *d) {
    if (d->framing.stage == MLPDI_STOPPED) return (mlpd_status)d->framing.last_status;
    if (!d->order && mlpd_order_by_time(d, 0) != MLPD_OK) return d->error.status;
    d->order->names = names;
    d->order->add_name = mlpd_names_add;
    d->kinds |= d->order->own_kinds |= MLPD_NAME_KINDS & MLPDI_KINDS;
    return MLPD_OK;
}
#endif

#endif /* MLPD_NO_NAMES */

/* == pauses ==

   One thread logs the whole of a pause, but other threads' buffers can come in between, so a few
   are kept open. The latest finished one is held until what follows has confirmed it. */

/* A runtime that exits collects the whole heap once more. From format 16 the profiler's writer ends
   just before that. Other logs show only that it did exit, which makes it their last pause. */
enum { MLPDI_INFERS_EXIT = MLPD_OLDEST_FORMAT < 16 };

/* Whether two times are on either side of the jump of Windows' clock, and not of its zero. */
static int mlpdi_straddle_jump(const uint64_t *time, const uint64_t *other) {
    const uint32_t a = (uint32_t)(*time >> 32), b = (uint32_t)(*other >> 32);
    const uint32_t most_of_a_period = 256; /* in units of 2^32 ns */
    return (a ^ b) >> 31 && a - b + most_of_a_period > 2 * most_of_a_period;
}

MLPDI_NOINLINE int mlpdi_came_first(const uint64_t *time, const uint64_t *other) {
    return mlpdi_is_before(*time, *other) != mlpdi_straddle_jump(time, other);
}

static int mlpdi_give_pause(mlpd_pauses *p, mlpd_pause *out, const mlpd_pause *pause) {
    mlpdi_copy(out, pause, sizeof *pause);
    if (p->saw_writer_end && !mlpdi_came_first(&out->begin, &p->writer_end))
        out->cause = MLPD_CAUSE_EXIT;
    return 1;
}

static int mlpdi_give_held(mlpd_pauses *p, mlpd_pause *out) {
    if (!p->is_holding) return 0;
    p->is_holding = 0;
    return mlpdi_give_pause(p, out, &p->held);
}

/* A thread whose time steps back into the held pause shows that its end was another pause's. */
MLPDI_SHARED void mlpdi_check_order(mlpd_pauses *p, const mlpd_event *e) {
    if (e->thread == p->last_thread && mlpdi_came_first(&e->time, &p->last_time))
        p->saw_disorder = 1;
    p->last_thread = e->thread;
    p->last_time = e->time;
    if (!p->is_holding || e->thread != p->held.thread || mlpdi_came_first(&e->time, &p->held.begin))
        return;
    int tie_counts = p->saw_disorder && e->as.gc.phase == MLPD_PHASE_PRE_STOP_WORLD;
    if (tie_counts ? mlpdi_came_first(&p->held.end, &e->time)
                   : !mlpdi_came_first(&e->time, &p->held.end))
        return;
    p->is_holding = 0;
    p->missed = 1;
}

/* The phases of a pause are numbered in order, so one that does not rise is a later pause's. `slot`
   is the thread's open pause, or else where to put one. */
static int mlpdi_track_phase(mlpd_pauses *p, const mlpd_event *e, mlpdi_open_pause *slot,
                             int is_open, mlpd_pause *out) {
    mlpd_pause *pause = &slot->pause;
    const uint32_t phase = e->as.gc.phase;
    if (phase == MLPD_PHASE_PRE_STOP_WORLD) {
        if (slot->phase) p->missed = 1;
        mlpdi_clear(pause, sizeof *pause);
        pause->thread = e->thread;
        pause->begin = e->time;
    } else if (!is_open || phase <= slot->phase || mlpdi_is_before(e->time, pause->end) ||
               mlpdi_came_first(&e->time, &pause->end)) {
        if (is_open) slot->phase = 0;
        p->missed = 1;
        return 0;
    }
    slot->phase = phase == MLPD_PHASE_POST_START_WORLD ? 0 : phase;
    pause->end = e->time;
    if (phase == MLPD_PHASE_POST_STOP_WORLD) pause->suspend = e->time - pause->begin;
    if (p->is_holding && mlpdi_came_first(&pause->begin, &p->held.begin)) /* a late buffer */
        return !slot->phase && mlpdi_give_pause(p, out, pause);
    int gives = mlpdi_give_held(p, out);
    if (!slot->phase) {
        mlpdi_copy(&p->held, pause, sizeof *pause);
        p->is_holding = p->may_be_last = 1;
        p->is_unconfirmed = p->saw_confirmation;
    }
    return gives;
}

/* The slot of the thread's open pause; else a free one, or failing that the first. */
static mlpdi_open_pause *mlpdi_pause_slot(mlpd_pauses *p, const mlpd_event *e, int *is_open) {
    mlpdi_open_pause *spare = p->open;
    for (mlpdi_open_pause *slot = p->open; slot < p->open + MLPDI_OPEN_PAUSES; slot++) {
        if (!slot->phase)
            spare = slot;
        else if (slot->pause.thread == e->thread)
            return *is_open = 1, slot;
    }
    return spare;
}

/* Takes an event that can be part of a pause. */
static int mlpdi_track_pause(mlpd_pauses *p, const mlpd_event *e, mlpd_pause *out) {
    int is_open = 0;
    mlpdi_open_pause *slot = mlpdi_pause_slot(p, e, &is_open);
    if (e->kind != MLPD_GC) {
        if (is_open) slot->pause.cause = MLPD_CAUSE_HEAPSHOT;
        return 0;
    }
    mlpdi_check_order(p, e);
    if (e->as.gc.phase > MLPD_PHASE_END)
        return e->as.gc.phase <= MLPD_PHASE_POST_START_WORLD &&
               mlpdi_track_phase(p, e, slot, is_open, out);
    if (e->as.gc.generation) p->saw_major = 1;
    if (e->as.gc.generation && is_open) slot->pause.generation = e->as.gc.generation;
    return 0;
}

/* NOLINTBEGIN(clang-analyzer-core.uninitialized.*): it does not follow the walk's stores */
/* Only at exit do the finalizer's thread and the profiler's writer end, is coverage written, and is
   the root domain's first context unloaded. */
static void mlpdi_track_exit(mlpd_pauses *p, const mlpd_event *e) {
    const mlpd_named *thread = &e->as.thread;
    if (MLPDI_INFERS_EXIT && e->kind == MLPD_COVERAGE_ASSEMBLY) p->saw_exit = 1;
    if (MLPDI_INFERS_EXIT && e->kind == MLPD_CONTEXT_UNLOAD && !e->as.context.id &&
        !e->as.context.domain)
        p->saw_exit = 1;
    if (e->kind == MLPD_THREAD_NAME) {
        if (MLPDI_INFERS_EXIT && mlpdi_string_is(&thread->name, "Finalizer"))
            p->finalizer = thread->id;
        if (mlpdi_string_is(&thread->name, "Profiler Writer")) p->writer = thread->id;
    }
    if (e->kind != MLPD_THREAD_END || !thread->id) return;
    if (MLPDI_INFERS_EXIT && thread->id == p->finalizer) p->saw_exit = 1;
    if (thread->id == p->writer) {
        p->saw_writer_end = 1;
        p->writer_end = e->time;
    }
}

/* NOLINTEND(clang-analyzer-core.uninitialized.*) */

/* Takes damage, or the end of a recording. */
static int mlpdi_interrupt_pauses(mlpd_pauses *p, mlpd_status status, mlpd_pause *out) {
    for (mlpdi_open_pause *slot = p->open; slot < p->open + MLPDI_OPEN_PAUSES; slot++) {
        if (slot->phase) p->missed = 1, p->may_be_last = 0;
        slot->phase = 0;
    }
    if (p->is_holding && (p->saw_disorder || p->is_unconfirmed) && status != MLPD_END) {
        p->is_holding = 0; /* nothing can confirm it now */
        p->missed = 1;
    }
    if (status == MLPD_DAMAGED || status == MLPD_LIMIT) {
        p->missed = 1;
        return p->may_be_last = 0;
    }
    if (MLPDI_INFERS_EXIT && p->saw_exit && !p->saw_writer_end && p->may_be_last &&
        (p->held.generation || !p->saw_major)) /* Boehm has one generation */
        p->held.cause = MLPD_CAUSE_EXIT;
    const int gives = mlpdi_give_held(p, out);
    const uint8_t missed = p->missed;
    mlpd_pauses_init(p);
    p->missed = missed;
    return gives;
}

MLPD_API void mlpd_pauses_init(mlpd_pauses *pauses) {
    mlpdi_clear(pauses, sizeof *pauses);
}

MLPD_API int mlpd_pauses_add(mlpd_pauses *pauses, mlpd_status status, const mlpd_event *event,
                             mlpd_pause *pause) {
    const int64_t long_enough = 5000000000; /* ns, for the signs of exit to arrive */
    mlpd_pauses *p = pauses;
    if (status == MLPD_CONFIRMED) p->saw_confirmation = 1, p->is_unconfirmed = 0;
    if (status == MLPD_CONFIRMED || status == MLPD_AGAIN) return 0;
    if (status != MLPD_OK) return mlpdi_interrupt_pauses(p, status, pause);
    if (event->kind == MLPD_SYNC_POINT)
        return (int64_t)(event->time - p->held.end) > long_enough && mlpdi_give_held(p, pause);
    if (event->kind == MLPD_GC || event->kind == MLPD_HEAP_BEGIN || event->kind == MLPD_HEAP_END)
        return mlpdi_track_pause(p, event, pause);
    mlpdi_track_exit(p, event);
    return 0;
}

MLPD_API int mlpd_pauses_missed(const mlpd_pauses *pauses) {
    return pauses->missed;
}

#undef MLPDI_ASSERT
#undef MLPDI_AT
#undef MLPDI_AVX2
#undef MLPDI_BINARY
#undef MLPDI_BIT_OF_BYTE
#undef MLPDI_BRANCH
#undef MLPDI_CALLS_AND_ALLOCS
#undef MLPDI_COLD
#undef MLPDI_DO
#undef MLPDI_F
#undef MLPDI_FAULTS
#undef MLPDI_FAULT_ID
#undef MLPDI_FAULT_MESSAGE
#undef MLPDI_FAULT_CODES
#undef MLPDI_FLAGS
#undef MLPDI_FORCED
#undef MLPDI_FORMATS
#undef MLPDI_ID
#undef MLPDI_IDS
#undef MLPDI_IF
#undef MLPDI_INLINE
#undef MLPDI_IS
#undef MLPDI_IS_32_BITS
#undef MLPDI_IS_CONDITION
#undef MLPDI_IS_INERT
#undef MLPDI_IS_LENGTH
#undef MLPDI_IS_NUMBER
#undef MLPDI_IS_SANITIZED
#undef MLPDI_IS_SIGNED
#undef MLPDI_IS_TOKEN
#undef MLPDI_ITEM
#undef MLPDI_KERNEL
#undef MLPDI_KINDS
#undef MLPDI_KINDS_READ
#undef MLPDI_LAYOUTS
#undef MLPDI_LIKELY
#undef MLPDI_LIST
#undef MLPDI_METHOD_KINDS
#undef MLPDI_NAMES
#undef MLPDI_NEON
#undef MLPDI_NEVER
#undef MLPDI_NOINLINE
#undef MLPDI_OLD
#undef MLPDI_ON
#undef MLPDI_PLACES
#undef MLPDI_READS
#undef MLPDI_SHARED
#undef MLPDI_SIGNED
#undef MLPDI_SIMD
#undef MLPDI_SINCE
#undef MLPDI_SKIP
#undef MLPDI_STARTS
#undef MLPDI_STEP
#undef MLPDI_STEPS
#undef MLPDI_TABLE
#undef MLPDI_TAGS
#undef MLPDI_TIME
#undef MLPDI_TIME_13
#undef MLPDI_TRACE
#undef MLPDI_UNROLL
#undef MLPDI_UNTIL
#undef MLPDI_VECTOR
#undef MLPDI_WORD
#undef MLPDI_WORDS

#endif /* MLPD_IMPLEMENTATION */

#if defined(__cplusplus) && (defined(__GNUC__) || defined(__clang__))
#pragma GCC diagnostic pop
#endif

/* == licence ==

   MIT License

   Copyright (c) 2026 The mlpd authors

   Permission is hereby granted, free of charge, to any person obtaining a copy of this software and
   associated documentation files (the "Software"), to deal in the Software without restriction,
   including without limitation the rights to use, copy, modify, merge, publish, distribute,
   sublicense, and/or sell copies of the Software, and to permit persons to whom the Software is
   furnished to do so, subject to the following conditions:

   The above copyright notice and this permission notice shall be included in all copies or
   substantial portions of the Software.

   THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR IMPLIED, INCLUDING BUT
   NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND
   NONINFRINGEMENT. IN NO EVENT SHALL THE AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM,
   DAMAGES OR OTHER LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
   OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE SOFTWARE. */
