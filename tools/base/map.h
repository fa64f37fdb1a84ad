/* A hash table from 64-bit keys to 64-bit values, seeded so that no log can make its keys collide.
   It starts as all zero. It has no order, so keep an array beside it for output. */
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct MapEntry {
    uint64_t key, value;
} MapEntry;

typedef struct Map {
    MapEntry *entries; /* key 0 marks a free one, so that key is kept apart, after the last */
    size_t capacity, count;
    bool has_zero;
} Map;

/* The key's value, or NULL. Pointers to values last until the next insertion or removal. */
uint64_t *map_find(const Map *map, uint64_t key);

/* The key's value, which is added as 0 if it is new. */
uint64_t *map_insert(Map *map, uint64_t key);

void map_remove(Map *map, uint64_t key);

/* Leaves an empty map. */
void map_free(Map *map);

/* A seeded hash, to make a key of a text. */
uint64_t hash_text(const char *text);

#endif
