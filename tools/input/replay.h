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

/* An open buffer, and its next events. */
typedef struct Lane {
    Batch batch;   /* those that are ready */
    uint64_t rank; /* the place of the first in time order */
    Chosen chosen;
    Clock clock;
    mlpd_decoder decoder;
    size_t taken, count, capacity; /* of `events` */
    mlpd_event events[];           /* the buffer's bytes follow them */
} Lane;

typedef struct Replay {
    Input *input;
    uint64_t kinds;
    Order order;
    ARRAY(Chosen) chosen;
    size_t opened;       /* how many of those */
    ARRAY(Lane *) lanes; /* a binary heap by rank */
    Lane *lane;          /* of the latest batch; it is not in the heap */
    uint64_t rival; /* it can go on without a look at the others while its rank is below this */
} Replay;

/* Whether a buffer has any of these kinds within this extent. */
bool buffer_holds(const IndexedBuffer *buffer, uint64_t kinds, Extent extent);

/* Begin, choose buffers in file order, and then take events. */
void replay_begin(Replay *replay, Input *input, uint64_t kinds, Order order);
void replay_choose(Replay *replay, const IndexedBuffer *buffer);
void replay_end(Replay *replay);

/* Gives the next events, which last until the next call, or returns false at the end. */
bool replay_next(Replay *replay, Batch *batch);

#endif
