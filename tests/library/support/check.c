#define _POSIX_C_SOURCE 200809L
#define _FILE_OFFSET_BITS 64
#include "check.h"

#include <dirent.h>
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

static const char *recordings_folder(void) {
    static char path[1024];
    const char *build = getenv("BUILD");
    snprintf(path, sizeof path, "%s/logs", build ? build : "build");
    return path;
}

const char *recording_path(const char *name) {
    static char path[2048];
    snprintf(path, sizeof path, "%s/%s.mlpd", recordings_folder(), name);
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

static int compare_names(const void *left, const void *right) {
    return strcmp(left, right);
}

/* In order of name, so that each gets the same random numbers on every system. */
void for_each_recording(void (*test)(const char *name, Bytes log)) {
    static char names[256][256];
    char path[2048];
    size_t count = 0;
    DIR *folder = opendir(recordings_folder());
    for (const struct dirent *entry; folder && count < 256 && (entry = readdir(folder));)
        if (strstr(entry->d_name, ".mlpd"))
            snprintf(names[count++], sizeof *names, "%.255s", entry->d_name);
    if (folder) closedir(folder);
    CHECK(count > 0 && count < 256);
    qsort(names, count, sizeof *names, compare_names);
    for (size_t i = 0; i < count; i++) {
        snprintf(path, sizeof path, "%s/%.255s", recordings_folder(), names[i]);
        Bytes log = read_file(path);
        subject("%s", path);
        test(names[i], log);
        free(log.data);
    }
}
