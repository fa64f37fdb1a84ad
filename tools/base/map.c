#include "base/map.h"

#include <string.h>

static uint64_t seed;

void seed_hashes(uint64_t random) {
    seed = random;
}

/* The finalizer of SplitMix64, over a value mixed with this run's seed. */
static uint64_t scramble(uint64_t value) {
    value ^= seed;
    value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9u;
    value = (value ^ value >> 27) * 0x94d049bb133111ebu;
    return value ^ value >> 31;
}

uint64_t hash_number(uint64_t number) {
    return scramble(number);
}

uint64_t hash_bytes(const char *bytes, size_t size) {
    uint64_t hash = scramble(size), word;
    for (; size >= sizeof word; bytes += sizeof word, size -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = scramble(hash + word);
    }
    for (word = 0; size > 0; size--) word = word << 8 | (unsigned char)*bytes++;
    return scramble(hash + word);
}

static size_t home_of(const Map *map, uint64_t key) {
    return (size_t)scramble(key) & (map->capacity - 1);
}

/* The key's entry, or the free one where it belongs. */
static inline MapEntry *probe(const Map *map, uint64_t key) {
    if (key == 0) return &map->entries[map->capacity];
    size_t at = home_of(map, key);
    while (map->entries[at].key && map->entries[at].key != key) at = (at + 1) & (map->capacity - 1);
    return &map->entries[at];
}

/* Each collision is a mispredicted branch, so a map is kept sparse while that costs little. */
static size_t room_in(size_t capacity) {
    return capacity / 4 * (capacity <= 1 << 13 ? 1 : capacity <= 1 << 16 ? 2 : 3);
}

void map_reserve(Map *map, size_t count) {
    Map old = *map;
    if (count <= map->room) return;
    for (map->capacity = 16; room_in(map->capacity) < count;) map->capacity *= 2;
    map->room = room_in(map->capacity);
    map->entries = allocate(map->capacity + 1, sizeof *map->entries);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key) *probe(map, old.entries[i].key) = old.entries[i];
    if (old.has_zero) *probe(map, 0) = *probe(&old, 0);
    release(old.entries);
}

uint64_t *map_find(const Map *map, uint64_t key) {
    if (!map->count) return NULL;
    MapEntry *entry = probe(map, key);
    return (key ? entry->key != 0 : map->has_zero) ? &entry->value : NULL;
}

uint64_t *map_insert(Map *map, uint64_t key) {
    if (map->count >= map->room) map_reserve(map, map->count + 1);
    MapEntry *entry = probe(map, key);
    if (key ? !entry->key : !map->has_zero) {
        *entry = (MapEntry){key, 0};
        map->has_zero |= key == 0;
        map->count++;
    }
    return &entry->value;
}

size_t map_index(Map *map, uint64_t key) {
    size_t count = map->count;
    uint64_t *index = map_insert(map, key);
    if (map->count > count) *index = count;
    return (size_t)*index;
}

void *keyed_find(const Map *indexes, uint64_t key, void *items, size_t item_size) {
    const uint64_t *index = map_find(indexes, key);
    return index ? (char *)items + (size_t)*index * item_size : NULL;
}

void map_remove(Map *map, uint64_t key) {
    if (!map_find(map, key)) return;
    map->count--;
    if (key == 0) {
        map->has_zero = false;
        return;
    }
    /* Move back each later entry that could no longer be reached across the hole. */
    size_t mask = map->capacity - 1, hole = (size_t)(probe(map, key) - map->entries);
    for (size_t at = (hole + 1) & mask; map->entries[at].key; at = (at + 1) & mask) {
        if (((at - home_of(map, map->entries[at].key)) & mask) < ((at - hole) & mask)) continue;
        map->entries[hole] = map->entries[at];
        hole = at;
    }
    map->entries[hole].key = 0;
}

void map_free(Map *map) {
    release(map->entries);
    *map = (Map){0};
}
