#include "input/replay.h"

#include <stdlib.h>

#include "input/call_runs.h"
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

/* The survey has read these bytes without a fault, so one means that they are no longer the same.
 */
static void end_lane(const Replay *replay, Lane *lane) {
    if (lane && lane->status == MLPD_NO_MEMORY) run_out_of_memory();
    if (lane && lane->status != MLPD_END && !lane->chosen.buffer->is_partial)
        fail_on_change(&replay->input->source);
    close_lane(lane);
}

/* Returns NULL if it has no wanted event after all. */
static Lane *open_lane(Replay *replay, Chosen chosen) {
    Input *input = replay->input;
    const IndexedBuffer *indexed = chosen.buffer;
    mlpd_buffer buffer = {.offset = indexed->offset - input->part_offset,
                          .size = indexed->size,
                          .header_offset = input->header.offset - input->part_offset};
    mlpd_options options = {.kinds = replay->kinds};
    if (indexed->size < SMALLEST_FOR_SIMD) options.path = MLPD_PATH_BYTE_LOOP;
    Lane *lane = reallocate(NULL, 1, sizeof *lane + indexed->size);
    lane->chosen = chosen;
    lane->clock = (Clock){indexed->reading, indexed->correction, input->clock.period};
    lane->offset_shift = indexed->position - buffer.offset;
    input_fetch(input, indexed->offset, lane->bytes, indexed->size);
    if (mlpd_open_buffer(&lane->decoder, &input->decoder, &buffer, lane->bytes, &options) ==
        MLPD_NO_MEMORY)
        run_out_of_memory();
    bool has_event = lane_advance(lane);
    if (mlpd_current_buffer(&lane->decoder).time != indexed->stamp) fail_on_change(&input->source);
    if (!has_event) end_lane(replay, lane);
    return has_event ? lane : NULL;
}

/* Events of equal time keep their thread order. */
static bool precedes(const Lane *a, const Lane *b) {
    return a->rank != b->rank ? a->rank < b->rank : a->event.offset < b->event.offset;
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

const mlpd_event *replay_change_lane(Replay *replay, bool lane_has_event) {
    if (!replay->opened) ARRAY_SORT(replay->chosen, compare_turns);
    if (lane_has_event)
        push_lane(replay, replay->lane);
    else
        end_lane(replay, replay->lane);
    while (next_buffer_is_due(replay))
        push_lane(replay, open_lane(replay, replay->chosen.items[replay->opened++]));
    replay->lane = replay->lanes.count ? pop_lane(replay) : NULL;
    replay->rival = replay->lanes.count ? replay->lanes.items[0]->rank : UINT64_MAX;
    if (replay->opened < replay->chosen.count)
        replay->rival = LESSER(replay->rival, replay->chosen.items[replay->opened].turn);
    return replay->lane ? &replay->lane->event : NULL;
}

const mlpd_event *replay_next_after_calls(Replay *replay, CallRun *run) {
    Lane *lane = replay->lane;
    run->thread = lane->event.thread;
    mlpd_status status = take_calls(&lane->decoder, &lane->clock, UINT64_MAX, run, &lane->event);
    return lane_accept(lane, status) ? &lane->event : replay_change_lane(replay, false);
}

void replay_end(Replay *replay) {
    close_lane(replay->lane);
    for (size_t i = 0; i < replay->lanes.count; i++) close_lane(replay->lanes.items[i]);
    release(replay->lanes.items);
    release(replay->chosen.items);
    progress_clear();
}
