/* The code behind the GC's work. One pass over allocations, samples and handles gathers the
   evidence for gc/reasons, which then revises the timeline, and the sites that are to blame. */
#ifndef GC_BLAME_H
#define GC_BLAME_H

#include "gc/births.h"

/* What is counted by site. */
typedef enum BlameList {
    BLAME_FORCED,    /* pauses in which a sample shows the call, and their nanoseconds */
    BLAME_LARGE,     /* the large objects that brought major collections about, and their bytes */
    BLAME_PINS,      /* what filled the nursery at one time; bytes are 0 if only handles show it */
    BLAME_SURVIVORS, /* objects that left the nursery alive, and their bytes */
    BLAME_FINALIZED, /* objects, before the exit */
    BLAME_LIST_COUNT
} BlameList;

typedef struct LargeAllocation {
    TallyRow row;
    size_t pause; /* the next one */
} LargeAllocation;

typedef struct Pin {
    StackId stack;
    bool is_alive;
} Pin;

typedef struct Blame {
    Analysis analysis;
    GcTimeline *gc;
    Stacks stacks;
    Tally lists[BLAME_LIST_COUNT];   /* ranked; by a StackId and a class */
    bool can_fill[BLAME_LIST_COUNT]; /* the log has the events for it */
    uint64_t young_bytes; /* allocated in the nursery, for the pauses that have survivors counted */

    /* Private. */
    Births births;
    Evidence *evidence; /* for each of gc->every_pause, and one for the time after them */
    size_t next;        /* the first of those pauses that has not ended */
    Map waiting;        /* by thread: its latest pause, from 1, until it allocates again */
    ARRAY(LargeAllocation) large_objects;
    KEYED(Pin) pins; /* by the handle's number */
    uint64_t live_pins, starved_pauses;
} Blame;

/* Whether a log with this header may have events for it. */
bool may_have_blame(const mlpd_header *header);

/* The timeline is finished. Run the analysis only if this returns true: else it has nothing to
   read, and the lists stay empty. */
bool blame_init(Blame *blame, GcTimeline *gc);

#endif
