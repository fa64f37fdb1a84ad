/* Reads each input as an assembly, and lays out all its types. */
#include "../tests/analyses/support/assembly.h"
#include "harness.h"

void test_input(const char *path, const uint8_t *bytes, size_t size) {
    (void)path;
    exercise_assembly(bytes, size);
}
