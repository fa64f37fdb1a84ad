#include "metadata/class_names.h"

#include <string.h>

#include "base/map.h"

/* FNV-1a, since it can be continued. */
static uint64_t add_character(uint64_t hash, int character) {
    return (hash ^ (unsigned char)character) * 0x100000001b3u;
}

uint64_t extend_flat_name(uint64_t hash, const char *part) {
    if (hash && *part) hash = add_character(hash, '.');
    for (; *part && *part != '`'; part++) hash = add_character(hash, *part);
    return hash;
}

uint64_t type_key(uint64_t flat_name, size_t argument_count) {
    return hash_number(flat_name) + argument_count;
}

static int bracket_step(char character) {
    return (character == '<' || character == '[') - (character == '>' || character == ']');
}

/* The index of the bracket that the last character closes, or 0. */
static size_t opening_bracket(Spelling name) {
    ptrdiff_t depth = 0;
    for (size_t at = name.length; at--;)
        if ((depth += bracket_step(name.text[at])) == 0) return at;
    return 0;
}

Spelling take_argument(Spelling *arguments) {
    Spelling first = {arguments->text, 0};
    for (ptrdiff_t depth = 0; first.length < arguments->length; first.length++) {
        if (first.text[first.length] == ',' && !depth) break;
        depth += bracket_step(first.text[first.length]);
    }
    size_t taken = LESSER(first.length + 1, arguments->length);
    *arguments = (Spelling){first.text + taken, arguments->length - taken};
    return first;
}

/* Also adds up the numbers after backticks. */
static uint64_t flatten(Spelling name, size_t *argument_count) {
    uint64_t hash = 0;
    for (const char *at = name.text, *end = at + name.length; at < end; at++) {
        size_t count = 0;
        if (*at != '`') {
            hash = add_character(hash, *at == '/' ? '.' : *at);
            continue;
        }
        for (; at + 1 < end && at[1] >= '0' && at[1] <= '9'; at++)
            count = (count * 10 + (size_t)(at[1] - '0')) % 1000;
        *argument_count += count;
    }
    return hash;
}

ClassName parse_class_name(Spelling name) {
    if (!name.length) return (ClassName){.arguments = name};
    char last = name.text[name.length - 1];
    size_t open = bracket_step(last) < 0 ? opening_bracket(name) : 0;
    if (last == '*')
        return (ClassName){.is_pointer = true, .element = {name.text, name.length - 1}};
    if (last == ']' && open) return (ClassName){.is_array = true, .element = {name.text, open}};
    ClassName parsed = {.arguments.text = name.text};
    /* A bracket that starts a name opens no list, as in "<Module>". */
    if (open && name.text[open - 1] != '.' && name.text[open - 1] != '/') {
        parsed.arguments = (Spelling){name.text + open + 1, name.length - open - 2};
        name.length = open;
    }
    uint64_t flat_name = flatten(name, &parsed.argument_count);
    if (parsed.arguments.length) parsed.argument_count = 0;
    for (Spelling rest = parsed.arguments; rest.length; take_argument(&rest))
        parsed.argument_count++;
    parsed.key = type_key(flat_name, parsed.argument_count);
    return parsed;
}
