/* Where each buffer of a recording is and what it holds, so that later passes read only those that
   they need, in the order that they need. It takes about 100 bytes a buffer. */
#ifndef INPUT_BUFFER_INDEX_H
#define INPUT_BUFFER_INDEX_H

#include "input/input.h"

/* These are written some time after they happened, and keep their own time. */
#define LATE_KINDS                                                                                 \
    (KIND(SAMPLE) | KIND(COUNTER_INFO) | KIND(COUNTER) | KIND(METHOD_JIT) | KIND(NATIVE_SYMBOL) |  \
     KIND(NATIVE_BINARY))

typedef struct IndexedBuffer {
    uint64_t offset;   /* in the input */
    uint64_t position; /* the offset that it would have if each thread's buffers were in order */
    uint64_t thread, kinds;
    uint64_t stamp;         /* the time in its header, which tells it from another log's buffer */
    mlpd_span prompt, late; /* of its events; with none, begin is after end */
    uint64_t reading, correction; /* the Clock at its first event */
    uint32_t size;                /* as far as it can be read */
    uint32_t damage_after;        /* the damaged places between its last event and the next's */
    bool is_partial;              /* the size is less than its header states */
} IndexedBuffer;

/* Starts as all zero. */
typedef struct BufferIndex {
    ARRAY(IndexedBuffer) buffers; /* those with events, in file order */
    uint64_t end;                 /* of the last one */
    bool keeps_only_the_last; /* for a log that is read once: `buffers` then serves only the span */
} BufferIndex;

/* For the batch that input_next has just given. */
void buffer_index_add(BufferIndex *index, const Input *input, const Batch *batch);

static inline void widen_span(mlpd_span *span, uint64_t time) {
    if (time < span->begin) span->begin = time;
    if (time > span->end) span->end = time;
}

/* The times of all events that are not written late. */
mlpd_span buffer_index_span(const BufferIndex *index);

void buffer_index_add_damage(BufferIndex *index, uint64_t offset);

/* Once the input has ended. Returns whether any buffer's position differs from its offset. */
bool buffer_index_finish(BufferIndex *index, const Input *input);

#endif
