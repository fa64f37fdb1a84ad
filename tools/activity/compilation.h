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

/* An event, kept until the log's start and its assemblies are known. */
typedef struct Mention {
    uint64_t time;
    uint64_t number; /* the size of code, or else an id */
    uint32_t kind;
    Label name;
} Mention;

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
    ARRAY(Mention) mentions;
} Compilation;

/* Its one pass can be a streamed survey with names. The filter's threads have no meaning: a log
   does not say which thread compiled a method. */
void compilation_init(Compilation *compilation, const Recording *recording, const Filter *filter);
void compilation_free(Compilation *compilation);

/* How many of the methods were compiled before this time. */
size_t compiled_before(const Compilation *compilation, uint64_t time);

#endif
