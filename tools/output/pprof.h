/* The protocol buffer that pprof reads (its profile.proto), uncompressed. */
#ifndef OUTPUT_PPROF_H
#define OUTPUT_PPROF_H

#include "analysis/profile.h"

/* An allocation's class is its sample's "class" tag. */
void write_pprof(FILE *out, const Profile *profile);

#endif
