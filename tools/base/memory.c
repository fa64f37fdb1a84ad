#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void run_out_of_memory(void) {
    fputs("mlpd: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

static void *checked(void *memory) {
    if (!memory) run_out_of_memory();
    return memory;
}

void *allocate(size_t count, size_t item_size) {
    return checked(calloc(count ? count : 1, item_size));
}

char *copy_string(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(allocate(size, 1), text, size);
}

void *array_grow(void *items, size_t *capacity, size_t needed, size_t item_size) {
    if (needed > SIZE_MAX / 2 / item_size) return checked(NULL);
    *capacity = needed + needed / 2 + 4;
    return checked(realloc(items, *capacity * item_size));
}

static void merge(char *out, const char *left, const char *middle, const char *end,
                  size_t item_size, int (*compare)(const void *, const void *)) {
    const char *right = middle;
    for (; left < middle && right < end; out += item_size) {
        const char **next = compare(right, left) < 0 ? &right : &left;
        memcpy(out, *next, item_size);
        *next += item_size;
    }
    memcpy(out, left, (size_t)(middle - left));
    memcpy(out + (middle - left), right, (size_t)(end - right));
}

void sort(void *items, size_t count, size_t item_size, int (*compare)(const void *, const void *)) {
    size_t size = count * item_size, sorted = item_size;
    while (sorted < size &&
           compare((char *)items + sorted, (char *)items + sorted - item_size) >= 0)
        sorted += item_size;
    if (sorted >= size) return;
    char *scratch = allocate(count, item_size), *from = items, *to = scratch;
    for (size_t width = item_size; width < size; width *= 2) {
        for (size_t at = 0; at < size; at += 2 * width) {
            size_t middle = size - at > width ? at + width : size;
            size_t end = size - middle > width ? middle + width : size;
            merge(to + at, from + at, from + middle, from + end, item_size, compare);
        }
        char *merged = to;
        to = from;
        from = merged;
    }
    if (from != items) memcpy(items, from, size);
    free(scratch);
}

int compare_numbers(const void *left, const void *right) {
    return COMPARE(*(const uint64_t *)left, *(const uint64_t *)right);
}

size_t count_keys_up_to(const void *items, size_t count, size_t item_size, size_t key_offset,
                        uint64_t key) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        uint64_t found;
        memcpy(&found, (const char *)items + middle * item_size + key_offset, sizeof found);
        if (found <= key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
