#include "formats/plain_name.h"

#include "base/text.h"
#include "base/memory.h"

char *make_plain_name(const char *text) {
    if (!*text) return copy_string("?");
    char *name = copy_string(text), *out = name;
    while (*text) {
        const char *start = text;
        uint32_t character = utf8_next(&text);
        if (character == NOT_UTF8 || is_control(character))
            *out++ = '?';
        else
            while (start < text) *out++ = *start++;
    }
    *out = 0;
    return name;
}
