#define _POSIX_C_SOURCE 200809L
#define _FILE_OFFSET_BITS 64
#include "check.h"

#include <glob.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FAILURES_SHOWN = 20 };

static unsigned long passes, failures;
static char current_subject[256];

bool check(bool passed, const char *text, const char *file, int line) {
    if (passed)
        passes++;
    else if (++failures <= FAILURES_SHOWN)
        printf("FAILED: %s: %s:%d: %s\n", current_subject, file, line, text);
    return passed;
}

void check_text(const char *actual, const char *expected) {
    if (!actual) actual = "NULL";
    if (!CHECK(strcmp(actual, expected) == 0) && failures <= FAILURES_SHOWN)
        printf("  got      %.400s\n  expected %.400s\n", actual, expected);
}

void subject(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(current_subject, sizeof current_subject, format, arguments);
    va_end(arguments);
}

int finish(const char *name) {
    printf("%s: %lu passed, %lu failed, 0 skipped\n", name, passes, failures);
    return failures > 0;
}

uint64_t random_number(void) {
    static uint64_t state = 0x9e3779b97f4a7c15u; /* of xorshift64 */
    state ^= state << 13;
    state ^= state >> 7;
    return state ^= state << 17;
}

size_t random_below(size_t limit) {
    return (size_t)((random_number() >> 16) % limit);
}

const char *recording_path(const char *name) {
    static char path[1024];
    const char *build = getenv("BUILD");
    snprintf(path, sizeof path, "%s/logs/%s.mlpd", build ? build : "build", name);
    return path;
}

static Bytes read_file(const char *path) {
    Bytes bytes = {0};
    char piece[4096];
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        exit(1);
    }
    for (size_t size; (size = fread(piece, 1, sizeof piece, file)) > 0;)
        append_bytes(&bytes, piece, size);
    fclose(file);
    return bytes;
}

Bytes read_recording(const char *name) {
    return read_file(recording_path(name));
}

void for_each_recording(void (*test)(const char *name, Bytes log)) {
    glob_t found;
    if (!CHECK(glob(recording_path("*"), 0, NULL, &found) == 0)) return;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Bytes log = read_file(found.gl_pathv[i]);
        subject("%s", found.gl_pathv[i]);
        test(strrchr(found.gl_pathv[i], '/') + 1, log);
        free(log.data);
    }
    globfree(&found);
}
