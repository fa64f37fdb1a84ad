/* `mlpd cpu`: methods by self and total cost, and where threads waited. */
#ifndef REPORTS_CPU_H
#define REPORTS_CPU_H

#include "formats/out.h"
#include "profile/profile.h"

void report_cpu(Out *out, const Profile *profile);

#endif
