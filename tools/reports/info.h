/* `mlpd info`: what a log holds, and which questions it can answer. */
#ifndef REPORTS_INFO_H
#define REPORTS_INFO_H

#include "formats/out.h"
#include "model/recording.h"

void report_info(Out *out, const Recording *recording);

#endif
