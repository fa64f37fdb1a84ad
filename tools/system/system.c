#define _XOPEN_SOURCE 700
#define _FILE_OFFSET_BITS 64
#include "system/system.h"

#include <arpa/inet.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <netinet/in.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

enum { PATH_SIZE = 4096 };

/* -- Time, terminals and signals -- */

static volatile sig_atomic_t interrupted;

static uint64_t clock_ns(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000u + (uint64_t)now.tv_nsec;
}

uint64_t system_clock_ms(void) {
    return clock_ns(CLOCK_MONOTONIC) / 1000000u;
}

void system_sleep_ms(unsigned milliseconds) {
    system_wait(-1, -1, -1, milliseconds);
}

uint64_t system_random_seed(void) {
    return clock_ns(CLOCK_REALTIME) ^ (uint64_t)(uintptr_t)&interrupted << 20 ^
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

/* Returns the previous handler. */
static void (*handle_signal(int number, void (*handler)(int)))(int) {
    struct sigaction action = {0}, previous;
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART;
    sigaction(number, &action, &previous);
    return previous.sa_handler;
}

static void note_interrupt(int number) {
    interrupted = 1;
    signal(number, SIG_DFL); /* a second one ends a program that is stuck writing */
}

void system_catch_interrupts(void) {
    handle_signal(SIGINT, note_interrupt);
    handle_signal(SIGTERM, note_interrupt);
}

bool system_was_interrupted(void) {
    return interrupted;
}

enum { TICK_MS = 100, TICKS_AFTER_EXIT = 20 };

static volatile sig_atomic_t ticks_left, watched_pid;

static void count_tick(int number) {
    int saved_errno = errno;
    (void)number;
    if (ticks_left > TICKS_AFTER_EXIT && watched_pid &&
        !system_process_exists((uint32_t)watched_pid))
        ticks_left = TICKS_AFTER_EXIT;
    if (ticks_left > 0 && --ticks_left == 0) interrupted = 1;
    errno = saved_errno;
}

static void tick_every(int milliseconds) {
    struct timeval interval = {0, milliseconds * 1000};
    setitimer(ITIMER_REAL, &(struct itimerval){interval, interval}, NULL);
}

void system_interrupt(void) {
    tick_every(0);
    interrupted = 1;
}

void system_interrupt_later(uint64_t milliseconds) {
    uint64_t ticks = milliseconds / TICK_MS + 1;
    ticks_left = ticks < SIG_ATOMIC_MAX ? (sig_atomic_t)ticks : SIG_ATOMIC_MAX;
    handle_signal(SIGALRM, count_tick);
    tick_every(TICK_MS);
}

void system_watch_process(uint32_t pid) {
    watched_pid = (sig_atomic_t)pid;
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

int system_wait(int readable, int writable, int other_readable, unsigned timeout_ms) {
    struct pollfd files[] = {
        {readable, POLLIN, 0}, {writable, POLLOUT, 0}, {other_readable, POLLIN, 0}};
    if (poll(files, 3, (int)timeout_ms) <= 0) return 0;
    return (files[0].revents ? SYSTEM_CAN_READ : 0) | (files[1].revents ? SYSTEM_CAN_WRITE : 0) |
           (files[2].revents ? SYSTEM_OTHER_CAN_READ : 0);
}

static void remove_unfinished_file(void);

static void exit_on_shrunken_file(int number) {
    static const char message[] = "mlpd: the log was truncated while it was being read\n";
    (void)number;
    remove_unfinished_file();
    system_write_all(STDERR_FILENO, message, sizeof message - 1);
    _exit(1);
}

const uint8_t *system_map(int file, size_t size) {
    handle_signal(SIGBUS, exit_on_shrunken_file);
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    return bytes == MAP_FAILED ? NULL : bytes;
}

void system_unmap(const uint8_t *bytes, size_t size) {
    if (bytes) munmap((void *)bytes, size);
}

/* -- Writing -- */

static char unfinished_path[PATH_SIZE], finished_path[PATH_SIZE];

/* Creates a file whose name, stored in `path`, is the two parts and six random characters. */
static int create_unique(char *path, const char *first, const char *second) {
    int file = -1;
    errno = ENAMETOOLONG;
    if (snprintf(path, PATH_SIZE, "%s%sXXXXXX", first, second) < PATH_SIZE) file = mkstemp(path);
    if (file < 0) path[0] = 0;
    return file;
}

int system_scratch_file(void) {
    char path[PATH_SIZE];
    const char *directory = getenv("TMPDIR");
    int file = create_unique(path, directory && *directory ? directory : "/tmp", "/mlpd-");
    if (file >= 0) unlink(path);
    handle_signal(SIGXFSZ, SIG_IGN); /* so that a size limit is an error that we can report */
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

static void remove_unfinished_file(void) {
    if (unfinished_path[0]) unlink(unfinished_path);
    unfinished_path[0] = 0;
}

static void remove_and_die(int number) {
    remove_unfinished_file();
    signal(number, SIG_DFL);
    raise(number);
}

FILE *system_begin_file(const char *path) {
    static const int fatal_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) return fopen(path, "wb");
    if (exists && access(path, W_OK) != 0) return NULL;
    if (!exists || !realpath(path, finished_path)) /* a symbolic link keeps pointing at the file */
        snprintf(finished_path, sizeof finished_path, "%s", path);
    atexit(remove_unfinished_file);
    for (size_t i = 0; i < sizeof fatal_signals / sizeof *fatal_signals; i++)
        if (handle_signal(fatal_signals[i], remove_and_die) == SIG_IGN)
            handle_signal(fatal_signals[i], SIG_IGN);
    handle_signal(SIGXFSZ, SIG_IGN);
    int file = create_unique(unfinished_path, finished_path, ".");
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

/* -- A child process -- */

static bool make_pipe(int ends[2]) {
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

bool system_start_child(Child *child, char *const *arguments) {
    int input[2], output[2];
    pid_t pid = 0;
    posix_spawn_file_actions_t actions;
    if (!make_pipe(input) || !make_pipe(output)) return false;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    int error = posix_spawnp(&pid, arguments[0], &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(input[0]);
    close(output[1]);
    fcntl(input[1], F_SETFL, O_NONBLOCK);
    *child = (Child){(int)pid, input[1], output[0]};
    errno = error;
    return error == 0;
}

ptrdiff_t system_feed_child(const Child *child, const void *bytes, size_t size) {
    void (*previous)(int) = handle_signal(SIGPIPE, SIG_IGN);
    ptrdiff_t count = write(child->input, bytes, size);
    if (count < 0 && errno == EAGAIN) count = 0;
    handle_signal(SIGPIPE, previous);
    return count;
}

void system_close_child_input(Child *child) {
    system_close(child->input);
    child->input = -1;
}

bool system_finish_child(Child *child) {
    int status = 1;
    system_close_child_input(child);
    system_close(child->output);
    waitpid((pid_t)child->pid, &status, 0);
    *child = (Child){0, -1, -1};
    return status == 0;
}

/* -- Another process -- */

bool system_process_exists(uint32_t pid) {
    /* To kill, 0 and negative numbers mean groups of processes. */
    return pid > 0 && pid <= INT32_MAX && (kill((pid_t)pid, 0) == 0 || errno == EPERM);
}

/* Looks among a process's open files for this one or, if `file` is NULL, for this socket. */
static Answer find_open_file(uint32_t pid, const FileFacts *file, uint64_t socket_inode) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%" PRIu32 "/fd", pid);
    DIR *directory = opendir(path);
    if (!directory) return ANSWER_UNKNOWN;
    Answer answer = ANSWER_NO;
    for (const struct dirent *entry; answer != ANSWER_YES && (entry = readdir(directory));) {
        struct stat status;
        if (fstatat(dirfd(directory), entry->d_name, &status, 0) != 0) {
            if (errno != ENOENT) answer = ANSWER_UNKNOWN;
        } else if (file ? (uint64_t)status.st_dev == file->device && status.st_ino == file->inode
                        : S_ISSOCK(status.st_mode) && status.st_ino == socket_inode) {
            answer = ANSWER_YES;
        }
    }
    closedir(directory);
    return answer;
}

Answer system_process_has_open(uint32_t pid, const FileFacts *file) {
    return find_open_file(pid, file, 0);
}

/* The number that follows so many words, colons counting as spaces. */
static uint64_t number_after(const char *text, int words, int base) {
    for (text += strspn(text, " :"); words > 0; words--) {
        text += strcspn(text, " :");
        text += strspn(text, " :");
    }
    return strtoull(text, NULL, base);
}

Answer system_process_listens_on(uint32_t pid, uint16_t port) {
    enum { PORT_WORD = 2, STATE_WORD = 5, INODE_WORD = 13, LISTENING = 10 };
    FILE *sockets = fopen("/proc/net/tcp", "r");
    if (!sockets) return ANSWER_UNKNOWN;
    Answer answer = ANSWER_NO;
    for (char line[512]; answer != ANSWER_YES && fgets(line, sizeof line, sockets);)
        if (number_after(line, PORT_WORD, 16) == port &&
            number_after(line, STATE_WORD, 16) == LISTENING)
            answer = find_open_file(pid, NULL, number_after(line, INODE_WORD, 10));
    fclose(sockets);
    return answer;
}

static bool read_text_file(const char *path, char *text, size_t capacity) {
    int file = system_open(path);
    ptrdiff_t count = file < 0 ? -1 : system_read(file, text, capacity - 1);
    system_close(file);
    if (count > 0) text[count] = 0;
    return count > 0;
}

Answer system_process_started_by(uint32_t pid, uint64_t unix_ms) {
    enum { START_WORD = 20 }; /* from the bracket that ends the program's name */
    char path[64], status[1024], uptime[64];
    snprintf(path, sizeof path, "/proc/%" PRIu32 "/stat", pid);
    if (!read_text_file(path, status, sizeof status) || !strrchr(status, ')') ||
        !read_text_file("/proc/uptime", uptime, sizeof uptime))
        return ANSWER_UNKNOWN;
    uint64_t boot_ms = clock_ns(CLOCK_REALTIME) / 1000000 - (uint64_t)(strtod(uptime, NULL) * 1000);
    uint64_t ticks = number_after(strrchr(status, ')'), START_WORD, 10);
    return boot_ms + ticks * 1000 / (uint64_t)sysconf(_SC_CLK_TCK) <= unix_ms ? ANSWER_YES
                                                                              : ANSWER_NO;
}

static bool connect_in_time(int connection, const struct sockaddr_in *address,
                            unsigned timeout_ms) {
    int error = ETIMEDOUT;
    socklen_t size = sizeof error;
    fcntl(connection, F_SETFL, O_NONBLOCK);
    if (connect(connection, (const struct sockaddr *)address, sizeof *address) == 0) return true;
    if (errno != EINPROGRESS) return false;
    if (system_wait(-1, connection, -1, timeout_ms))
        getsockopt(connection, SOL_SOCKET, SO_ERROR, &error, &size);
    errno = error;
    return error == 0;
}

bool system_send_to_loopback(uint16_t port, const char *text, unsigned timeout_ms) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int connection = socket(AF_INET, SOCK_STREAM, 0);
    if (connection < 0) return false;
    void (*previous)(int) = handle_signal(SIGPIPE, SIG_IGN);
    bool was_sent = connect_in_time(connection, &address, timeout_ms) &&
                    system_write_all(connection, text, strlen(text));
    int error = errno;
    handle_signal(SIGPIPE, previous);
    close(connection);
    errno = error;
    return was_sent;
}
