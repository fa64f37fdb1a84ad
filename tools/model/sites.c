#include "model/sites.h"

static int compare_amounts(const void *left, const void *right) {
    return compare_sums(((const Site *)left)->sums, ((const Site *)right)->sums, BY_AMOUNT);
}

static int compare_counts(const void *left, const void *right) {
    return compare_sums(((const Site *)left)->sums, ((const Site *)right)->sums, BY_COUNT);
}

Sites sum_by_site(const Stacks *stacks, const Tally *costs, Ranking ranking, bool splits_callers) {
    KEYED(Site) places = {0};
    Tally by_caller = {0}; /* by a place's index, and a caller */
    Sites sites = {0};
    for (size_t i = 0; i < costs->rows.count; i++) {
        const TallyRow *row = &costs->rows.items[i];
        Frame top = stack_top(stacks, row->key);
        sums_add(&KEYED_ITEM(places, (uint64_t)top.site << 32 | row->subkey,
                             (Site){.method = top.site, .subject = row->subkey})
                      ->sums,
                 row->sums);
        tally_add(&by_caller, (uint32_t)places.at, top.own, row->sums);
    }
    tally_rank(&by_caller, ranking);
    for (size_t i = 0; places.items && i < by_caller.rows.count; i++) {
        const TallyRow *row = &by_caller.rows.items[i];
        Site *place = &places.items[row->key];
        Site split = {place->method, place->subject, row->sums, row->subkey, row->sums, 1};
        if (splits_callers) ARRAY_PUSH(sites, split);
        if (place->caller_count++) continue;
        place->caller = row->subkey;
        place->from_caller = row->sums;
    }
    for (size_t i = 0; i < places.count && !splits_callers; i++) ARRAY_PUSH(sites, places.items[i]);
    ARRAY_SORT(sites, ranking == BY_COUNT ? compare_counts : compare_amounts);
    tally_free(&by_caller);
    KEYED_FREE(places);
    return sites;
}

StackId *trim_to_matches(Stacks *stacks, const Filter *filter, unsigned passed_over) {
    enum { UNSEEN, CHARGED, PASSED };
    uint8_t *verdicts = allocate(stacks->labels->texts.count + 1, 1);
    StackId *trimmed = allocate(stacks->frames.count, sizeof *trimmed);
    for (StackId stack = 1; stack < stacks->frames.count; stack++) {
        Frame top = stack_top(stacks, stack);
        if (verdicts[top.method] == UNSEEN)
            verdicts[top.method] = filter_matches(filter, label_text(stacks->labels, top.method)) &&
                                           !label_is(stacks->labels, top.method, passed_over)
                                       ? CHARGED
                                       : PASSED;
        trimmed[stack] = verdicts[top.method] == CHARGED ? stack : trimmed[top.caller];
    }
    release(verdicts);
    return trimmed;
}

void charge_matches(Tally *costs, const StackId *trimmed, const Filter *filter, Sums *unmatched) {
    Tally charged = {0};
    map_free(&costs->rows.indexes);
    map_reserve(&charged.rows.indexes, costs->rows.count);
    for (size_t i = 0; i < costs->rows.count; i++) {
        const TallyRow *row = &costs->rows.items[i];
        if (trimmed[row->key] || !filter->matches.count)
            tally_add(&charged, trimmed[row->key], row->subkey, row->sums);
        else
            sums_add(unmatched, row->sums);
    }
    tally_free(costs);
    tally_rank(&charged, ranking_of(filter));
    *costs = charged;
}

/* The same for all stacks that are listed alike, or 0 for one that is listed whole. */
static uint64_t key_of_deep_stack(const Stacks *stacks, const uint32_t *depths, StackId stack) {
    uint64_t key = 0;
    for (size_t i = 0; i < STACK_FRAME_LIMIT && depths[stack] + i >= STACK_FRAME_LIMIT; i++) {
        key = hash_number(key + stack_top(stacks, stack).method);
        stack = stack_top(stacks, stack).caller;
    }
    return key;
}

Tally merge_deep_stacks(const Stacks *stacks, const Tally *costs, Ranking ranking) {
    uint32_t *depths = allocate(stacks->frames.count, sizeof *depths), deepest = 0;
    for (StackId stack = 1; stack < stacks->frames.count; stack++) {
        depths[stack] = depths[stack_top(stacks, stack).caller] + 1;
        deepest = GREATER(deepest, depths[stack]);
    }
    KEYED(StackId) firsts = {0};
    Tally merged = {0};
    for (size_t i = 0; i < costs->rows.count && deepest > STACK_FRAME_LIMIT; i++) {
        TallyRow row = costs->rows.items[i];
        uint64_t key = key_of_deep_stack(stacks, depths, row.key);
        tally_add(&merged, key ? *KEYED_ITEM(firsts, key, row.key) : row.key, row.subkey, row.sums);
    }
    release(depths);
    tally_rank(&merged, ranking);
    return merged.rows.count ? merged : *costs;
}
