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

#endif
