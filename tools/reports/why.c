#include "reports/why.h"

#include <inttypes.h>

#include "formats/short_names.h"
#include "reports/places.h"
#include "reports/shots.h"

enum { MOST_NAMES_IN_A_SENTENCE = 3 };

static Formatted format_held(const Holder *holder) {
    Formatted count = format_count(holder->count);
    if (holder->is_lower_bound)
        snprintf(count.text, sizeof count.text, "%.30s+", format_count(holder->count).text);
    return count;
}

static const char *list_places(const Recording *recording, const Holders *places) {
    size_t count = LESSER(places->count, MOST_NAMES_IN_A_SENTENCE + 1);
    const char *text = "";
    for (size_t i = 0; i < count; i++) {
        const Holder *place = &places->items[i];
        const char *name = describe_place(recording, place->field);
        if (place->count && count > 1) name = format_text("%s (%s)", name, format_held(place).text);
        if (i + 1 == count && count < places->count)
            name = format_text("%s more", format_count(places->count - i).text);
        text = join_names(text, name, i, count);
    }
    return text;
}

static void add_meeting(Out *out, const Cut *cut) {
    const HeapGraph *graph = cut->graph;
    const Step *steps = cut->meeting.items;
    if (!steps) {
        out_null(out, "meeting");
        return;
    }
    if (cut->places.count > 1)
        out_remark(out, "Cutting %s alone, in the object at %s, frees %s of them.",
                   describe_place(graph->recording, steps[1].field),
                   format_address(graph->addresses.items[steps->node]).text,
                   format_count(cut->meeting_count).text);
    out_begin(out, "meeting");
    out_name(out, "class", NULL, label_text(graph->labels, steps->name));
    out_address(out, "address", NULL, graph->addresses.items[steps->node]);
    out_count(out, "count", NULL, cut->meeting_count);
    out_steps(out, graph->recording, &cut->meeting);
    out_end(out);
}

static void add_verdict(Out *out, const Cut *cut) {
    const Recording *recording = cut->graph->recording;
    uint64_t rooted = cut->count - cut->weakly_held - cut->unrooted, reached = 0;
    const char *them = rooted < cut->count ? format_text("%s of them", format_count(rooted).text)
                       : rooted == 1       ? "it"
                                           : "them all";
    for (size_t i = 0; i < cut->places.count; i++) reached += cut->places.items[i].count;
    if (cut->places.count)
        out_remark(out, "To free %s, cut %s.%s", them, list_places(recording, &cut->places),
                   reached > rooted && cut->places.items[1].count > rooted / 10
                       ? " All that hold an object must let go."
                       : "");
    if (cut->passing.count)
        out_remark(out, "These point in too, and have to move on: %s.",
                   list_places(recording, &cut->passing));
    if (cut->places.count)
        out_remark(out,
                   "Checked by marking the heap without those references: %s, and %s is freed.",
                   cut->survivors ? format_text("%s stay alive", format_count(cut->survivors).text)
                                  : "none stays alive",
                   format_bytes(cut->freed).text);
    if (cut->weakly_held)
        out_remark(out,
                   "Only values of a ConditionalWeakTable hold %s. Those last as long as their "
                   "keys, which the log does not name.",
                   format_count(cut->weakly_held).text);
    if (cut->unrooted)
        out_remark(out, "No recorded root leads to %s.", format_count(cut->unrooted).text);
}

static Holders choose_holders(const Recording *recording, const Holders *all,
                              const Filter *filter) {
    Holders holders = {0};
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i].count &&
            (!filter->matches.count ||
             filter_matches(filter, place_text(recording, all->items[i].field))))
            ARRAY_PUSH(holders, all->items[i]);
    return holders;
}

static void add_cut(Out *out, const Cut *cut, const Filter *filter) {
    const Recording *recording = cut->graph->recording;
    const char *since =
        cut->earlier ? format_text("Since shot %" PRIu64, cut->earlier->number) : NULL;
    Holders places = choose_holders(recording, &cut->places, filter);
    if (cut->places.count)
        out_heading(out, "Places to cut%s: %s", filter->matches.count ? " that match" : "",
                    format_count(places.count).text);
    EACH_TOP_ROW (i, out, "cut", places.count) {
        const Holder *place = &places.items[i];
        out_value(out, "Holds", format_held(place));
        out_change(out, NULL, since, place->count_growth, format_count);
        out_name(out, "place", NULL, out->json ? place_key(recording, place->field) : NULL);
        out_count(out, "count", NULL, place->count);
        out_flag(out, "at_least", place->is_lower_bound);
        out_steps(out, recording, &place->route);
        if (out->json) continue;
        out_sentence(out, NULL, "Place, and its commonest path",
                     place->route.count ? describe_route(recording, &place->route, false)
                                        : describe_place(recording, place->field));
        out_kind_note(out, place->kind);
    }
    out_count(out, "survivors", NULL, cut->survivors);
    out_bytes(out, "freed", NULL, cut->freed);
}

