#include "formats/short_names.h"
#include "reports/heap.h"
#include "reports/owners.h"
#include "reports/shots.h"

/* With --top N, the text leaves out what has less than 1 / (5 * N) of the largest tree. */
enum { FINENESS = 5, NAME_WIDTH = 80 };

typedef struct Line {
    const Branch *branch;
    int depth;
} Line;

typedef struct TreeView {
    const HeapSummary *summary;
    ARRAY(Line) lines;
    uint64_t least;
    bool has_left_out;
} TreeView;

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST_BRANCH */
static void list_lines(TreeView *view, const Branch *parent, int depth) {
    for (size_t i = 0; i < parent->branch_count; i++) {
        const Branch *branch = branch_at(view->summary, parent, i);
        view->has_left_out |= branch->retained < view->least;
        if (branch->retained < view->least) return;
        ARRAY_PUSH(view->lines, (Line){branch, depth});
        list_lines(view, branch, depth + 1);
    }
}

static void add_tree(Out *out, TreeView *view, const OwnerSummary *owner) {
    const Recording *recording = view->summary->recording;
    out_heading(out, "Shot %s: %s %s %s", format_shot(view->summary->shot).text,
                format_bytes(owner->trunk.retained).text,
                owner->holder_count ? "is" : "is retained by",
                describe_owner(recording->labels, owner));
    out_kind_note(out, owner->kind);
    view->lines.count = 0;
    list_lines(view, &owner->trunk, 0);
    EACH_ROW (i, out, NULL, view->lines.count) {
        const Branch *branch = view->lines.items[i].branch;
        const char *field = field_suffix(recording, branch->field);
        int indent = 2 * view->lines.items[i].depth;
        out_bytes(out, NULL, "Retained", branch->retained);
        out_share(out, "Share", branch->retained, owner->trunk.retained);
        out_count(out, NULL, "Objects", branch->count);
        out_sentence(out, NULL, "Field and class",
                     format_text("%*s%s%s%s", indent, "", field, *field ? " " : "",
                                 shorten_name(label_text(recording->labels, branch->class_name),
                                              (size_t)(NAME_WIDTH - indent))));
    }
}

/* A tree is deeper than lists can be nested. */
/* NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST_BRANCH */
static void write_branches(Out *out, const HeapSummary *summary, const Branch *parent) {
    json_begin_array(out->json, "children");
    for (size_t i = 0; i < parent->branch_count; i++) {
        out_begin(out, NULL);
        out_branch(out, summary->recording, branch_at(summary, parent, i));
        write_branches(out, summary, branch_at(summary, parent, i));
        out_end(out);
    }
    json_end_array(out->json);
}

void report_owner_trees(Out *out, const HeapSummary *summary, const OwnerChoice *owners) {
    TreeView view = {summary, .least = owners->items[0].trunk.retained / FINENESS / out->top};
    out_shot_totals(out, summary);
    out_shot_caveats(out, summary->recording, summary->shot, summary->gaps);
    EACH_ROW (i, out, "owners", out->json ? owners->count : 0) {
        out_owner(out, summary->recording->labels, &owners->items[i]);
        out_bytes(out, "retained", NULL, owners->items[i].trunk.retained);
        write_branches(out, summary, &owners->items[i].trunk);
    }
    for (size_t i = 0; i < owners->count && !out->json; i++) {
        uint64_t retained = owners->items[i].trunk.retained;
        if (i < out->top && retained >= view.least)
            add_tree(out, &view, &owners->items[i]);
        else
            view.has_left_out |= retained > 0;
    }
    if (view.has_left_out)
        out_note(out, "What has less than %s is left out; a larger --top shows more.",
                 format_bytes(view.least).text);
}
