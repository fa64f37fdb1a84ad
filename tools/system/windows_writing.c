/* Windows: scratch files, and replacing a file. */
#include "system/windows.h"
#ifdef _WIN32

#include <errno.h>
#include <inttypes.h>
#include <io.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"

enum { PATH_SIZE = 32768 };

static wchar_t unfinished_path[PATH_SIZE], finished_path[PATH_SIZE];

/* Creates a file in the folder of `beside`, and stores its name in `path`. */
static int create_unique(wchar_t *path, const wchar_t *beside, DWORD flags) {
    char *name = format_text("mlpd-unfinished-%016" PRIx64, system_random_seed());
    wchar_t *wide_name = wide_text(name);
    const wchar_t *slash = wcsrchr(beside, L'\\');
    size_t length = slash ? (size_t)(slash + 1 - beside) : 0;
    int file = -1;
    errno = ENAMETOOLONG;
    if (length + wcslen(wide_name) < PATH_SIZE) {
        wcscpy(wcsncpy(path, beside, length) + length, wide_name);
        file = descriptor_for(CreateFileW(path, GENERIC_READ | GENERIC_WRITE, SHARE_ALL, NULL,
                                          CREATE_NEW, flags, NULL));
    }
    if (file < 0) path[0] = 0;
    release(name);
    release(wide_name);
    return file;
}

int system_scratch_file(void) {
    static wchar_t folder[PATH_SIZE], path[PATH_SIZE];
    if (!succeeded(GetTempPathW(PATH_SIZE, folder) > 0)) return -1;
    return create_unique(path, folder, FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
}

bool system_write_all(int file, const void *bytes, size_t size) {
    DWORD count = 0;
    for (size_t done = 0; done < size; done += count)
        if (!succeeded(WriteFile(handle_of(file), (const char *)bytes + done,
                                 (DWORD)LESSER(size - done, 1u << 30), &count, NULL)))
            return false;
    return true;
}

/* -- Replacing a file -- */

static void remove_unfinished_file(void) {
    if (unfinished_path[0]) DeleteFileW(unfinished_path);
    unfinished_path[0] = 0;
}

static BOOL WINAPI remove_and_die(DWORD event) {
    (void)event;
    remove_unfinished_file();
    return FALSE;
}

static FILE *stream_for(int file) {
    return file < 0 ? NULL : _fdopen(file, "wb");
}

/* Opening what is there, without emptying it, shows whether it may be written, whether it is a
   device, and where a link leads. */
FILE *system_begin_file(const char *path) {
    wchar_t *wide = wide_path(path);
    lstrcpynW(finished_path, wide, PATH_SIZE);
    release(wide);
    int old = descriptor_for(
        CreateFileW(finished_path, GENERIC_WRITE, SHARE_ALL, NULL, OPEN_EXISTING, 0, NULL));
    if (old < 0 && errno != ENOENT) return NULL;
    if (old >= 0 && GetFileType(handle_of(old)) != FILE_TYPE_DISK) return stream_for(old);
    if (old >= 0) GetFinalPathNameByHandleW(handle_of(old), finished_path, PATH_SIZE, 0);
    system_close(old);
    atexit(remove_unfinished_file);
    SetConsoleCtrlHandler(remove_and_die, TRUE);
    return stream_for(create_unique(unfinished_path, finished_path, FILE_ATTRIBUTE_NORMAL));
}

bool system_finish_file(FILE *stream) {
    bool written = fflush(stream) == 0 && !ferror(stream);
    if (written && unfinished_path[0]) written = _commit(_fileno(stream)) == 0;
    written &= fclose(stream) == 0;
    if (written && unfinished_path[0])
        written = succeeded(MoveFileExW(unfinished_path, finished_path, MOVEFILE_REPLACE_EXISTING));
    if (written) unfinished_path[0] = 0;
    return written;
}

#endif
