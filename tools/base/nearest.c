#include "base/nearest.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { LONGEST_WANTED = 128 };

typedef struct Candidate {
    const char *name;
    size_t edits, length;
} Candidate;

/* The fewest insertions, deletions and changes that make `wanted` a part of `name`. */
static size_t edits_to_occur_in(const char *name, const char *wanted) {
    size_t length = LESSER(strlen(wanted), LONGEST_WANTED), fewest = length;
    size_t edits[LONGEST_WANTED + 1]; /* for each start of `wanted`, to end here in `name` */
    for (size_t i = 0; i <= length; i++) edits[i] = i;
    for (; *name; name++) {
        size_t diagonal = 0;
        for (size_t i = 1; i <= length; i++) {
            bool differs = tolower((unsigned char)*name) != tolower((unsigned char)wanted[i - 1]);
            size_t here = LESSER(diagonal + differs, LESSER(edits[i], edits[i - 1]) + 1);
            diagonal = edits[i];
            edits[i] = here;
        }
        fewest = LESSER(fewest, edits[length]);
    }
    return fewest;
}

static int compare_candidates(const void *left, const void *right) {
    const Candidate *a = left, *b = right;
    return a->edits != b->edits ? COMPARE(a->edits, b->edits) : COMPARE(a->length, b->length);
}

size_t sort_by_nearness(const char **names, size_t count, const char *wanted) {
    Candidate *candidates = allocate(count, sizeof *candidates);
    for (size_t i = 0; i < count; i++)
        candidates[i] =
            (Candidate){names[i], edits_to_occur_in(names[i], wanted), strlen(names[i])};
    sort(candidates, count, sizeof *candidates, compare_candidates);
    size_t near = 0, most_edits = LESSER(strlen(wanted), LONGEST_WANTED) / 3 + 1;
    for (size_t i = 0; i < count; i++) {
        names[i] = candidates[i].name;
        near += candidates[i].edits == candidates[0].edits && candidates[i].edits <= most_edits;
    }
    release(candidates);
    return near;
}
