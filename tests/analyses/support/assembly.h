/* Assemblies without a log, for tests and for the fuzzer. */
#ifndef ASSEMBLY_H
#define ASSEMBLY_H

#include "metadata/layouts.h"

/* A complete recording is made of these. Images are numbered from 1. */
void add_image(Recording *recording, uint64_t number, const char *path);
void add_class(Recording *recording, uint64_t image, const char *name);

/* Reads any bytes as an assembly, lays out all its types, and looks at each offset in them. Returns
   how many references it named. The arena is released. */
size_t exercise_assembly(const uint8_t *bytes, size_t size);

#endif
