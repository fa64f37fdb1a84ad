/* The options that a log was recorded with. Its header holds them from format 13. */
#ifndef MODEL_OPTIONS_H
#define MODEL_OPTIONS_H

#include <stdbool.h>

#include "mlpd.h"

/* Whether NAME was given, with a value or without; and whether as NAME=VALUE. */
bool recording_has_option(const mlpd_header *header, const char *name);
bool recording_option_is(const mlpd_header *header, const char *name, const char *value);

/* Whether "no" and NAME was given. */
bool recording_negates_option(const mlpd_header *header, const char *name);

/* The last value given as NAME=NUMBER, or else `fallback`. */
uint64_t recording_option_number(const mlpd_header *header, const char *name, uint64_t fallback);

/* The most frames that a backtrace can have. One that has so many may lack its outer ones. */
uint64_t recording_frame_limit(const mlpd_header *header);

/* The value of callspec= and all that follows it, or NULL. */
const char *recording_callspec(const mlpd_header *header);

/* Whether Mono has ignored the value of callspec=, or that of heapshot=. */
bool has_dropped_callspec(const mlpd_header *header);
bool has_rejected_heapshot_mode(const mlpd_header *header);

/* Samples a second, as they were asked for; 0 if the log does not say. Unless they are by the wall
   clock, those are seconds of the process's CPU time. */
uint64_t sample_rate(const mlpd_header *header);
bool samples_by_wall_clock(const mlpd_header *header);

/* The nanoseconds between samples that can be counted on: Mono often falls short of rates above its
   default. */
uint64_t sample_interval(const mlpd_header *header);

/* How many samples a thread has that runs for `length` nanoseconds, where waiting gives none; 0 if
   the log does not say, or its samples are by the wall clock. */
uint64_t samples_if_running(const mlpd_header *header, uint64_t length);

#endif
