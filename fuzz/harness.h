/* What a harness gives to harness.c, which has main. */
#ifndef HARNESS_H
#define HARNESS_H

#include <stddef.h>
#include <stdint.h>

/* Only this much of a file is passed on. It fits in a pipe. */
enum { MAX_INPUT = 32768 };

/* `bytes` is the file at `path`, in an allocation of just that size. */
void test_input(const char *path, const uint8_t *bytes, size_t size);

#define REQUIRE(condition) require(condition, #condition, __FILE__, __LINE__)
void require(int holds, const char *condition, const char *file, int line);

#endif
