/* Text, which may come from a log and be anything. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "base/memory.h"
#include "base/sink.h"

#if defined __MINGW32__ && !defined __clang__ /* there, plain printf means Microsoft's old one */
#define PRINTF_LIKE(format_index)                                                                  \
    __attribute__((format(gnu_printf, format_index, (format_index) + 1)))
#elif defined __GNUC__
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index)
#endif

typedef ARRAY(const char *) Texts;

/* Like sprintf, into the arena. */
char *format_text(const char *format, ...) PRINTF_LIKE(1);
char *format_text_list(const char *format, va_list arguments);

bool starts_with(const char *text, const char *prefix);
bool ends_with(const char *text, const char *ending);

/* The word as it is if a POSIX shell leaves it alone, and else in single quotes. */
const char *quote_for_shell(const char *word);

/* "" for 1, and else "s". */
const char *plural(uint64_t count);

/* How many bytes at the start of a text are printable ASCII, and neither a quote nor a backslash.
 */
size_t plain_length(const char *text);

#define NOT_UTF8 UINT32_MAX

/* Decodes the character at *text, which is not the final zero, and passes it. For bytes that are
   not UTF-8, it passes the longest start of a sequence and returns NOT_UTF8. */
uint32_t utf8_next(const char **text);

/* Whether a character could move the cursor, start a line or reorder the text around it. */
bool is_control(uint32_t character);

/* Writes text with controls as \x1b or \u202e, and bytes that are not UTF-8 as \xff. */
void text_write(FILE *out, const char *text);
void text_put(Sink *out, const char *text);

/* The columns that text_write takes. */
size_t text_width(const char *text);

#endif
