/* `mlpd alloc`: what was allocated, by site and by class. */
#ifndef REPORTS_ALLOC_H
#define REPORTS_ALLOC_H

#include "formats/document.h"
#include "formats/json.h"
#include "profile/profile.h"

void report_alloc(Document *document, const Profile *profile, uint64_t top);
void report_alloc_json(Json *json, const char *key, const Profile *profile);

#endif
