/* Finds an object's number from its address.

   Objects are aligned to eight bytes, so a page has a bit for each place where one can start. The
   bits below an object's give its rank, which touches far less memory than hashing each one. */
#ifndef HEAP_ADDRESS_INDEX_H
#define HEAP_ADDRESS_INDEX_H

#include "base/map.h"

#define NO_NODE UINT32_MAX

enum {
    PAGE_BITS = 12,
    ALIGNMENT_BITS = 3,
    WORDS_IN_A_PAGE = 1 << (PAGE_BITS - ALIGNMENT_BITS - 6)
};

typedef struct AddressPage {
    uint64_t starts[WORDS_IN_A_PAGE];
    uint32_t ranks[WORDS_IN_A_PAGE]; /* of the first object in each word */
} AddressPage;

typedef struct AddressIndex {
    bool are_distinct; /* no address occurs twice */
    /* Private. */
    KEYED(AddressPage) pages;
    MapEntry *recent; /* pages from 1, and their indexes */
    size_t recent_mask;
    uint32_t *objects; /* by rank */
} AddressIndex;

void address_index_build(AddressIndex *index, const uint64_t *addresses, uint32_t count);
void address_index_free(AddressIndex *index);

/* The first object with this address, or NO_NODE. */
uint32_t address_index_find(AddressIndex *index, uint64_t address);

/* The same for many, which is faster. Returns how many there is no object for. */
size_t address_index_find_all(AddressIndex *index, const uint64_t *addresses, size_t count,
                              uint32_t *objects);

#endif
