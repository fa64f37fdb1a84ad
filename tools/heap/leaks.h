/* The places whose holdings grew most between two heapshots, which can be of two logs. */
#ifndef HEAP_LEAKS_H
#define HEAP_LEAKS_H

#include "heap/ledger.h"
#include "heap/routes.h"

/* A smaller gain, in bytes, is no leak. Nor is one of under a twentieth of the largest. */
enum { LEAST_LEAK = 16000, LEAST_PART_OF_LARGEST = 20, MOST_LEAKS = 20 };

/* One of the places that hold a leak. */
typedef struct Keeper {
    Label place;           /* as a Ledger knows it */
    Field field;           /* the user's last field above the growth, or else the place */
    const char *kind;      /* as of a Place */
    bool is_own;           /* likewise */
    uint64_t holder_count; /* the objects that have the field */
    Label container;       /* the class of what it points at; NO_LABEL if that is the item */
    Route route;
} Keeper;

typedef struct Leak {
    const Heapshot *from, *to;    /* a `from` of NULL stands for an empty heap */
    Keeper keepers[MOST_HOLDERS]; /* all must let go; the one that says most is first */
    size_t keeper_count;
    Label item;           /* the class that best tells what was gained */
    Label link;           /* the library's class through which each item is held, or NO_LABEL */
    int64_t count_growth; /* of items; if there are no more of them, they have become larger */
    uint64_t count;
    uint64_t growth, bytes;    /* of all classes: what the place has gained, and what it holds */
    bool is_tangled;           /* many places hold most of it, and the keeper is just the nearest */
    ARRAY(uint64_t) addresses; /* of some items, if the graph has them */
    Label site;                /* the method that made most of those; for the caller to fill in */
} Leak;

/* The labels are those of the later shot. */
typedef struct Leaks {
    ARRAY(Leak) list; /* by growth */
    Numbers fixed;    /* the classes whose fields are places */
    Ledger before, after;
} Leaks;

/* Without `before`, this finds what holds most. If `after` is at
   exit, only what lasting roots hold is compared. */
void find_leaks(Leaks *leaks, const HeapGraph *before, const HeapGraph *after);

bool is_same_keeper(const Keeper *a, const Keeper *b);

/* Frees the ledgers. */
void leaks_trim(Leaks *leaks);

#endif
