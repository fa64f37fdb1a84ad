/* The roots of one heapshot, each given to a named owner such as "static Settings". */
#ifndef ANALYSIS_HEAP_ROOTS_H
#define ANALYSIS_HEAP_ROOTS_H

#include "analysis/address_index.h"
#include "analysis/shot_choice.h"
#include "model/labels.h"

#define NO_OFFSET UINT32_MAX

/* Who may own an object: the first of these that reaches it. A stack that happens to point into a
   leak must not hide the static that keeps it. */
typedef enum Tier { TIER_LASTING, TIER_STACK, TIER_UNREACHED, TIER_COUNT } Tier;

typedef struct Owner {
    Label name;
    Tier tier;
    const char *kind; /* a constant word, such as "static" */
} Owner;

typedef struct OwnedRoot {
    uint32_t owner, object;
    uint32_t offset; /* among a class's statics, or NO_OFFSET */
} OwnedRoot;

/* The latest region at one address, up to the time of the shot. */
typedef struct RootRegion {
    uint64_t address, last_address, key;
    uint64_t added, removed; /* times */
    uint32_t source;
    Label description; /* NO_LABEL if the address was only ever removed */
    bool is_removed;
    size_t widest;  /* of the regions of its list up to this one, that which reaches furthest */
    uint32_t owner; /* from 1, or 0 until a root is found in it */
} RootRegion;

typedef ARRAY(RootRegion) RootRegions;

/* Start it as `{.shot = shot, .labels = labels}`. */
typedef struct HeapRoots {
    const Heapshot *shot;
    Labels *labels;
    /* After heap_roots_resolve. */
    ARRAY(Owner) owners;
    ARRAY(OwnedRoot) owned; /* by owner */
    /* Private. */
    ARRAY(mlpd_root) recorded;
    bool has_slots;
    RootRegions regions, removed_regions;
    Map region_numbers, owner_numbers, moves;
} HeapRoots;

/* The kinds that heap_roots_add needs from this log. */
uint64_t heap_root_kinds(const mlpd_header *header);

/* Takes the events of a whole pass, in file order. */
void heap_roots_add(HeapRoots *roots, const mlpd_event *event);

/* Leaves out weak roots, and those whose object is not in the shot. */
void heap_roots_resolve(HeapRoots *roots, AddressIndex *objects);

void heap_roots_free(HeapRoots *roots);

#endif
