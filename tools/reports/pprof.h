/* The protocol buffer that pprof reads (its profile.proto), uncompressed. */
#ifndef REPORTS_PPROF_H
#define REPORTS_PPROF_H

#include <stdio.h>

#include "profile/profile.h"

/* An allocation's class is its sample's "class" tag. */
void write_pprof(FILE *out, const Profile *profile);

#endif
