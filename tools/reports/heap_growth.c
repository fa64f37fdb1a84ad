#include <inttypes.h>

#include "reports/advice.h"
#include "reports/heap.h"
#include "reports/leaks.h"
#include "reports/owners.h"
#include "reports/shots.h"
#include "reports/sites.h"

static int64_t count_growth(const Change *change) {
    return difference(change->counts[0], change->counts[1]);
}

static int compare_sizes(const void *left, const void *right) {
    return COMPARE(imaxabs(growth_of(right)), imaxabs(growth_of(left)));
}

static int compare_counts(const void *left, const void *right) {
    return COMPARE(imaxabs(count_growth(right)), imaxabs(count_growth(left)));
}

static int compare_count_growth(const void *left, const void *right) {
    return COMPARE(count_growth(right), count_growth(left));
}

/* JSON has all, by growth. A document has those that changed, either way, most first. */
static void add_classes(Out *out, const HeapGrowth *growth, const Filter *filter) {
    const Labels *labels = growth->shots[1].recording->labels;
    ARRAY(Change) changes = {0};
    for (size_t i = 0; i < growth->classes.count; i++) {
        const Change *change = &growth->classes.items[i];
        if ((out->json || growth_of(change) || count_growth(change)) &&
            filter_matches(filter, label_text(labels, change->name)))
            ARRAY_PUSH(changes, *change);
    }
    if (filter->by_count) ARRAY_SORT(changes, compare_count_growth);
    if (!out->json) ARRAY_SORT(changes, filter->by_count ? compare_counts : compare_sizes);
    out_heading(out, "Classes that changed: %s", format_count(changes.count).text);
    EACH_TOP_ROW (i, out, "classes", changes.count) {
        const Change *change = &changes.items[i];
        out_change(out, "growth", "Growth", growth_of(change), format_bytes);
        out_bytes(out, "bytes", "Own size", change->bytes[1]);
        out_change(out, "count_growth", "Growth", count_growth(change), format_count);
        out_count(out, "count", "Objects", change->counts[1]);
        out_name(out, "name", "Class", label_text(labels, change->name));
    }
}

static void add_site_cells(Out *out, const SiteTable *table, Sums sums) {
    (void)table;
    out_bytes(out, "bytes", "Size", sums.amount);
    out_count(out, "count", "Objects", sums.count);
}

static void add_survivors(Out *out, const HeapGrowth *growth, const Filter *filter) {
    const Recording *recording = growth->shots[1].recording;
    const Origins *origins = growth->origins;
    Tally costs = {0};
    Map verdicts = {0}; /* by class: 1 more than whether it matches */
    for (size_t i = 0; i < origins->survivors.rows.count; i++) {
        TallyRow row = origins->survivors.rows.items[i];
        uint64_t *verdict = map_insert(&verdicts, row.subkey);
        if (!*verdict)
            *verdict = 1u + filter_matches(filter, label_text(recording->labels, row.subkey));
        if (*verdict > 1) tally_add(&costs, row.key, row.subkey, row.sums);
    }
    out_heading(out, "Where the new objects that are still alive were made");
    if (lacks_backtraces(recording))
        out_note(out, "Sites were not recorded: %s.", explain_missing_sites(recording).text);
    if (!has_events_of(recording, TOPIC_MOVES))
        out_note(out, "Objects that have moved are missing here: %s.",
                 explain_absence(recording, TOPIC_MOVES).text);
    out_sites(out, "sites",
              &(SiteTable){recording, filter, &origins->stacks, &costs, "class", "Class",
                           .cells = add_site_cells});
    out_site_notes(out, recording, &origins->stacks, costs.total, "objects");
}

static void add_headlines(Out *out, const HeapGrowth *growth) {
    const HeapSummary *from = &growth->shots[0], *to = &growth->shots[1];
    const Recording *recording = to->recording;
    if (growth->leaks.list.count)
        out_remark(out, "%s", describe_leak(recording, growth->leaks.list.items, ""));
    else
        out_remark(out, "No place gained %s or more.", format_bytes(LEAST_LEAK).text);
    out_remark(out,
               "From shot %s at %s to shot %s at %s, the heap changed by %s and %s objects, to %s.",
               format_shot(from->shot).text, recording_moment(recording, from->shot->begin).text,
               format_shot(to->shot).text, recording_moment(recording, to->shot->begin).text,
               format_change(difference(from->bytes, to->bytes), format_bytes).text,
               format_change(difference(from->objects, to->objects), format_count).text,
               format_bytes(to->bytes).text);
    if (from->shot != to->shot) out_shot_caveats(out, recording, from->shot, (RootGaps){0});
    out_shot_caveats(out, recording, to->shot, to->gaps);
}

static void add_members(Out *out, const HeapGrowth *growth) {
    const HeapSummary *from = &growth->shots[0], *to = &growth->shots[1];
    if (!from->shot) out_null(out, "from");
    for (int side = !from->shot; side < 2; side++) {
        out_begin(out, side ? "to" : "from");
        out_shot_totals(out, &growth->shots[side]);
        out_end(out);
    }
    out_change(out, "growth", NULL, difference(from->bytes, to->bytes), NULL);
    out_change(out, "count_growth", NULL, difference(from->objects, to->objects), NULL);
    EACH_ROW (i, out, "owners", growth->owners.count) {
        const Change *change = &growth->owners.items[i];
        int side = change->owners[1] != NULL;
        Chain chain = chain_of(&growth->shots[side], change->owners[side], NULL);
        out_owner(out, to->recording->labels, change->owners[side]);
        out_chain(out, to->recording, &chain);
        out_bytes(out, "retained", NULL, change->bytes[1]);
        out_change(out, "growth", NULL, growth_of(change), NULL);
    }
    if (!growth->origins) out_null(out, "sites");
}

void report_heap_growth(Out *out, const HeapGrowth *growth, const Filter *filter) {
    const HeapSummary *from = &growth->shots[0], *to = &growth->shots[1];
    (out->json ? add_members : add_headlines)(out, growth);
    out_leaks(out, to->recording, &growth->leaks);
    add_classes(out, growth, filter);
    if (growth->origins)
        add_survivors(out, growth, filter);
    else if (from->shot && from->shot->number < to->shot->number)
        out_note(out, "Where the new objects were made is not known: %s.",
                 explain_absence(to->recording, TOPIC_ALLOCATIONS).text);
}
