#include "formats/short_names.h"
#include "reports/heap.h"
#include "reports/owners.h"

/* With --top N, the text leaves out what has less than 1 / (5 * N) of the largest tree. */
enum { FINENESS = 5, NAME_WIDTH = 92 };

typedef struct TreeView {
    const HeapSummary *summary;
    Table *table;
    uint64_t total, least;
    bool has_left_out;
} TreeView;

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST_BRANCH */
static void add_branches(TreeView *view, const Branch *parent, int depth) {
    for (size_t i = 0; i < parent->branch_count; i++) {
        const Branch *branch = branch_at(view->summary, parent, i);
        view->has_left_out |= branch->retained < view->least;
        if (branch->retained < view->least) return;
        char *name = shorten_name(label_text(view->summary->recording->labels, branch->class_name),
                                  (size_t)(NAME_WIDTH - 2 * depth));
        table_value(view->table, format_bytes(branch->retained));
        table_value(view->table, format_share(branch->retained, view->total));
        table_value(view->table, format_count(branch->count));
        table_format(view->table, "%*s%s", 2 * depth, "", name);
        release(name);
        add_branches(view, branch, depth + 1);
    }
}

void report_owner_trees(Document *document, const HeapSummary *summary, const OwnerChoice *owners,
                        uint64_t top) {
    TreeView view = {.summary = summary, .least = owners->items[0].trunk.retained / FINENESS / top};
    add_shot_caveats(document, summary->recording, summary->shot, summary->gaps, summary->bytes);
    for (size_t i = 0; i < owners->count; i++) {
        const OwnerSummary *owner = &owners->items[i];
        view.total = owner->trunk.retained;
        view.has_left_out |= view.total && (i == top || view.total < view.least);
        if (i == top || view.total < view.least) break;
        char *name = describe_owner(summary->recording->labels, owner);
        document_heading(document, "Shot %s: %s %s %s", format_shot(summary->shot).text,
                         format_bytes(view.total).text,
                         owner->holder_count ? "is" : "is retained by", name);
        release(name);
        add_kind_note(document, owner->kind);
        if (!view.total || branch_at(summary, &owner->trunk, 0)->retained < view.least) continue;
        view.table = document_table(document, "rrrn", "Retained|Share|Objects|Class");
        add_branches(&view, &owner->trunk, 0);
    }
    if (view.has_left_out)
        document_note(document, "What has less than %s is left out; a larger --top shows more.",
                      format_bytes(view.least).text);
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST_BRANCH */
static void write_branches(Json *json, const HeapSummary *summary, const Branch *parent) {
    json_begin_array(json, "children");
    for (size_t i = 0; i < parent->branch_count; i++) {
        json_begin_object(json, NULL);
        write_branch(json, summary->recording->labels, branch_at(summary, parent, i));
        write_branches(json, summary, branch_at(summary, parent, i));
        json_end_object(json);
    }
    json_end_array(json);
}

void report_owner_trees_json(Json *json, const char *key, const HeapSummary *summary,
                             const OwnerChoice *owners) {
    json_begin_object(json, key);
    write_shot_totals(json, summary);
    json_begin_array(json, "owners");
    for (size_t i = 0; i < owners->count; i++) {
        json_begin_object(json, NULL);
        write_owner(json, summary->recording->labels, &owners->items[i]);
        json_unsigned(json, "retained", owners->items[i].trunk.retained);
        write_branches(json, summary, &owners->items[i].trunk);
        json_end_object(json);
    }
    json_end_array(json);
    json_end_object(json);
}
