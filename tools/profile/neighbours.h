/* The callers and the callees of one method, with the part of its cost that each stands for. */
#ifndef PROFILE_NEIGHBOURS_H
#define PROFILE_NEIGHBOURS_H

#include "profile/profile.h"

/* A cost counts once, however often the method recurs on its stack: for the caller of its outermost
   frame, and for the callee of its innermost. So each tally adds up to the method's total. */
typedef struct Neighbours {
    ARRAY(Label) methods; /* all that answer to the name, such as overloads */
    Tally callers;        /* ranked, by Label; NO_LABEL where the stack has no caller */
    Tally callees;        /* likewise; NO_LABEL for the method's own cost */
} Neighbours;

/* The profile has whole stacks. */
Neighbours neighbours_of(const Profile *profile, const char *name);

#endif
