#include "formats/short_names.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/name_fit.h"
#include "base/readable.h"
#include "base/text.h"

/* In place. What is too short to gain stays, as does "<Main>" in a name that a compiler made. */
static void drop_brackets(char *name) {
    char *source = copy_string(name), *out = name, *inside = NULL;
    size_t depth = 0;
    for (const char *at = source; *at; at++) {
        size_t before = depth;
        depth = depth_after(at, source, depth);
        if (before && !depth && out - inside > (ptrdiff_t)sizeof ELLIPSIS &&
            !isalnum((unsigned char)at[1]))
            out = (char *)memcpy(inside, ELLIPSIS, sizeof ELLIPSIS) + strlen(ELLIPSIS);
        *out++ = *at;
        if (depth && !before) inside = out;
    }
    *out = 0;
    release(source);
}

/* The end of the longest start of `text` that fits in `width` columns. */
static const char *end_of_columns(const char *text, size_t width) {
    for (const char *next = text; *next; text = next) {
        char character[5] = {0};
        utf8_next(&next);
        size_t columns = text_width(memcpy(character, text, (size_t)(next - text)));
        if (columns > width) break;
        width -= columns;
    }
    return text;
}

static char *drop_middle(const char *name, size_t width) {
    size_t kept = width ? width - 1 : 0, tail_width = kept / 2;
    const char *tail = end_of_columns(name, text_width(name) - tail_width);
    if (text_width(tail) > tail_width) utf8_next(&tail);
    int head_length = (int)(end_of_columns(name, kept - tail_width) - name);
    return format_text("%.*s" ELLIPSIS "%s", head_length, name, tail);
}

static bool is_too_wide(const char *name, size_t width) {
    char *text = make_readable(name);
    bool is_wider = text_width(text ? text : name) > width;
    release(text);
    return is_wider;
}

/* It is made readable last, since the class in "async Till.Run" would pass for a namespace. */
char *shorten_name(const char *name, size_t width) {
    char *raw = copy_string(name);
    if (is_too_wide(raw, width)) drop_namespaces(raw, 1);
    if (is_too_wide(raw, width)) drop_brackets(raw);
    if (is_too_wide(raw, width)) drop_namespaces(raw, 0);
    char *text = make_readable(raw);
    if (text) release(raw);
    if (!text) text = raw;
    if (text_width(text) <= width) return text;
    char *cut = drop_middle(text, width);
    release(text);
    return cut;
}

const char *shorten_name_into(char *room, const char *name) {
    char *text = shorten_name(name, NAME_IN_A_SENTENCE);
    snprintf(room, NAME_ROOM, "%s", text);
    release(text);
    return room;
}

char *brief_name(const char *name, size_t width) {
    char *bare = copy_string(name);
    drop_namespaces(bare, 0);
    char *text = shorten_name(bare, width);
    release(bare);
    return text;
}
