#include "reports/alloc.h"

#include "formats/short_names.h"
#include "model/options.h"
#include "reports/advice.h"
#include "reports/profile.h"
#include "reports/ranking.h"
#include "reports/sites.h"

static const char *text_of(const Profile *profile, Label label) {
    return label_text(profile->stacks.labels, label);
}

static Sums sum_without_sites(const Profile *profile) {
    Sums sums = {0};
    for (size_t i = 0; i < profile->costs.rows.count; i++) {
        const TallyRow *row = &profile->costs.rows.items[i];
        if (!stack_top(&profile->stacks, row->key).site) sums_add(&sums, row->sums);
    }
    return sums;
}

/* -- Findings -- */

/* With calls on, a site is known only within a recorded call. */
static void find_missing_sites(Out *out, const Profile *profile) {
    const Recording *recording = profile->recording;
    uint64_t total = profile->costs.total.amount, without = sum_without_sites(profile).amount;
    bool has_calls =
        has_events_of(recording, TOPIC_CALLS) || recording_has_option(&recording->header, "calls");
    if (lacks_backtraces(recording))
        out_remark(out, "Sites were not recorded: %s.", explain_missing_sites(recording).text);
    else if (has_calls && without > total / 2)
        out_remark(out,
                   "%s of the %s allocated has no site: with calls on, sites come from the "
                   "recorded calls. Widen callspec, or record without calls.",
                   format_share(without, total).text, format_bytes(total).text);
}

static void find_culprit(Out *out, const Profile *profile, const Culprit *culprit) {
    const char *method = text_of(profile, culprit->method);
    const char *detail = describe_callee(profile, culprit);
    uint64_t bytes = culprit->sums.amount, total = profile->costs.total.amount;
    if (!*detail || culprit->subject.amount > bytes / 2)
        detail = format_text(", %s of it as %s", format_share(culprit->subject.amount, bytes).text,
                             SHORT_NAME(text_of(profile, culprit->subject.name)));
    out_finding(out,
                (Finding){COSTS_ALLOCATION, bytes, total, .culprit = method, .cause = "allocation",
                          .next = "alloc --callers", .operand = method},
                "%s%s causes %s of the %s allocated%s.", SHORT_NAME(method),
                unrecorded_callees(profile->recording, culprit->sums),
                format_share(bytes, total).text, format_bytes(total).text, detail);
}

/* -- Tables -- */

static void add_site_cells(Out *out, const SiteTable *table, Sums sums) {
    out_cost(out, table->context, "bytes", "Bytes", sums);
    out_count(out, "at_calldepth", NULL, sums.at_calldepth);
}

static void add_classes(Out *out, const Profile *profile) {
    Tally classes = {0};
    for (size_t i = 0; i < profile->costs.rows.count; i++)
        tally_add(&classes, profile->costs.rows.items[i].subkey, NO_LABEL,
                  profile->costs.rows.items[i].sums);
    tally_rank(&classes, ranking_of(profile->filter));
    if (classes.rows.count) out_heading(out, "By class");
    EACH_TOP_ROW (i, out, "classes", classes.rows.count) {
        out_cost(out, profile, "bytes", "Bytes", classes.rows.items[i].sums);
        out_name(out, "name", "Class", text_of(profile, classes.rows.items[i].key));
    }
}

static void add_summary(Out *out, const Profile *profile, bool has_sites) {
    Sums total = profile->costs.total;
    const char *source = profile->has_rebuilt_stacks ? "calls" : "backtraces";
    out_count(out, "count", NULL, total.count);
    out_bytes(out, "bytes", NULL, total.amount);
    out_words(out, "sites_from", NULL, has_sites ? source : NULL);
    out_heading(out, "Allocated: %s in %s object%s", format_bytes(total.amount).text,
                format_count(total.count).text, plural(total.count));
    if (profile->unmatched.count)
        out_note(out, "Left out by --match: %s in %s", format_bytes(profile->unmatched.amount).text,
                 format_count(profile->unmatched.count).text);
    if (profile->has_rebuilt_stacks)
        out_note(out, "Stacks are rebuilt from calls, so precompiled methods count towards their "
                      "callers.");
    if (total.count && !has_sites)
        out_note(out, "No sites: these allocations have neither backtraces nor recorded calls.");
}

static void find_top_site(Out *out, const Profile *profile, const Site *site) {
    uint64_t total = profile->costs.total.amount;
    out_remark(out, "Of the %s allocated, %s is %s made %s%s.", format_bytes(total).text,
               format_share(site->sums.amount, total).text,
               SHORT_NAME(text_of(profile, site->subject)), site->method ? "in " : "",
               site->method ? describe_site(profile->recording, site) : "at no known site");
}

/* The headline is the user's costliest method, or the costliest site if that one is small. */
static void add_findings(Out *out, const SiteTable *table, const Culprits *culprits) {
    const Profile *profile = table->context;
    if (out->json || !profile->costs.total.count) return;
    find_missing_sites(out, profile);
    if (lacks_backtraces(profile->recording)) return;
    if (culprits->count &&
        culprits->items->sums.amount >= profile->costs.total.amount / LEAST_PART_OF_WHOLE)
        find_culprit(out, profile, culprits->items);
    else
        find_top_site(out, profile, sites_of_table(table).items);
}

void report_alloc(Out *out, const Profile *profile) {
    Culprits culprits = culprits_of(profile);
    bool has_sites = sum_without_sites(profile).count < profile->costs.total.count;
    SiteTable table = {profile->recording,      profile->filter,   &profile->stacks,
                       &profile->costs,         "class",           "Class",
                       .cells = add_site_cells, .context = profile};
    add_findings(out, &table, &culprits);
    add_summary(out, profile, has_sites);
    out_culprits(out, profile, &culprits);
    if (has_sites || out->json) out_origins(out, &table);
    add_classes(out, profile);
    out_site_notes(out, profile->recording, &profile->stacks, profile->costs.total, "allocations");
}
