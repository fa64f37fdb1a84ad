/* Which places hold each object of a heap.

   A place is a root, or a field of one of the user's classes that does not multiply: a fixed class.
   It holds what it reaches without passing another place. So the bytes of a class that does
   multiply pass up to whatever keeps its objects, and no object needs an identity. */
#ifndef HEAP_PLACES_H
#define HEAP_PLACES_H

#include "heap/fields.h"

/* Places of one rank share what they reach, and later ranks get only what is left. Stacks mostly
   have passing copies of references, and would otherwise share in every leak. */
typedef enum Rank {
    RANK_LASTING,
    RANK_THREADS, /* all that points at a Thread, and so at what it was started with */
    RANK_STACK,
    RANK_EPHEMERON,
    RANK_UNREACHED,
    RANK_COUNT
} Rank;

typedef struct Place {
    Label name;       /* the same in every shot */
    Field field;      /* to show it by */
    const char *kind; /* an owner's, or "field" or "threads" */
    Rank rank;
    bool is_own;           /* a field or a static of the user's */
    bool is_crowded_out;   /* with `may_be_held`: it met objects that had MOST_HOLDERS */
    Numbers edges;         /* its references */
    uint32_t holder_count; /* the nodes that those are in */
    uint32_t last_holder;
} Place;

/* An object keeps only its nearest places, which bounds the work at this many visits to each
   reference. With so many, it is in a tangle. */
enum { MOST_HOLDERS = 5 };

typedef struct PlaceSet {
    uint32_t places[MOST_HOLDERS]; /* nearest first */
    uint8_t size, rank;
    uint32_t latest_place, latest_set; /* private: the last that was added, and the result */
} PlaceSet;

typedef enum Grouping {
    BY_OWNER, /* the places are the owners, whole */
    BY_FIELD,
    BY_FIELD_ACROSS_THREADS /* threads come and go, so to compare shots they are taken together */
} Grouping;

/* Fill in the first members, and call places_find. The flags are for each node, and are freed with
   the rest. */
typedef struct Places {
    const HeapGraph *graph;
    Grouping grouping;
    bool *is_fixed;
    bool *may_hold, *may_be_held; /* NULL for all */
    bool is_by_field_name;        /* for comparing two builds */

    KEYED(Place) list; /* by rank, with the user's first */
    ARRAY(PlaceSet) sets;
    uint32_t *set_of; /* for each object; its high bits are private */
} Places;

void places_find(Places *places);
void places_free(Places *places);

/* A flag for each node: whether it is an object of one of these classes. */
bool *flag_classes(const HeapGraph *graph, const Numbers *classes);

enum { SET_NUMBER_BITS = 30 };

static inline uint32_t set_number(const Places *places, uint32_t object) {
    return places->set_of[object] & ((1u << SET_NUMBER_BITS) - 1);
}

static inline const PlaceSet *holders_of(const Places *places, uint32_t object) {
    return &places->sets.items[set_number(places, object)];
}

static inline bool is_among_first(const PlaceSet *set, size_t count, uint32_t place) {
    for (size_t i = 0; i < count; i++)
        if (set->places[i] == place) return true;
    return false;
}

/* How many of them an object's bytes count for: in a tangle, only the nearest. */
static inline size_t count_credited(const PlaceSet *set) {
    return set->size == MOST_HOLDERS ? 1 : set->size;
}

#endif
