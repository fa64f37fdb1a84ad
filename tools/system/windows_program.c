/* Windows: the program that is recorded. A job holds its processes. They share our console, but as
   a group of their own, which Ctrl-C does not reach. */
#include "system/windows.h"
#ifdef _WIN32

#include <errno.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

#include "system/program.h"

enum { STATUS_OF_STOPPED = 130 }; /* as after Ctrl-C on other systems */

static HANDLE job;
static PROCESS_INFORMATION leader;
static volatile LONG stop_requests;

/* A batch file is no program: CreateProcess would give its arguments to a shell. */
static const char *program_at(const char *path) {
    const char *ending = strrchr(path, '.');
    if (!ending || _stricmp(ending, ".exe") != 0) path = format_text("%s.exe", path);
    errno = ENOENT;
    /* A missing file has every attribute. */
    return GetFileAttributesW(wide_path(path)) & FILE_ATTRIBUTE_DIRECTORY ? NULL : path;
}

/* Left to itself, CreateProcess would also run what lies in the current folder, beside a log, and
   so would SearchPath for an empty entry. Quotes may enclose any part of an entry. */
const char *system_find_program(const char *name) {
    if (strpbrk(name, "/\\")) return program_at(name);
    for (const char *at = system_get_variable("PATH"); at && *at; at += *at == ';') {
        char *folder = copy_string(at);
        size_t length = 0;
        for (bool is_quoted = false; *at && (is_quoted || *at != ';'); at++) {
            is_quoted ^= *at == '"';
            if (*at != '"' && (length || *at != ' ')) folder[length++] = *at;
        }
        const char *path = format_text("%.*s\\%s", (int)length, folder, name);
        if (length && (path = program_at(path))) return path;
    }
    errno = ENOENT;
    return NULL;
}

const char *system_get_variable(const char *name) {
    const wchar_t *value = _wgetenv(wide_text(name));
    return value ? utf8_text(value) : NULL;
}

void system_set_variable(const char *name, const char *value) {
    SetEnvironmentVariableW(wide_text(name), wide_text(value));
}

/* In the C library's rules, backslashes escape only where a quote follows them. */
static const char *quote_word(const char *word) {
    if (*word && !strpbrk(word, " \t\n\v\"")) return word;
    char *quoted = allocate(strlen(word) + 2, 2), *end = quoted;
    *end++ = '"';
    for (; *word; word++) {
        char next = word[strspn(word, "\\")];
        if (next == '"' || !next) *end++ = '\\';
        *end++ = *word;
    }
    *end = '"';
    return quoted;
}

static BOOL WINAPI note_stop_request(DWORD event) {
    InterlockedIncrement(&stop_requests);
    /* When the console closes, we end as soon as this returns, or after a few seconds. */
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
    return TRUE;
}

static bool set_job_limits(DWORD flags) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags = flags};
    return succeeded(
        SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits));
}

uint32_t system_start_program(const char *path, const Texts *words) {
    const char *line = quote_word(path);
    for (size_t i = 1; i < words->count; i++)
        line = format_text("%s %s", line, quote_word(words->items[i]));
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = inheritable(handle_of(0)),
                          .hStdOutput = inheritable(handle_of(1)),
                          .hStdError = inheritable(handle_of(2))};
    job = CreateJobObjectW(NULL, NULL);
    SetConsoleCtrlHandler(note_stop_request, TRUE);
    if (!set_job_limits(JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE) ||
        !succeeded(CreateProcessW(wide_text(path), wide_text(line), NULL, NULL, TRUE,
                                  CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP, NULL, NULL, &start,
                                  &leader)))
        return 0;
    if (!succeeded(AssignProcessToJobObject(job, leader.hProcess))) {
        TerminateProcess(leader.hProcess, 1);
        return 0;
    }
    ResumeThread(leader.hThread);
    return leader.dwProcessId;
}

unsigned system_stop_requests(void) {
    return (unsigned)stop_requests;
}

bool system_program_has_ended(int *status) {
    DWORD code = 1;
    bool has_ended = WaitForSingleObject(leader.hProcess, 0) == WAIT_OBJECT_0;
    GetExitCodeProcess(leader.hProcess, &code);
    *status = (int)code;
    return has_ended;
}

bool system_program_includes(uint32_t pid) {
    BOOL is_in_job = FALSE;
    HANDLE process = OpenProcess(PROCESS_QUERY_INFORMATION, FALSE, pid);
    if (!process) return false;
    IsProcessInJob(process, job, &is_in_job);
    CloseHandle(process);
    return is_in_job && system_process_exists(pid);
}

bool system_program_has_processes(void) {
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION account = {0};
    QueryInformationJobObject(job, JobObjectBasicAccountingInformation, &account, sizeof account,
                              NULL);
    return account.ActiveProcesses > 0;
}

/* Only Ctrl-Break can be sent to one group. */
void system_stop_program(Firmness firmness) {
    if (firmness != STOP_AS_ASKED ||
        !GenerateConsoleCtrlEvent(CTRL_BREAK_EVENT, leader.dwProcessId))
        TerminateJobObject(job, STATUS_OF_STOPPED);
}

bool system_hold_process(uint32_t pid, bool is_held) {
    (void)pid;
    (void)is_held;
    return false;
}

void system_hold_threads(uint32_t pid, const char *name, bool is_held) {
    (void)pid;
    (void)name;
    (void)is_held;
}

void system_release_program(void) {
    set_job_limits(0);
    SetConsoleCtrlHandler(note_stop_request, FALSE);
    _dup2(2, 1);
}

#endif
