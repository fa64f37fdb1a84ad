#include "system/file.h"

#include <errno.h>
#include <string.h>

#include "system/messages.h"
#include "system/system.h"

static _Noreturn void fail_to_write(const char *name) {
    fail(EXIT_NO_ANSWER, "%s: cannot write: %s", name, strerror(errno));
}

static bool is_same_file(const char *path, const char *log_path) {
    FileFacts output, log;
    return system_facts_of_path(log_path, &log) && system_facts_of_path(path, &output) &&
           output.is_regular && output.device == log.device && output.inode == log.inode;
}

FILE *output_file_begin(const char *path, const char *log_path) {
    if (strcmp(path, "-") == 0) return stdout;
    if (is_same_file(path, log_path))
        fail(EXIT_USAGE, "%s: is the log itself; name another file", path);
    FILE *stream = system_begin_file(path);
    if (!stream) fail_to_write(path);
    return stream;
}

void output_file_finish(FILE *stream, const char *path) {
    if (stream == stdout)
        flush_standard_output();
    else if (!system_finish_file(stream))
        fail_to_write(path);
}

void flush_standard_output(void) {
    if (fflush(stdout) != 0 || ferror(stdout)) fail_to_write("standard output");
}
