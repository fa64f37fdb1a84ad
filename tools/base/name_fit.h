/* The one matcher for names that a user types. It accepts every spelling that a command prints: raw
   or readable, with or without namespaces, and with an ellipsis for what was left out. */
#ifndef BASE_NAME_FIT_H
#define BASE_NAME_FIT_H

#include "base/text.h"

#define ELLIPSIS "\xe2\x80\xa6"

/* Each is better than the one before. The examples are for "Shop.Till:Run<int> (string)". */
typedef enum NameFit {
    FITS_NOT,
    FITS_PART,   /* "ill:Ru" */
    FITS_SHORT,  /* "Till:Run", "Run", "Till:Run<int> (…)" */
    FITS_FULL,   /* "Shop.Till:Run": only type arguments or parameters are left out */
    FITS_EXACTLY /* raw or readable */
} NameFit;

NameFit name_fit(const char *name, const char *wanted);

/* Those of the names that fit best, if that is at least so well. */
Texts best_fits(Texts names, const char *wanted, NameFit least);

/* At least FITS_PART, and quick enough to ask for each event. */
bool name_contains(const char *name, const char *wanted);

/* How names are shortened, for formats/short_names.c. The first follows the nesting of type
   arguments and parameters; the second works in place, on what is nested at least so deep. */
size_t depth_after(const char *at, const char *name, size_t depth);
void drop_namespaces(char *name, size_t least_depth);

#endif
