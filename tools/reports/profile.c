#include "reports/profile.h"

#include "formats/short_names.h"
#include "reports/advice.h"
#include "reports/sites.h"

Unit *unit_of_profile(ProfileKind kind) {
    static Unit *const units[PROFILE_KIND_COUNT] = {format_bytes, format_count, format_duration};
    return units[kind];
}

void find_distortion(Out *out, const Recording *recording, Distortion distortion) {
    const char *reason = explain_distortion(recording, distortion);
    if (reason)
        out_finding(out, (Finding){COSTS_TRUST, .cause = OVERHEAD_CAUSE}, "All %s.", reason);
}

static const char *amount_key(const Profile *profile) {
    return profile->kind == PROFILE_ALLOCATIONS ? "bytes" : "total";
}

static const char *amount_heading(const Profile *profile) {
    static const char *const headings[PROFILE_KIND_COUNT] = {"Bytes", "Samples", "Time"};
    return headings[profile->kind];
}

static void add_cost(Out *out, const Profile *profile, const char *key, const char *heading,
                     Sums sums, Sums whole) {
    bool has_objects = profile->kind == PROFILE_ALLOCATIONS;
    out_number(out, key, heading, sums.amount, unit_of_profile(profile->kind));
    if (has_objects && profile->filter->by_count)
        out_share(out, "Share", sums.count, whole.count);
    else
        out_share(out, "Share", sums.amount, whole.amount);
    if (has_objects) out_count(out, "count", "Count", sums.count);
}

void out_cost(Out *out, const Profile *profile, const char *key, const char *heading, Sums sums) {
    add_cost(out, profile, key, heading, sums, profile->costs.total);
}

void out_culprits(Out *out, const Profile *profile, const Culprits *culprits) {
    const Labels *labels = profile->stacks.labels;
    if (culprits->count) out_heading(out, "By your own method, with the library beneath it");
    EACH_TOP_ROW (i, out, "own_methods", culprits->count) {
        const Culprit *culprit = &culprits->items[i];
        out_cost(out, profile, amount_key(profile), amount_heading(profile), culprit->sums);
        out_share(out, "In library", culprit->beneath, culprit->sums.amount);
        out_number(out, "in_library", NULL, culprit->beneath, NULL);
        out_method(out, "name", "Method", label_text(labels, culprit->method), culprit->sums);
    }
}

const char *describe_callee(const Profile *profile, const Culprit *culprit) {
    if (culprit->beneath <= culprit->sums.amount / 2) return "";
    const char *callee = label_text(profile->stacks.labels, culprit->callee.name);
    return format_text(", %s of it in %s",
                       format_share(culprit->callee.amount, culprit->sums.amount).text,
                       starts_with(callee, RUNTIME_TEXT) ? "the runtime, as when compiling callees"
                                                         : brief_name(callee, NAME_IN_A_SENTENCE));
}

static void add_neighbours(Out *out, const Profile *profile, const char *key, const Tally *tally,
                           const char *nobody) {
    EACH_TOP_ROW (i, out, key, tally->rows.count) {
        const TallyRow *row = &tally->rows.items[i];
        const char *name = label_text(profile->stacks.labels, row->key);
        add_cost(out, profile, amount_key(profile), amount_heading(profile), row->sums,
                 tally->total);
        out_name(out, "name", "Method", name || out->json ? name : nobody);
    }
}

void report_neighbours(Out *out, const Profile *profile, const Neighbours *neighbours) {
    Sums sums = neighbours->callers.total;
    Unit *unit = unit_of_profile(profile->kind);
    out_heading(out, "With its callees: %s of %s%s, or %s", unit(sums.amount).text,
                unit(profile->costs.total.amount).text,
                profile->kind == PROFILE_SAMPLES ? " samples" : "",
                format_share(sums.amount, profile->costs.total.amount).text);
    out_begin(out, "focus");
    out_number(out, amount_key(profile), NULL, sums.amount, NULL);
    EACH_TOP_ROW (i, out, "methods", neighbours->methods.count)
        out_name(out, "name", "", label_text(profile->stacks.labels, neighbours->methods.items[i]));
    out_heading(out, "Called from");
    add_neighbours(out, profile, "callers", &neighbours->callers, "(no recorded caller)");
    out_heading(out, "Calls");
    add_neighbours(out, profile, "callees", &neighbours->callees, "(itself)");
    out_end(out);
}
