/* Untrusted text, for a terminal. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define NOT_UTF8 UINT32_MAX

/* Decodes the character at *text, which is not the final zero, and passes it. For bytes that are
   not UTF-8, it passes the longest start of a sequence and returns NOT_UTF8. */
uint32_t utf8_next(const char **text);

/* Whether a character could move the cursor, start a line or reorder the text around it. */
bool is_control(uint32_t character);

/* Writes text with controls as \x1b or \u202e, and bytes that are not UTF-8 as \xff. */
void text_write(FILE *out, const char *text);

/* The columns that text_write takes. */
size_t text_width(const char *text);

#endif
