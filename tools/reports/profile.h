/* What `mlpd cpu` and `mlpd alloc` both show: the user's methods, and one method's neighbours. */
#ifndef REPORTS_PROFILE_H
#define REPORTS_PROFILE_H

#include "formats/out.h"
#include "model/distortion.h"
#include "profile/culprits.h"
#include "profile/neighbours.h"

/* Of a profile's amounts: bytes, a number of samples, or a time in calls. */
Unit *unit_of_profile(ProfileKind kind);

#define OVERHEAD_CAUSE "profiler overhead"

/* Makes it a finding if the profiler's logging has stretched the times. */
void find_distortion(Out *out, const Recording *recording, Distortion distortion);

/* An amount and its share of the profile; for allocations, their number too. */
void out_cost(Out *out, const Profile *profile, const char *key, const char *heading, Sums sums);

/* The list `own_methods`. */
void out_culprits(Out *out, const Profile *profile, const Culprits *culprits);

/* Words for the end of a sentence, such as ", 72.0% of it in Regex:.ctor"; "" unless most of the
   culprit's cost is beneath it. */
const char *describe_callee(const Profile *profile, const Culprit *culprit);

void report_neighbours(Out *out, const Profile *profile, const Neighbours *neighbours);

#endif