static int compare_retained(const void *left, const void *right) {
    return COMPARE(((const MergedPath *)right)->retained, ((const MergedPath *)left)->retained);
}

static MergedPaths choose_paths(const Explanation *why, const Filter *filter) {
    const HeapPaths *paths = &why->paths;
    const Recording *recording = why->cut.graph->recording;
    MergedPaths list = {0};
    for (size_t i = 0; i < paths->merged.count; i++) {
        Route route = route_of_path(paths, &paths->merged.items[i]);
        bool matches = !filter->matches.count;
        for (size_t k = 1; k < route.count && !matches; k++)
            matches = (k == 1 || is_own_class(recording->labels, route.items[k].field.holder)) &&
                      filter_matches(filter, place_text(recording, route.items[k].field));
        if (matches) ARRAY_PUSH(list, paths->merged.items[i]);
        release(route.items);
    }
    return list;
}

static void add_paths(Out *out, const Explanation *why, const Filter *filter) {
    const HeapGraph *graph = why->cut.graph;
    MergedPaths list = choose_paths(why, filter);
    if (!filter->by_count && !out->json) ARRAY_SORT(list, compare_retained);
    out_heading(out, "Shortest paths from the roots: %s", format_count(list.count).text);
    EACH_TOP_ROW (i, out, "paths", list.count) {
        const MergedPath *path = &list.items[i];
        Route route = route_of_path(&why->paths, path);
        out_count(out, "count", "Objects", path->count);
        out_bytes(out, "bytes", NULL, path->bytes);
        out_bytes(out, "retained", "Retained", path->retained);
        out_address(out, "example", "Such as", graph->addresses.items[path->example]);
        out_name(out, "owner", NULL, node_text(graph, route.items->node));
        out_words(out, "kind", NULL, owner_at(graph, route.items->node)->kind);
        out_count(out, "shortest", NULL, path->shortest);
        out_count(out, "longest", NULL, path->longest);
        out_steps(out, graph->recording, &route);
        if (!out->json)
            out_sentence(out, NULL, "Path", describe_route(graph->recording, &route, true));
        release(route.items);
    }
}

static void add_owners(Out *out, const Explanation *why, const Filter *filter) {
    const Recording *recording = why->cut.graph->recording;
    Holders owners = choose_holders(recording, &why->owners, filter);
    EACH_ROW (i, out, "holders", owners.count) {
        out_name(out, "owner", NULL, label_text(recording->labels, owners.items[i].name));
        out_words(out, "kind", NULL, owners.items[i].kind);
        out_count(out, "count", NULL, owners.items[i].count);
        out_flag(out, "at_least", owners.items[i].is_lower_bound);
        out_steps(out, recording, &owners.items[i].route);
    }
    json_begin_array(out->json, "stacks");
    for (size_t i = 0; i < why->owners.count; i++)
        if (!why->owners.items[i].count && why->owners.items[i].rank == RANK_STACK)
            json_string(out->json, NULL, label_text(recording->labels, why->owners.items[i].name));
    json_end_array(out->json);
}

void report_why(Out *out, const Explanation *why, const Filter *filter) {
    const Cut *cut = &why->cut;
    const HeapGraph *graph = cut->graph;
    const char *class_name = label_text(graph->labels, cut->class_name);
    out_shot(out, graph->shot);
    out_name(out, "class", NULL, class_name);
    out_count(out, "count", NULL, cut->count);
    out_bytes(out, "bytes", NULL, why->paths.bytes);
    out_bytes(out, "retained", NULL, why->paths.retained);
    out_remark(out, "Shot %s has %s %s object%s of %s, retaining %s.",
               format_shot(graph->shot).text,
               why->object == NO_NODE ? format_count(cut->count).text : "this",
               SHORT_NAME(class_name), plural(cut->count), format_bytes(why->paths.bytes).text,
               format_bytes(why->paths.retained).text);
    out_shot_caveats(out, graph->recording, graph->shot, graph->gaps);
    add_meeting(out, cut);
    add_verdict(out, cut);
    add_cut(out, cut, filter);
    if (out->json) add_owners(out, why, filter);
    add_paths(out, why, filter);
    if (why->object != NO_NODE) out_object_details(out, why);
}
