/* Linux, macOS and the BSDs: the program that is recorded. It has a session of its own. It can so
   read and set the terminal through its streams, while the signals of the keys come only to us. */
#include "system/posix.h"
#ifndef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#include <sys/ptrace.h>
#endif

#include "system/program.h"

static pid_t leader, guard; /* the leader's id is also that of its group and its session */
static int leader_status = -1;
static volatile sig_atomic_t stop_requests, stop_signal = SIGTERM;
static struct termios terminal_modes;
static bool has_terminal_modes;

static bool can_be_run(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return false;
    errno = S_ISDIR(status.st_mode) ? EISDIR : EACCES;
    return S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

const char *system_find_program(const char *name) {
    if (strchr(name, '/')) return can_be_run(name) ? name : NULL;
    const char *folders = getenv("PATH");
    for (const char *at = folders ? folders : "/usr/bin:/bin";; at++) {
        size_t length = strcspn(at, ":");
        const char *path = format_text("%.*s%s/%s", (int)length, at, length ? "" : ".", name);
        if (can_be_run(path)) return path;
        at += length;
        errno = ENOENT;
        if (!*at) return NULL;
    }
}

const char *system_get_variable(const char *name) {
    return getenv(name);
}

void system_set_variable(const char *name, const char *value) {
    setenv(name, value, 1);
}

/* -- Signals -- */

static void note_stop_request(int number) {
    stop_signal = number;
    stop_requests = stop_requests + 1;
}

static void pass_on(int number) {
    int error = errno;
    kill(-leader, number);
    errno = error;
}

/* A group without a terminal takes no notice of SIGTSTP. */
static void suspend_both(int number) {
    (void)number;
    pass_on(SIGSTOP);
    raise(SIGSTOP);
    pass_on(SIGCONT);
}

static struct {
    int number;
    SignalHandler handler, former;
} signals[] = {{SIGINT, note_stop_request, NULL}, {SIGTERM, note_stop_request, NULL},
               {SIGHUP, note_stop_request, NULL}, {SIGTSTP, suspend_both, NULL},
               {SIGQUIT, pass_on, NULL},          {SIGWINCH, pass_on, NULL},
               {SIGUSR1, pass_on, NULL},          {SIGUSR2, pass_on, NULL}};

/* What was ignored stays so, as under nohup. A shell ignores SIGINT for all that a script starts in
   the background, but one that comes there is meant. */
static void take_signals(void) {
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        signals[i].former = handle_signal(signals[i].number, signals[i].handler);
        if (signals[i].former == SIG_IGN && signals[i].number != SIGINT)
            handle_signal(signals[i].number, SIG_IGN);
    }
}

unsigned system_stop_requests(void) {
    return (unsigned)stop_requests;
}

/* -- Starting -- */

static bool make_private_pipe(int ends[2]) {
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

/* Unlike execvp, execv hands no file to a shell. The pipe brings back why it failed. */
static pid_t start_leader(const char *path, char *const *words, const sigset_t *mask) {
    int report[2], error = 0;
    if (!make_private_pipe(report)) return -1;
    pid_t pid = fork();
    if (pid == 0) {
        setsid();
        for (size_t i = 0; i < COUNT_OF(signals); i++)
            if (signal(signals[i].number, SIG_IGN) != SIG_IGN) signal(signals[i].number, SIG_DFL);
        sigprocmask(SIG_SETMASK, mask, NULL);
        execv(path, words);
        error = errno;
        _exit(system_write_all(report[1], &error, sizeof error));
    }
    if (pid < 0) error = errno;
    close(report[1]);
    if (system_read(report[0], &error, sizeof error) > 0) waitpid(pid, NULL, 0);
    close(report[0]);
    errno = error;
    return error ? -1 : pid;
}

/* The guard waits on a pipe that only we can write to, which ends when we do. */
static void start_guard(void) {
    int line[2];
    if (!make_private_pipe(line)) return;
    guard = fork();
    if (guard == 0) {
        setsid();
        close(line[1]);
        if (system_read(line[0], &(char){0}, 1) == 0) system_stop_program(STOP_KILL);
        _exit(0);
    }
    close(line[0]);
}

uint32_t system_start_program(const char *path, const Texts *words) {
    char **arguments = allocate(words->count + 1, sizeof *arguments);
    for (size_t i = 0; i < words->count; i++) arguments[i] = copy_string(words->items[i]);
    has_terminal_modes =
        tcgetpgrp(STDIN_FILENO) == getpgrp() && tcgetattr(STDIN_FILENO, &terminal_modes) == 0;
#ifdef __linux__
    prctl(PR_SET_CHILD_SUBREAPER, 1); /* orphans stay our descendants */
#endif
    sigset_t all, mask;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &mask); /* until the handlers know the leader */
    handle_signal(SIGCHLD, SIG_DFL);
    take_signals();
    leader = start_leader(path, arguments, &mask);
    if (leader < 0) return 0;
    start_guard();
    handle_signal(SIGPIPE, SIG_IGN); /* a closed stderr is no reason to end the recording */
    sigprocmask(SIG_SETMASK, &mask, NULL);
    return (uint32_t)leader;
}

