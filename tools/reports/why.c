#include "reports/why.h"

#include <inttypes.h>

#include "formats/short_names.h"
#include "reports/owners.h"

#define ELLIPSIS "\xe2\x80\xa6"

/* A holder's line keeps so many steps at each end of its path. */
enum { FIRST_STEPS = 2, LAST_STEPS = 5 };

typedef ARRAY(MergedPath) PathList;

static const char *class_text(const HeapHolders *found) {
    return node_text(found->graph, found->paths.merged.items->example);
}

/* For each owner, whether the filter has it. The caller frees the result. */
static bool *match_owners(const HeapGraph *graph, const Filter *filter) {
    bool *matches = allocate(graph->owners.count, sizeof *matches);
    for (uint32_t node = graph->object_count; node < graph->node_count; node++)
        matches[node - graph->object_count] = filter_matches(filter, node_text(graph, node));
    return matches;
}

/* The caller frees the items. */
static PathList choose_paths(const HeapPaths *paths, const Filter *filter) {
    bool *matches = match_owners(paths->graph, filter);
    PathList list = {0};
    for (size_t i = 0; i < paths->merged.count; i++) {
        uint32_t start = heap_path_steps(paths, &paths->merged.items[i]).steps[0].node;
        if (start < paths->graph->object_count || matches[start - paths->graph->object_count])
            ARRAY_PUSH(list, paths->merged.items[i]);
    }
    release(matches);
    return list;
}

/* -- Paths -- */

static void add_step_rows(Table *table, const HeapGraph *graph, const Path *path) {
    for (const PathStep *step = path->steps; step < path->steps + path->length; step++) {
        if (step->follows_gap) {
            table_cell(table, "");
            table_cell(table, ELLIPSIS);
        }
        if (step->offset != NO_OFFSET)
            table_format(table, "+%" PRIu32, step->offset);
        else
            table_cell(table, step->offset_varies ? "+*" : "");
        table_format(table, "%s%s%s", step->depth ? "-> " : "", node_text(graph, step->node),
                     step->is_run ? ", one or more in a row" : "");
    }
}

static void add_path(Document *document, const HeapPaths *paths, const MergedPath *merged) {
    Path path = heap_path_steps(paths, merged);
    char length[80] = "";
    if (merged->shortest != merged->longest)
        snprintf(length, sizeof length, "; %" PRIu32 " to %" PRIu32 " references deep",
                 merged->shortest, merged->longest);
    else if (merged->longest != path.length - 1)
        snprintf(length, sizeof length, "; %" PRIu32 " references deep", merged->longest);
    document_note(document, "%s object%s of %s, retaining %s, %s %s%s",
                  format_count(merged->count).text, plural(merged->count),
                  format_bytes(merged->bytes).text, format_bytes(merged->retained).text,
                  merged->count == 1 ? "at" : "such as",
                  format_address(paths->graph->addresses.items[merged->example]).text, length);
    add_step_rows(document_table(document, "rn", NULL), paths->graph, &path);
}

static int compare_retained(const void *left, const void *right) {
    const MergedPath *a = left, *b = right;
    return COMPARE(b->retained, a->retained);
}

static void add_paths(Document *document, const char *title, const HeapPaths *paths,
                      const Filter *filter, uint64_t top) {
    PathList list = choose_paths(paths, filter);
    if (!filter->by_count) ARRAY_SORT(list, compare_retained);
    if (list.count) document_heading(document, "%s: %s", title, format_count(list.count).text);
    for (size_t i = 0; i < list.count && i < top; i++) add_path(document, paths, &list.items[i]);
    if (list.count > top)
        document_note(document, "and %s more; --top N shows them",
                      format_count(list.count - top).text);
    release(list.items);
}

/* -- Holders -- */

/* Adds the steps after `first`. */
static void add_steps(Phrase *phrase, const HeapGraph *graph, const Path *path, size_t first) {
    for (size_t i = first + 1; i < path->length; i++) {
        bool skips = i == first + FIRST_STEPS + 1 && i + LAST_STEPS + 1 < path->length;
        if (skips) i = path->length - LAST_STEPS;
        char *name = describe_class(graph->labels, graph->names.items[path->steps[i].node]);
        phrase_add(phrase, skips || path->steps[i].follows_gap ? " -> " ELLIPSIS " -> " : " -> ");
        phrase_add(phrase, name);
        release(name);
    }
}

/* The path stops where all meet, since the rest of it has been shown. */
static void add_holder_row(Table *table, const HeapHolders *found, const Holder *holder) {
    Path path = holder->path;
    Phrase phrase = {0};
    for (size_t i = 0; i < path.length && leads_with_meeting(found); i++)
        if (path.steps[i].node == found->meeting) path.length = i + 1;
    phrase_add(&phrase, SHORT_NAME(node_text(found->graph, holder->node)));
    add_steps(&phrase, found->graph, &path, 0);
    table_format(table, "%s%s", format_count(holder->count).text,
                 holder->is_lower_bound ? "+" : "");
    table_cell(table, phrase.items);
    release(phrase.items);
}

