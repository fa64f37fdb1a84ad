/* The command's arena, and growing arrays. All memory lasts until the command ends, so only what
   is large, or is made again for each event, shot or recording, needs to be released. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* The one way in which code below the commands ends the program. */
_Noreturn void run_out_of_memory(void);

/* Zeroed memory for `count` items. Never NULL. */
void *allocate(size_t count, size_t item_size);
char *copy_string(const char *text);

/* Like realloc: `items` may be NULL, and new room is not zeroed. */
void *reallocate(void *items, size_t count, size_t item_size);

/* Gives memory back before the command ends. It may be NULL. */
void release(void *memory);
void release_arena(void);

/* An array that starts as all zero. */
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* An item may well be a pointer. NOLINTNEXTLINE(bugprone-sizeof-expression) */
#define ITEM_SIZE(array) (sizeof *(array).items)

/* Appends a value, which must not depend on the array. Pointers to its items go stale. */
#define ARRAY_PUSH(array, ...)                                                                     \
    ((array).items =                                                                               \
         array_reserve((array).items, &(array).capacity, (array).count + 1, ITEM_SIZE(array)),     \
     (array).items[(array).count++] = (__VA_ARGS__))

#define ARRAY_LAST(array) ((array).items[(array).count - 1])
#define ARRAY_SORT(array, compare) sort((array).items, (array).count, ITEM_SIZE(array), compare)

void *array_grow(void *items, size_t *capacity, size_t needed, size_t item_size);

/* Returns `items`, moved if need be, with room for `needed` of them. */
static inline void *array_reserve(void *items, size_t *capacity, size_t needed, size_t item_size) {
    return needed <= *capacity ? items : array_grow(items, capacity, needed, item_size);
}

/* Like qsort, but stable, never quadratic, and content with NULL for no items. */
void sort(void *items, size_t count, size_t item_size, int (*compare)(const void *, const void *));

/* For sorting uint64_ts, or structs that start with one, in rising order. */
int compare_numbers(const void *left, const void *right);

/* For items sorted by the uint64_t at `key_offset` in each: how many have one of at most `key`. */
size_t count_keys_up_to(const void *items, size_t count, size_t item_size, size_t key_offset,
                        uint64_t key);

/* -1, 0 or 1, for any two numbers. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))

#endif
