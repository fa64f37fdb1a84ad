/* How this layer, which opens nothing, asks a command for a file. */
#ifndef METADATA_FINDER_H
#define METADATA_FINDER_H

#include "model/loads.h"

/* Returns the file that an image was loaded from, by module_read; or else NULL, and why not. */
typedef const struct Module *ModuleFinder(void *finder, const Image *image, const char **reason);

#endif
