/* Windows: a child process, and another process and its port. */
#include "system/windows.h"
#ifdef _WIN32

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <winsock2.h>
#include <iphlpapi.h>

#include "system/program.h"

/* -- A child process -- */

enum { PIPE_SIZE = 1 << 20, MEAL_SIZE = 1 << 16 };

/* A write to a pipe waits for room, so a thread does it. That has its own handle for the pipe, so
   that ours can be closed meanwhile. */
static struct {
    HANDLE thread, pipe;
    bool failed;
    DWORD size;
    uint8_t bytes[MEAL_SIZE];
} meal;

static DWORD WINAPI serve_meal(void *unused) {
    DWORD count;
    (void)unused;
    meal.failed = !WriteFile(meal.pipe, meal.bytes, meal.size, &count, NULL);
    CloseHandle(meal.pipe);
    return 0;
}

static bool meal_is_over(DWORD timeout_ms) {
    if (meal.thread && WaitForSingleObject(meal.thread, timeout_ms) == WAIT_TIMEOUT) return false;
    if (meal.thread) CloseHandle(meal.thread);
    meal.thread = NULL;
    return true;
}

void system_unset_variable(const char *name) {
    SetEnvironmentVariableA(name, NULL);
}

HANDLE inheritable(HANDLE handle) {
    SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    return handle;
}

bool system_start_child(Child *child, const char *program, const char *option) {
    const char *path = system_find_program(program);
    HANDLE input[2] = {0}, output[2] = {0}, errors[2] = {0};
    if (!path || !succeeded(CreatePipe(&input[0], &input[1], NULL, PIPE_SIZE) &&
                            CreatePipe(&output[0], &output[1], NULL, PIPE_SIZE) &&
                            CreatePipe(&errors[0], &errors[1], NULL, PIPE_SIZE)))
        return false;
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = inheritable(input[0]),
                          .hStdOutput = inheritable(output[1]),
                          .hStdError = inheritable(errors[1])};
    PROCESS_INFORMATION started = {0};
    char *line = format_text("\"%s\" %s", program, option);
    wchar_t *wide_line = wide_text(line);
    bool is_running = succeeded(CreateProcessW(wide_text(path), wide_line, NULL, NULL, TRUE, 0,
                                               NULL, NULL, &start, &started));
    release(line);
    release(wide_line);
    CloseHandle(input[0]);
    CloseHandle(output[1]);
    CloseHandle(errors[1]);
    if (is_running) CloseHandle(started.hThread);
    *child = (Child){(intptr_t)started.hProcess, descriptor_for(input[1]),
                     descriptor_for(output[0]), descriptor_for(errors[0])};
    meal.failed = false;
    return is_running;
}

typedef struct Awaited {
    int output, other;
    bool has_food;
} Awaited;

static int look_at_child(const void *subject) {
    const Awaited *awaited = subject;
    return (can_be_read(awaited->output) ? CHILD_HAS_OUTPUT : 0) |
           (awaited->has_food && meal_is_over(0) ? CHILD_TAKES_INPUT : 0) |
           (can_be_read(awaited->other) ? OTHER_CAN_BE_READ : 0);
}

int system_wait_for_child(const Child *child, bool has_food, int other, unsigned timeout_ms) {
    return keep_looking(look_at_child, &(Awaited){child->output, other, has_food}, timeout_ms);
}

ptrdiff_t system_feed_child(const Child *child, const void *bytes, size_t size) {
    HANDLE self = GetCurrentProcess();
    if (!meal_is_over(0)) return 0;
    if (meal.failed || !DuplicateHandle(self, handle_of(child->input), self, &meal.pipe, 0, FALSE,
                                        DUPLICATE_SAME_ACCESS))
        return -1;
    meal.size = (DWORD)LESSER(size, MEAL_SIZE);
    memcpy(meal.bytes, bytes, meal.size);
    meal.thread = CreateThread(NULL, 0, serve_meal, NULL, 0, NULL);
    if (!meal.thread) run_out_of_memory();
    return (ptrdiff_t)meal.size;
}

void system_close_child_input(Child *child) {
    system_close(child->input);
    child->input = -1;
}

