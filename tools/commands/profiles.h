/* What the commands that read a profile share. */
#ifndef COMMANDS_PROFILES_H
#define COMMANDS_PROFILES_H

#include "commands/command.h"
#include "profile/profile.h"

/* clang-format off */
#define PROFILE_FILTER_OPTIONS(filter)                                                             \
    MATCH_OPTION(filter, "charge the innermost method with TEXT in its name; may be repeated"),    \
    THREAD_OPTION(filter), TIME_RANGE_OPTIONS(&(filter)->range)
#define CALLERS_OPTION(name)                                                                       \
    {"--callers", "METHOD", OPTION_TEXT, name, "show only this method's callers and callees"}
#define IDLE_OPTION(flag)                                                                          \
    {"--idle", NULL, OPTION_FLAG, flag, "keep samples of waiting threads and of the profiler's own"}
/* clang-format on */

/* A profile, and what it needs to know of the samples first. Start it as all zero. */
typedef struct Profiling {
    Profile profile;
    Samples samples;
} Profiling;

/* Readies profiling->profile for a run. Exits if the log lacks the events. */
void prepare_profile(Driver *driver, Profiling *profiling, const Filter *filter, ProfileKind kind,
                     StackDepth depth);

/* After run_share: completes the survey, with a profile in the same pass where it can. Returns
   whether that stands; it does not if a name turns out to have come after its use. For
   PROFILE_SAMPLES, this and read_profile take calls if the log has no samples. */
bool survey_with_profile(Driver *driver, Profile *profile, const Filter *filter, ProfileKind kind,
                         StackDepth depth);

/* Opens the run's log, and reads one profile of it. */
void read_profile(Run *run, Profiling *profiling, ProfileKind kind, StackDepth depth,
                  bool keeps_idle);

/* For --callers. Exits if no method on the profile's stacks answers to the name. */
void show_neighbours(Run *run, const Profile *profile, const char *name);

#endif
