#include "profile/neighbours.h"

#include "base/name_fit.h"

/* Where the method is on a stack. */
typedef struct Place {
    bool is_on_stack;
    Label caller, callee;
} Place;

static bool *choose_methods(Neighbours *neighbours, const Stacks *stacks, const char *name) {
    bool *is_seen = allocate(stacks->labels->texts.count + 1, sizeof *is_seen);
    bool *is_chosen = allocate(stacks->labels->texts.count + 1, sizeof *is_chosen);
    for (StackId stack = 1; stack < stacks->frames.count; stack++) {
        Label method = stack_top(stacks, stack).method;
        if (is_seen[method]) continue;
        is_seen[method] = true;
        is_chosen[method] = name_contains(label_text(stacks->labels, method), name);
        if (is_chosen[method]) ARRAY_PUSH(neighbours->methods, method);
    }
    return is_chosen;
}

Neighbours neighbours_of(const Profile *profile, const char *name) {
    const Stacks *stacks = &profile->stacks;
    Neighbours neighbours = {0};
    const bool *is_chosen = choose_methods(&neighbours, stacks, name);
    Place *places = allocate(stacks->frames.count, sizeof *places);
    for (StackId stack = 1; stack < stacks->frames.count; stack++) {
        Frame top = stack_top(stacks, stack);
        Place place = places[top.caller];
        if (is_chosen[top.method] && !place.is_on_stack)
            place = (Place){true, .caller = stack_top(stacks, top.caller).site};
        else if (is_chosen[top.method])
            place.callee = NO_LABEL;
        else if (!place.callee || label_is(stacks->labels, place.callee, IS_WRAPPER))
            place.callee = top.method;
        places[stack] = place;
    }
    for (size_t i = 0; i < profile->costs.rows.count; i++) {
        const TallyRow *row = &profile->costs.rows.items[i];
        if (!places[row->key].is_on_stack) continue;
        tally_add(&neighbours.callers, places[row->key].caller, NO_LABEL, row->sums);
        tally_add(&neighbours.callees, places[row->key].callee, NO_LABEL, row->sums);
    }
    tally_rank(&neighbours.callers, ranking_of(profile->filter));
    tally_rank(&neighbours.callees, ranking_of(profile->filter));
    return neighbours;
}
