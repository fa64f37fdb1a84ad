#include "heap/growth.h"

/* A chain ends where no class has even this part of its growth: a tenth. */
enum { LEAST_PART_OF_GROWTH = 10 };

static Label label_in_second(const HeapGrowth *growth, int side, Label name) {
    Labels *own = growth->shots[side].recording->labels;
    Labels *second = growth->shots[1].recording->labels;
    return own == second ? name : label_of_text(second, label_text(own, name));
}

static int compare_changes(const void *left, const void *right) {
    return COMPARE(growth_of(right), growth_of(left));
}

/* -- Sets that gained or lost a holder -- */

/* A set that is in one shot only is known by the class of its largest branch and one of its
   holders. */
static uint64_t key_of_set(const HeapGrowth *growth, int side, const OwnerSummary *set, size_t i) {
    Label head = branch_at(&growth->shots[side], &set->trunk, 0)->class_name;
    return (uint64_t)label_in_second(growth, side, head) << 32 |
           label_in_second(growth, side, i ? set->holders[i - 1] : set->main_holder);
}

static size_t count_keys(const Change *change, int side) {
    const OwnerSummary *set = change->owners[side];
    return set && set->holder_count && !change->owners[!side] ? set->holder_count + 1 : 0;
}

/* A passing timer that reaches a large structure changes its set, and must not make it look new.
   Each shot's sets come largest first, and are paired in that order. */
static void join_renamed_sets(HeapGrowth *growth) {
    Change *changes = growth->owners.items;
    Map vanished = {0};
    size_t kept = 0;
    for (size_t i = growth->owners.count; i--;)
        for (size_t k = 0; k < count_keys(&changes[i], 0); k++)
            *map_insert(&vanished, key_of_set(growth, 0, changes[i].owners[0], k)) = i;
    for (size_t i = 0; i < growth->owners.count; i++) {
        for (size_t k = 0; k < count_keys(&changes[i], 1); k++) {
            const uint64_t *old =
                map_find(&vanished, key_of_set(growth, 1, changes[i].owners[1], k));
            if (!old || !changes[*old].owners[0]) continue;
            changes[i].owners[0] = changes[*old].owners[0];
            changes[i].bytes[0] = changes[*old].bytes[0];
            changes[*old].owners[0] = NULL;
        }
    }
    for (size_t i = 0; i < growth->owners.count; i++)
        if (changes[i].owners[0] || changes[i].owners[1]) changes[kept++] = changes[i];
    growth->owners.count = kept;
    map_free(&vanished);
}

/* -- Owners and classes -- */

static Label family_of(const HeapGrowth *growth, const Change *change) {
    int side = change->owners[1] != NULL;
    return label_in_second(growth, side, change->owners[side]->main_holder);
}

/* The owners are sorted, so a family's last shrank most. */
static void sum_families(HeapGrowth *growth) {
    KEYED(Change) families = {0};
    Change *first = growth->owners.items, *end = first + growth->owners.count;
    for (const Change *change = first; change < end; change++) {
        Change *family = KEYED_ITEM(families, family_of(growth, change), (Change){0});
        family->family_growth += growth_of(change);
        if (growth_of(change) < 0) family->donor = change->owners[0];
    }
    for (Change *change = first; change < end; change++) {
        const Change *family = KEYED_FIND(families, family_of(growth, change));
        change->family_growth = family->family_growth;
        change->donor = family->donor;
    }
    KEYED_FREE(families);
}

void heap_growth_compare(HeapGrowth *growth) {
    KEYED(Change) owners = {0}, classes = {0};
    for (int side = 0; side < 2; side++) {
        const HeapSummary *summary = &growth->shots[side];
        for (size_t i = 0; i < summary->owners.count; i++) {
            const OwnerSummary *owner = &summary->owners.items[i];
            Label name = label_in_second(growth, side, owner->name);
            Change *change = KEYED_ITEM(owners, name, (Change){.name = name});
            change->bytes[side] += owner->trunk.retained;
            if (!change->owners[side]) change->owners[side] = owner;
        }
        for (size_t i = 0; i < summary->classes.count; i++) {
            const ClassSummary *class = &summary->classes.items[i];
            Label name = label_in_second(growth, side, class->name);
            Change *change = KEYED_ITEM(classes, name, (Change){.name = name});
            change->counts[side] = class->count;
            change->bytes[side] = class->bytes;
        }
    }
    growth->owners = (Changes){owners.items, owners.count, owners.capacity};
    growth->classes = (Changes){classes.items, classes.count, classes.capacity};
    map_free(&owners.indexes);
    map_free(&classes.indexes);
    join_renamed_sets(growth);
    ARRAY_SORT(growth->owners, compare_changes);
    ARRAY_SORT(growth->classes, compare_changes);
    sum_families(growth);
}

void heap_growth_free(HeapGrowth *growth) {
    heap_summary_free(&growth->shots[0]);
    heap_summary_free(&growth->shots[1]);
    release(growth->owners.items);
    release(growth->classes.items);
    if (growth->has_origins) origins_free(&growth->origins);
}

/* -- Within an owner -- */

static int compare_branch_changes(const void *left, const void *right) {
    const BranchChange *a = left, *b = right;
    return COMPARE(b->growth, a->growth);
}

BranchChanges compare_branches_under(const HeapGrowth *growth, BranchChange parent) {
    BranchChanges changes = {0};
    Map places = {0};
    for (size_t i = 0; parent.before && i < parent.before->branch_count; i++) {
        Label name = branch_at(&growth->shots[0], parent.before, i)->class_name;
        *map_insert(&places, label_in_second(growth, 0, name)) = i;
    }
    for (size_t i = 0; i < parent.after->branch_count; i++) {
        const Branch *after = branch_at(&growth->shots[1], parent.after, i);
        const uint64_t *place = parent.before ? map_find(&places, after->class_name) : NULL;
        const Branch *before =
            place ? branch_at(&growth->shots[0], parent.before, (size_t)*place) : NULL;
        int64_t bytes = difference(before ? before->retained : 0, after->retained);
        ARRAY_PUSH(changes, (BranchChange){before, after, bytes});
    }
    map_free(&places);
    ARRAY_SORT(changes, compare_branch_changes);
    return changes;
}

Chain chain_of_growth(const HeapGrowth *growth, BranchChange first) {
    Chain chain = {0};
    BranchChange link = first;
    while (chain_extend(&chain, &growth->shots[1], link.after) && link.after->branch_count) {
        BranchChanges changes = compare_branches_under(growth, link);
        link = changes.items[0];
        release(changes.items);
        if (link.growth <= first.growth / LEAST_PART_OF_GROWTH) break;
    }
    return chain;
}
