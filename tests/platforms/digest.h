/* Digests a log that is in memory, in one of several ways. It needs no C library. */
#ifndef DIGEST_H
#define DIGEST_H

#include "event_hash.h"

/* A stream has the smallest window, and a block that is just large enough for it. */
typedef enum Way { FROM_MEMORY, FROM_STREAM, FILTERED, IN_TIME_ORDER, WAYS } Way;

/* Returns the name of the path that decoded it. */
const char *digest_bytes(const uint8_t *bytes, size_t size, Way way, char line[LOG_DIGEST_SIZE]);

#endif
