#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void run_out_of_memory(void) {
    fputs("mlpd: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

/* It comes before each allocation, and links it into the arena's ring. */
typedef struct Link {
    _Alignas(max_align_t) struct Link *previous;
    struct Link *next;
} Link;

static Link arena = {&arena, &arena};

static size_t size_with_link(size_t count, size_t item_size) {
    if (item_size && count > SIZE_MAX / 2 / item_size) run_out_of_memory();
    return sizeof(Link) + count * item_size;
}

static void *join_arena(Link *link) {
    if (!link) run_out_of_memory();
    *link = (Link){&arena, arena.next};
    arena.next = arena.next->previous = link;
    return link + 1;
}

static Link *leave_arena(void *memory) {
    if (!memory) return NULL;
    Link *link = (Link *)memory - 1;
    link->previous->next = link->next;
    link->next->previous = link->previous;
    return link;
}

void *allocate(size_t count, size_t item_size) {
    return join_arena(calloc(1, size_with_link(count, item_size)));
}

void *reallocate(void *items, size_t count, size_t item_size) {
    size_t size = size_with_link(count, item_size);
    return join_arena(realloc(leave_arena(items), size));
}

void release(void *memory) {
    free(leave_arena(memory));
}

void release_arena(void) {
    for (Link *link = arena.next, *next; link != &arena; link = next) {
        next = link->next;
        free(link);
    }
    arena = (Link){&arena, &arena};
}

char *copy_string(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(allocate(size, 1), text, size);
}

void *array_grow(void *items, size_t *capacity, size_t needed, size_t item_size) {
    *capacity = GREATER(needed, needed + needed / 2 + 4);
    return reallocate(items, *capacity, item_size);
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
    release(scratch);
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
