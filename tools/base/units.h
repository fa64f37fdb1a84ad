/* Numbers as people read them. Each result holds its own text, so it can be used in place:
   printf("%s", format_bytes(size).text). */
#ifndef BASE_UNITS_H
#define BASE_UNITS_H

#include <stdint.h>

typedef struct Formatted {
    char text[32];
    double value; /* what it stands for, to sort by */
} Formatted;

Formatted format_count(uint64_t count);          /* 1,234,567 */
Formatted format_bytes(uint64_t bytes);          /* 512 B, 368.7 kB, 19.1 MB: powers of 1000 */
Formatted format_duration(uint64_t nanoseconds); /* 850 ns, 12.3 us, 1172.6 ms, 12.50 s */
Formatted format_moment(uint64_t nanoseconds);   /* 3.612 s: a time since the log's start */
Formatted format_share(uint64_t part, uint64_t whole); /* 12.5% */
Formatted format_address(uint64_t address);            /* 0x7f3a10 */

/* The same with a sign, for changes: +12, -1.5 MB. */
Formatted format_change(int64_t change, Formatted (*format)(uint64_t));

#endif
