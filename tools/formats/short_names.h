/* Names of classes and methods, in fewer columns. */
#ifndef FORMATS_SHORT_NAMES_H
#define FORMATS_SHORT_NAMES_H

#include <stdbool.h>
#include <stddef.h>

/* A readable copy of at most `width` columns, which the caller releases. What goes first is the
   least telling: namespaces within brackets, then all that is within them, then namespaces, then
   the middle. */
char *shorten_name(const char *name, size_t width);

/* The same, but without namespaces even where they would fit. */
char *brief_name(const char *name, size_t width);

/* shorten_name into `room`, of NAME_ROOM bytes, at the width that a name may take in a sentence. */
enum { NAME_IN_A_SENTENCE = 70, NAME_ROOM = 4 * NAME_IN_A_SENTENCE };
const char *shorten_name_into(char *room, const char *name);

/* The text lasts until the end of the caller's block. */
#define SHORT_NAME(name) shorten_name_into((char[NAME_ROOM]){0}, name)

#endif
