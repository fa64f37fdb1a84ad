#include "input/lookalikes.h"

#include <string.h>

#include "base/memory.h"
#include "input/unpackers.h"

#define COPY_AGAIN "copy it again as binary, with 'adb pull', 'adb exec-out' or scp"
#define ZIP "is a zip archive; unpack it, or run: unzip -p FILE NAME | mlpd COMMAND -"
#define UTF16                                                                                      \
    "is UTF-16 text, as PowerShell's > makes of a log, which cannot be undone; redirect in "       \
    "cmd.exe, or copy it with 'adb pull' or scp"
#define BASE64 "is in base64; run: base64 -d <FILE | mlpd COMMAND -"

/* Enough to judge text by. */
enum { SAMPLE_SIZE = 4096 };

typedef struct Signature {
    size_t offset;
    const char *magic, *explanation;
} Signature;

static const Signature archives[] = {
    {0, "PK\3\4", ZIP},
    {0, "PK\5\6", ZIP},
    {257, "ustar", "is a tar archive; unpack it, or run: tar -xOf FILE NAME | mlpd COMMAND -"},
    {0, "7z\xbc\xaf\x27\x1c", "is a 7z archive; unpack it first"},
};

static const Signature other_files[] = {
    {0, "version https://git-lfs",
     "is a Git LFS pointer, and not the log itself; fetch that with 'git lfs pull'"},
    {0, "AOTPROFILE",
     "is an AOT profile, from --profile=aot, which aprofutil reads; record with 'mlpd record'"},
    {0, "\xff\xfe", UTF16},
    {0, "\xfe\xff", UTF16},
    {0, "AVpQT", BASE64}, /* of a log */
    {0, "H4sI", BASE64},  /* of gzip */
};

static const char *match(const Signature *signatures, size_t count, const uint8_t *bytes,
                         size_t size) {
    for (const Signature *one = signatures; one < signatures + count; one++)
        if (size >= one->offset + strlen(one->magic) &&
            memcmp(bytes + one->offset, one->magic, strlen(one->magic)) == 0)
            return one->explanation;
    return NULL;
}

const char *explain_archive(const uint8_t *bytes, size_t size) {
    return match(archives, COUNT_OF(archives), bytes, size);
}

static bool has_buffer(const uint8_t *bytes, size_t size) {
    for (size_t at = 0; at + 4 <= size; at++)
        if (bytes[at] == 1 && memcmp(bytes + at + 1, "LPM", 3) == 0) return true;
    return false;
}

/* -- Text -- */

/* How many characters beyond ASCII there are, if all is UTF-8, and else -1. The last may be cut. */
static ptrdiff_t count_wide_characters(const uint8_t *bytes, size_t size) {
    ptrdiff_t count = 0;
    for (size_t at = 0, owed = 0; at < size; at++) {
        if ((owed > 0) != (bytes[at] >> 6 == 2) || bytes[at] > 0xf4) return -1;
        if (owed) {
            owed--;
        } else if (bytes[at] >= 0x80) {
            owed = bytes[at] >= 0xf0 ? 3 : bytes[at] >= 0xe0 ? 2 : 1;
            count++;
        }
    }
    return count;
}

static bool is_text(const uint8_t *bytes, size_t size) {
    for (size_t at = 0; at < size; at++)
        if (bytes[at] < '\t') return false;
    return count_wide_characters(bytes, size) >= 0;
}

static bool is_base64(const uint8_t *bytes, size_t size) {
    enum { SHORTEST_LINE = 60 };
    static const char digits[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=\r\n";
    bool has_capital = false;
    for (size_t at = 0; at < size; at++) {
        if (!memchr(digits, bytes[at], sizeof digits - 1)) return false;
        has_capital |= bytes[at] > 'F' && bytes[at] <= 'Z'; /* which hex has not */
    }
    return has_capital && size >= SHORTEST_LINE && !memchr(bytes, '\n', SHORTEST_LINE);
}

bool lacks_bare_line_feed(const uint8_t *bytes, size_t size) {
    for (size_t at = 0; at < size; at++)
        if (bytes[at] == '\n' && (at == 0 || bytes[at - 1] != '\r')) return false;
    return true;
}

const char *explain_translation(const uint8_t *bytes, size_t size) {
    enum { MORE_THAN_CHANCE = 16 };
    if (count_wide_characters(bytes, size) >= MORE_THAN_CHANCE)
        return "was converted to UTF-8 text, as by PowerShell or an editor, which cannot be "
               "undone; " COPY_AGAIN;
    if (size && memchr(bytes, '\n', size) && lacks_bare_line_feed(bytes, size))
        return "had its line ends translated to CR LF, as by 'adb shell', a terminal or a "
               "transfer in text mode; " COPY_AGAIN;
    return NULL;
}

const char *explain_headerless(const uint8_t *bytes, size_t size) {
    size_t sample = LESSER(size, SAMPLE_SIZE);
    const char *known = explain_archive(bytes, size);
    if (!known) known = match(other_files, COUNT_OF(other_files), bytes, size);
    if (known || !size) return known;
    if (find_unpacker(bytes, size)) return "is compressed twice; unpack it once first";
    if (has_buffer(bytes, size)) {
        known = explain_translation(bytes, size);
        return known ? known
                     : "has a log's buffers, but has lost its header; read it with "
                       "--assume-format 17 (Mono 5.16 and later), and with --assume-pointer-size 4 "
                       "if the program was 32-bit";
    }
    if (is_base64(bytes, sample)) return BASE64;
    if (is_text(bytes, sample))
        return "is text, and so not a Mono profiler log; a log is the binary file that "
               "'mlpd record' saves, or that Mono's profiler writes to its output=FILE";
    return NULL;
}
