/* Folded stacks: a line for each, with its frames from the root, joined by ';', then its cost. */
#ifndef OUTPUT_FOLDED_H
#define OUTPUT_FOLDED_H

#include "analysis/profile.h"

/* An allocation's class is its last frame. */
void write_folded(FILE *out, const Profile *profile);

#endif
