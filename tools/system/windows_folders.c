/* Windows: the folder that a program's logs are written to. */
#include "system/windows.h"
#ifdef _WIN32

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "system/program.h"

enum { PATH_SIZE = 32768 };

const char *system_make_folder(const char *parent, const char *prefix) {
    static wchar_t full[PATH_SIZE];
    if (!succeeded(parent ? GetFullPathNameW(wide_text(parent), PATH_SIZE, full, NULL) > 0
                          : GetTempPathW(PATH_SIZE, full) > 0))
        return NULL;
    GetShortPathNameW(full, full, PATH_SIZE); /* which a program can open in any code page */
    const char *start = utf8_text(full);
    char *folder = format_text("%s%s%s%08" PRIx32, start, ends_with(start, "\\") ? "" : "\\",
                               prefix, (uint32_t)system_random_seed());
    if (!succeeded(CreateDirectoryW(wide_path(folder), NULL))) return NULL;
    for (char *slash = folder; (slash = strchr(slash, '\\'));) *slash = '/';
    return folder;
}

bool system_remove(const char *path) {
    return succeeded(DeleteFileW(wide_path(path)) || RemoveDirectoryW(wide_path(path)));
}

uint64_t system_free_space(const char *folder) {
    ULARGE_INTEGER room;
    return GetDiskFreeSpaceExW(wide_text(folder), &room, NULL, NULL) ? room.QuadPart : UINT64_MAX;
}

bool system_claim_path(const char *path) {
    int file = descriptor_for(
        CreateFileW(wide_path(path), GENERIC_WRITE, SHARE_ALL, NULL, CREATE_NEW, 0, NULL));
    if (file < 0 && GetFileAttributesW(wide_path(path)) != INVALID_FILE_ATTRIBUTES) errno = EEXIST;
    system_close(file);
    return file >= 0;
}

bool system_replace_file(const char *from, const char *to) {
    return succeeded(MoveFileExW(wide_path(from), wide_path(to), MOVEFILE_REPLACE_EXISTING));
}

#endif
