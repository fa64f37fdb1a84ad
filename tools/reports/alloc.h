/* `mlpd alloc`: what was allocated, by site and by class. */
#ifndef REPORTS_ALLOC_H
#define REPORTS_ALLOC_H

#include "formats/out.h"
#include "profile/profile.h"

void report_alloc(Out *out, const Profile *profile);

#endif
