/* Whether a series of sizes looks like a leak, a warm-up, or neither. */
#ifndef HEAP_COURSE_H
#define HEAP_COURSE_H

#include <stddef.h>
#include <stdint.h>

typedef enum Course {
    COURSE_STEADY,  /* it grew all along, as a leak does */
    COURSE_UNCLEAR, /* it grew, but late, in leaps or ever more slowly; or there are two shots */
    COURSE_SETTLED, /* it grew, and has stopped */
    COURSE_FLAT     /* it gained no more than its ups and downs */
} Course;

typedef struct Sizes {
    const int64_t *values;   /* each from 0 to 2^62 */
    const size_t *positions; /* rising: which shot each is of, since some may be passed over */
} Sizes;

/* There is one more size than `steps`. `rate` gets the growth from one position to the next: in the
   slowest third if the course is steady, and else in the later half. */
Course course_of(Sizes sizes, size_t steps, int64_t *rate);

#endif
