#include "reports/diff.h"

#include "reports/sites.h"

static void write_change(Json *json, const Comparison *comparison, Aspect aspect,
                         const Difference *change, bool has_counts) {
    json_unsigned(json, "before", change->of[BEFORE].amount);
    json_unsigned(json, "after", change->of[AFTER].amount);
    json_signed(json, "growth", amount_growth_of(change));
    if (!has_counts) return;
    json_unsigned(json, "count_before", change->of[BEFORE].count);
    json_unsigned(json, "count_after", change->of[AFTER].count);
    json_signed(json, "count_growth", count_growth_of(change));
    if (aspect == ASPECT_CPU)
        json_bool(json, "could_be_chance", could_be_chance(comparison, change));
}

/* Writes null, and returns false, for what cannot be compared. */
static bool is_written(Json *json, const char *key, const Comparison *comparison, Aspect aspect) {
    if (!comparison->can_compare[aspect]) json_null(json, key);
    return comparison->can_compare[aspect];
}

static void write_total(Json *json, const Comparison *comparison, Aspect aspect) {
    static const char *const keys[ASPECT_COUNT] = {"allocations", "cpu", "pauses", "exceptions",
                                                   "heap"};
    if (!is_written(json, keys[aspect], comparison, aspect)) return;
    json_begin_object(json, keys[aspect]);
    write_change(json, comparison, aspect, &comparison->totals[aspect], true);
    if (aspect == ASPECT_CPU)
        json_string(json, "source", comparison->cpu_kind == PROFILE_SAMPLES ? "samples" : "calls");
    for (Side side = 0; side < SIDE_COUNT; side++) {
        const Durations *pauses = &comparison->pauses[side];
        if (aspect == ASPECT_PAUSES)
            json_optional(json, side == BEFORE ? "max_before" : "max_after", pauses->each.count > 0,
                          pauses->longest);
        if (aspect == ASPECT_HEAP)
            json_unsigned(json, side == BEFORE ? "shot_before" : "shot_after",
                          comparison->shots[side]->number);
    }
    json_end_object(json);
}

static void write_list(Json *json, const Comparison *comparison, List list) {
    static const char *const keys[LIST_COUNT] = {
        "sites", "stacks", "classes", "methods", "exception_sites", "owners", "heap_classes"};
    const Labels *labels = comparison->labels;
    if (!is_written(json, keys[list], comparison, aspect_of(list))) return;
    json_begin_array(json, keys[list]);
    for (size_t i = 0; i < comparison->lists[list].count; i++) {
        const Difference *change = &comparison->lists[list].items[i];
        bool is_site = list == LIST_SITES || list == LIST_EXCEPTIONS;
        json_begin_object(json, NULL);
        if (is_site)
            write_site(json, labels, &(Site){.method = change->key, .caller = change->caller});
        if (list == LIST_STACKS) write_frames(json, &comparison->stacks, change->key);
        if (is_site || list == LIST_STACKS)
            json_string(json, "class", label_text(labels, change->subject));
        else
            json_string(json, "name", label_text(labels, change->key));
        write_change(json, comparison, aspect_of(list), change, list != LIST_OWNERS);
        json_end_object(json);
    }
    json_end_array(json);
}

void report_diff_json(Json *json, const char *key, const Comparison *comparison) {
    json_begin_object(json, key);
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++) write_total(json, comparison, aspect);
    for (List list = 0; list < LIST_COUNT; list++)
        if (list != LIST_STACKS || comparison->filter->shows_stacks)
            write_list(json, comparison, list);
    json_end_object(json);
}
