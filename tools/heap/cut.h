/* Why chosen objects are alive: the places that have to let go of them, checked by marking. */
#ifndef HEAP_CUT_H
#define HEAP_CUT_H

#include "heap/routes.h"

typedef struct Holder {
    Label name;
    Field field;
    const char *kind; /* as of a Place */
    Rank rank;
    uint64_t count;       /* of the chosen objects that it holds */
    bool is_lower_bound;  /* it also reaches some that many others are nearer to */
    int64_t count_growth; /* since the earlier shot, if there is one */
    Route route;
} Holder;

typedef ARRAY(Holder) Holders;

typedef struct Cut {
    const HeapGraph *graph;
    const bool *chosen; /* for each node */
    Label class_name;
    uint64_t count;

    Holders places;  /* by count; or by growth, if that is notable */
    Holders passing; /* stacks and the like that point in, but only at what those places hold */
    uint64_t weakly_held, unrooted; /* the objects that have nothing to cut */
    uint64_t survivors, freed; /* with all of both lists cut: objects, and bytes of any class */
    bool *is_retained;         /* for each node: it is chosen, or only they keep it alive */
    const Heapshot *earlier;

    /* If cutting one field of one object frees most of them: the route from that object, and how
     * many it frees. */
    Route meeting;
    uint64_t meeting_count;

    /* Private. */
    Numbers fixed;
} Cut;

/* At least one object is chosen, and all are of this class. */
void cut_find(Cut *cut, const HeapGraph *graph, const bool *chosen, Label class_name);

/* For a cut of a whole class: finds how many more each place holds than in this shot. */
void cut_compare(Cut *cut, const HeapGraph *earlier);

/* Every owner that reaches the objects, by count. */
Holders find_owners_of(const HeapGraph *graph, const bool *chosen);

#endif
