/* Counting checks, seeded numbers and the bundled recordings. */
#ifndef CHECK_H
#define CHECK_H

#include <stdbool.h>

#include "encoder.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)
#define FAIL(text) check(false, text, __FILE__, __LINE__)

bool check(bool passed, const char *text, const char *file, int line);
void check_text(const char *actual, const char *expected);

/* Says, in printf's manner, what the next checks are about. It is printed with a failure. */
void subject(const char *format, ...);

/* Prints the counts and returns the exit status. */
int finish(const char *name);

/* The same sequence in every run. Never call it twice in one expression, whose order is open. */
uint64_t random_number(void);
size_t random_below(size_t limit);

/* From $BUILD/logs, by a name such as "v15". The caller frees the data. */
Bytes read_recording(const char *name);
const char *recording_path(const char *name);
void for_each_recording(void (*test)(const char *name, Bytes log));

#endif
