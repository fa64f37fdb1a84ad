/* The commonest real path from a place to some of the objects that it holds. */
#ifndef HEAP_ROUTES_H
#define HEAP_ROUTES_H

#include "heap/places.h"

/* A longer route leaves out steps. */
enum { MOST_STEPS = 40 };

/* All but `node` outlives the graph. */
typedef struct Step {
    uint32_t node;     /* one that is reached this way */
    Label name;        /* the node's */
    Field field;       /* that leads here, unless this is the first */
    bool repeats;      /* it stands for one or more further objects of the class before */
    bool follows_gap;  /* steps before it were left out */
    bool follows_loop; /* likewise, but they only led back to the class before */
    int64_t more;      /* in a leak: how many of its class the place gained, if that is telling */
} Step;

/* The first step is the holder. It is empty if there is no way. */
typedef ARRAY(Step) Route;

/* Starts as all zero but for `places`. */
typedef struct RouteFinder {
    const Places *places;
    uint32_t
        start_count; /* after find_route: how many holders the ways that were looked at begin in */
    /* Private. */
    uint32_t *parents;
    Numbers reached;
} RouteFinder;

/* The objects to arrive at: those with a flag, or else those of the class that count for the
   place, and not for the other. */
typedef struct Destination {
    const bool *flags;
    Label class_name;
    uint32_t other_place; /* from 1, or 0 for none */
} Destination;

/* Takes time for what the place holds; with `goes_anywhere`, for all that may be held. */
Route find_route(RouteFinder *finder, uint32_t place, Destination to, bool goes_anywhere);
void route_finder_free(RouteFinder *finder);

bool is_destination(const Places *places, uint32_t place, Destination to, uint32_t object);

#endif