int system_finish_child(Child *child, char message[CHILD_MESSAGE_SIZE]) {
    HANDLE process = (HANDLE)child->process; /* NOLINT(performance-no-int-to-ptr) */
    DWORD status = MAXDWORD;
    system_close_child_input(child);
    system_close(child->output);
    WaitForSingleObject(process, INFINITE);
    meal_is_over(INFINITE);
    GetExitCodeProcess(process, &status);
    CloseHandle(process);
    ptrdiff_t length = can_be_read(child->errors)
                           ? system_read(child->errors, message, CHILD_MESSAGE_SIZE - 1)
                           : 0;
    message[length > 0 ? length : 0] = 0;
    system_close(child->errors);
    *child = (Child){0, -1, -1, -1};
    return status <= UINT8_MAX ? (int)status : -1;
}

/* -- Another process -- */

bool system_process_exists(uint32_t pid) {
    HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, pid);
    if (!process) return pid && GetLastError() == ERROR_ACCESS_DENIED;
    bool is_running = WaitForSingleObject(process, 0) == WAIT_TIMEOUT;
    CloseHandle(process);
    return is_running;
}

Answer system_process_has_open(uint32_t pid, const FileFacts *file) {
    (void)pid;
    (void)file;
    return ANSWER_UNKNOWN;
}

Answer system_process_listens_on(uint32_t pid, uint16_t port) {
    DWORD size = 1 << 20; /* room for 40,000 listeners */
    MIB_TCPTABLE_OWNER_PID *table = allocate(size, 1);
    DWORD error =
        GetExtendedTcpTable(table, &size, FALSE, AF_INET, TCP_TABLE_OWNER_PID_LISTENER, 0);
    Answer answer = error ? ANSWER_UNKNOWN : ANSWER_NO;
    const MIB_TCPROW_OWNER_PID *rows = table->table;
    for (DWORD i = 0; !error && answer != ANSWER_YES && i < table->dwNumEntries; i++) {
        if (ntohs((u_short)rows[i].dwLocalPort) != port) continue;
        if (rows[i].dwOwningPid == pid) answer = ANSWER_YES;
        if (rows[i].dwOwningPid == 0) answer = ANSWER_UNKNOWN;
    }
    release(table);
    return answer;
}

Answer system_process_started_by(uint32_t pid, uint64_t unix_ms) {
    const uint64_t ms_from_1601_to_1970 = 11644473600000, ticks_per_ms = 10000;
    FILETIME start, unused;
    HANDLE process = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, pid);
    bool is_known = process && GetProcessTimes(process, &start, &unused, &unused, &unused);
    if (process) CloseHandle(process);
    if (!is_known) return ANSWER_UNKNOWN;
    uint64_t ticks = (uint64_t)start.dwHighDateTime << 32 | start.dwLowDateTime;
    return ticks / ticks_per_ms - ms_from_1601_to_1970 <= unix_ms ? ANSWER_YES : ANSWER_NO;
}

static bool connect_in_time(SOCKET connection, const struct sockaddr_in *address,
                            unsigned timeout_ms) {
    fd_set connected = {1, {connection}}, refused = connected;
    struct timeval timeout = {(long)(timeout_ms / 1000), (long)(timeout_ms % 1000 * 1000)};
    ioctlsocket(connection, (long)FIONBIO, &(u_long){1});
    if (connect(connection, (const struct sockaddr *)address, sizeof *address) == 0) return true;
    return WSAGetLastError() == WSAEWOULDBLOCK &&
           select(0, NULL, &connected, &refused, &timeout) > 0 && !refused.fd_count;
}

bool system_send_to_loopback(uint16_t port, const char *text, unsigned timeout_ms) {
    WSADATA unused;
    errno = EIO; /* Microsoft's strerror has no words for the errors of a network */
    if (WSAStartup(MAKEWORD(2, 2), &unused) != 0) return false;
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int size = (int)strlen(text);
    SOCKET connection = socket(AF_INET, SOCK_STREAM, 0);
    bool was_sent = connection != INVALID_SOCKET &&
                    connect_in_time(connection, &address, timeout_ms) &&
                    send(connection, text, size, 0) == size;
    closesocket(connection);
    WSACleanup();
    return was_sent;
}

#endif
