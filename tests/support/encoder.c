#include "encoder.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void append_bytes(Bytes *bytes, const void *data, size_t size) {
    if (bytes->size + size >= bytes->capacity) {
        bytes->capacity = 2 * (bytes->size + size) + 64;
        bytes->data = realloc(bytes->data, bytes->capacity);
        if (!bytes->data) abort();
    }
    if (size) memcpy(bytes->data + bytes->size, data, size);
    bytes->size += size;
    for (size_t i = 0; bytes->open_buffer && i < 4; i++)
        bytes->data[bytes->open_buffer - 44 + i] =
            (uint8_t)((bytes->size - bytes->open_buffer) >> 8 * i);
}

static void put_fixed(Bytes *bytes, uint64_t value, int size) {
    for (; size > 0; size--, value >>= 8) append_bytes(bytes, &(uint8_t){(uint8_t)value}, 1);
}

static void put_varint(Bytes *bytes, uint64_t value, int is_signed) {
    uint64_t fill = is_signed && value >> 63 ? UINT64_MAX : 0;
    for (int more = 1; more;) {
        uint64_t group = value & 0x7f;
        value = value >> 7 | fill << 57;
        more = value != fill || (is_signed && group >> 6 != (fill & 1));
        put_fixed(bytes, more ? group | 0x80 : group, 1);
    }
}

static void put_text(Bytes *bytes, const char *text) {
    for (; *text; text++) {
        char digits[3] = {0};
        if (*text == '%') memcpy(digits, text + 1, 2);
        put_fixed(bytes, *text == '%' ? strtoul(digits, NULL, 16) : (uint8_t)*text, 1);
        if (*text == '%') text += 2;
    }
    put_fixed(bytes, 0, 1);
}

static void put_header(Bytes *bytes, uint64_t format, uint64_t pointer_size, uint64_t major) {
    static const char *const strings[] = {"log:test", "cpu", "os"};
    if (!major) major = format >= 16 ? 3 : format >= 14 ? 2 : format == 13;
    bytes->open_buffer = 0;
    put_fixed(bytes,
              0x4d505a01 | major << 32 | format << 48 | (pointer_size ? pointer_size : 8) << 56, 8);
    put_fixed(bytes, 1700000000000, 8);
    if (major >= 3) put_fixed(bytes, 500, 8);
    put_fixed(bytes, 25, 8);    /* the timer's overhead, and flags */
    put_fixed(bytes, 0, 4 + 2); /* no process and no port */
    if (major == 0) put_fixed(bytes, 0, 2);
    for (int i = 0; i < 3 && major; i++) {
        put_fixed(bytes, strlen(strings[i]) + 1, 4);
        put_text(bytes, strings[i]);
    }
}

static void put_buffer(Bytes *bytes, const uint64_t numbers[5]) {
    static const int order[] = {1, 2, 3, 0, 4};
    bytes->open_buffer = 0;
    put_fixed(bytes, 0x4d504c01, 8);
    for (int i = 0; i < 5; i++) put_fixed(bytes, numbers[order[i]], 8);
    bytes->open_buffer = bytes->size;
}

static void put_word(Bytes *bytes, const char *word) {
    uint64_t numbers[5] = {0};
    const char *colon = strchr(word, ':');
    for (int i = 0; colon && i < 5; i++, colon = strchr(colon + 1, ':'))
        numbers[i] = strtoull(colon + 1, NULL, 0);
    if (strncmp(word, "header:", 7) == 0) {
        put_header(bytes, numbers[0], numbers[1], numbers[2]);
    } else if (strncmp(word, "buffer:", 7) == 0) {
        put_buffer(bytes, numbers);
    } else if (strcmp(word, "end") == 0) {
        bytes->open_buffer = 0;
    } else if (strncmp(word, "u:", 2) == 0 || strncmp(word, "s:", 2) == 0) {
        put_varint(bytes, numbers[0], word[0] == 's');
    } else if (strncmp(word, "f:", 2) == 0) {
        memcpy(numbers, &(double){strtod(word + 2, NULL)}, sizeof(double));
        put_fixed(bytes, numbers[0], 8);
    } else if (strncmp(word, "t:", 2) == 0) {
        put_text(bytes, word + 2);
    } else if (strlen(word) == 2 && strspn(word, "0123456789abcdef") == 2) {
        put_fixed(bytes, strtoul(word, NULL, 16), 1);
    } else {
        fprintf(stderr, "encoder: unknown word '%s'\n", word);
        abort();
    }
}

void encode_word(Bytes *bytes, const char *word) {
    char *star;
    unsigned long times = strtoul(word, &star, 10);
    if (*star != '*') put_word(bytes, word);
    while (*star == '*' && times--) put_word(bytes, star + 1);
}

void encode(Bytes *bytes, const char *script, ...) {
    char text[2048];
    va_list arguments;
    va_start(arguments, script);
    if (vsnprintf(text, sizeof text, script, arguments) >= (int)sizeof text) abort();
    va_end(arguments);
    for (char *word = strtok(text, " \n"); word; word = strtok(NULL, " \n"))
        encode_word(bytes, word);
}
