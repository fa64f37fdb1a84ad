#include "heap/address_index.h"

#include <stdlib.h>

#include "base/memory.h"

enum { PAGE_BITS = 12 };

typedef struct Placed {
    uint64_t address;
    uint32_t object;
} Placed;

static uint64_t *entry_of(AddressIndex *index, uint64_t address, bool may_add) {
    uint64_t page = address >> PAGE_BITS;
    if (!index->latest_entry || page != index->latest_page) {
        index->latest_page = page;
        index->latest_entry =
            may_add ? map_insert(&index->pages, page) : map_find(&index->pages, page);
    }
    return index->latest_entry;
}

static int compare_placed(const void *left, const void *right) {
    const Placed *a = left, *b = right;
    return COMPARE(a->address, b->address);
}

static bool rises(const uint64_t *addresses, const uint32_t *objects, uint32_t count) {
    for (uint32_t i = 1; i < count; i++)
        if (addresses[objects[i - 1]] >= addresses[objects[i]]) return false;
    return true;
}

/* Returns whether the addresses are distinct. */
static bool sort_page(const uint64_t *addresses, uint32_t *objects, uint32_t count) {
    if (rises(addresses, objects, count)) return true;
    Placed *placed = allocate(count, sizeof *placed);
    for (uint32_t i = 0; i < count; i++) placed[i] = (Placed){addresses[objects[i]], objects[i]};
    sort(placed, count, sizeof *placed, compare_placed);
    for (uint32_t i = 0; i < count; i++) objects[i] = placed[i].object;
    release(placed);
    return rises(addresses, objects, count);
}

void address_index_build(AddressIndex *index, const uint64_t *addresses, uint32_t count) {
    ARRAY(uint64_t) page_addresses = {0};
    *index = (AddressIndex){.addresses = addresses, .objects = allocate(count, sizeof(uint32_t))};
    for (uint32_t i = 0; i < count; i++)
        if ((*entry_of(index, addresses[i], true))++ == 0) ARRAY_PUSH(page_addresses, addresses[i]);

    uint64_t start = 0;
    for (size_t i = 0; i < page_addresses.count; i++) {
        uint64_t *entry = entry_of(index, page_addresses.items[i], false), size = *entry;
        *entry = start << 32;
        start += size;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint64_t entry = (*entry_of(index, addresses[i], false))++;
        index->objects[(entry >> 32) + (uint32_t)entry] = i;
    }

    index->are_distinct = true;
    for (size_t i = 0; i < page_addresses.count; i++) {
        uint64_t entry = *entry_of(index, page_addresses.items[i], false);
        index->are_distinct &=
            sort_page(addresses, index->objects + (entry >> 32), (uint32_t)entry);
    }
    release(page_addresses.items);
}

uint32_t address_index_find(AddressIndex *index, uint64_t address) {
    const uint64_t *entry = entry_of(index, address, false);
    if (!entry) return NO_NODE;
    const uint32_t *first = index->objects + (*entry >> 32);
    uint32_t count = (uint32_t)*entry;
    /* Most pages are full of objects of one size, where the place follows from the address. */
    uint32_t guess = first[(address & ((1u << PAGE_BITS) - 1)) * count >> PAGE_BITS];
    if (index->are_distinct && index->addresses[guess] == address) return guess;
    for (; count > 1; count -= count / 2)
        first += index->addresses[first[count / 2 - 1]] < address ? count / 2 : 0;
    return index->addresses[*first] == address ? *first : NO_NODE;
}

void address_index_free(AddressIndex *index) {
    release(index->objects);
    map_free(&index->pages);
}
