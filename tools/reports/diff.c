#include "reports/diff.h"

#include <ctype.h>

#include "formats/short_names.h"
#include "reports/advice.h"
#include "reports/field_notes.h"
#include "reports/leaks.h"
#include "reports/sites.h"

static const struct {
    const char *key, *name, *counted; /* the last is the heading of its counts, if it has any */
    Unit *unit;
} aspects[ASPECT_COUNT] = {{"allocations", "Allocations", "Objects", format_bytes},
                           {"cpu", "CPU time", "Calls", format_duration},
                           {"pauses", "GC pause time", "Pauses", format_duration},
                           {"exceptions", "Exceptions", NULL, format_count},
                           {"heap", "The heap", "Objects", format_bytes}};

static const struct {
    const char *key, *heading, *name_heading;
} lists[LIST_COUNT] = {[LIST_SITES] = {"sites", "Allocations by site", "Class"},
                       [LIST_STACKS] = {"stacks", "Allocations by stack", "Class and stack"},
                       [LIST_CLASSES] = {"classes", "Allocations by class", "Class"},
                       [LIST_METHODS] = {"methods", "Self cost by method", "Method"},
                       [LIST_EXCEPTIONS] = {"exception_sites", "Exceptions by site", "Class"},
                       [LIST_OWNERS] = {"owners", "Heap by owner", "Owner"},
                       [LIST_HEAP_CLASSES] = {"heap_classes", "Heap by class", "Class"}};

static bool counts_samples(const Comparison *comparison, Aspect aspect) {
    return aspect == ASPECT_CPU && comparison->cpu_kind == PROFILE_SAMPLES;
}

static const char *count_heading(const Comparison *comparison, Aspect aspect) {
    return counts_samples(comparison, aspect) ? "Samples" : aspects[aspect].counted;
}

const char *aspect_name(const Comparison *comparison, Aspect aspect) {
    bool has_calls = comparison->can_compare[ASPECT_CPU] && comparison->cpu_kind == PROFILE_CALLS;
    return aspect == ASPECT_CPU && has_calls ? "Time in calls" : aspects[aspect].name;
}

/* Empty if there was nothing before. */
static Formatted format_growth_share(const Difference *change) {
    uint64_t before = change->of[BEFORE].amount, after = change->of[AFTER].amount;
    Formatted share = format_share(GREATER(before, after) - LESSER(before, after), before);
    Formatted result = {.value = after < before ? -share.value : share.value};
    if (before && before != after)
        snprintf(result.text, sizeof result.text, "%c%.30s", after < before ? '-' : '+',
                 share.text);
    return result;
}

const char *describe_change(Aspect aspect, const Difference *change) {
    Unit *unit = aspects[aspect].unit;
    Formatted share = format_growth_share(change);
    return format_text("from %s to %s (%s%s%s)", unit(change->of[BEFORE].amount).text,
                       unit(change->of[AFTER].amount).text,
                       format_change(amount_growth_of(change), unit).text, *share.text ? ", " : "",
                       share.text);
}

const char *explain_distorted_side(const Comparison *comparison) {
    for (Side side = 0; side < SIDE_COUNT && comparison->can_compare[ASPECT_CPU]; side++) {
        const Recording *recording = comparison->recordings[side];
        const char *why = explain_distortion(recording, distortion_of(recording));
        if (why) return format_text("%s: %s", recording->name, why);
    }
    return NULL;
}

const char *explain_obstacle(const Comparison *comparison, Aspect aspect) {
    const Recording *before = comparison->recordings[BEFORE],
                    *after = comparison->recordings[AFTER];
    const Recording *lacking = has_aspect(after, aspect) ? before : after;
    if (!has_aspect(lacking, aspect))
        return format_text("%s: %s", lacking->name,
                           explain_absence(lacking, topic_of(aspect)).text);
    if (aspect == ASPECT_HEAP) return "one of the logs has no whole heapshot";
    return format_text("%s; record both with the same options",
                       before->kinds & after->kinds & KIND(SAMPLE)
                           ? "the logs were sampled at different rates or by different clocks"
                           : "one log has samples and the other calls");
}

/* -- Findings -- */

static bool has_sites(List list) {
    return list == LIST_SITES || list == LIST_EXCEPTIONS;
}

static Site site_of(const Difference *change) {
    Sums sums = change->of[BEFORE];
    sums_add(&sums, change->of[AFTER]);
    return (Site){.method = change->key,
                  .subject = change->subject,
                  .sums = sums,
                  .caller = change->caller,
                  .caller_count = 1};
}

