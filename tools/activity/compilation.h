/* The methods that were compiled, and the assemblies and domains that were loaded. */
#ifndef ACTIVITY_COMPILATION_H
#define ACTIVITY_COMPILATION_H

#include "profile/profile.h"

#define DYNAMIC_METHOD_PREFIX "(wrapper dynamic-method) "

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
    Tally dynamic_methods;         /* ranked, by name: compiled expressions, regexes and the like */
    bool has_churn;                /* many of those were made, and until the end */
    Sums helpers;                  /* code that is no method's, such as trampolines */
    uint64_t only_named;           /* methods without code, as under the interpreter */
    ARRAY(Load) loads;             /* in order of time */
    /* Private. */
    ARRAY(Mention) mentions;
} Compilation;

/* Its one pass can be a streamed survey with names. The filter's threads have no meaning: a log
   does not say which thread compiled a method. */
void compilation_init(Compilation *compilation, const Recording *recording, const Filter *filter);

/* How many of the methods were compiled before this time. */
size_t compiled_before(const Compilation *compilation, uint64_t time);

/* The part of a profile's costs that goes to making dynamic methods, by the stack of the user's
   method that asked for them. It is ranked. */
Tally costs_of_emitting(const Profile *profile);

#endif
