/* Hashes every field of an event by value, so that the result is the same on any machine. It needs
   no C library. */
#ifndef EVENT_HASH_H
#define EVENT_HASH_H

#include "mlpd.h"

/* Strings are hashed apart from the rest, because a small window may cut them. */
typedef struct EventHash {
    uint64_t numbers, strings;
    uint32_t has_cut_string;
} EventHash;

uint64_t hash_mix(uint64_t hash, uint64_t value);
EventHash hash_event(const mlpd_event *event);

/* Decodes to the end, and writes a line of three hex numbers: the events, the final status, and a
   hash of every header, event and error. */
enum { LOG_DIGEST_SIZE = 3 * 17 + 1 };
void digest_log(mlpd_decoder *d, char line[LOG_DIGEST_SIZE]);

#endif
