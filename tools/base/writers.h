/* Which runtime wrote a log, where that changes how it has to be read. */
#ifndef BASE_WRITERS_H
#define BASE_WRITERS_H

#include <stdbool.h>
#include <string.h>

#include "mlpd.h"

/* .NET on WebAssembly writes one thread's buffers out of order, names the catching method in an
   unwind, is configured from JavaScript, and never shuts down. */
static inline bool is_from_webassembly(const mlpd_header *header) {
    return strncmp(header->cpu.data, "wasm", 4) == 0;
}

#endif
