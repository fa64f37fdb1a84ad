/* The roots of one heapshot, each given to a named owner such as "static Settings". */
#ifndef HEAP_ROOTS_H
#define HEAP_ROOTS_H

#include "heap/address_index.h"
#include "model/recording.h"

#define NO_OFFSET UINT32_MAX

/* Who may own an object: the first of these that reaches it. A stack that happens to point into a
   leak must not hide the static that keeps it. Finalizer queues let go as soon, and so count as
   stacks. An ephemeron is a value of a ConditionalWeakTable,
   which lives only as long as its key does. */
typedef enum Tier { TIER_LASTING, TIER_STACK, TIER_EPHEMERON, TIER_UNREACHED, TIER_COUNT } Tier;

/* The order in which owners are named: those that a user can change go first. */
typedef enum Standing { OWN_STATIC, LIBRARY_STATIC, THREAD_STATIC, OTHER_ROOT } Standing;

typedef struct Owner {
    Label name;
    Tier tier;
    Standing standing;
    const char *kind; /* a constant word, such as "static" */
    Label class_name; /* of statics; else NO_LABEL */
} Owner;

typedef struct OwnedRoot {
    uint32_t owner, object;
    uint32_t offset; /* among a class's or a thread's statics, or NO_OFFSET */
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

/* Start it as `{.recording = recording, .shot = shot}`. */
typedef struct HeapRoots {
    const Recording *recording;
    const Heapshot *shot;
    /* After heap_roots_resolve. */
    KEYED(Owner) owners;
    ARRAY(OwnedRoot) owned;        /* by owner */
    bool are_recorded, have_slots; /* roots with slots have their final addresses */
    /* Private. */
    ARRAY(mlpd_root) recorded;
    KEYED(RootRegion) by_address;
    RootRegions regions, removed_regions;
    Map moves;
} HeapRoots;

#define REGION_KINDS (KIND(ROOT_REGISTER) | KIND(ROOT_UNREGISTER))

/* Takes REGION_KINDS from the whole log up to the shot, and the shot's own events. */
void heap_roots_add(HeapRoots *roots, const mlpd_event *event);

/* Leaves out weak roots, and those whose object is not in the shot. */
void heap_roots_resolve(HeapRoots *roots, AddressIndex *objects);

void heap_roots_free(HeapRoots *roots);

#endif
