/* GC handles by type, and the sites of those that were never freed. */
#ifndef REPORTS_HANDLES_H
#define REPORTS_HANDLES_H

#include "activity/handles.h"
#include "formats/out.h"

void report_handles(Out *out, const Handles *handles);

#endif
