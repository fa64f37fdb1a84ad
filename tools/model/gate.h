/* What a --max option found. It has failed if there is an excess, whatever else it could not see.
   It has passed only if there is no obstacle either: it measured all of what it names. */
#ifndef MODEL_GATE_H
#define MODEL_GATE_H

#include <stdbool.h>
#include <stdint.h>

enum { ONE_PERCENT = 1000000 };

typedef struct Limit {
    const char *text; /* as it was given, or NULL */
    uint64_t amount;  /* of a share, in parts of ONE_PERCENT */
    bool is_share;
} Limit;

/* The texts are in lower case and have no full stop. */
typedef struct Gate {
    const char *option;   /* such as "--max-pause" */
    const char *excess;   /* what was over the limit and by how much; or NULL */
    const char *obstacle; /* what kept it from judging, and then the remedy; or NULL */
} Gate;

#endif
