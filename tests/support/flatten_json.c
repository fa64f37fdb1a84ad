/* Checks that stdin is strictly valid JSON (one document or several), and prints each leaf on a
   line that a shell can search, such as  .pauses.0.cause="gc"  and for each array
   .pauses.length=119 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int next;
static char path[4096];

static void require(int condition, const char *what) {
    if (condition) return;
    fprintf(stderr, "invalid JSON: expected %s at %s\n", what, path);
    exit(1);
}

static int is_one_of(const char *characters) {
    return next > 0 && strchr(characters, next) != NULL;
}

static void skip_space(void) {
    while (is_one_of(" \t\r\n")) next = getchar();
}

static int accept(int character) {
    skip_space();
    if (next != character) return 0;
    next = getchar();
    return 1;
}

static void echo(void) {
    putchar(next);
    next = getchar();
}

static void echo_digits(void) {
    require(is_one_of("0123456789"), "a digit");
    while (is_one_of("0123456789")) echo();
}

static void echo_number(void) {
    if (next == '-') echo();
    if (next == '0')
        echo();
    else
        echo_digits();
    if (next == '.') {
        echo();
        echo_digits();
    }
    if (!is_one_of("eE")) return;
    echo();
    if (is_one_of("+-")) echo();
    echo_digits();
}

static void echo_character(void) {
    int lead = next, following = lead < 0x80 ? 0 : lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
    require(lead >= 0x20 && (lead < 0x80 || (lead >= 0xc2 && lead <= 0xf4)), "a character");
    for (echo(); following > 0; following--, echo()) require(next >= 0x80 && next < 0xc0, "UTF-8");
    if (lead != '\\') return;
    int hex_digits = next == 'u' ? 4 : 0;
    require(is_one_of("\"\\/bfnrtu"), "an escape");
    for (echo(); hex_digits > 0; hex_digits--, echo())
        require(is_one_of("0123456789abcdefABCDEF"), "hex");
}

static void echo_leaf(void) {
    const char *word = next == 't' ? "true" : next == 'f' ? "false" : next == 'n' ? "null" : NULL;
    printf("%s=", path);
    if (word) {
        for (; *word; echo()) require(next == *word++, "a literal");
    } else if (next == '"') {
        for (echo(); next != '"';) echo_character();
        echo();
    } else {
        echo_number();
    }
    putchar('\n');
}

static void read_key(size_t length) {
    require(accept('"'), "a key");
    for (path[length++] = '.'; next != '"'; next = getchar()) {
        require(next >= 0x20 && length < sizeof path - 1, "the end of a key");
        path[length++] = (char)next;
    }
    path[length] = 0;
    require(accept('"') && accept(':'), "a colon");
}

static void read_value(void) { /* NOLINT(misc-no-recursion): the path's size bounds the depth */
    size_t length = strlen(path), count = 0;
    require(length < sizeof path - 32, "less nesting");
    int closer = accept('{') ? '}' : accept('[') ? ']' : 0;
    if (!closer) echo_leaf();
    for (; closer && !accept(closer); count++) {
        require(count == 0 || accept(','), "a comma");
        if (closer == '}')
            read_key(length);
        else
            snprintf(path + length, sizeof path - length, ".%zu", count);
        read_value();
    }
    path[length] = 0;
    if (closer == ']') printf("%s.length=%zu\n", path, count);
}

int main(void) {
    next = getchar();
    do {
        read_value();
        skip_space();
    } while (next != EOF);
    return 0;
}
