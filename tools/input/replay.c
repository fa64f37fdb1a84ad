#include "input/replay.h"

#include <stdlib.h>

#include "system/messages.h"

/* A smaller buffer is not worth the SIMD path's memory, of which many lanes can be open at once. */
enum { SMALLEST_FOR_SIMD = 8192 };

/* -- Choosing buffers -- */

/* The times of those of a buffer's events that may be among `kinds`. */
static mlpd_span span_of(const IndexedBuffer *buffer, uint64_t kinds) {
    mlpd_span span = {UINT64_MAX, 0};
    if (buffer->kinds & kinds & ~LATE_KINDS) span = buffer->prompt;
    if (buffer->kinds & kinds & LATE_KINDS) {
        widen_span(&span, buffer->late.begin);
        widen_span(&span, buffer->late.end);
    }
    return span;
}

bool buffer_holds(const IndexedBuffer *buffer, uint64_t kinds, Extent extent) {
    mlpd_span span = span_of(buffer, kinds);
    return (buffer->kinds & kinds) && buffer->position + buffer->size > extent.first_offset &&
           (!extent.last_offset || buffer->position <= extent.last_offset) &&
           span.end >= extent.begin && (!extent.end || span.begin <= extent.end);
}

void replay_begin(Replay *replay, Input *input, uint64_t kinds, Order order) {
    *replay = (Replay){.input = input, .kinds = kinds, .order = order};
}

void replay_choose(Replay *replay, const IndexedBuffer *buffer) {
    Chosen chosen = {buffer, buffer->offset, 0};
    if (replay->order == THREAD_ORDER) chosen.turn = buffer->position;
    if (replay->order == TIME_ORDER) chosen.turn = span_of(buffer, replay->kinds).begin;
    if (replay->chosen.count) {
        const Chosen *before = &ARRAY_LAST(replay->chosen);
        chosen.counter_floor = before->counter_floor;
        if (before->buffer->kinds & (KIND(COUNTER_INFO) | KIND(COUNTER)))
            chosen.counter_floor = GREATER(chosen.counter_floor, before->buffer->late.end);
    }
    ARRAY_PUSH(replay->chosen, chosen);
}

static int compare_turns(const void *left, const void *right) {
    return COMPARE(((const Chosen *)left)->turn, ((const Chosen *)right)->turn);
}

/* -- Lanes -- */

static void close_lane(Lane *lane) {
    if (lane) mlpd_close(&lane->decoder);
    release(lane);
}

static uint64_t rank_of(const Lane *lane, const mlpd_event *event) {
    bool is_counter = is_among(event, KIND(COUNTER_INFO) | KIND(COUNTER));
    return is_counter ? GREATER(event->time, lane->chosen.counter_floor) : event->time;
}

/* The survey has read these bytes without a fault, so one means that they are not the same now. */
static bool decode_more(const Replay *replay, Lane *lane) {
    const IndexedBuffer *buffer = lane->chosen.buffer;
    mlpd_status status =
        mlpd_next_events(&lane->decoder, lane->events, lane->capacity, &lane->count);
    if (status == MLPD_NO_MEMORY) run_out_of_memory();
    if (mlpd_current_buffer(&lane->decoder).time != buffer->stamp ||
        (status != MLPD_OK && status != MLPD_END && !buffer->is_partial))
        fail_on_change(&replay->input->source);
    for (size_t i = 0; i < lane->count && buffer->position != buffer->offset; i++)
        lane->events[i].offset += buffer->position - buffer->offset;
    lane->taken = 0;
    return status == MLPD_OK;
}

/* Returns the lane with events ready, or else closes it and returns NULL. */
static Lane *fill_lane(const Replay *replay, Lane *lane) {
    if (lane->batch.begin == lane->batch.end) {
        if (lane->taken == lane->count && !decode_more(replay, lane)) {
            close_lane(lane);
            return NULL;
        }
        lane->batch =
            take_batch(&lane->clock, lane->events + lane->taken, lane->events + lane->count);
        lane->taken = (size_t)(lane->batch.end - lane->events);
    }
    lane->rank = rank_of(lane, lane->batch.begin);
    return lane;
}

