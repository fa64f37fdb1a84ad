/* Why the GC ran. No event says so, but what came before a pause often does. tests/live/reasons.sh
   holds these rules against SGen's own debug log. Where none applies, the reason is unknown. */
#ifndef GC_REASONS_H
#define GC_REASONS_H

#include "gc/timeline.h"

/* SGen allocates anything larger in the old heap. */
enum { LARGEST_SMALL_OBJECT = 8000 };

/* Its size is 0 if the log does not show where it is. */
typedef struct Nursery {
    uint64_t base, size;
} Nursery;

/* What other events show of one pause. Bytes are those allocated since the pause before. */
typedef struct Evidence {
    uint64_t young_bytes, top; /* in the nursery, and the highest offset that they reached */
    uint64_t large_bytes;
    uint64_t degraded_bytes;   /* small objects outside the nursery, as when pins have filled it */
    uint64_t promoted_bytes;   /* moved out of the nursery, in this pause */
    uint64_t pinned_handles;   /* that point into the nursery */
    bool large_object_follows; /* as the next allocation of the pause's thread */
    bool is_in_gc_collect;     /* a sample caught that thread there */
} Evidence;

/* Of a finished timeline. */
Nursery nursery_of(const GcTimeline *gc);

/* Sets the reason of each pause and collection. `evidence` is NULL, or has an item for each of
   gc->every_pause. */
void give_reasons(GcTimeline *gc, const Evidence *evidence);

/* Whether pinned objects have taken most of the nursery. */
bool is_starved(const Evidence *evidence, Nursery nursery, bool has_allocations);

/* Whether the pause is one of those that unloading an AppDomain forces. */
bool unloads_domain(const GcTimeline *gc, const Pause *pause);

/* For following a log: what a collection shows by itself. */
Reason reason_so_far(const GcTimeline *gc, const Collection *collection);

/* Such as "large objects"; NULL if it is unknown. */
const char *reason_name(Reason reason);

static inline bool begins_major(const Pause *pause) {
    return pause->work & (WORK_MAJOR | WORK_CONCURRENT_BEGIN);
}

#endif
