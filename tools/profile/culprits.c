#include "profile/culprits.h"

/* For each stack, the first method outside the user's code that its culprit called. A wrapper
   counts only if nothing else is beneath it. */
static Label *library_entries(const Stacks *stacks) {
    Label *entries = allocate(stacks->frames.count, sizeof *entries);
    for (StackId stack = 1; stack < stacks->frames.count; stack++) {
        Frame top = stack_top(stacks, stack);
        Label outer = entries[top.caller];
        if (top.own == top.method) continue;
        entries[stack] = outer && !label_is(stacks->labels, outer, IS_WRAPPER) ? outer : top.method;
    }
    return entries;
}

/* The keys of `parts` are a culprit's method and a part's name. */
static Part *largest_parts(const Tally *parts, const Labels *labels) {
    Part *by_method = allocate(labels->texts.count + 1, sizeof *by_method);
    for (size_t i = 0; i < parts->rows.count; i++) {
        const TallyRow *row = &parts->rows.items[i];
        if (row->subkey && row->sums.amount > by_method[row->key].amount)
            by_method[row->key] = (Part){row->subkey, row->sums.amount};
    }
    return by_method;
}

Culprits culprits_of(const Profile *profile) {
    const Stacks *stacks = &profile->stacks;
    Label *entries = library_entries(stacks);
    uint64_t *beneath = allocate(stacks->labels->texts.count + 1, sizeof *beneath);
    Tally methods = {0}, callees = {0}, subjects = {0};
    for (size_t i = 0; i < profile->costs.rows.count; i++) {
        const TallyRow *row = &profile->costs.rows.items[i];
        Label own = stack_top(stacks, row->key).own;
        if (!own) continue;
        tally_add(&methods, own, NO_LABEL, row->sums);
        tally_add(&callees, own, entries[row->key], row->sums);
        tally_add(&subjects, own, row->subkey, row->sums);
        if (entries[row->key]) beneath[own] = add_capped(beneath[own], row->sums.amount);
    }
    release(entries);
    tally_rank(&methods, ranking_of(profile->filter));
    Part *callee = largest_parts(&callees, stacks->labels);
    Part *subject = largest_parts(&subjects, stacks->labels);
    Culprits culprits = {0};
    for (size_t i = 0; i < methods.rows.count; i++) {
        Label own = methods.rows.items[i].key;
        ARRAY_PUSH(culprits, (Culprit){own, methods.rows.items[i].sums, beneath[own], callee[own],
                                       subject[own]});
    }
    return culprits;
}
