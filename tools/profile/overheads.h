/* The samples that are not the program's own work. */
#ifndef PROFILE_OVERHEADS_H
#define PROFILE_OVERHEADS_H

#include "profile/profile.h"

typedef struct Overheads {
    uint64_t in_runtime, in_profiler;
    const char *costliest_option; /* of the profiler */
} Overheads;

Overheads overheads_of(const Profile *profile);

#endif
