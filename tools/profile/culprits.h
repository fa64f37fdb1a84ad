/* A profile summed by the user's methods: each with the cost of the library beneath it. */
#ifndef PROFILE_CULPRITS_H
#define PROFILE_CULPRITS_H

#include "profile/profile.h"

/* The largest part of a culprit's cost in some respect; NO_LABEL if it has none. */
typedef struct Part {
    Label name;
    uint64_t amount;
} Part;

typedef struct Culprit {
    Label method;
    Sums sums;
    uint64_t beneath; /* the part of the amount that is in the library or the runtime */
    Part callee;      /* the method of theirs through which it goes */
    Part subject;     /* such as the class that was allocated */
} Culprit;

typedef ARRAY(Culprit) Culprits;

/* Ranked. A cost with none of the user's methods on its stack has no culprit. */
Culprits culprits_of(const Profile *profile);

#endif
