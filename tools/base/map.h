/* A hash table from 64-bit keys to 64-bit values, seeded so that no log can make its keys collide.
   It starts as all zero. It has no order, so keep an array beside it for output. */
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include "base/memory.h"

typedef struct MapEntry {
    uint64_t key, value;
} MapEntry;

typedef struct Map {
    MapEntry *entries; /* key 0 marks a free one, so that key is kept apart, after the last */
    size_t capacity, count;
    size_t room; /* the count at which it grows */
    bool has_zero;
} Map;

/* Call it once, before any map is used. */
void seed_hashes(uint64_t random);

/* The key's value, or NULL. Pointers to values last until the next insertion or removal. */
uint64_t *map_find(const Map *map, uint64_t key);

/* The key's value, which is added as 0 if it is new. */
uint64_t *map_insert(Map *map, uint64_t key);

/* Makes room for so many keys in all, which saves growing step by step. */
void map_reserve(Map *map, size_t count);

void map_remove(Map *map, uint64_t key);

/* Leaves an empty map. */
void map_free(Map *map);

/* Seeded hashes, to make one key of a text or of several numbers. Different ones can collide. */
uint64_t hash_bytes(const char *bytes, size_t size);
uint64_t hash_number(uint64_t number);

/* A place in a cache of 2^bits entries. It is not seeded, since a collision there is only a miss.
 */
static inline size_t cache_slot(uint64_t id, uint32_t number, unsigned bits) {
    return (size_t)((id + ((uint64_t)number << 32)) * 0x9e3779b97f4a7c15u >> (64 - bits));
}

/* An array whose items are also found by a key, in the order in which the keys first came. It
   starts as all zero, and the ARRAY_ macros work on it, though sorting spoils the keys. */
#define KEYED(type)                                                                                \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
        Map indexes;                                                                               \
        size_t at; /* the index that the latest KEYED_ITEM gave */                                 \
    }

/* A pointer to the key's item. If the key is new, the last argument is evaluated and appended. */
#define KEYED_ITEM(keyed, key, ...)                                                                \
    ((keyed).at = map_index(&(keyed).indexes, key),                                                \
     (keyed).at == (keyed).count ? (void)ARRAY_PUSH(keyed, __VA_ARGS__) : (void)0,                 \
     &(keyed).items[(keyed).at])

/* A pointer to the key's item, or NULL. */
#define KEYED_FIND(keyed, key)                                                                     \
    keyed_find(&(keyed).indexes, key, (keyed).items, sizeof *(keyed).items)

#define KEYED_FREE(keyed) (release((keyed).items), map_free(&(keyed).indexes))

/* For a map that numbers its keys from 0: the key's number, which for a new one is the next. */
size_t map_index(Map *map, uint64_t key);
void *keyed_find(const Map *indexes, uint64_t key, void *items, size_t item_size);

#endif
