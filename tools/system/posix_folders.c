/* Linux, macOS and the BSDs: the folder that a program's logs are written to. */
#include "system/posix.h"
#ifndef _WIN32

#include <fcntl.h>
#include <stdlib.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "system/program.h"

/* Of a file that does not exist, the path as it is. */
static const char *real_path(const char *path) {
    char *real = realpath(path, NULL);
    const char *copy = real ? copy_string(real) : path;
    free(real);
    return copy;
}

const char *system_make_folder(const char *parent, const char *prefix) {
    if (!parent) parent = getenv("TMPDIR");
    parent = real_path(parent && *parent ? parent : "/tmp");
    return mkdtemp(format_text("%s/%sXXXXXX", parent, prefix));
}

bool system_remove(const char *path) {
    return remove(path) == 0;
}

uint64_t system_free_space(const char *folder) {
    struct statvfs disk;
    bool is_known = statvfs(folder, &disk) == 0 && disk.f_blocks;
    return is_known ? (uint64_t)disk.f_bavail * disk.f_frsize : UINT64_MAX;
}

bool system_claim_path(const char *path) {
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    system_close(file);
    return file >= 0;
}

bool system_replace_file(const char *from, const char *to) {
    return rename(from, real_path(to)) == 0;
}

#endif
