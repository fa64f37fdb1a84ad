/* Windows: starting, time, the console and reading. */
#include "system/windows.h"
#ifdef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* -- Errors, handles and text -- */

static int errno_for(DWORD error) {
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_BAD_NETPATH: return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT: return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION: return EBUSY;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return ENOSPC;
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_INVALID_NAME: return EINVAL;
    case ERROR_INVALID_HANDLE: return EBADF;
    case ERROR_BAD_EXE_FORMAT: return ENOEXEC;
    default: return EIO;
    }
}

bool succeeded(BOOL result) {
    if (!result) errno = errno_for(GetLastError());
    return result;
}

HANDLE handle_of(int file) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives handles as numbers */
    return file < 0 ? INVALID_HANDLE_VALUE : (HANDLE)_get_osfhandle(file);
}

int descriptor_for(HANDLE handle) {
    if (!succeeded(handle != INVALID_HANDLE_VALUE)) return -1;
    return _open_osfhandle((intptr_t)handle, _O_BINARY | _O_NOINHERIT);
}

wchar_t *wide_text(const char *text) {
    int size = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = allocate((size_t)size + 1, sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, size);
    return wide;
}

char *utf8_text(const wchar_t *wide) {
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = allocate((size_t)size + 1, 1);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

/* C:\a becomes \\?\C:\a, and \\host\a becomes \\?\UNC\host\a. A device, \\.\NUL, stays. */
wchar_t *wide_path(const char *path) {
    wchar_t *given = wide_text(path);
    DWORD size = GetFullPathNameW(given, 0, NULL, NULL) + 1;
    wchar_t *full = allocate(size, sizeof *full);
    GetFullPathNameW(given, size, full, NULL);
    release(given);
    if (!full[0] || wcsncmp(full, L"\\\\.\\", 4) == 0 || wcsncmp(full, L"\\\\?\\", 4) == 0)
        return full;
    bool is_remote = full[0] == L'\\';
    wchar_t *marked = allocate(size + 8, sizeof *marked);
    wcscat(wcscpy(marked, is_remote ? L"\\\\?\\UNC" : L"\\\\?\\"), full + is_remote);
    release(full);
    return marked;
}

/* -- Starting -- */

/* The C library's documented way to main's arguments in UTF-16, which no header declares. */
int __wgetmainargs(int *count, wchar_t ***words, wchar_t ***environment, int expands_wildcards,
                   int *mode);

static UINT former_code_page;

static void restore_console(void) {
    fflush(NULL);
    SetConsoleOutputCP(former_code_page);
}

static BOOL WINAPI restore_console_and_die(DWORD event) {
    (void)event;
    SetConsoleOutputCP(former_code_page);
    return FALSE;
}

/* Without a buffer, a console would get the bytes of one character in separate writes. */
static void prepare_output(FILE *stream) {
    HANDLE handle = handle_of(_fileno(stream));
    DWORD mode;
    _setmode(_fileno(stream), _O_BINARY);
    setvbuf(stream, NULL, _IOFBF, 1 << 14);
    if (GetConsoleMode(handle, &mode))
        SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

char **system_start(int *count, char **words) {
    for (int file = 0; file <= 2; file++)
        if (handle_of(file) == INVALID_HANDLE_VALUE) _open("NUL", file ? _O_RDONLY : _O_WRONLY);
    prepare_output(stdout);
    prepare_output(stderr);
    if (system_is_terminal(stdout) || system_is_terminal(stderr)) {
        former_code_page = GetConsoleOutputCP();
        SetConsoleOutputCP(CP_UTF8);
        atexit(restore_console);
        SetConsoleCtrlHandler(restore_console_and_die, TRUE);
    }
    wchar_t **wide_words = NULL, **environment;
    __wgetmainargs(count, &wide_words, &environment, FALSE, &(int){0});
    if (!wide_words) run_out_of_memory();
    words = allocate((size_t)*count + 1, sizeof *words);
    for (int i = 0; i < *count; i++) words[i] = utf8_text(wide_words[i]);
    return words;
}

/* -- Time, terminals and signals -- */

uint64_t system_clock_ms(void) {
    return GetTickCount64();
}

void system_sleep_ms(unsigned milliseconds) {
    Sleep(milliseconds);
}

uint64_t system_random_seed(void) {
    LARGE_INTEGER ticks;
    QueryPerformanceCounter(&ticks);
    return (uint64_t)ticks.QuadPart ^ (uint64_t)(uintptr_t)&ticks << 20 ^
           (uint64_t)GetCurrentProcessId() << 44;
}

/* To _isatty, NUL is a terminal too. */
bool system_is_terminal(FILE *stream) {
    DWORD mode;
    return GetConsoleMode(handle_of(_fileno(stream)), &mode);
}

size_t system_terminal_columns(void) {
    const char *chosen = getenv("COLUMNS");
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (chosen && atoi(chosen) > 0) return (size_t)atoi(chosen);
    if (!GetConsoleScreenBufferInfo(handle_of(_fileno(stdout)), &screen)) return 0;
    return (size_t)screen.srWindow.Right - (size_t)screen.srWindow.Left + 1;
}

/* A second one ends a program that is stuck writing. */
static BOOL WINAPI note_interrupt(DWORD event) {
    static LONG interrupts;
    system_interrupt();
    return (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT) &&
           InterlockedIncrement(&interrupts) == 1;
}

void system_catch_interrupts(void) {
    SetConsoleCtrlHandler(note_interrupt, FALSE); /* so that it is never there twice */
    SetConsoleCtrlHandler(note_interrupt, TRUE);
}

/* -- Reading -- */

/* The flag lets a directory be opened, so that it can be told from a missing file. */
static int open_existing(const char *path, DWORD access) {
    wchar_t *wide = wide_path(path);
    int file = descriptor_for(CreateFileW(wide, access, SHARE_ALL, NULL, OPEN_EXISTING,
                                          FILE_FLAG_BACKUP_SEMANTICS, NULL));
    release(wide);
    return file;
}

int system_open(const char *path) {
    HANDLE self = GetCurrentProcess(), copy = INVALID_HANDLE_VALUE;
    if (strcmp(path, "-") != 0) return open_existing(path, GENERIC_READ);
    errno = EBADF;
    if (handle_of(0) == INVALID_HANDLE_VALUE ||
        !DuplicateHandle(self, handle_of(0), self, &copy, 0, FALSE, DUPLICATE_SAME_ACCESS))
        return -1;
    return descriptor_for(copy);
}

void system_close(int file) {
    if (file >= 0) _close(file);
}

bool system_facts(int file, FileFacts *facts) {
    BY_HANDLE_FILE_INFORMATION about;
    *facts = (FileFacts){0};
    if (GetFileType(handle_of(file)) != FILE_TYPE_DISK ||
        !GetFileInformationByHandle(handle_of(file), &about))
        return file >= 0; /* it can still be read as a pipe is */
    bool is_directory = about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    *facts = (FileFacts){
        !is_directory, is_directory, (uint64_t)about.nFileSizeHigh << 32 | about.nFileSizeLow,
        about.dwVolumeSerialNumber, (uint64_t)about.nFileIndexHigh << 32 | about.nFileIndexLow};
    return true;
}

bool system_facts_of_path(const char *path, FileFacts *facts) {
    if (strcmp(path, "-") == 0) return system_facts(0, facts);
    *facts = (FileFacts){0};
    if (_strnicmp(path, "\\\\.\\pipe\\", 9) == 0) return true; /* opening it would use it up */
    int file = open_existing(path, FILE_READ_ATTRIBUTES);
    bool is_known = file >= 0 && system_facts(file, facts);
    system_close(file);
    return is_known;
}

bool system_list_folder(const char *path, Texts *names) {
    WIN32_FIND_DATAW entry;
    char *pattern = format_text("%s/*", path);
    wchar_t *wide = wide_path(pattern);
    HANDLE search = FindFirstFileW(wide, &entry);
    release(pattern);
    release(wide);
    if (!succeeded(search != INVALID_HANDLE_VALUE)) return false;
    do ARRAY_PUSH(*names, utf8_text(entry.cFileName));
    while (FindNextFileW(search, &entry));
    FindClose(search);
    return true;
}

uint64_t system_position(int file) {
    int64_t position = _telli64(file);
    return position > 0 ? (uint64_t)position : 0;
}

static ptrdiff_t read_file(int file, void *bytes, size_t capacity, OVERLAPPED *place) {
    DWORD count = 0;
    BOOL result =
        ReadFile(handle_of(file), bytes, (DWORD)LESSER(capacity, 1u << 30), &count, place);
    if (!result && (GetLastError() == ERROR_BROKEN_PIPE || GetLastError() == ERROR_HANDLE_EOF))
        return 0;
    return succeeded(result) ? (ptrdiff_t)count : -1;
}

ptrdiff_t system_read(int file, void *bytes, size_t capacity) {
    return read_file(file, bytes, capacity, NULL);
}

/* Unlike pread, the system's call moves the position, which standard input shares. */
ptrdiff_t system_read_at(int file, void *bytes, size_t capacity, uint64_t offset) {
    OVERLAPPED place = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
    int64_t position = _telli64(file);
    ptrdiff_t count = read_file(file, bytes, capacity, &place);
    _lseeki64(file, position, SEEK_SET);
    return count;
}

/* The shortest sleep can take 16 ms, in which a busy pipe would fill many times over. */
int keep_looking(int (*look)(const void *), const void *subject, unsigned timeout_ms) {
    enum { LOOKS_BEFORE_SLEEPING = 200 };
    uint64_t deadline_ms = system_clock_ms() + timeout_ms;
    for (unsigned looks = 0;; looks++) {
        int seen = look(subject);
        if (seen || system_clock_ms() >= deadline_ms) return seen;
        Sleep(looks < LOOKS_BEFORE_SLEEPING ? 0 : 1);
    }
}

/* Peeking fails at a pipe's end, and on all that is no pipe. */
bool can_be_read(int file) {
    DWORD count = 0;
    return file >= 0 && (!PeekNamedPipe(handle_of(file), NULL, 0, NULL, &count, NULL) || count);
}

static int look_at_file(const void *file) {
    return can_be_read(*(const int *)file);
}

bool system_wait_to_read(int file, unsigned timeout_ms) {
    return keep_looking(look_at_file, &file, timeout_ms);
}

#endif
