#include "profile/method_costs.h"

#include "base/readable.h"

#include <stdlib.h>

/* A stack, as a node of the tree of calls. */
typedef struct Node {
    uint64_t amount; /* with that of its callees */
    StackId first_callee, next_sibling;
} Node;

static Node *make_tree(const Profile *profile) {
    const Stacks *stacks = &profile->stacks;
    Node *nodes = allocate(stacks->frames.count, sizeof *nodes);
    for (size_t i = 0; i < profile->costs.rows.count; i++) {
        const TallyRow *row = &profile->costs.rows.items[i];
        nodes[row->key].amount = add_capped(nodes[row->key].amount, row->sums.amount);
    }
    for (StackId stack = (StackId)stacks->frames.count - 1; stack != EMPTY_STACK; stack--) {
        Node *caller = &nodes[stack_top(stacks, stack).caller];
        caller->amount = add_capped(caller->amount, nodes[stack].amount);
        nodes[stack].next_sibling = caller->first_callee;
        caller->first_callee = stack;
    }
    return nodes;
}

/* Walks the tree depth first, and credits a method only with its outermost frame on each path. */
static void add_totals(const Profile *profile, MethodCost *by_label) {
    const Stacks *stacks = &profile->stacks;
    Node *nodes = make_tree(profile);
    uint32_t *times_on_path = allocate(stacks->labels->texts.count + 1, sizeof *times_on_path);
    StackId stack = EMPTY_STACK, next = nodes[EMPTY_STACK].first_callee;
    while (next || stack) {
        if (next) {
            stack = next;
            Label method = stack_top(stacks, stack).method;
            if (times_on_path[method]++ == 0)
                by_label[method].total = add_capped(by_label[method].total, nodes[stack].amount);
            next = nodes[stack].first_callee;
        } else {
            times_on_path[stack_top(stacks, stack).method]--;
            next = nodes[stack].next_sibling;
            stack = stack_top(stacks, stack).caller;
        }
    }
    release(times_on_path);
    release(nodes);
}

static int compare_totals(const void *left, const void *right) {
    return COMPARE(((const MethodCost *)right)->total, ((const MethodCost *)left)->total);
}

static int compare_self(const void *left, const void *right) {
    const MethodCost *a = left, *b = right;
    return a->self.amount != b->self.amount ? COMPARE(b->self.amount, a->self.amount)
                                            : compare_totals(a, b);
}

static int compare_counts(const void *left, const void *right) {
    return COMPARE(((const MethodCost *)right)->self.count, ((const MethodCost *)left)->self.count);
}

MethodCosts method_costs_of(const Profile *profile) {
    const Labels *labels = profile->stacks.labels;
    MethodCost *by_label = allocate(labels->texts.count + 1, sizeof *by_label);
    for (size_t i = 0; i < profile->costs.rows.count; i++) {
        const TallyRow *row = &profile->costs.rows.items[i];
        sums_add(&by_label[stack_top(&profile->stacks, row->key).method].self, row->sums);
    }
    add_totals(profile, by_label);

    MethodCosts costs = {0};
    for (Label label = 1; label <= labels->texts.count; label++) {
        MethodCost cost = by_label[label];
        cost.method = label;
        if ((cost.total || cost.self.count) &&
            filter_matches(profile->filter, label_text(labels, label)))
            ARRAY_PUSH(costs, cost);
    }
    release(by_label);
    ARRAY_SORT(costs, compare_self);
    if (profile->filter->by_count) ARRAY_SORT(costs, compare_counts);
    return costs;
}

void method_costs_rank_by_total(MethodCosts *costs) {
    ARRAY_SORT(*costs, compare_totals);
}

const char *costliest_repeated_method(const Profile *profile) {
    Labels *labels = profile->stacks.labels;
    MethodCosts costs = method_costs_of(profile);
    method_costs_rank_by_total(&costs);
    for (size_t i = 0; i < costs.count; i++) {
        const char *name = label_text(labels, costs.items[i].method);
        if (costs.items[i].self.count > 1 && !label_is(labels, costs.items[i].method, IS_FOREIGN) &&
            !make_readable(name))
            return name;
    }
    return NULL;
}
