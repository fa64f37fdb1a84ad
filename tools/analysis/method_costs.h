/* A profile summed by method. */
#ifndef ANALYSIS_METHOD_COSTS_H
#define ANALYSIS_METHOD_COSTS_H

#include "analysis/profile.h"

typedef struct MethodCost {
    Label method;
    Sums self;      /* of the stacks in which it is innermost */
    uint64_t total; /* the amount of those that hold it, each once however often it recurs */
} MethodCost;

/* The caller frees its items. */
typedef ARRAY(MethodCost) MethodCosts;

/* The methods that the request matches, in falling order of self and then total cost. */
MethodCosts method_costs_of(const Profile *profile, const ProfileRequest *request);

/* Puts them in falling order of total cost. */
void method_costs_rank_by_total(MethodCosts *costs);

#endif
