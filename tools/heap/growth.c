#include "heap/growth.h"

static int compare_changes(const void *left, const void *right) {
    return COMPARE(growth_of(right), growth_of(left));
}

void heap_growth_compare(HeapGrowth *growth) {
    for (int side = 0; side < 2; side++) {
        const HeapSummary *summary = &growth->shots[side];
        for (size_t i = 0; i < summary->owners.count; i++) {
            const OwnerSummary *owner = &summary->owners.items[i];
            Change *change = KEYED_ITEM(growth->owners, owner->name, (Change){.name = owner->name});
            change->bytes[side] += owner->trunk.retained;
            if (!change->owners[side]) change->owners[side] = owner;
        }
        for (size_t i = 0; i < summary->classes.count; i++) {
            const ClassSummary *class = &summary->classes.items[i];
            Change *change =
                KEYED_ITEM(growth->classes, class->name, (Change){.name = class->name});
            change->counts[side] = class->count;
            change->bytes[side] = class->bytes;
        }
    }
    ARRAY_SORT(growth->owners, compare_changes);
    ARRAY_SORT(growth->classes, compare_changes);
}
