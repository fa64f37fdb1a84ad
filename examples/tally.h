/* Counts and bytes by name, for heap_dump.c and alloc_sites.c. */
#ifndef TALLY_H
#define TALLY_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Row {
    const char *name;
    unsigned long long count, bytes;
} Row;

/* Starts as all zero. The rows are sorted by name. */
typedef struct Tally {
    Row *rows;
    size_t count;
} Tally;

/* The name has to last until the tally is printed. */
static void tally_add(Tally *tally, const char *name, unsigned long long bytes) {
    size_t low = 0, high = tally->count;
    if (!name) name = "(unnamed)";
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(tally->rows[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == tally->count || strcmp(tally->rows[low].name, name) != 0) {
        Row *rows = realloc(tally->rows, (tally->count + 1) * sizeof *rows);
        if (!rows) abort();
        memmove(rows + low + 1, rows + low, (tally->count++ - low) * sizeof *rows);
        rows[low] = (Row){name, 0, 0};
        tally->rows = rows;
    }
    tally->rows[low].count++;
    tally->rows[low].bytes += bytes;
}

static int by_bytes(const void *left, const void *right) {
    const Row *a = left, *b = right;
    return a->bytes == b->bytes ? strcmp(a->name, b->name) : a->bytes < b->bytes ? 1 : -1;
}

/* Prints the `top` largest rows, and empties the tally. */
static void tally_print(Tally *tally, const char *heading, size_t top) {
    if (tally->count) qsort(tally->rows, tally->count, sizeof *tally->rows, by_bytes);
    printf("%10s %12s  %s\n", "count", "bytes", heading);
    for (size_t i = 0; i < tally->count && i < top; i++) {
        printf("%10llu %12llu  ", tally->rows[i].count, tally->rows[i].bytes);
        for (const char *c = tally->rows[i].name; *c; c++) /* a log's text is untrusted */
            putchar((unsigned char)*c < ' ' || *c == 0x7f ? '?' : *c);
        putchar('\n');
    }
    free(tally->rows);
    *tally = (Tally){NULL, 0};
}

#endif
