/* What each call stack cost in each step of time. Over all steps, the costs are a Profile's. */
#ifndef PROFILE_HISTORY_H
#define PROFILE_HISTORY_H

#include "model/filter.h"
#include "profile/longest_calls.h"
#include "profile/samples.h"

typedef enum HistoryKind {
    HISTORY_ALLOCATIONS, /* bytes and objects */
    HISTORY_RUNNING,     /* samples of running threads */
    HISTORY_WAITING,     /* idle samples that have managed frames */
    HISTORY_CALLS,       /* nanoseconds outside the recorded calls that a method made */
    HISTORY_KIND_COUNT
} HistoryKind;

/* The outermost frames of stacks that lack their callers: because the profiler recorded no more
   frames, and because history_reduce left them out. */
#define CUT_STACKS_TEXT "[callers unknown: cut at the frame limit]"
#define SHORTENED_STACKS_TEXT "[callers left out of this page]"

typedef struct Origin {
    StackId stack;
    Label subject; /* the class that was allocated, or NO_LABEL */
    size_t latest; /* private: where its latest slice was put */
} Origin;

typedef struct Slice {
    uint32_t origin, step; /* indexes */
    uint64_t amount, count;
} Slice;

/* Private: what became of a StackId. */
typedef struct Placing {
    StackId stack;
    uint32_t origin; /* its latest, from 1 */
} Placing;

typedef struct History {
    Analysis analysis;
    const Recording *recording;
    HistoryKind kind;
    Stacks stacks;
    mlpd_span span; /* the filter's; the first step begins with it */
    uint64_t step;  /* in nanoseconds; it grows as needed to bound the memory */
    KEYED(Origin) origins;
    ARRAY(Slice) slices;  /* once finished, by origin and then by step */
    LongestCalls longest; /* of HISTORY_CALLS */

    /* Private. */
    const Filter *filter;
    Samples *samples;
    ARRAY(Placing) placings;
    mlpd_span current; /* the step of the latest cost */
    uint32_t current_step;
    Map thread_times;        /* of the latest call or return of each */
    uint64_t thread, *since; /* the latest thread, and its entry there */
    uint64_t frame_limit;
    size_t room;
} History;

/* The recording is complete. `samples` is finished, and needed only for the kinds that count them.
   Of the filter, only the range applies. */
void history_init(History *history, const Recording *recording, const Filter *filter,
                  HistoryKind kind, Samples *samples);

/* Makes a finished history smaller, without changing the sum of any step. The cheapest stacks keep
   only the user's innermost method, their site and their subject, until the others have at most
   `most_frames`. Steps are joined until there are at most `most_slices`, or only few steps. */
void history_reduce(History *history, size_t most_frames, size_t most_slices);

#endif