/* -- Its processes -- */

static void reap(void) {
    int status;
    for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG)) > 0;) {
        if (pid == guard) guard = 0;
        if (pid == leader && leader_status < 0)
            leader_status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
}

bool system_program_has_ended(int *status) {
    reap();
    *status = leader_status;
    return leader_status >= 0;
}

/* A file about a process or a thread. Its text is empty where there is no /proc. */
typedef struct ProcFile {
    char text[1024];
} ProcFile;

static ProcFile read_proc_file(pid_t id, const char *name) {
    ProcFile contents = {""};
    char path[64];
    snprintf(path, sizeof path, "/proc/%jd/%s", (intmax_t)id, name);
    int file = system_open(path);
    if (file >= 0) system_read(file, contents.text, sizeof contents.text - 1);
    system_close(file);
    return contents;
}

/* 0 if it is not known. */
static pid_t parent_of(pid_t pid) {
    ProcFile status = read_proc_file(pid, "stat");
    const char *name_end = strrchr(status.text, ')');
    return name_end && strlen(name_end) > strlen(") S ") ? atoi(name_end + strlen(") S ")) : 0;
}

/* A child in our own session is one that the shell has left us, as with 2> >(tee FILE). */
bool system_program_includes(uint32_t pid) {
    if (!pid || pid > INT32_MAX || (pid_t)pid == guard || getsid((pid_t)pid) == getsid(0))
        return false;
    if (getsid((pid_t)pid) == leader) return true;
    pid_t ancestor = parent_of((pid_t)pid);
    while (ancestor > 1 && ancestor != getpid()) ancestor = parent_of(ancestor);
    return ancestor == getpid();
}

/* Returns whether there was a process to send it to. Only /proc shows those outside the group. */
static bool signal_program(int number) {
    bool was_sent = kill(-leader, number) == 0;
    Texts names = {0};
    system_list_folder("/proc", &names);
    for (size_t i = 0; i < names.count; i++) {
        pid_t pid = atoi(names.items[i]);
        if (pid > 0 && getpgid(pid) != leader && system_program_includes((uint32_t)pid))
            was_sent |= kill(pid, number) == 0;
        release((void *)names.items[i]);
    }
    release(names.items);
    return was_sent;
}

bool system_program_has_processes(void) {
    reap();
    return signal_program(0);
}

void system_stop_program(Firmness firmness) {
    signal_program(firmness == STOP_KILL        ? SIGKILL
                   : firmness == STOP_TERMINATE ? SIGTERM
                                                : (int)stop_signal);
}

bool system_hold_process(uint32_t pid, bool is_held) {
    return system_program_includes(pid) && kill((pid_t)pid, is_held ? SIGSTOP : SIGCONT) == 0;
}

/* A signal would stop all threads of the process. A tracer can stop one. */
static void hold_thread(pid_t thread, bool is_held) {
#ifdef __linux__
    if (!is_held)
        ptrace(PTRACE_DETACH, thread, NULL, NULL);
    else if (ptrace(PTRACE_SEIZE, thread, NULL, NULL) == 0)
        ptrace(PTRACE_INTERRUPT, thread, NULL, NULL);
#else
    (void)thread;
    (void)is_held;
#endif
}

void system_hold_threads(uint32_t pid, const char *name, bool is_held) {
    if (!system_program_includes(pid)) return;
    Texts ids = {0};
    system_list_folder(format_text("/proc/%" PRIu32 "/task", pid), &ids);
    for (size_t i = 0; i < ids.count; i++) {
        pid_t thread = atoi(ids.items[i]);
        ProcFile thread_name = read_proc_file(thread, "comm");
        if (strncasecmp(thread_name.text, name, strlen(name)) == 0) hold_thread(thread, is_held);
    }
}

/* A shell mends the terminal after a child that was killed, but it sees only us exit. */
void system_release_program(void) {
    if (guard > 0 && kill(guard, SIGKILL) == 0) waitpid(guard, NULL, 0);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        handle_signal(signals[i].number, signals[i].former);
    if (has_terminal_modes && leader_status > 128 && tcgetpgrp(STDIN_FILENO) == getpgrp())
        tcsetattr(STDIN_FILENO, TCSANOW, &terminal_modes);
    dup2(STDERR_FILENO, STDOUT_FILENO);
}

#endif
