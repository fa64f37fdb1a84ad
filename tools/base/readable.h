/* Names that a C# compiler made, as a programmer would say them. The rules know Roslyn's and mcs's,
   and need no assembly. */
#ifndef BASE_READABLE_H
#define BASE_READABLE_H

#include <stdbool.h>

/* "Keeper" for <Keeper>k__BackingField, "this" for <>4__this; else the name itself. */
const char *readable_field(const char *name);

#endif
