/* Finds and reads the program's assemblies, for the names of fields. */
#ifndef COMMANDS_ASSEMBLY_FILES_H
#define COMMANDS_ASSEMBLY_FILES_H

#include "commands/driver.h"
#include "heap/graph.h"

/* clang-format off */
#define ASSEMBLY_OPTIONS(request)                                                                  \
    {"--assemblies", "DIR", OPTION_TEXTS, &(request)->assembly_folders,                            \
     "look here first for the assemblies that name fields; may be repeated"},                      \
    {"--no-assemblies", NULL, OPTION_FLAG, &(request)->reads_no_assemblies,                        \
     "read no assemblies, and show fields as offsets"}
/* clang-format on */

/* Call it for each graph that has its offsets, before its fields are named. It sets up
   recording->field_names, and withdraws the names of any class whose objects do not fit them.
   Unless `classes` is NULL, only the fields of those, and of roots, may then be named. */
void prepare_field_names(Driver *driver, const HeapGraph *graph, const Numbers *classes);

#endif