/* Very many small buffers can be open at once, so each gets room in proportion. */
static Lane *open_lane(Replay *replay, Chosen chosen) {
    const IndexedBuffer *indexed = chosen.buffer;
    size_t capacity = LESSER(indexed->size / sizeof(mlpd_event) + 1, LONGEST_BATCH);
    mlpd_options options = {.kinds = replay->kinds};
    if (indexed->size < SMALLEST_FOR_SIMD) options.path = MLPD_PATH_BYTE_LOOP;
    Lane *lane = reallocate(NULL, 1, sizeof *lane + capacity * sizeof(mlpd_event) + indexed->size);
    *lane = (Lane){.chosen = chosen,
                   .clock = {indexed->reading, indexed->correction, replay->input->clock.period},
                   .capacity = capacity};
    input_open_buffer(replay->input, &lane->decoder,
                      (mlpd_buffer){.offset = indexed->offset, .size = indexed->size},
                      (uint8_t *)(lane->events + capacity), &options);
    return fill_lane(replay, lane);
}

/* Events of equal time keep their thread order. */
static bool precedes(const Lane *a, const Lane *b) {
    return a->rank != b->rank ? a->rank < b->rank : a->batch.begin->offset < b->batch.begin->offset;
}

static void push_lane(Replay *replay, Lane *lane) {
    if (!lane) return;
    ARRAY_PUSH(replay->lanes, lane);
    Lane **heap = replay->lanes.items;
    size_t at = replay->lanes.count - 1;
    for (; at > 0 && precedes(lane, heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = lane;
}

static Lane *pop_lane(Replay *replay) {
    Lane **heap = replay->lanes.items, *first = heap[0], *moving = heap[--replay->lanes.count];
    size_t at = 0, count = replay->lanes.count;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        if (child + 1 < count && precedes(heap[child + 1], heap[child])) child++;
        if (!precedes(heap[child], moving)) break;
        heap[at] = heap[child];
    }
    heap[at] = moving;
    return first;
}

/* A buffer is opened only once its first event could be the next. */
static bool next_buffer_is_due(const Replay *replay) {
    if (replay->opened == replay->chosen.count) return false;
    return !replay->lanes.count ||
           (replay->order == TIME_ORDER &&
            replay->chosen.items[replay->opened].turn <= replay->lanes.items[0]->rank);
}

static void change_lane(Replay *replay) {
    if (!replay->opened) ARRAY_SORT(replay->chosen, compare_turns);
    push_lane(replay, replay->lane);
    while (next_buffer_is_due(replay))
        push_lane(replay, open_lane(replay, replay->chosen.items[replay->opened++]));
    replay->lane = replay->lanes.count ? pop_lane(replay) : NULL;
    replay->rival = replay->lanes.count ? replay->lanes.items[0]->rank : UINT64_MAX;
    if (replay->opened < replay->chosen.count)
        replay->rival = LESSER(replay->rival, replay->chosen.items[replay->opened].turn);
}

bool replay_next(Replay *replay, Batch *batch) {
    bool merges = replay->order == TIME_ORDER;
    if (replay->lane) replay->lane = fill_lane(replay, replay->lane);
    if (!replay->lane || (merges && replay->lane->rank >= replay->rival)) change_lane(replay);
    Lane *lane = replay->lane;
    if (!lane) return false;
    *batch = lane->batch;
    if (merges && GREATER(batch->span.end, lane->chosen.counter_floor) >= replay->rival)
        for (batch->end = batch->begin + 1;
             batch->end < lane->batch.end && rank_of(lane, batch->end) < replay->rival;)
            batch->end++;
    lane->batch.begin = batch->end;
    return true;
}

void replay_end(Replay *replay) {
    close_lane(replay->lane);
    for (size_t i = 0; i < replay->lanes.count; i++) close_lane(replay->lanes.items[i]);
    release(replay->lanes.items);
    release(replay->chosen.items);
    progress_clear();
}