/* The second sentence of a finding, or "". */
static const char *describe_largest(const Comparison *comparison, Aspect aspect) {
    static const List leading[ASPECT_COUNT] = {LIST_SITES, LIST_METHODS, LIST_COUNT,
                                               LIST_EXCEPTIONS, LIST_OWNERS};
    List list = leading[aspect];
    if (list == LIST_COUNT) return "";
    if (aspect == ASPECT_HEAP && comparison->leaks.list.count)
        return format_text(
            " %s", describe_leak(comparison->recordings[AFTER], comparison->leaks.list.items, ""));
    const Difference *change = comparison->lists[list].items;
    const Difference *end = change ? change + comparison->lists[list].count : NULL;
    while (change != end && aspect == ASPECT_CPU && could_be_chance(comparison, change)) change++;
    if (change == end || !change->key) return "";
    Site site = site_of(change);
    const char *subject = label_text(comparison->labels, change->subject);
    return format_text(" The largest change is %s%s%s %s %s.",
                       format_change(amount_growth_of(change), aspects[aspect].unit).text,
                       subject ? " of " : "", subject ? SHORT_NAME(subject) : "",
                       aspect == ASPECT_HEAP ? "held by" : "in",
                       has_sites(list) ? describe_site(comparison->recordings[BEFORE], &site)
                                       : SHORT_NAME(label_text(comparison->labels, site.method)));
}

static void add_findings(Out *out, const Comparison *comparison) {
    const char *distortion = explain_distorted_side(comparison);
    if (distortion) out_remark(out, "In %s.", distortion);
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        const Difference *total = &comparison->totals[aspect];
        if (!comparison->can_compare[aspect]) continue;
        const char *name = aspect_name(comparison, aspect);
        const char *largest = describe_largest(comparison, aspect);
        bool is_chance = aspect == ASPECT_CPU && could_be_chance(comparison, total);
        if (amount_growth_of(total))
            out_remark(out, "%s went %s%s.%s", name, describe_change(aspect, total),
                       is_chance ? ", which could be chance" : "", largest);
        else
            out_remark(out, "%s stayed at %s.%s", name,
                       aspects[aspect].unit(total->of[AFTER].amount).text, largest);
    }
}

/* -- Totals -- */

/* Writes null, and returns false, for what cannot be compared. */
static bool is_compared(Out *out, const char *key, const Comparison *comparison, Aspect aspect) {
    if (!comparison->can_compare[aspect]) out_null(out, key);
    return comparison->can_compare[aspect];
}

/* JSON counts samples where a document has their time, and has the time besides. */
static void add_change(Out *out, const Comparison *comparison, Aspect aspect,
                       const Difference *change, bool has_counts) {
    const Sums *of = change->of;
    Unit *unit = aspects[aspect].unit;
    bool are_samples = counts_samples(comparison, aspect), as_counts = are_samples && out->json;
    out_change(out, "growth", "Change",
               as_counts ? count_growth_of(change) : amount_growth_of(change), unit);
    out_number(out, "before", "Before", as_counts ? of[BEFORE].count : of[BEFORE].amount, unit);
    out_number(out, "after", "After", as_counts ? of[AFTER].count : of[AFTER].amount, unit);
    if (!has_counts) return;
    out_change(out, "count_growth", count_heading(comparison, aspect), count_growth_of(change),
               format_count);
    out_count(out, "count_before", NULL, of[BEFORE].count);
    out_count(out, "count_after", NULL, of[AFTER].count);
    if (aspect != ASPECT_CPU) return;
    out_duration(out, "time_before", NULL, of[BEFORE].amount);
    out_duration(out, "time_after", NULL, of[AFTER].amount);
    out_flag(out, "could_be_chance", could_be_chance(comparison, change));
    if (are_samples)
        out_words(out, NULL, "", could_be_chance(comparison, change) ? "could be chance" : "");
}

static void add_total_object(Out *out, const Comparison *comparison, Aspect aspect) {
    if (!is_compared(out, aspects[aspect].key, comparison, aspect)) return;
    out_begin(out, aspects[aspect].key);
    add_change(out, comparison, aspect, &comparison->totals[aspect], true);
    if (aspect == ASPECT_CPU) {
        out_words(out, "source", NULL, counts_samples(comparison, aspect) ? "samples" : "calls");
        out_flag(out, "distorted", explain_distorted_side(comparison) != NULL);
    }
    for (Side side = 0; side < SIDE_COUNT; side++) {
        const Durations *pauses = &comparison->pauses[side].by_cause[CAUSE_GC];
        if (aspect == ASPECT_PAUSES)
            out_optional(out, side == BEFORE ? "max_before" : "max_after", NULL,
                         pauses->each.count > 0, pauses->longest, NULL);
        if (aspect == ASPECT_HEAP)
            out_count(out, side == BEFORE ? "shot_before" : "shot_after", NULL,
                      comparison->shots[side]->number);
    }
    out_end(out);
}

