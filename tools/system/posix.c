/* Linux, macOS and the BSDs: starting, time, terminals, signals and reading. */
#include "system/posix.h"
#ifndef _WIN32

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* A closed standard stream would lend its number to the next file that is opened. Its stand-in is
   open the wrong way round, so that using it still fails. */
char **system_start(int *count, char **words) {
    (void)count;
    for (int file = STDIN_FILENO; file <= STDERR_FILENO; file++)
        if (fcntl(file, F_GETFD) < 0) open("/dev/null", file == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    return words;
}

/* -- Time, terminals and signals -- */

static uint64_t clock_ns(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000u + (uint64_t)now.tv_nsec;
}

uint64_t system_clock_ms(void) {
    return clock_ns(CLOCK_MONOTONIC) / 1000000u;
}

uint64_t wall_clock_ns(void) {
    return clock_ns(CLOCK_REALTIME);
}

void system_sleep_ms(unsigned milliseconds) {
    system_wait_to_read(-1, milliseconds);
}

uint64_t system_random_seed(void) {
    static char placed_at_random;
    return wall_clock_ns() ^ (uint64_t)(uintptr_t)&placed_at_random << 20 ^
           (uint64_t)getpid() << 44;
}

bool system_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

size_t system_terminal_columns(void) {
    const char *chosen = getenv("COLUMNS");
    struct winsize size;
    if (chosen && atoi(chosen) > 0) return (size_t)atoi(chosen);
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

SignalHandler handle_signal(int number, SignalHandler handler) {
    struct sigaction action = {0}, previous;
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART;
    sigaction(number, &action, &previous);
    return previous.sa_handler;
}

static void note_interrupt(int number) {
    system_interrupt();
    signal(number, SIG_DFL); /* a second one ends a program that is stuck writing */
}

void system_catch_interrupts(void) {
    handle_signal(SIGINT, note_interrupt);
    handle_signal(SIGTERM, note_interrupt);
}

/* -- Reading -- */

int system_open(const char *path) {
    if (strcmp(path, "-") == 0) return fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3);
    return open(path, O_RDONLY | O_CLOEXEC);
}

void system_close(int file) {
    if (file >= 0) close(file);
}

static bool convert_facts(int result, const struct stat *status, FileFacts *facts) {
    if (result != 0) return false;
    *facts =
        (FileFacts){S_ISREG(status->st_mode), S_ISDIR(status->st_mode), (uint64_t)status->st_size,
                    (uint64_t)status->st_dev, (uint64_t)status->st_ino};
    return true;
}

bool system_facts(int file, FileFacts *facts) {
    struct stat status;
    return convert_facts(fstat(file, &status), &status, facts);
}

bool system_facts_of_path(const char *path, FileFacts *facts) {
    struct stat status;
    if (strcmp(path, "-") == 0) return system_facts(STDIN_FILENO, facts);
    return convert_facts(stat(path, &status), &status, facts);
}

bool system_list_folder(const char *path, Texts *names) {
    DIR *folder = opendir(path);
    if (!folder) return false;
    for (const struct dirent *entry; (entry = readdir(folder));)
        ARRAY_PUSH(*names, copy_string(entry->d_name));
    closedir(folder);
    return true;
}

uint64_t system_position(int file) {
    off_t position = lseek(file, 0, SEEK_CUR);
    return position > 0 ? (uint64_t)position : 0;
}

ptrdiff_t system_read(int file, void *bytes, size_t capacity) {
    return read(file, bytes, capacity);
}

ptrdiff_t system_read_at(int file, void *bytes, size_t capacity, uint64_t offset) {
    return pread(file, bytes, capacity, (off_t)offset);
}

bool system_wait_to_read(int file, unsigned timeout_ms) {
    return poll(&(struct pollfd){file, POLLIN, 0}, 1, (int)timeout_ms) > 0;
}

#endif
