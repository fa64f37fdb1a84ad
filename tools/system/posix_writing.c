/* Linux, macOS and the BSDs: scratch files, and replacing a file. */
#include "system/posix.h"
#ifndef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PATH_SIZE = 4096, MOST_LINKS = 40 };

static char unfinished_path[PATH_SIZE], finished_path[PATH_SIZE];

/* Stores the first `length` bytes of `start`, and then `rest`. */
static bool join_path(char *path, const char *start, size_t length, const char *rest) {
    errno = ENAMETOOLONG;
    if (length + strlen(rest) >= PATH_SIZE) return false;
    memmove(path, start, length);
    memcpy(path + length, rest, strlen(rest) + 1);
    return true;
}

/* With its last slash, if there is one. */
static size_t folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

/* As join_path, but replaces the XXXXXX at the end, and creates that file. */
static int create_unique(char *path, const char *start, size_t length, const char *pattern) {
    int file = join_path(path, start, length, pattern) ? mkstemp(path) : -1;
    if (file < 0)
        path[0] = 0;
    else
        fcntl(file, F_SETFD, FD_CLOEXEC);
    handle_signal(SIGXFSZ, SIG_IGN); /* so that a size limit is an error that we can report */
    return file;
}

int system_scratch_file(void) {
    char path[PATH_SIZE];
    const char *folder = getenv("TMPDIR");
    if (!folder || !*folder) folder = "/tmp";
    int file = create_unique(path, folder, strlen(folder), "/mlpd-XXXXXX");
    if (file >= 0) unlink(path);
    return file;
}

bool system_write_all(int file, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ptrdiff_t count = write(file, (const char *)bytes + done, size - done);
        if (count < 0) return false;
        done += (size_t)count;
    }
    return true;
}

/* -- Where a path leads -- */

/* The number in a path such as /dev/fd/1 or /proc/self/fd/1, or else -1. */
static int descriptor_named_by(const char *path) {
    char folder[PATH_SIZE], real_folder[PATH_SIZE], descriptors[PATH_SIZE];
    const char *name = path + folder_length(path);
    size_t digits = strspn(name, "0123456789");
    bool is_descriptor = digits > 0 && digits < 10 && !name[digits] &&
                         join_path(folder, path, folder_length(path), ".") &&
                         realpath(folder, real_folder) && realpath("/dev/fd", descriptors) &&
                         strcmp(real_folder, descriptors) == 0;
    return is_descriptor ? atoi(name) : -1;
}

/* Unlike realpath, this reaches a file that does not exist yet, and stops at a descriptor. */
static bool follow_links(char *path) {
    char target[PATH_SIZE];
    for (int links = 0; links < MOST_LINKS; links++) {
        if (descriptor_named_by(path) >= 0) return true;
        ptrdiff_t length = readlink(path, target, sizeof target - 1);
        if (length < 0) return errno != ENAMETOOLONG;
        target[length] = 0;
        if (!join_path(path, path, target[0] == '/' ? 0 : folder_length(path), target))
            return false;
    }
    errno = ELOOP;
    return false;
}

/* A copy writes where the shell left off, which opening the path again would not. Files that close
   on exec are our own, and not what the user meant. */
static FILE *open_inherited(int file) {
    errno = EBADF;
    return fcntl(file, F_GETFD) == 0 ? fdopen(dup(file), "wb") : NULL;
}

/* -- Replacing a file -- */

static void remove_unfinished_file(void) {
    if (unfinished_path[0]) unlink(unfinished_path);
    unfinished_path[0] = 0;
}

static void remove_and_die(int number) {
    remove_unfinished_file();
    signal(number, SIG_DFL);
    raise(number);
}

static void remove_unfinished_file_at_any_end(void) {
    static const int fatal_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    atexit(remove_unfinished_file);
    for (size_t i = 0; i < sizeof fatal_signals / sizeof *fatal_signals; i++)
        if (handle_signal(fatal_signals[i], remove_and_die) == SIG_IGN)
            handle_signal(fatal_signals[i], SIG_IGN);
}

FILE *system_begin_file(const char *path) {
    struct stat old;
    if (!join_path(finished_path, "", 0, path) || !follow_links(finished_path)) return NULL;
    int inherited = descriptor_named_by(finished_path);
    if (inherited >= 0) return open_inherited(inherited);
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) return fopen(path, "wb");
    if (exists && access(path, W_OK) != 0) return NULL;
    remove_unfinished_file_at_any_end();
    int file = create_unique(unfinished_path, finished_path, folder_length(finished_path),
                             "mlpd-unfinished-XXXXXX");
    if (file < 0) return NULL;
    mode_t mask = umask(0);
    umask(mask);
    fchmod(file, exists ? old.st_mode & 0777 : 0666 & ~mask);
    return fdopen(file, "wb");
}

bool system_finish_file(FILE *stream) {
    bool written = fflush(stream) == 0 && !ferror(stream);
    if (written && unfinished_path[0]) written = fsync(fileno(stream)) == 0;
    written &= fclose(stream) == 0;
    if (written && unfinished_path[0]) written = rename(unfinished_path, finished_path) == 0;
    if (written) unfinished_path[0] = 0;
    return written;
}

#endif
