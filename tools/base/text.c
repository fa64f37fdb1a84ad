#include "base/text.h"

#include <string.h>

#include "base/memory.h"

char *format_text_list(const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    size_t size = length > 0 ? (size_t)length + 1 : 1;
    char *text = allocate(size, 1);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *format_text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = format_text_list(format, arguments);
    va_end(arguments);
    return text;
}

bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *text, const char *ending) {
    size_t length = strlen(text), wanted = strlen(ending);
    return length >= wanted && strcmp(text + length - wanted, ending) == 0;
}

const char *quote_for_shell(const char *word) {
    static const char safe[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=:,./@";
    if (*word && !word[strspn(word, safe)]) return word;
    char *quoted = allocate(strlen(word) + 1, sizeof "'\\''"), *end = quoted;
    for (*end++ = '\''; *word; word++)
        end += *word == '\'' ? sprintf(end, "'\\''") : sprintf(end, "%c", *word);
    *end = '\'';
    return quoted;
}

const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

typedef struct CharacterRange {
    uint32_t first, last;
} CharacterRange;

static bool is_in(uint32_t character, const CharacterRange *ranges, size_t count) {
    for (size_t i = 0; i < count && ranges[i].first <= character; i++)
        if (character <= ranges[i].last) return true;
    return false;
}

/* Eight bytes at a time: a byte's top bit ends up set if it is below a space, above a tilde, or
   equal to one of the two others. */
size_t plain_length(const char *text) {
    const uint64_t ones = UINT64_MAX / 255;
    size_t length = strlen(text), at = 0;
    for (uint64_t bytes; at + sizeof bytes <= length; at += sizeof bytes) {
        memcpy(&bytes, text + at, sizeof bytes);
        uint64_t odd = bytes | (bytes + ones) | (bytes - ones * ' ') |
                       ((bytes ^ ones * '"') - ones) | ((bytes ^ ones * '\\') - ones);
        if (odd & ones << 7) break;
    }
    while (text[at] >= ' ' && text[at] <= '~' && text[at] != '"' && text[at] != '\\') at++;
    return at;
}

uint32_t utf8_next(const char **text) {
    uint32_t lead = (unsigned char)*(*text)++;
    if (lead < 0x80) return lead;
    if (lead < 0xc2 || lead > 0xf4) return NOT_UTF8;
    int following = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
    /* The second byte's range rules out overlong forms, surrogates and values past U+10FFFF. */
    uint32_t low = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    uint32_t high = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
    uint32_t character = lead & (0x3fu >> following);
    for (; following > 0; following--, (*text)++, low = 0x80, high = 0xbf) {
        uint32_t byte = (unsigned char)**text;
        if (byte < low || byte > high) return NOT_UTF8;
        character = character << 6 | (byte & 0x3f);
    }
    return character;
}

bool is_control(uint32_t character) {
    static const CharacterRange controls[] = {{0, 0x1f},        {0x7f, 0x9f},     {0x61c, 0x61c},
                                              {0x200e, 0x200f}, {0x2028, 0x202e}, {0x2066, 0x2069}};
    return is_in(character, controls, COUNT_OF(controls));
}

static size_t width_of(uint32_t character) {
    static const CharacterRange combining[] = {{0x300, 0x36f}, {0x200b, 0x200d}, {0xfe00, 0xfe0f}};
    static const CharacterRange wide[] = {{0x1100, 0x115f},   {0x2e80, 0xa4cf},  {0xac00, 0xd7a3},
                                          {0xf900, 0xfaff},   {0xfe30, 0xfe6f},  {0xff00, 0xff60},
                                          {0x1f300, 0x1faff}, {0x20000, 0x3fffd}};
    if (is_in(character, combining, COUNT_OF(combining))) return 0;
    return is_in(character, wide, COUNT_OF(wide)) ? 2 : 1;
}

/* Writes if `out` is not NULL, and returns the columns. */
static size_t escape(Sink *out, const char *text) {
    const char *plain = text;
    size_t width = plain_length(text);
    for (text += width; *text;) {
        const char *start = text;
        uint32_t character = utf8_next(&text);
        if (character != NOT_UTF8 && !is_control(character)) {
            width += width_of(character);
            continue;
        }
        bool as_bytes = character == NOT_UTF8 || character < 0x80;
        width += as_bytes ? 4 * (size_t)(text - start) : 6;
        if (!out) continue;
        sink_bytes(out, plain, (size_t)(start - plain));
        plain = text;
        if (!as_bytes) sink_hex(out, "\\u", character, 4);
        while (as_bytes && start < text) sink_hex(out, "\\x", (unsigned char)*start++, 2);
    }
    if (out) sink_bytes(out, plain, (size_t)(text - plain));
    return width;
}

void text_put(Sink *out, const char *text) {
    escape(out, text);
}

void text_write(FILE *out, const char *text) {
    Sink sink = {.file = out};
    text_put(&sink, text);
    sink_flush(&sink);
}

size_t text_width(const char *text) {
    return escape(NULL, text);
}
