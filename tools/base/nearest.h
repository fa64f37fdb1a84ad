/* The names that a user may have meant. */
#ifndef BASE_NEAREST_H
#define BASE_NEAREST_H

#include <stddef.h>

/* Sorts the names, nearest to `wanted` first, and returns how many are near enough to suggest.
   Case does not matter, and a name that merely adds a
   namespace or type arguments is near. */
size_t sort_by_nearness(const char **names, size_t count, const char *wanted);

#endif
