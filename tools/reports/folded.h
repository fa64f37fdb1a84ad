/* Folded stacks: a line for each, with its frames from the root, joined by ';', then its cost. */
#ifndef REPORTS_FOLDED_H
#define REPORTS_FOLDED_H

#include "profile/profile.h"

/* An allocation's class is its last frame. With the filter's by_count, the cost is the count. */
void write_folded(FILE *out, const Profile *profile);

#endif
