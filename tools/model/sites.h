/* Costs by stack, summed by where they arose. */
#ifndef MODEL_SITES_H
#define MODEL_SITES_H

#include "model/filter.h"
#include "model/stacks.h"
#include "model/tally.h"

typedef struct Site {
    Label method;  /* NO_LABEL if there is none */
    Label subject; /* such as the class that was allocated */
    Sums sums;
    /* The nearest method in the user's own assemblies, which can be the site itself. Of several,
       this is the one that most comes from. */
    Label caller;
    Sums from_caller;
    size_t caller_count;
} Site;

typedef ARRAY(Site) Sites;

/* The keys of `costs` are a StackId and a subject. With `splits_callers`, a site has a row for each
   of its callers. */
Sites sum_by_site(const Stacks *stacks, const Tally *costs, Ranking ranking, bool splits_callers);

/* For each stack, itself from the innermost frame that the filter matches and that has none of the
   traits `passed_over`. The caller releases the result. */
StackId *trim_to_matches(Stacks *stacks, const Filter *filter, unsigned passed_over);

/* Gives each cost to its trimmed stack, and ranks them. If the filter has matches, costs whose
   stacks have none go to `unmatched`. */
void charge_matches(Tally *costs, const StackId *trimmed, const Filter *filter, Sums *unmatched);

/* The ranked costs, but with one row for stacks that are alike as far as stack_list_frames goes.
   The result may share its rows with `costs`. */
Tally merge_deep_stacks(const Stacks *stacks, const Tally *costs, Ranking ranking);

static inline Ranking ranking_of(const Filter *filter) {
    return filter->by_count ? BY_COUNT : BY_AMOUNT;
}

/* What the filter needs of each backtrace. */
static inline StackDepth depth_of(const Filter *filter) {
    return filter->shows_stacks || filter->matches.count ? WHOLE_STACKS : AS_FAR_AS_SITES;
}

#endif
