#include "heap/address_index.h"

/* The pages of a heap lie side by side, so their low bits seldom collide. */
enum { RECENT_PAGES = 1 << 15, FEW_OBJECTS = 10000, FEW_RECENT_PAGES = 1 << 8 };

static inline AddressPage *page_of(AddressIndex *index, uint64_t address, bool may_add) {
    uint64_t key = (address >> PAGE_BITS) + 1;
    MapEntry *recent = &index->recent[key & index->recent_mask];
    if (recent->key != key) {
        AddressPage *page = may_add ? KEYED_ITEM(index->pages, key, (AddressPage){{0}, {0}})
                                    : KEYED_FIND(index->pages, key);
        if (!page) return NULL;
        *recent = (MapEntry){key, (uint64_t)(page - index->pages.items)};
    }
    return &index->pages.items[recent->value];
}

static size_t word_of(uint64_t address) {
    return (size_t)(address >> (ALIGNMENT_BITS + 6)) % WORDS_IN_A_PAGE;
}

static uint64_t bit_of(uint64_t address) {
    return (uint64_t)1 << (address >> ALIGNMENT_BITS) % 64;
}

static uint32_t count_bits(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555u;
    bits = (bits & 0x3333333333333333u) + (bits >> 2 & 0x3333333333333333u);
    return (uint32_t)(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fu) * 0x0101010101010101u >> 56);
}

static uint32_t rank_in(const AddressPage *page, uint64_t address) {
    size_t word = word_of(address);
    return page->ranks[word] + count_bits(page->starts[word] & (bit_of(address) - 1));
}

void address_index_build(AddressIndex *index, const uint64_t *addresses, uint32_t count) {
    size_t recent_count = count < FEW_OBJECTS ? FEW_RECENT_PAGES : RECENT_PAGES;
    uint32_t rank = 0;
    *index = (AddressIndex){.recent = allocate(recent_count, sizeof(MapEntry)),
                            .recent_mask = recent_count - 1,
                            .objects = allocate(count, sizeof(uint32_t))};
    for (uint32_t i = 0; i < count; i++)
        page_of(index, addresses[i], true)->starts[word_of(addresses[i])] |= bit_of(addresses[i]);
    for (size_t i = 0; i < index->pages.count; i++)
        for (size_t word = 0; word < WORDS_IN_A_PAGE; word++) {
            index->pages.items[i].ranks[word] = rank;
            rank += count_bits(index->pages.items[i].starts[word]);
        }
    index->are_distinct = rank == count;
    for (uint32_t i = count; i--;)
        index->objects[rank_in(page_of(index, addresses[i], true), addresses[i])] = i;
}

static inline uint32_t find(AddressIndex *index, uint64_t address) {
    const AddressPage *page = page_of(index, address, false);
    if (!page || address % (1 << ALIGNMENT_BITS) ||
        !(page->starts[word_of(address)] & bit_of(address)))
        return NO_NODE;
    return index->objects[rank_in(page, address)];
}

uint32_t address_index_find(AddressIndex *index, uint64_t address) {
    return find(index, address);
}

size_t address_index_find_all(AddressIndex *index, const uint64_t *addresses, size_t count,
                              uint32_t *objects) {
    size_t missing = 0;
    for (size_t i = 0; i < count; i++)
        missing += (objects[i] = find(index, addresses[i])) == NO_NODE;
    return missing;
}

void address_index_free(AddressIndex *index) {
    KEYED_FREE(index->pages);
    release(index->recent);
    release(index->objects);
}
