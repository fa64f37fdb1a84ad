/* Names of classes and methods, in fewer columns. */
#ifndef FORMATS_SHORT_NAMES_H
#define FORMATS_SHORT_NAMES_H

#include <stddef.h>

/* A copy of at most `width` columns, which the caller frees. What goes first is the least telling:
   namespaces within brackets, then all that is within them, then namespaces, then the middle. */
char *shorten_name(const char *name, size_t width);

#endif
