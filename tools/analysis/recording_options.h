/* The options that a log was recorded with. Its header holds them from format 13. */
#ifndef ANALYSIS_RECORDING_OPTIONS_H
#define ANALYSIS_RECORDING_OPTIONS_H

#include "mlpd.h"

/* The last value given as NAME=NUMBER, or else `fallback`. */
uint64_t recording_option_number(const mlpd_header *header, const char *name, uint64_t fallback);

#endif
