#include "reports/heap.h"

#include "reports/owners.h"
#include "reports/shots.h"

enum {
    /* Of more shots, a document lists the first and those up to the chosen one. */
    MOST_SHOTS_LISTED = 30,
    /* An owner's branches get lines of their own if several have this part of the heap. */
    MOST_PARTS = 4,
    LEAST_PART = 20
};

static void add_largest_holding(Out *out, const HeapSummary *summary) {
    const OwnerSummary *owner = summary->owners.items;
    if (summary->owners.count && owner->tier != TIER_UNREACHED && owner->trunk.branch_count)
        out_remark(out, "%s", describe_holding(summary, owner));
}

static void add_shots(Out *out, const HeapSummary *summary) {
    const Heapshots *shots = &summary->recording->heapshots;
    size_t count = shots->list.count;
    size_t shown = out->json ? count : (size_t)LESSER(count, GREATER(out->top, MOST_SHOTS_LISTED));
    size_t end = (size_t)LESSER(GREATER(summary->shot->number + 1, shown), count);
    out_heading(out, "Heapshots: %s", format_count(count).text);
    EACH_ROW_UP_TO (i, out, "shots", count, shown) {
        const Heapshot *shot = &shots->list.items[i ? end - shown + i : 0];
        out_shot(out, shot);
        out_count(out, NULL, "Shot", shot->number);
        out_moment(out, NULL, "Time", true, shot->begin);
        out_count(out, "objects", "Objects", shot->objects);
        out_bytes(out, "bytes", "Size", shot->bytes);
        out_words(out, NULL, "",
                  shot->state != HEAPSHOT_WHOLE ? heapshot_state_name(shot)
                  : !shot->objects              ? "empty"
                  : shot->is_at_exit            ? "at exit, without stacks and thread statics"
                                                : "");
    }
}

static void add_chains(Out *out, const HeapSummary *summary, const OwnerSummary *owner) {
    enum { AMOUNT_WIDTH = 11 };
    const char *heading = "Owner, and the chain that holds most";
    const char *name = describe_owner(summary->recording->labels, owner);
    Chain chain = chain_of(summary, owner, NULL);
    size_t parts = 0, used = text_width(name);
    while (parts < LESSER(owner->trunk.branch_count, MOST_PARTS) &&
           branch_at(summary, &owner->trunk, parts)->retained > summary->bytes / LEAST_PART)
        parts++;
    if (parts <= 1 && (used <= CELL_WIDTH / 2 || !chain.length)) {
        const char *links = describe_chain(summary->recording, &chain, CELL_WIDTH - used);
        out_sentence(out, NULL, heading, format_text("%s%s", name, links));
        return;
    }
    out_sentence(out, NULL, heading, name);
    for (size_t i = 0; i < GREATER(parts, 1); i++) {
        chain = chain_of(summary, owner, branch_at(summary, &owner->trunk, i));
        const char *links =
            describe_chain(summary->recording, &chain, CELL_WIDTH - AMOUNT_WIDTH - 1);
        out_further(out, "%*s %s", AMOUNT_WIDTH, format_bytes(chain.links[0]->retained).text,
                    links + (*links == ' '));
    }
}

static void add_owners(Out *out, const HeapSummary *summary) {
    const OwnerSummary *owners = summary->owners.items;
    size_t count = summary->owners.count;
    while (!out->json && count && !owners[count - 1].trunk.retained) count--;
    out_heading(out, "Owners: %s", format_count(count).text);
    EACH_TOP_ROW (i, out, "owners", count) {
        Chain chain = chain_of(summary, &owners[i], NULL);
        out_owner(out, summary->recording->labels, &owners[i]);
        out_chain(out, summary->recording, &chain);
        out_bytes(out, "retained", "Retained", owners[i].trunk.retained);
        out_share(out, "Share", owners[i].trunk.retained, summary->bytes);
        if (!out->json) add_chains(out, summary, &owners[i]);
        out_kind_note(out, owners[i].kind);
    }
}

static int compare_counts(const void *left, const void *right) {
    return COMPARE(((const ClassSummary *)right)->count, ((const ClassSummary *)left)->count);
}

static void add_classes(Out *out, const HeapSummary *summary, const Filter *filter) {
    const Labels *labels = summary->recording->labels;
    ARRAY(ClassSummary) classes = {0};
    for (size_t i = 0; i < summary->classes.count; i++)
        if (filter_matches(filter, label_text(labels, summary->classes.items[i].name)))
            ARRAY_PUSH(classes, summary->classes.items[i]);
    if (filter->by_count) ARRAY_SORT(classes, compare_counts);
    out_heading(out, "Classes%s: %s", filter->matches.count ? " that match" : "",
                format_count(classes.count).text);
    EACH_TOP_ROW (i, out, "classes", classes.count) {
        out_bytes(out, "retained", "Retained", classes.items[i].retained);
        out_bytes(out, "bytes", "Own size", classes.items[i].bytes);
        out_count(out, "count", "Objects", classes.items[i].count);
        out_name(out, "name", "Class", label_text(labels, classes.items[i].name));
    }
}

void report_heap(Out *out, const HeapSummary *summary, const Filter *filter) {
    const Recording *recording = summary->recording;
    out_shot_totals(out, summary);
    out_remark(out, "Shot %s has %s in %s object%s.%s", format_shot(summary->shot).text,
               format_bytes(summary->bytes).text, format_count(summary->objects).text,
               plural(summary->objects), explain_rounding(recording, summary->bytes));
    if (!out_shot_caveats(out, recording, summary->shot, summary->gaps) && !out->json)
        add_largest_holding(out, summary);
    add_shots(out, summary);
    add_owners(out, summary);
    add_classes(out, summary, filter);
    if (summary->dangling_references || summary->repeated_objects)
        out_note(out, "Left out: %s reference%s to no object in the shot, and %s repeated object%s",
                 format_count(summary->dangling_references).text,
                 plural(summary->dangling_references), format_count(summary->repeated_objects).text,
                 plural(summary->repeated_objects));
}
