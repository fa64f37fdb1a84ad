#include "output/json.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "base/text.h"
#include "base/units.h"

static void begin_value(Json *json, const char *key) {
    if (json->needs_comma) putc(',', json->out);
    if (!key) return;
    putc('"', json->out);
    fputs(key, json->out);
    fputs("\":", json->out);
}

static void end_value(Json *json) {
    json->needs_comma = json->depth > 0;
    if (json->depth == 0) putc('\n', json->out);
}

static void open_bracket(Json *json, const char *key, char bracket) {
    begin_value(json, key);
    putc(bracket, json->out);
    json->depth++;
    json->needs_comma = false;
}

static void close_bracket(Json *json, char bracket) {
    putc(bracket, json->out);
    json->depth--;
    end_value(json);
}

void json_begin_object(Json *json, const char *key) {
    open_bracket(json, key, '{');
}

void json_end_object(Json *json) {
    close_bracket(json, '}');
}

void json_begin_array(Json *json, const char *key) {
    open_bracket(json, key, '[');
}

void json_end_array(Json *json) {
    close_bracket(json, ']');
}

void json_raw(Json *json, const char *key, const char *literal) {
    begin_value(json, key);
    fputs(literal, json->out);
    end_value(json);
}

/* All controls are escaped, not just those that JSON demands, since it is read on terminals too. */
void json_string(Json *json, const char *key, const char *text) {
    if (!text) {
        json_null(json, key);
        return;
    }
    const char *plain = text;
    begin_value(json, key);
    putc('"', json->out);
    while (*text) {
        const char *start = text;
        uint32_t character = utf8_next(&text);
        bool is_syntax = character == '"' || character == '\\';
        if (!is_syntax && character != NOT_UTF8 && !is_control(character)) continue;
        fwrite(plain, 1, (size_t)(start - plain), json->out);
        plain = text;
        if (is_syntax)
            fprintf(json->out, "\\%c", (int)character);
        else
            fprintf(json->out, "\\u%04x", character == NOT_UTF8 ? 0xfffd : (unsigned)character);
    }
    fwrite(plain, 1, (size_t)(text - plain), json->out);
    putc('"', json->out);
    end_value(json);
}

void json_unsigned(Json *json, const char *key, uint64_t value) {
    char digits[24] = {0}, *first = digits + sizeof digits - 1;
    do *--first = (char)('0' + value % 10);
    while (value /= 10);
    json_raw(json, key, first);
}

void json_signed(Json *json, const char *key, int64_t value) {
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRId64, value);
    json_raw(json, key, digits);
}

void json_double(Json *json, const char *key, double value) {
    char digits[32] = "null";
    for (int precision = 15; precision <= 17 && isfinite(value); precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, value);
        if (strtod(digits, NULL) == value) break;
    }
    json_raw(json, key, digits);
}

void json_bool(Json *json, const char *key, bool value) {
    json_raw(json, key, value ? "true" : "false");
}

void json_null(Json *json, const char *key) {
    json_raw(json, key, "null");
}

void json_optional(Json *json, const char *key, bool is_known, uint64_t value) {
    if (is_known)
        json_unsigned(json, key, value);
    else
        json_null(json, key);
}

void json_address(Json *json, const char *key, uint64_t address) {
    begin_value(json, key);
    putc('"', json->out);
    fputs(format_address(address).text, json->out);
    putc('"', json->out);
    end_value(json);
}
