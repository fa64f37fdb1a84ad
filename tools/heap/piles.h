/* Assemblies, domains and threads that only accumulate. Most of their cost is outside the heap, and
   it takes no heapshot to see them. */
#ifndef HEAP_PILES_H
#define HEAP_PILES_H

#include "model/analysis.h"
#include "model/recording.h"

typedef enum PileKind { PILE_OF_ASSEMBLIES, PILE_OF_DOMAINS, PILE_OF_THREADS, PILE_KINDS } PileKind;

typedef struct Pile {
    uint64_t count; /* alive when the last came, or at a later shot; 0 if they do not accumulate */
    uint64_t time;  /* of that */
    const char *example; /* the name of a late one, or NULL */
    /* Private. */
    ARRAY(uint64_t) births, deaths;
} Pile;

typedef struct Piles {
    Analysis analysis;
    const Recording *recording;
    Pile of_kind[PILE_KINDS];
} Piles;

/* The recording is complete. */
void piles_init(Piles *piles, const Recording *recording);

#endif
