/* A later pass over a recording. It holds only the buffers that overlap in time: about one for each
   thread. Events have their buffer's `position` in their offsets, so in thread order those rise. */
#ifndef INPUT_REPLAY_H
#define INPUT_REPLAY_H

#include "input/buffer_index.h"

/* A buffer that a pass needs. */
typedef struct Chosen {
    const IndexedBuffer *buffer;
    uint64_t turn;          /* the order in which they are opened */
    uint64_t counter_floor; /* in time order its counters rank no earlier, which keeps their sums */
} Chosen;

/* An open buffer, and its next event. */
typedef struct Lane {
    mlpd_event event;
    uint64_t rank;      /* the event's place in time order */
    mlpd_status status; /* with which it came */
    Chosen chosen;
    Clock clock;
    uint64_t offset_shift;
    mlpd_decoder decoder;
    uint8_t bytes[];
} Lane;

typedef struct Replay {
    Input *input;
    uint64_t kinds;
    Order order;
    ARRAY(Chosen) chosen;
    size_t opened;       /* how many of those */
    ARRAY(Lane *) lanes; /* a binary heap by rank */
    Lane *lane;          /* of the latest event; it is not in the heap */
    uint64_t rival; /* it can go on without a look at the others while its rank is below this */
} Replay;

/* Whether a buffer has any of these kinds within this extent. */
bool buffer_holds(const IndexedBuffer *buffer, uint64_t kinds, Extent extent);

/* Begin, choose buffers in file order, and then take events. */
void replay_begin(Replay *replay, Input *input, uint64_t kinds, Order order);
void replay_choose(Replay *replay, const IndexedBuffer *buffer);
void replay_end(Replay *replay);

static inline bool lane_accept(Lane *lane, mlpd_status status) {
    mlpd_event *event = &lane->event;
    lane->status = status;
    if (status != MLPD_OK) return false;
    event->offset += lane->offset_shift;
    lane->rank = event->time = clock_steady(&lane->clock, event->time);
    if (is_among(event, KIND(COUNTER_INFO) | KIND(COUNTER)))
        lane->rank = GREATER(event->time, lane->chosen.counter_floor);
    return true;
}

static inline bool lane_advance(Lane *lane) {
    return lane_accept(lane, mlpd_next_event(&lane->decoder, &lane->event));
}

const mlpd_event *replay_change_lane(Replay *replay, bool lane_has_event);

/* The next event, which lasts until the next call, or NULL. */
static inline const mlpd_event *replay_next(Replay *replay) {
    bool has_event = replay->lane && lane_advance(replay->lane);
    if (has_event && (replay->order != TIME_ORDER || replay->lane->rank < replay->rival))
        return &replay->lane->event;
    return replay_change_lane(replay, has_event);
}

/* The same after an event, and not in time order; the calls ahead of the next go into `run`. */
const mlpd_event *replay_next_after_calls(Replay *replay, CallRun *run);

#endif
