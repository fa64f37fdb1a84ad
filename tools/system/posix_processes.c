/* Linux, macOS and the BSDs: a child process, and another process and its port. */
#include "system/posix.h"
#ifndef _WIN32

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
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

/* -- A child process -- */

static bool make_pipe(int ends[2]) {
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

void system_unset_variable(const char *name) {
    unsetenv(name);
}

bool system_start_child(Child *child, const char *program, const char *option) {
    char *const arguments[] = {(char *)program, (char *)option, NULL};
    int input[2], output[2], errors[2];
    pid_t pid = 0;
    posix_spawn_file_actions_t actions;
    if (!make_pipe(input) || !make_pipe(output) || !make_pipe(errors)) return false;
    /* Messages are read only at the end, so neither side may wait for the other. */
    for (int end = 0; end < 2; end++) fcntl(errors[end], F_SETFL, O_NONBLOCK);
    handle_signal(SIGCHLD, SIG_DFL); /* if our parent left it ignored, the status would be lost */
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors[1], STDERR_FILENO);
    int error = posix_spawnp(&pid, program, &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(input[0]);
    close(output[1]);
    close(errors[1]);
    fcntl(input[1], F_SETFL, O_NONBLOCK);
    *child = (Child){pid, input[1], output[0], errors[0]};
    errno = error;
    return error == 0;
}

int system_wait_for_child(const Child *child, bool has_food, int other, unsigned timeout_ms) {
    struct pollfd files[] = {
        {child->output, POLLIN, 0}, {has_food ? child->input : -1, POLLOUT, 0}, {other, POLLIN, 0}};
    if (poll(files, 3, (int)timeout_ms) <= 0) return 0;
    return (files[0].revents ? CHILD_HAS_OUTPUT : 0) | (files[1].revents ? CHILD_TAKES_INPUT : 0) |
           (files[2].revents ? OTHER_CAN_BE_READ : 0);
}

ptrdiff_t system_feed_child(const Child *child, const void *bytes, size_t size) {
    SignalHandler previous = handle_signal(SIGPIPE, SIG_IGN);
    ptrdiff_t count = write(child->input, bytes, size);
    if (count < 0 && errno == EAGAIN) count = 0;
    handle_signal(SIGPIPE, previous);
    return count;
}

void system_close_child_input(Child *child) {
    system_close(child->input);
    child->input = -1;
}

int system_finish_child(Child *child, char message[CHILD_MESSAGE_SIZE]) {
    int status = 0;
    system_close_child_input(child);
    system_close(child->output);
    bool has_exited = waitpid((pid_t)child->process, &status, 0) > 0 && WIFEXITED(status);
    ptrdiff_t length = system_read(child->errors, message, CHILD_MESSAGE_SIZE - 1);
    message[length > 0 ? length : 0] = 0;
    system_close(child->errors);
    *child = (Child){0, -1, -1, -1};
    return has_exited ? WEXITSTATUS(status) : -1;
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
    uint64_t boot_ms = wall_clock_ns() / 1000000 - (uint64_t)(strtod(uptime, NULL) * 1000);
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
    if (poll(&(struct pollfd){connection, POLLOUT, 0}, 1, (int)timeout_ms) > 0)
        getsockopt(connection, SOL_SOCKET, SO_ERROR, &error, &size);
    errno = error;
    return error == 0;
}

bool system_send_to_loopback(uint16_t port, const char *text, unsigned timeout_ms) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int connection = socket(AF_INET, SOCK_STREAM, 0);
    if (connection < 0) return false;
    SignalHandler previous = handle_signal(SIGPIPE, SIG_IGN);
    bool was_sent = connect_in_time(connection, &address, timeout_ms) &&
                    system_write_all(connection, text, strlen(text));
    int error = errno;
    handle_signal(SIGPIPE, previous);
    close(connection);
    errno = error;
    return was_sent;
}

#endif
