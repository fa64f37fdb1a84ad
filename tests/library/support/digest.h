/* Every field of an event as a hash and, if wanted, as text. */
#ifndef DIGEST_H
#define DIGEST_H

#include "encoder.h"
#include "mlpd.h"

/* Returns a hash of all but the offset. If `text` is not NULL, appends the kind, the time, any
   `has` bits after a plus sign, and the fields; numbers are in hex, and lists in brackets:

       alloc 3ed +1 8010 20 18 [ 5 4 ] */
uint64_t digest_event(const mlpd_event *event, Bytes *text);

void append_text(Bytes *text, const char *format, ...);

#endif
