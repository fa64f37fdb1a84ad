/* A JSON writer that places the commas. Start one as `Json json = {.out.file = stdout};`.

   Every call takes the value's key, which is a plain word of ours, or NULL inside an array or at
   the top. A top-level value is followed by a newline, and only then has all of it been written. */
#ifndef FORMATS_JSON_H
#define FORMATS_JSON_H

#include <stdbool.h>
#include <stdint.h>

#include "base/sink.h"

typedef struct Json {
    Sink out;
    unsigned depth;
    bool needs_comma;
    bool is_in_html; /* '<' is then escaped too, so that no string can end its element */
} Json;

void json_begin_object(Json *json, const char *key);
void json_end_object(Json *json);
void json_begin_array(Json *json, const char *key);
void json_end_array(Json *json);

/* A word of ours, which needs no escaping. */
void json_word(Json *json, const char *key, const char *word);

/* Bytes that are not UTF-8 become U+FFFD. NULL becomes null. */
void json_string(Json *json, const char *key, const char *text);
void json_unsigned(Json *json, const char *key, uint64_t value);
void json_signed(Json *json, const char *key, int64_t value);
void json_double(Json *json, const char *key, double value); /* null unless finite */
void json_bool(Json *json, const char *key, bool value);
void json_null(Json *json, const char *key);

/* The value if it is known, and else null. */
void json_optional(Json *json, const char *key, bool is_known, uint64_t value);

/* As a string such as "0x7f3a10". */
void json_address(Json *json, const char *key, uint64_t address);

/* A value that the caller has formatted. */
void json_raw(Json *json, const char *key, const char *literal);

#endif
