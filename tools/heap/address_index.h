/* Finds an object's number from its address, in four bytes an object.

   A heap is walked block by block, and most references stay close to home. So objects are grouped
   by page and searched for within it, which touches far less memory than hashing each one. */
#ifndef HEAP_ADDRESS_INDEX_H
#define HEAP_ADDRESS_INDEX_H

#include "base/map.h"

#define NO_NODE UINT32_MAX

typedef struct AddressIndex {
    bool are_distinct; /* no address occurs twice */
    /* Private. */
    const uint64_t *addresses;
    uint32_t *objects; /* page after page, and by address within each */
    Map pages;         /* to where a page starts in `objects`, and its count in the low half */
    uint64_t latest_page, *latest_entry;
} AddressIndex;

/* `addresses` has to outlive the index. */
void address_index_build(AddressIndex *index, const uint64_t *addresses, uint32_t count);
void address_index_free(AddressIndex *index);

/* The first object with this address, or NO_NODE. */
uint32_t address_index_find(AddressIndex *index, uint64_t address);

#endif
