/* A profile summed by method. */
#ifndef PROFILE_METHOD_COSTS_H
#define PROFILE_METHOD_COSTS_H

#include "profile/profile.h"

typedef struct MethodCost {
    Label method;
    Sums self;      /* of the stacks in which it is innermost */
    uint64_t total; /* the amount of those that hold it, each once however often it recurs */
} MethodCost;

typedef ARRAY(MethodCost) MethodCosts;

/* The methods that the filter matches, in falling order of self cost or count, and then of total.
 */
MethodCosts method_costs_of(const Profile *profile);

/* Puts them in falling order of total cost. */
void method_costs_rank_by_total(MethodCosts *costs);

/* Of a profile of calls, the user's method with the greatest total among those that were called
   more than once and that the compiler did not make; or NULL. */
const char *costliest_repeated_method(const Profile *profile);

#endif
