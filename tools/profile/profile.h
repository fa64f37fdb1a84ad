/* What each call stack costs: in allocations, in samples, or in the time of its calls. */
#ifndef PROFILE_PROFILE_H
#define PROFILE_PROFILE_H

#include "model/sites.h"
#include "profile/samples.h"

/* What a cost's count and amount are. */
typedef enum ProfileKind {
    PROFILE_ALLOCATIONS, /* objects and bytes */
    PROFILE_SAMPLES,     /* samples, both */
    PROFILE_CALLS,       /* calls, and nanoseconds outside the recorded calls that they made */
    PROFILE_KIND_COUNT
} ProfileKind;

/* Where a recent allocation was counted. */
typedef struct RecentRow {
    uint64_t key, type;
    uint32_t row; /* of the costs, from 1; or 0 */
} RecentRow;

typedef struct Profile {
    Analysis analysis;
    const Recording *recording;
    const Filter *filter;
    ProfileKind kind;
    Samples *samples; /* for PROFILE_SAMPLES: set it, finished, before the run */
    bool keeps_idle;  /* likewise */

    Stacks stacks;
    /* Ranked. The key is a StackId, and the subkey an allocation's class or else NO_LABEL. The
       stack of an allocation ends at its site, and is empty if there is none. */
    Tally costs;
    Tally waits;           /* the idle samples, by stack and by the Label of their thread */
    Sums unmatched;        /* left out by the filter's matches */
    uint64_t deep_samples; /* with as many frames as are recorded, so perhaps not the outer ones */
    uint64_t unfinished_calls; /* that no event left */
    bool needs_survey_first;   /* it shared the survey, and a name turned out otherwise */
    bool has_rebuilt_stacks;   /* they come from calls and not from backtraces */

    /* Private. */
    KEYED(uint64_t) types;   /* in the survey, a class is known only by its index here */
    RecentRow *recent_rows;  /* by a hash of the stack and the type */
    ARRAY(Sums) whole_calls; /* by StackId, callees included */
    uint64_t most_frames;
    bool takes_all;
} Profile;

/* `depth` matters only to allocations. */
void profile_init(Profile *profile, const Recording *recording, const Filter *filter,
                  ProfileKind kind, StackDepth depth);
void profile_free(Profile *profile);

/* Samples if the log has any, and else calls. */
ProfileKind cpu_profile_kind(const Recording *recording);

#endif
