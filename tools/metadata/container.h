/* Finds the metadata in a PE file, or in Webcil, which is how Blazor publishes an assembly. */
#ifndef METADATA_CONTAINER_H
#define METADATA_CONTAINER_H

#include "metadata/span.h"

/* Whether a file that starts like this can be either. */
enum { MAGIC_SIZE = 4 };
bool has_container_magic(Span start);

/* The result is bad if there is none, and then starts where reading stopped. */
Span find_metadata(Span file);

#endif