/* It starts where it leaves the holder's own path. */
static void add_way_row(Table *table, const HeapGraph *graph, const Path *own, const Way *way) {
    Phrase phrase = {0};
    size_t fork = 0;
    while (fork + 2 < LESSER(own->length, way->path.length) &&
           own->steps[fork + 1].node == way->path.steps[fork + 1].node)
        fork++;
    phrase_add(&phrase, "  and also ");
    phrase_add(&phrase, SHORT_NAME(node_text(graph, own->steps[fork].node)));
    add_steps(&phrase, graph, &way->path, fork);
    table_value(table, format_count(way->count));
    table_cell(table, phrase.items);
    release(phrase.items);
}

static void add_holders(Document *document, const HeapHolders *found, const Filter *filter,
                        uint64_t top) {
    const HeapGraph *graph = found->graph;
    ARRAY(Holder) holders = {0};
    for (size_t i = 0; i < found->holders.count; i++)
        if (filter_matches(filter, node_text(graph, found->holders.items[i].node)))
            ARRAY_PUSH(holders, found->holders.items[i]);
    document_heading(document, "Holders%s: %s", filter->matches.count ? " that match" : "",
                     format_count(holders.count).text);
    if (!holders.count) return;
    Table *table = document_table(document, "rw", "Reaches|Owner, and a path from it");
    for (size_t i = 0, shown = table_top(table, holders.count, top); i < shown; i++) {
        const Holder *holder = &holders.items[i];
        add_holder_row(table, found, holder);
        for (size_t k = 0; k < holder->other_ways.count; k++)
            add_way_row(table, graph, &holder->path, &holder->other_ways.items[k]);
        add_kind_note(document, owner_at(graph, holder->node)->kind);
    }
    release(holders.items);
}

static void find_holders(Document *document, const HeapHolders *found) {
    const HeapGraph *graph = found->graph;
    const Holder *holders = found->holders.items;
    const char *them = found->paths.count == 1 ? "it" : "them";
    if (found->holders.count == 1) {
        if (owner_at(graph, holders->node)->tier != TIER_UNREACHED)
            document_finding(document, "One owner holds %s: %s%s.", them,
                             SHORT_NAME(node_text(graph, holders->node)),
                             holders->other_ways.count
                                 ? ", by several paths, so a cut in just one is not enough"
                                 : "");
    } else if (found->meeting != NO_NODE) {
        Formatted count = format_count(found->meeting_count);
        bool is_all = found->meeting_count == found->paths.count;
        document_finding(document,
                         "Every path to %s%s%s passes through one %s, at %s, so one cut there is "
                         "enough.",
                         is_all ? "" : count.text, is_all ? "" : " of ", them,
                         SHORT_NAME(node_text(graph, found->meeting)),
                         format_address(graph->addresses.items[found->meeting]).text);
    } else {
        uint64_t reached = 0;
        for (size_t i = 0; i < found->holders.count; i++) reached += holders[i].count;
        document_finding(
            document, "%s owners hold %s%s %s reaches %s, and %s reaches %s. %s",
            format_count(found->holders.count).text, them,
            found->holders.count > 2 ? ". Of those," : ":",
            SHORT_NAME(node_text(graph, holders[0].node)), format_count(holders[0].count).text,
            SHORT_NAME(node_text(graph, holders[1].node)), format_count(holders[1].count).text,
            reached > found->paths.count ? "An object is freed only when all that reach it let go."
                                         : "Each holds objects of its own.");
    }
}

void report_why(Document *document, const Explanation *why, const Filter *filter, uint64_t top) {
    const HeapHolders *found = why->found;
    const HeapGraph *graph = found->graph;
    const Owner *first = owner_at(graph, found->holders.items->node);
    bool has_many = found->holders.count > 1, meets = leads_with_meeting(found);
    document_finding(
        document, "Shot %s has %s %s object%s of %s, retaining %s.", format_shot(graph->shot).text,
        why->object == NO_NODE ? format_count(found->paths.count).text : "this",
        SHORT_NAME(class_text(found)), plural(found->paths.count),
        format_bytes(found->paths.bytes).text, format_bytes(found->paths.retained).text);
    add_shot_caveats(document, graph->recording, graph->shot, graph->gaps, graph->bytes);
    find_holders(document, found);
    if (!has_many) add_kind_note(document, first->kind);
    if (found->stacks.count)
        document_note(document, "Until their methods return, stacks reach %s too (%s%s).",
                      found->paths.count > 1 ? "some of them" : "it",
                      SHORT_NAME(node_text(graph, found->stacks.items[0])),
                      found->stacks.count > 1 ? ", and others" : "");
    if (meets) add_paths(document, "Paths from that object", &found->from_meeting, filter, top);
    if (has_many || found->holders.items->other_ways.count)
        add_holders(document, found, filter, top);
    if (!meets || found->meeting_count < found->paths.count - found->paths.count / 10 ||
        filter->matches.count)
        add_paths(document, has_many ? "Paths from the nearest holder" : "Shortest paths",
                  &found->paths, filter, top);
    if (why->object != NO_NODE) add_object_details(document, why, top);
}

