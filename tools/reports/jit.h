/* What was compiled and loaded, and when. */
#ifndef REPORTS_JIT_H
#define REPORTS_JIT_H

#include "activity/compilation.h"
#include "formats/out.h"

/* A profile of samples or allocations, which can be NULL, shows who makes dynamic methods. */
void report_jit(Out *out, const Compilation *compilation, const Profile *profile);

#endif
