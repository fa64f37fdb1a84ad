/* GC handles: how many were made and freed, and where those that are still alive were made. */
#ifndef ACTIVITY_HANDLES_H
#define ACTIVITY_HANDLES_H

#include "model/analysis.h"
#include "model/sites.h"

/* After the types of MLPD_HANDLE_TYPE_: one for all that the runtime keeps to itself. */
enum { OTHER_HANDLE_TYPE = MLPD_HANDLE_TYPE_PINNED + 1, HANDLE_TYPE_COUNT };

typedef struct HandleCounts {
    uint64_t created, live, peak, peak_time;
} HandleCounts;

/* The latest handle with some number. */
typedef struct Handle {
    uint64_t thread;     /* that made it */
    uint64_t unloads;    /* of domains, before it was made */
    uint64_t late_frees; /* of earlier handles with this number, that are still to be reported */
    StackId stack;
    uint8_t type;
    bool is_alive, is_counted;
} Handle;

typedef struct Handles {
    Analysis analysis;
    const Recording *recording;
    const Filter *filter;
    HandleCounts all, of_type[HANDLE_TYPE_COUNT];
    Label type_names[HANDLE_TYPE_COUNT];
    Stacks stacks;
    /* Ranked, by a StackId and a type's name. The count is of those made, the amount of those
     * alive. */
    Tally origins;
    Sums unmatched;     /* left out of `origins` by the filter's matches */
    uint64_t doubted;   /* of those alive, how many were made before a domain was unloaded */
    bool has_any_stack; /* whatever the filter */
    /* Private. */
    KEYED(Handle) by_number;
    uint64_t unloads;
} Handles;

/* Counts the handles that are made within the filter. One is alive if no thread has freed it by the
   end of the filter's range. */
void handles_init(Handles *handles, const Recording *recording, const Filter *filter);

#endif
