/* What the files for Windows share. A file is the C library's descriptor for a system handle. */
#ifndef SYSTEM_WINDOWS_H
#define SYSTEM_WINDOWS_H

#include "system/system.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* Others, such as the program that writes the log, may do anything to a file that we have open. */
#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

/* Passes on whether a call succeeded, having set errno from the system's error if not. */
bool succeeded(BOOL result);

HANDLE handle_of(int file);

/* The descriptor owns the handle. For INVALID_HANDLE_VALUE it is -1, and errno is set. */
int descriptor_for(HANDLE handle);

/* The caller releases these. A path is made absolute, in a form that may exceed MAX_PATH. */
wchar_t *wide_text(const char *text);
wchar_t *wide_path(const char *path);
char *utf8_text(const wchar_t *wide);

/* Lets children inherit the handle, and returns it. */
HANDLE inheritable(HANDLE handle);

/* Pipes cannot be waited on together, so this asks `look` until it returns more than 0. */
int keep_looking(int (*look)(const void *), const void *subject, unsigned timeout_ms);
bool can_be_read(int file);
#endif

#endif
