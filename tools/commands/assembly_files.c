#include "commands/assembly_files.h"

#include <errno.h>
#include <string.h>

#include "heap/field_checks.h"
#include "metadata/container.h"
#include "metadata/field_names.h"
#include "metadata/module.h"
#include "system/messages.h"
#include "system/system.h"

/* A log names the files, so what it can make us read is limited. The manual states these. */
enum { LARGEST_FILE = 256 << 20, MOST_BYTES = 1 << 30, MOST_IMAGES = 4096 };

typedef struct Folder {
    const char *path;
    Texts names;
} Folder;

typedef struct ReadFile {
    const Module *module;
    const char *problem; /* if there is none */
} ReadFile;

typedef struct Finder {
    ARRAY(Folder) folders;
    size_t given_folders;  /* the first so many are those of --assemblies */
    KEYED(ReadFile) files; /* by device and inode */
    uint64_t bytes_read, images;
} Finder;

/* -- Reading -- */

static bool read_exactly(int file, uint8_t *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ptrdiff_t count = system_read_at(file, bytes + done, size - done, done);
        if (count <= 0) return false;
        done += (size_t)count;
    }
    return true;
}

static ReadFile read_open_file(Finder *finder, int file, size_t size) {
    uint8_t magic[MAGIC_SIZE];
    if (size < MAGIC_SIZE || !read_exactly(file, magic, MAGIC_SIZE) ||
        !has_container_magic((Span){magic, MAGIC_SIZE, false}))
        return (ReadFile){NULL, "is not an assembly"};
    finder->bytes_read += size;
    uint8_t *bytes = allocate(size, 1);
    size_t fault = 0;
    const Module *module =
        read_exactly(file, bytes, size) ? module_read(bytes, size, &fault) : NULL;
    release(bytes);
    return (ReadFile){module, format_text("has no valid metadata at offset %zu", fault)};
}

static ReadFile read_file(Finder *finder, const char *path, const FileFacts *facts) {
    if (facts->size > LARGEST_FILE) return (ReadFile){NULL, "is over 256 MiB"};
    if (finder->bytes_read + facts->size > MOST_BYTES)
        return (ReadFile){NULL, "is past the 1 GiB that are read"};
    int file = system_open(path);
    if (file < 0) return (ReadFile){NULL, format_text("cannot be read: %s", strerror(errno))};
    ReadFile result = read_open_file(finder, file, (size_t)facts->size);
    system_close(file);
    return result;
}

/* Opening a pipe or a device can block or have effects, so the kind of file is asked first. The
   first file that is there but of no use gives the reason. */
static const Module *try_path(Finder *finder, const char *path, const Image *image,
                              const char **reason) {
    FileFacts facts;
    if (!system_facts_of_path(path, &facts)) return NULL;
    ReadFile file = {NULL, "is not a regular file"};
    if (facts.is_regular)
        file = *KEYED_ITEM(finder->files, hash_number(facts.device) + facts.inode,
                           read_file(finder, path, &facts));
    if (file.module && (!image->mvid || strcmp(image->mvid, file.module->mvid) == 0))
        return file.module;
    if (!*reason)
        *reason = format_text("%s %s", path, file.module ? "is another build" : file.problem);
    return NULL;
}

/* -- Searching -- */

/* Blazor publishes Board.dll as Board.wasm, or with a fingerprint as Board.1a2b3c4d5e.wasm. */
static bool can_be_file_of(const char *name, const Image *image) {
    enum { FINGERPRINT_LENGTH = 10 };
    static const char *const endings[] = {".dll", ".exe", ".wasm", ".webcil"};
    if (strcmp(name, file_name_of(image->path)) == 0) return true;
    if (!starts_with(name, image->name)) return false;
    const char *rest = name + strlen(image->name);
    if (*rest == '.' &&
        strspn(rest + 1, "0123456789abcdefghijklmnopqrstuvwxyz") == FINGERPRINT_LENGTH)
        rest += 1 + FINGERPRINT_LENGTH;
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (strcmp(rest, endings[i]) == 0) return true;
    return false;
}

/* Even asking about a path on a network tells its host of us, and on Windows signs in there. So a
   path from a log has to be absolute and plain, as Mono writes them, and outside the folders in
   which systems mount hosts by name. */
static bool is_local_path(const char *path) {
    static const char *const mounts[] = {"/net/", "/afs/", "/smb/", "/Network/", "/proc/"};
    for (size_t i = 0; i < COUNT_OF(mounts); i++)
        if (starts_with(path, mounts[i])) return false;
    if (*path != '/' && !(*path && starts_with(path + 1, ":\\"))) return false;
    for (const char *at = path; (at = strpbrk(at, "/\\")); at++) {
        size_t dots = strspn(at + 1, ".");
        if (strchr("/\\?", at[1 + dots])) return false;
    }
    return true;
}

/* Without an MVID nothing shows that a file is the one that ran, so the user has to vouch for it.
 */
static const Module *find_module(void *self, const Image *image, const char **reason) {
    Finder *finder = self;
    const Module *module = NULL;
    if (++finder->images > MOST_IMAGES) *reason = "past the 4,096 that are looked for";
    if (*reason) return NULL;
    size_t count = image->mvid ? finder->folders.count : finder->given_folders;
    for (const Folder *folder = finder->folders.items; count && !module; folder++, count--)
        for (size_t i = 0; i < folder->names.count && !module; i++)
            if (can_be_file_of(folder->names.items[i], image))
                module =
                    try_path(finder, format_text("%s/%s", folder->path, folder->names.items[i]),
                             image, reason);
    if (!module && image->mvid && is_local_path(image->path))
        module = try_path(finder, image->path, image, reason);
    if (!*reason)
        *reason = image->mvid || finder->given_folders ? "not found" : "too old a log to verify";
    return module;
}

static int compare_texts(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* A published Blazor site has its assemblies one or two levels down. */
static bool add_folder(Finder *finder, const char *path) {
    static const char *const places[] = {"", "/_framework", "/wwwroot/_framework"};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        Folder folder = {.path = format_text("%s%s", path, places[i])};
        if (!system_list_folder(folder.path, &folder.names) && !i) return false;
        ARRAY_SORT(folder.names, compare_texts);
        ARRAY_PUSH(finder->folders, folder);
    }
    return true;
}

static Finder *begin_finder(const LogRequest *request) {
    Finder *finder = allocate(1, sizeof *finder);
    for (size_t i = 0; i < request->assembly_folders.count; i++)
        if (!add_folder(finder, request->assembly_folders.items[i]))
            fail(EXIT_NO_ANSWER, "%s: cannot read the folder of --assemblies: %s",
                 request->assembly_folders.items[i], strerror(errno));
    finder->given_folders = finder->folders.count;
    int length = (int)(file_name_of(request->path) - request->path);
    if (strcmp(request->path, "-") != 0)
        add_folder(finder,
                   length ? format_text("%.*s", GREATER(length - 1, 1), request->path) : ".");
    return finder;
}

void prepare_field_names(Driver *driver, const HeapGraph *graph, const Numbers *classes) {
    Recording *recording = &driver->recording;
    const LogRequest *request = &driver->input.request;
    if (request->reads_no_assemblies) return;
    if (!recording->field_names)
        recording->field_names = field_names_begin(recording, find_module, begin_finder(request));
    check_field_names(graph, classes);
}
