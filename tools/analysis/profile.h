/* What each call stack costs: in allocations, in samples, or in the time of its calls. */
#ifndef ANALYSIS_PROFILE_H
#define ANALYSIS_PROFILE_H

#include "input/log.h"
#include "model/stacks.h"
#include "model/tally.h"
#include "commands/arguments.h"

/* What a cost's count and amount are. */
typedef enum ProfileKind {
    PROFILE_ALLOCATIONS, /* objects and bytes */
    PROFILE_SAMPLES,     /* samples, both */
    PROFILE_CALLS,       /* calls, and nanoseconds outside the recorded calls that they made */
    PROFILE_KIND_COUNT
} ProfileKind;

#define PROFILE_BIT(kind) (1u << (kind))
#define CPU_PROFILES (PROFILE_BIT(PROFILE_SAMPLES) | PROFILE_BIT(PROFILE_CALLS))

typedef struct ProfileRequest {
    unsigned kinds; /* PROFILE_BITs: the first of these that the log has is read */
    TimeRange range;
    Texts matches;   /* if any, a cost goes to the innermost method whose name holds one */
    bool keeps_idle; /* samples of waiting threads, and of the profiler's own */
} ProfileRequest;

/* clang-format off */
#define MATCH_OPTION(request)                                                                      \
    {"--match", "TEXT", OPTION_TEXTS, &(request)->matches,                                         \
     "charge the innermost method with TEXT in its name; may be repeated"}
#define IDLE_OPTION(request)                                                                       \
    {"--idle", NULL, OPTION_FLAG, &(request)->keeps_idle,                                          \
     "keep samples of waiting threads and of the profiler's own"}
/* clang-format on */

typedef struct Profile {
    ProfileKind kind;
    unsigned kinds_in_log; /* PROFILE_BITs */
    Stacks stacks;
    /* Ranked. The key is a StackId, and the subkey an allocation's class or else NO_LABEL. The
       stack of an allocation ends at its site, and is empty if there is none. */
    Tally costs;
    Sums unmatched;        /* left out by `matches` */
    uint64_t idle_samples; /* left out */
    uint64_t deep_samples; /* with as many frames as are recorded, so perhaps not the outer ones */
    uint64_t unfinished_calls; /* that no event left */
    bool has_rebuilt_stacks;   /* they come from calls and not from backtraces */
    bool has_sampled_threads;
} Profile;

/* Opens the log and reads it. Exits if it has none of the kinds. */
void profile_read(Profile *profile, Log *log, const LogRequest *source,
                  const ProfileRequest *request);
void profile_free(Profile *profile);

/* Whether the request's matches, if it has any, accept this method. */
bool profile_matches(const ProfileRequest *request, const char *method_name);

#endif
