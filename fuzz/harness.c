/* Runs a harness on the file that is named: once, or under afl-fuzz each time that it changes. */
#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void require(int holds, const char *condition, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: not true: %s\n", file, line, condition);
    abort();
}

static void test_file(const char *path) {
    static uint8_t bytes[MAX_INPUT];
    FILE *file = fopen(path, "rb");
    REQUIRE(file != NULL);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    uint8_t *exact = malloc(size ? size : 1);
    if (!exact) abort();
    test_input(path, memcpy(exact, bytes, size), size);
    free(exact);
}

int main(int argc, char **argv) {
    REQUIRE(argc == 2);
#ifdef __AFL_LOOP
    while (__AFL_LOOP(200))
#endif
        test_file(argv[1]);
    return 0;
}
