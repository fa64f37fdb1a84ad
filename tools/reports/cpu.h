/* `mlpd cpu`: methods by self and total cost, and where threads waited. */
#ifndef REPORTS_CPU_H
#define REPORTS_CPU_H

#include "formats/document.h"
#include "formats/json.h"
#include "profile/profile.h"

void report_cpu(Document *document, const Profile *profile, uint64_t top);
void report_cpu_json(Json *json, const char *key, const Profile *profile);

/* A number of samples, or a time in calls. */
typedef Formatted FormatCost(uint64_t amount);
FormatCost *cost_format_of(ProfileKind kind);

#endif
