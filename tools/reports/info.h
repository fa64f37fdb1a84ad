/* `mlpd info`: what a log holds, and which questions it can answer. */
#ifndef REPORTS_INFO_H
#define REPORTS_INFO_H

#include "formats/document.h"
#include "formats/json.h"
#include "model/recording.h"

void report_info(Document *document, const Recording *recording);
void report_info_json(Json *json, const char *key, const Recording *recording);

#endif
