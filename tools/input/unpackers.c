#include "input/unpackers.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

#include "base/memory.h"
#include "input/padding.h"
#include "system/messages.h"

/* Without -M, zstd refuses a window over 128 MiB. It allocates only what a stream names. */
#if SIZE_MAX > UINT32_MAX
#define ZSTD_OPTION "-dcfM2048MB"
#else
#define ZSTD_OPTION "-dcfM1024MB"
#endif

/* With -f, gzip and zstd pass on what follows their streams, so that it is judged as the end of a
   plain log is. bzip2 drops it with a warning. */
static const Unpacker unpackers[] = {
    {"\x1f\x8b\x08", "gzip", "-dcf", 2, false},
    {"\3757zXZ", "xz", "-dc", 2, true},
    {"\x28\xb5\x2f\xfd", "zstd", ZSTD_OPTION, 0, false},
    {"\x50\x2a\x4d\x18", "zstd", ZSTD_OPTION, 0, false}, /* as pzstd writes it */
    {"BZh", "bzip2", "-dc", 0, false},
};

/* The options in these are meant for the user's own use of the programs. */
static const char *const option_variables[] = {"GZIP", "XZ_OPT", "BZIP", "BZIP2"};

const Unpacker *find_unpacker(const uint8_t *bytes, size_t size) {
    for (const Unpacker *one = unpackers; one < unpackers + COUNT_OF(unpackers); one++)
        if (size >= strlen(one->magic) && memcmp(bytes, one->magic, strlen(one->magic)) == 0)
            return one;
    return NULL;
}

void unpacking_begin(Unpacking *unpacking, const char *name, const uint8_t *bytes, size_t size) {
    const Unpacker *found = find_unpacker(bytes, size);
    *unpacking = (Unpacking){.unpacker = found, .last_fed = 1};
    if (!found) return;
    for (size_t i = 0; i < COUNT_OF(option_variables); i++)
        system_unset_variable(option_variables[i]);
    if (!system_start_child(&unpacking->child, found->program, found->option))
        fail(EXIT_NO_ANSWER,
             "%s: is compressed, and %s cannot be run: %s; install it on the PATH, or unpack the "
             "log first",
             name, found->program, strerror(errno));
}

size_t unpacking_can_take(const Unpacking *unpacking, const uint8_t *bytes, size_t size) {
    return unpacking->unpacker->refuses_padding ? size - trailing_padding(bytes, size) : size;
}

static void look_for_stream_after_padding(Unpacking *u, const uint8_t *bytes, size_t size) {
    const uint8_t *magic = (const uint8_t *)u->unpacker->magic, *end = bytes + size;
    for (const uint8_t *at = bytes; at < end; at++) {
        if (u->magic_seen && *at != magic[u->magic_seen]) u->magic_seen = 0;
        if (!u->magic_seen && !(at = memchr(at, magic[0], (size_t)(end - at)))) break;
        if (u->magic_seen || is_padding(at > bytes ? at[-1] : u->last_fed)) u->magic_seen++;
        if (magic[u->magic_seen]) continue;
        u->stream_after_padding = u->fed + (uint64_t)(at + 1 - bytes) - u->magic_seen;
        u->magic_seen = 0;
    }
    if (size) u->last_fed = end[-1];
    u->fed += size;
}

size_t unpacking_feed(Unpacking *unpacking, const uint8_t *bytes, size_t size) {
    ptrdiff_t count =
        unpacking->child.input < 0 ? -1 : system_feed_child(&unpacking->child, bytes, size);
    size_t used = count < 0 ? size : (size_t)count;
    look_for_stream_after_padding(unpacking, bytes, used);
    if (count < 0) system_close_child_input(&unpacking->child);
    return used;
}

/* The first paragraph, on one line. What follows it is general advice. */
static const char *first_paragraph(char *text) {
    char *out = text;
    for (const char *at = text; *at && !(out > text && starts_with(at, "\n\n")); at++)
        if (!isspace((unsigned char)*at))
            *out++ = *at;
        else if (out > text && out[-1] != ' ')
            *out++ = ' ';
    out[out > text && out[-1] == ' ' ? -1 : 0] = 0;
    return text;
}

void unpacking_finish(Unpacking *unpacking, const char *name) {
    enum { LEAST_STATUS_OF_A_SHELL = 126 }; /* a script's, whose program was missing or killed */
    char said[CHILD_MESSAGE_SIZE];
    const char *program = unpacking->unpacker->program;
    int status = system_finish_child(&unpacking->child, said);
    const char *words = first_paragraph(said);
    if ((status < 0 || status >= LEAST_STATUS_OF_A_SHELL) && !system_was_interrupted())
        fail(EXIT_NO_ANSWER, "%s: %s was killed before it had finished%s%s", name, program,
             *words ? ": " : "", words);
    if (status && status != unpacking->unpacker->warning_status)
        unpacking->complaint = *words ? copy_string(words) : format_text("exit status %d", status);
    else if (*words)
        unpacking->warning = copy_string(words);
}
