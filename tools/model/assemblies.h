/* Which assembly a method or a class is in, and whether that is the user's code. A log does not say
   where a method is, so that is found from the name of the method's class. */
#ifndef MODEL_ASSEMBLIES_H
#define MODEL_ASSEMBLIES_H

#include "base/text.h"
#include "model/loads.h"

#define ASSEMBLY_KINDS LOAD_KINDS

/* An outermost class, with those inside it and all their generic instances. */
typedef struct ClassHome {
    uint32_t first_load;     /* an index into loads.classes */
    ARRAY(uint64_t) unloads; /* once finished: when an image that ran its code was unloaded */
    ARRAY(Moment) images;    /* once finished: from when it is in which, by number from 1 */
} ClassHome;

/* Starts as all zero, but for `code`. */
typedef struct Assemblies {
    Texts code; /* the assemblies or namespaces that --code named */
    Loads loads;
    uint64_t last_load; /* the time at which the last image was loaded */
    bool has_reloads;   /* once finished: one was loaded after one with code had been unloaded */
    /* Private. */
    size_t entry;           /* the entry assembly's image, from 1, or 0 */
    KEYED(ClassHome) homes; /* by the hash of the name */
    ARRAY(uint32_t) home_of_load;
    Map code_in_use; /* the indexes into `code` of those that some class is in */
} Assemblies;

void assemblies_add(Assemblies *assemblies, const mlpd_event *event);
void assemblies_finish(Assemblies *assemblies);
void assemblies_free(Assemblies *assemblies);

/* For the name of a method or a class; NULL if that is not known. */
const Image *assembly_of(const Assemblies *assemblies, const char *name);

/* Once finished: of several with a class of that name, the one that loaded it last by this time. */
const Image *assembly_at(const Assemblies *assemblies, const char *name, uint64_t time);

/* The one rule for the user's code. Analyses ask through label_is(IS_FOREIGN), which remembers. */
bool is_in_library(const Assemblies *assemblies, const char *name);
bool is_users_image(const Assemblies *assemblies, const Image *image);

/* The first of `code` that is neither an assembly nor a namespace of the log, or NULL. */
const char *unknown_code_name(const Assemblies *assemblies);

/* The first time after `time` at which this method's code may have been unloaded, or UINT64_MAX. */
uint64_t next_unload(const Assemblies *assemblies, const char *method, uint64_t time);

#endif
