/* When the profiler's own logging is a large part of what was timed. reports/advice.h words it. */
#ifndef MODEL_DISTORTION_H
#define MODEL_DISTORTION_H

#include "model/topics.h"

/* The kinds whose logging can cost that much. */
#define COSTLY_KINDS                                                                               \
    (CALL_KINDS | KIND(CLAUSE) | KIND(THROW) | KIND(ALLOC) | KIND(MONITOR) | KIND(HANDLE_CREATE) | \
     KIND(HANDLE_DESTROY))

/* All zero if the times can be trusted. */
typedef struct Distortion {
    const char *events; /* those that cost most, in the plural */
    Topic topic;        /* which logs them */
    uint64_t count;
    uint64_t timed; /* nanoseconds */
} Distortion;

/* For `timed` nanoseconds in which counts[kind] events of each of COSTLY_KINDS were logged. */
Distortion distortion_within(const Recording *recording, const uint64_t counts[MLPD_KIND_LIMIT],
                             uint64_t timed);

/* For the whole run. The survey must have read COSTLY_KINDS, as all but a streamed one do. */
Distortion distortion_of(const Recording *recording);

#endif