static void add_total_table(Out *out, const Comparison *comparison) {
    typedef struct Figure {
        const char *name;
        uint64_t before, after;
        Unit *unit;
    } Figure;
    const Recording *before = comparison->recordings[BEFORE],
                    *after = comparison->recordings[AFTER];
    ARRAY(Figure) figures = {0};
    ARRAY_PUSH(figures, (Figure){"Length of the log", recording_length(before),
                                 recording_length(after), format_duration});
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        const Sums *of = comparison->totals[aspect].of;
        const char *counted = count_heading(comparison, aspect);
        if (!comparison->can_compare[aspect]) continue;
        ARRAY_PUSH(figures, (Figure){aspect_name(comparison, aspect), of[BEFORE].amount,
                                     of[AFTER].amount, aspects[aspect].unit});
        if (counted)
            ARRAY_PUSH(figures, (Figure){format_text("  %c%s", tolower(*counted), counted + 1),
                                         of[BEFORE].count, of[AFTER].count, format_count});
        if (aspect == ASPECT_PAUSES)
            ARRAY_PUSH(figures,
                       (Figure){"  longest", comparison->pauses[BEFORE].by_cause[CAUSE_GC].longest,
                                comparison->pauses[AFTER].by_cause[CAUSE_GC].longest,
                                format_duration});
    }
    out_heading(out, "From %s to %s", before->name, after->name);
    EACH_ROW (i, out, NULL, figures.count) {
        Figure figure = figures.items[i];
        Difference change = {.of = {{.amount = figure.before}, {.amount = figure.after}}};
        out_words(out, NULL, "", figure.name);
        out_number(out, NULL, "Before", figure.before, figure.unit);
        out_number(out, NULL, "After", figure.after, figure.unit);
        out_change(out, NULL, "Change", amount_growth_of(&change), figure.unit);
        out_value(out, "", format_growth_share(&change));
    }
}

/* -- Lists -- */

static void add_list(Out *out, const Comparison *comparison, List list) {
    const Differences *changes = &comparison->lists[list];
    const char *heading = lists[list].name_heading;
    if (!is_compared(out, lists[list].key, comparison, aspect_of(list))) return;
    if (changes->count) out_heading(out, "%s", lists[list].heading);
    EACH_TOP_ROW (i, out, lists[list].key, changes->count) {
        const Difference *change = &changes->items[i];
        Site site = site_of(change);
        add_change(out, comparison, aspect_of(list), change, list != LIST_OWNERS);
        if (has_sites(list) || list == LIST_STACKS)
            out_name(out, "class", heading, label_text(comparison->labels, change->subject));
        else
            (list == LIST_OWNERS ? out_sentence : out_name)(
                out, "name", heading, label_text(comparison->labels, change->key));
        if (has_sites(list)) out_site(out, "Site", comparison->recordings[BEFORE], &site);
        if (list == LIST_STACKS) out_frames(out, &comparison->stacks, change->key);
    }
}

/* -- What limits the comparison -- */

static void add_notes(Out *out, const Comparison *comparison) {
    const Recording *const *recordings = comparison->recordings;
    bool has_allocations = comparison->can_compare[ASPECT_ALLOCATIONS];
    if (has_allocations &&
        (comparison->has_rebuilt_stacks[BEFORE] != comparison->has_rebuilt_stacks[AFTER] ||
         lacks_backtraces(recordings[BEFORE]) != lacks_backtraces(recordings[AFTER])))
        out_note(out, "The logs know their sites in different ways, so allocations can "
                      "seem to move between sites. Classes and totals are not affected.");
    else if (has_allocations && lacks_backtraces(recordings[AFTER]) &&
             !comparison->has_rebuilt_stacks[AFTER])
        out_note(out, "Sites were not recorded: %s.",
                 explain_missing_sites(recordings[AFTER]).text);
    if (has_allocations)
        out_site_notes(out, recordings[AFTER], &comparison->stacks,
                       site_of(&comparison->totals[ASPECT_ALLOCATIONS]).sums, "allocations");
    for (Side side = 0; side < SIDE_COUNT; side++)
        if (may_lack_its_end(recordings[side]))
            out_note(out, "%s may lack the end of its run: %s.", recordings[side]->name,
                     explain_ending(recordings[side]));
    for (Aspect aspect = 0, missing = 0; aspect < ASPECT_COUNT; aspect++) {
        if (comparison->can_compare[aspect]) continue;
        if (!missing++) out_heading(out, "Not compared");
        out_sentence(out, NULL, aspect_name(comparison, aspect),
                     explain_obstacle(comparison, aspect));
    }
}

void report_diff(Out *out, const Comparison *comparison) {
    bool shows_stacks = comparison->filter->shows_stacks;
    add_findings(out, comparison);
    add_total_table(out, comparison);
    for (Aspect aspect = 0; aspect < ASPECT_COUNT && out->json; aspect++)
        add_total_object(out, comparison, aspect);
    for (List list = 0; list < LIST_COUNT; list++)
        if (list == LIST_STACKS ? shows_stacks : list != LIST_SITES || !shows_stacks || out->json)
            add_list(out, comparison, list);
    if (is_compared(out, "leaks", comparison, ASPECT_HEAP))
        out_leaks(out, comparison->recordings[AFTER], &comparison->leaks);
    out_field_notes(out, comparison->recordings[AFTER]);
    add_notes(out, comparison);
}
