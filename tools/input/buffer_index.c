#include "input/buffer_index.h"

#include <stdlib.h>

#include "base/writers.h"

static void begin_buffer(BufferIndex *index, const Input *input, const mlpd_event *first) {
    mlpd_buffer buffer = mlpd_current_buffer(&input->decoder);
    mlpd_span prompt = {UINT64_MAX, 0};
    if (index->keeps_only_the_last && index->buffers.count)
        prompt = index->buffers.items[--index->buffers.count].prompt;
    ARRAY_PUSH(index->buffers, (IndexedBuffer){.offset = buffer.offset,
                                               .position = buffer.offset,
                                               .thread = buffer.thread,
                                               .stamp = buffer.time,
                                               .prompt = prompt,
                                               .late = {UINT64_MAX, 0},
                                               .reading = first->time - input->clock.correction,
                                               .correction = input->clock.correction,
                                               .size = (uint32_t)buffer.size});
    index->end = buffer.offset + buffer.size;
}

void buffer_index_add(BufferIndex *index, const Input *input, const Batch *batch) {
    if (batch->begin->offset >= index->end) begin_buffer(index, input, batch->begin);
    IndexedBuffer *buffer = &ARRAY_LAST(index->buffers);
    buffer->kinds |= batch->kinds;
    if (batch->kinds & LATE_KINDS) {
        for (const mlpd_event *event = batch->begin; event < batch->end; event++)
            widen_span(is_among(event, LATE_KINDS) ? &buffer->late : &buffer->prompt, event->time);
    } else {
        widen_span(&buffer->prompt, batch->span.begin);
        widen_span(&buffer->prompt, batch->span.end);
    }
}

mlpd_span buffer_index_span(const BufferIndex *index) {
    mlpd_span span = {UINT64_MAX, 0};
    for (size_t i = 0; i < index->buffers.count; i++) {
        span.begin = LESSER(span.begin, index->buffers.items[i].prompt.begin);
        span.end = GREATER(span.end, index->buffers.items[i].prompt.end);
    }
    return (mlpd_span){LESSER(span.begin, span.end), span.end};
}

static void end_last_buffer_by(BufferIndex *index, uint64_t offset) {
    if (offset >= index->end) return;
    ARRAY_LAST(index->buffers).size -= (uint32_t)(index->end - offset);
    ARRAY_LAST(index->buffers).is_partial = true;
    index->end = offset;
}

void buffer_index_add_damage(BufferIndex *index, uint64_t offset) {
    if (!index->buffers.count) return;
    end_last_buffer_by(index, offset);
    ARRAY_LAST(index->buffers).damage_after++;
}

/* -- The order of one thread's buffers --

   On WebAssembly the current buffer is written ahead of older ones that are still queued. A
   thread's buffers are sorted by time, and dealt back into the places that the thread had. */

typedef IndexedBuffer *Place;

static int compare_threads(const void *left, const void *right) {
    return COMPARE((*(const Place *)left)->thread, (*(const Place *)right)->thread);
}

/* A coarse clock gives many buffers the same times, and then the file's order is the best guess. */
static int compare_times(const void *left, const void *right) {
    mlpd_span a = (*(const Place *)left)->prompt, b = (*(const Place *)right)->prompt;
    return a.begin != b.begin ? COMPARE(a.begin, b.begin) : COMPARE(a.end, b.end);
}

static int compare_threads_and_times(const void *left, const void *right) {
    int by_thread = compare_threads(left, right);
    return by_thread ? by_thread : compare_times(left, right);
}

/* Stores the buffer that belongs in each place, and returns whether any is another. */
static bool sort_threads(BufferIndex *index, Place *in_order) {
    ARRAY(Place) places = {0}, sorted = {0};
    bool has_moved = false;
    for (size_t i = 0; i < index->buffers.count; i++) {
        in_order[i] = &index->buffers.items[i];
        if (!(in_order[i]->kinds & ~LATE_KINDS)) continue;
        ARRAY_PUSH(places, in_order[i]);
        ARRAY_PUSH(sorted, in_order[i]);
    }
    sort(places.items, places.count, sizeof(Place), compare_threads);
    sort(sorted.items, sorted.count, sizeof(Place), compare_threads_and_times);
    for (size_t i = 0; i < places.count; i++) {
        in_order[places.items[i] - index->buffers.items] = sorted.items[i];
        has_moved |= places.items[i] != sorted.items[i];
    }
    release(places.items);
    release(sorted.items);
    return has_moved;
}

bool buffer_index_finish(BufferIndex *index, const Input *input) {
    end_last_buffer_by(index, input->header.offset + input->size);
    Place *in_order = allocate(index->buffers.count, sizeof(Place));
    bool has_moved = is_from_webassembly(&input->header) && sort_threads(index, in_order);
    for (size_t i = 0; has_moved && i < index->buffers.count; i++)
        in_order[i]->position =
            i ? in_order[i - 1]->position + in_order[i - 1]->size : index->buffers.items[0].offset;
    release(in_order);
    return has_moved;
}
