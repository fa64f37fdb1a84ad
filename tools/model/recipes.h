/* The one table of the profiler's options, which `mlpd record` uses and all advice quotes. */
#ifndef MODEL_RECIPES_H
#define MODEL_RECIPES_H

#include "base/text.h"

/* What a recording is for. A set of them has PURPOSE_BIT of each. */
typedef enum Purpose {
    FOR_CPU,
    FOR_WAITS,
    FOR_GC,
    FOR_ALLOC,
    FOR_LEAKS,
    FOR_EXCEPTIONS,
    FOR_CALLS,
    FOR_OVERVIEW,
    PURPOSE_COUNT
} Purpose;

#define PURPOSE_BIT(purpose) (1u << (purpose))

/* `mlpd record` has Mono write into a folder whose name starts so, which the header then shows. */
#define RECORD_FOLDER_PREFIX "mlpd-recording-"

/* The sets of options that Mono has had. */
typedef enum Dialect {
    DIALECT_OLD,         /* to 5.4: calls and allocations are on unless switched off */
    DIALECT_NO_DEFAULTS, /* to 5.12: nothing is */
    DIALECT_NEW          /* exceptions and counters are, and from 6.0 every finally with them */
} Dialect;

Dialect dialect_of_format(unsigned format);
Dialect dialect_of_version(unsigned major, unsigned minor);

typedef struct Recipe {
    unsigned purposes;
    Texts methods; /* with FOR_CALLS: as Mono prints them, or as a user would write them */
} Recipe;

/* Its word after --for, or NULL if it has none. */
const char *purpose_name(Purpose purpose);

/* Such as "log:nodefaults,gc,sample=1000". Methods that have no callspec are left out. */
const char *recipe_options(const Recipe *recipe, Dialect dialect);

bool recipe_takes_heapshots(const Recipe *recipe);

/* What Mono takes in the names of a callspec. At any other character it drops the whole
   callspec, and records every call. */
#define CALLSPEC_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789._`"

/* What selects a method in a callspec, such as "M:Inner:Step" for "Shop.Outer/Inner:Step (int)".
   It starts with "M::" if Mono cannot be told the class. NULL if it cannot be told the method. */
const char *callspec_of(const char *method);

#endif
