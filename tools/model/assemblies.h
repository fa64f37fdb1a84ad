/* Which assembly a method or a class is in. A log does not say that of a method, so it is found
   from the name of the method's class. */
#ifndef MODEL_ASSEMBLIES_H
#define MODEL_ASSEMBLIES_H

#include "base/kinds.h"
#include "base/map.h"

#define ASSEMBLY_KINDS (KIND(IMAGE_LOAD) | KIND(IMAGE_UNLOAD) | KIND(CLASS_LOAD))

typedef struct Assembly {
    char *name;              /* of its file, without the folder and the ending */
    bool is_library;         /* it comes with the runtime or the framework */
    ARRAY(uint64_t) unloads; /* their times */
} Assembly;

typedef struct ClassHome {
    uint64_t image;
    size_t assembly; /* from 1, or 0 if the image was not yet known */
} ClassHome;

/* Starts as all zero. The keys are hashes of names. */
typedef struct Assemblies {
    KEYED(Assembly) list;
    KEYED(ClassHome) classes; /* the outermost ones */
    Map of_image;
    uint64_t last_load; /* the time at which the last image was loaded */
    bool has_reloads;   /* once finished: one was loaded after one had been unloaded */
} Assemblies;

void assemblies_add(Assemblies *assemblies, const mlpd_event *event);
void assemblies_finish(Assemblies *assemblies);
void assemblies_free(Assemblies *assemblies);

/* For the name of a method or a class; NULL if that is not known. */
const Assembly *assembly_of(const Assemblies *assemblies, const char *name);

/* Whether it belongs to the class library and not to the user's program. */
bool is_in_library(const Assemblies *assemblies, const char *name);

/* The first time after `time` at which it was unloaded, or UINT64_MAX. */
uint64_t next_unload(const Assembly *assembly, uint64_t time);

#endif
