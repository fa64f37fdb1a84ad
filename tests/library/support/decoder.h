/* The library as the tests build it: with a count of its work, and a view of its name table. */
#ifndef DECODER_H
#define DECODER_H

#include "mlpd.h"

/* The bytes that the library has searched or moved so far. */
extern uint64_t bytes_worked;

/* The nodes that a lookup of this class visits. */
unsigned steps_to_class(const mlpd_names *names, uint64_t id, uint64_t time);

#endif
