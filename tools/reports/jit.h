/* What was compiled and loaded, and when. */
#ifndef REPORTS_JIT_H
#define REPORTS_JIT_H

#include "activity/compilation.h"
#include "formats/document.h"
#include "formats/json.h"

void report_jit(Document *document, const Compilation *compilation, uint64_t top);
void report_jit_json(Json *json, const char *key, const Compilation *compilation);

#endif
