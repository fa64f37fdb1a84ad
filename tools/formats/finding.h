/* Something that stands out in a log, as data. `mlpd report` ranks these by reports/ranking.c. */
#ifndef FORMATS_FINDING_H
#define FORMATS_FINDING_H

#include <stdbool.h>
#include <stdint.h>

#include "mlpd.h"

/* What a finding costs, and so what its `cost` and `whole` count. */
typedef enum CostKind {
    COSTS_NOTHING,    /* a remark, which leads its own report and is not on the first screen */
    COSTS_TRUST,      /* a doubt about the log, or about its figures; it has no cost */
    COSTS_TIME,       /* nanoseconds, of the run; a `whole` only moves the least that counts */
    COSTS_MEMORY,     /* bytes that are kept, of the heap that has them */
    COSTS_ALLOCATION, /* bytes that were allocated, of all that were */
    COSTS_COUNT       /* things that are thrown, left or piled up, of all of their sort */
} CostKind;

typedef struct Finding {
    CostKind kind;
    uint64_t cost, whole;
    bool is_endless;     /* it would have gone on growing, as a leak or a deadlock does */
    const char *culprit; /* the user's method or field as the log names it, or NULL */
    const char *cause;   /* a few fixed words, such as "large objects" */
    const char *next;    /* the command that shows more, such as "why"; NULL for the report's own */
    const char *operand; /* a name to follow that, or NULL; it gets quoted for the shell */
    mlpd_span when;      /* on the log's clock, of a pause, wait or stall; else all zero */
} Finding;

#endif
