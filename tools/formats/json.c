#include "formats/json.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "base/text.h"

static inline void begin_value(Json *json, const char *key) {
    if (json->needs_comma) sink_char(&json->out, ',');
    if (!key) return;
    sink_char(&json->out, '"');
    sink_word(&json->out, key);
    sink_text(&json->out, "\":");
}

static void end_value(Json *json) {
    json->needs_comma = json->depth > 0;
    if (json->depth > 0) return;
    sink_char(&json->out, '\n');
    sink_flush(&json->out);
}

static void open_bracket(Json *json, const char *key, char bracket) {
    begin_value(json, key);
    sink_char(&json->out, bracket);
    json->depth++;
    json->needs_comma = false;
}

static void close_bracket(Json *json, char bracket) {
    sink_char(&json->out, bracket);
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
    sink_text(&json->out, literal);
    end_value(json);
}

void json_word(Json *json, const char *key, const char *word) {
    begin_value(json, key);
    sink_char(&json->out, '"');
    sink_word(&json->out, word);
    sink_char(&json->out, '"');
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
    sink_char(&json->out, '"');
    for (text += json->is_in_html ? 0 : plain_length(text); *text;) {
        bool is_syntax = *text == '"' || *text == '\\' || (*text == '<' && json->is_in_html);
        const char *start = text;
        uint32_t character = utf8_next(&text);
        if (!is_syntax && character != NOT_UTF8 && !is_control(character)) continue;
        sink_bytes(&json->out, plain, (size_t)(start - plain));
        plain = text;
        if (is_syntax && character != '<')
            sink_text(&json->out, character == '"' ? "\\\"" : "\\\\");
        else
            sink_hex(&json->out, "\\u", character == NOT_UTF8 ? 0xfffd : character, 4);
    }
    sink_bytes(&json->out, plain, (size_t)(text - plain));
    sink_char(&json->out, '"');
    end_value(json);
}

void json_unsigned(Json *json, const char *key, uint64_t value) {
    begin_value(json, key);
    sink_decimal(&json->out, value, 1);
    end_value(json);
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
    sink_char(&json->out, '"');
    sink_hex(&json->out, "0x", address, 1);
    sink_char(&json->out, '"');
    end_value(json);
}
