#include "input/buffer_index.h"

#include <stdlib.h>

#include "base/writers.h"

void buffer_index_begin_buffer(BufferIndex *index, const Input *input) {
    mlpd_buffer buffer = mlpd_current_buffer(&input->decoder);
    uint64_t offset = input->part_offset + buffer.offset;
    ARRAY_PUSH(index->buffers, (IndexedBuffer){.offset = offset,
                                               .position = offset,
                                               .thread = buffer.thread,
                                               .prompt = {UINT64_MAX, 0},
                                               .late = {UINT64_MAX, 0},
                                               .reading = input->clock.reading,
                                               .correction = input->clock.correction,
                                               .size = (uint32_t)buffer.size});
    index->end = offset + buffer.size;
}

static void end_last_buffer_by(BufferIndex *index, uint64_t offset) {
    if (offset >= index->end) return;
    ARRAY_LAST(index->buffers).size -= (uint32_t)(index->end - offset);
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

static bool follow_each_other(const Place *buffers, size_t count) {
    for (size_t i = 1; i < count; i++)
        if (buffers[i]->prompt.begin < buffers[i - 1]->prompt.end) return false;
    return true;
}

/* `places` are one thread's, in file order. `in_order` gets the buffer for each place. Other
   writers than WebAssembly's are doubted only if sorting makes perfect sense of the buffers. */
static bool sort_thread(const Input *input, Place *places, size_t count, Place *in_order,
                        const IndexedBuffer *first) {
    bool is_suspect = is_from_webassembly(&input->header);
    if (follow_each_other(places, count) || (input->damaged_places && !is_suspect)) return false;
    Place *sorted = memcpy(allocate(count, sizeof(Place)), places, count * sizeof(Place));
    sort(sorted, count, sizeof(Place), compare_times);
    bool is_believed = is_suspect || follow_each_other(sorted, count);
    for (size_t i = 0; is_believed && i < count; i++) in_order[places[i] - first] = sorted[i];
    free(sorted);
    return is_believed;
}

static bool sort_threads(BufferIndex *index, const Input *input, Place *in_order) {
    ARRAY(Place) places = {0};
    bool has_moved = false;
    for (size_t i = 0; i < index->buffers.count; i++) {
        in_order[i] = &index->buffers.items[i];
        if (in_order[i]->kinds & ~LATE_KINDS) ARRAY_PUSH(places, in_order[i]);
    }
    sort(places.items, places.count, sizeof(Place), compare_threads);
    for (size_t first = 0, end = 0; first < places.count; first = end) {
        while (end < places.count && places.items[end]->thread == places.items[first]->thread)
            end++;
        has_moved |=
            sort_thread(input, places.items + first, end - first, in_order, index->buffers.items);
    }
    free(places.items);
    return has_moved;
}

bool buffer_index_finish(BufferIndex *index, const Input *input) {
    end_last_buffer_by(index, input->header.offset + input->size);
    Place *in_order = allocate(index->buffers.count, sizeof(Place));
    bool has_moved = sort_threads(index, input, in_order);
    for (size_t i = 0; has_moved && i < index->buffers.count; i++)
        in_order[i]->position =
            i ? in_order[i - 1]->position + in_order[i - 1]->size : index->buffers.items[0].offset;
    free(in_order);
    return has_moved;
}
