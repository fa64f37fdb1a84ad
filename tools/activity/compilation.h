/* The methods that were compiled, and the assemblies and domains that were loaded. */
#ifndef ACTIVITY_COMPILATION_H
#define ACTIVITY_COMPILATION_H

#include "model/analysis.h"
#include "model/filter.h"
#include "model/tally.h"

typedef struct CompiledMethod {
    uint64_t time, bytes;
    Label name;
    Label assembly; /* NO_LABEL if it is not known */
} CompiledMethod;

typedef struct Load {
    uint64_t time, unload_time;
    Label name; /* NO_LABEL if the log gives none */
    bool is_domain, is_unloaded;
} Load;

typedef struct Compilation {
    Analysis analysis;
    const Recording *recording;
    const Filter *filter;
    ARRAY(CompiledMethod) methods; /* in order of time */
    Tally assemblies;              /* ranked; methods and their bytes */
    Sums helpers;                  /* code that is no method's, such as trampolines */
    uint64_t only_named;           /* methods without code, as under the interpreter */
    ARRAY(Load) loads;             /* in order of time */
    /* Private. */
    Map latest_loads[2]; /* of assemblies and of domains, by id: an index from 1, or 0 */
} Compilation;

/* The filter's threads have no meaning: a log does not say which thread compiled a method. */
void compilation_init(Compilation *compilation, const Recording *recording, const Filter *filter);
void compilation_free(Compilation *compilation);

/* How many of the methods were compiled before this time. */
size_t compiled_before(const Compilation *compilation, uint64_t time);

#endif