/* -- JSON -- */

static void write_steps(Json *json, const HeapGraph *graph, const Path *path) {
    json_begin_array(json, "steps");
    for (const PathStep *step = path->steps + 1; step < path->steps + path->length; step++) {
        json_begin_object(json, NULL);
        json_string(json, "class", node_text(graph, step->node));
        json_optional(json, "offset", step->offset != NO_OFFSET, step->offset);
        json_bool(json, "repeats", step->is_run);
        json_bool(json, "after_gap", step->follows_gap);
        json_end_object(json);
    }
    json_end_array(json);
}

static void write_start(Json *json, const HeapGraph *graph, uint32_t owner) {
    json_string(json, "owner", node_text(graph, owner));
    json_string(json, "kind", owner_at(graph, owner)->kind);
}

static void write_paths(Json *json, const HeapPaths *paths, const Filter *filter) {
    PathList list = choose_paths(paths, filter);
    json_begin_array(json, "paths");
    for (size_t i = 0; i < list.count; i++) {
        const MergedPath *merged = &list.items[i];
        Path path = heap_path_steps(paths, merged);
        json_begin_object(json, NULL);
        json_unsigned(json, "count", merged->count);
        json_unsigned(json, "bytes", merged->bytes);
        json_unsigned(json, "retained", merged->retained);
        json_address(json, "example", paths->graph->addresses.items[merged->example]);
        write_start(json, paths->graph, path.steps[0].node);
        json_unsigned(json, "shortest", merged->shortest);
        json_unsigned(json, "longest", merged->longest);
        write_steps(json, paths->graph, &path);
        json_end_object(json);
    }
    json_end_array(json);
    release(list.items);
}

static void write_other_ways(Json *json, const HeapGraph *graph, const Holder *holder) {
    json_begin_array(json, "other_paths");
    for (size_t i = 0; i < holder->other_ways.count; i++) {
        json_begin_object(json, NULL);
        json_unsigned(json, "count", holder->other_ways.items[i].count);
        write_steps(json, graph, &holder->other_ways.items[i].path);
        json_end_object(json);
    }
    json_end_array(json);
}

static void write_holders(Json *json, const HeapHolders *found, const Filter *filter) {
    json_begin_array(json, "holders");
    for (size_t i = 0; i < found->holders.count; i++) {
        const Holder *holder = &found->holders.items[i];
        if (!filter_matches(filter, node_text(found->graph, holder->node))) continue;
        json_begin_object(json, NULL);
        write_start(json, found->graph, holder->node);
        json_unsigned(json, "count", holder->count);
        json_bool(json, "at_least", holder->is_lower_bound);
        write_steps(json, found->graph, &holder->path);
        write_other_ways(json, found->graph, holder);
        json_end_object(json);
    }
    json_end_array(json);
    json_begin_array(json, "stacks");
    for (size_t i = 0; i < found->stacks.count; i++)
        json_string(json, NULL, node_text(found->graph, found->stacks.items[i]));
    json_end_array(json);
}

static void write_meeting(Json *json, const HeapHolders *found) {
    if (found->meeting == NO_NODE) {
        json_null(json, "meeting");
        return;
    }
    Path path = heap_path_steps(&found->from_meeting, found->from_meeting.merged.items);
    json_begin_object(json, "meeting");
    json_string(json, "class", node_text(found->graph, found->meeting));
    json_address(json, "address", found->graph->addresses.items[found->meeting]);
    json_unsigned(json, "count", found->meeting_count);
    write_steps(json, found->graph, &path);
    json_end_object(json);
}

void report_why_json(Json *json, const char *key, const Explanation *why, const Filter *filter) {
    const HeapHolders *found = why->found;
    json_begin_object(json, key);
    write_shot(json, found->graph->shot);
    json_string(json, "class", class_text(found));
    json_unsigned(json, "count", found->paths.count);
    json_unsigned(json, "bytes", found->paths.bytes);
    json_unsigned(json, "retained", found->paths.retained);
    write_meeting(json, found);
    write_holders(json, found, filter);
    write_paths(json, &found->paths, filter);
    if (why->object != NO_NODE) write_object_details(json, why);
    json_end_object(json);
}
