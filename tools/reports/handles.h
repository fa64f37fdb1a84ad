/* GC handles by type, and the sites of those that were never freed. */
#ifndef REPORTS_HANDLES_H
#define REPORTS_HANDLES_H

#include "activity/handles.h"
#include "formats/document.h"
#include "formats/json.h"

void report_handles(Document *document, const Handles *handles, uint64_t top);
void report_handles_json(Json *json, const char *key, const Handles *handles);

#endif
