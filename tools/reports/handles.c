#include "reports/handles.h"

#include "reports/advice.h"
#include "reports/sites.h"

static bool is_weak(const Handles *handles, const Site *site) {
    for (uint32_t type = 0; type < MLPD_HANDLE_TYPE_NORMAL; type++)
        if (site->subject == handles->type_names[type]) return true;
    return false;
}

/* The runtime keeps a few handles of its own, which have no site and are no leak. */
static const Site *most_alive(const Handles *handles, const Sites *sites, bool are_weak) {
    const Site *worst = NULL;
    for (size_t i = 0; i < sites->count; i++) {
        const Site *site = &sites->items[i];
        if (site->method && is_weak(handles, site) == are_weak &&
            site->sums.amount > (worst ? worst->sums.amount : 0))
            worst = site;
    }
    return worst;
}

/* A weak handle keeps nothing alive, and weak references and tables make them all the time. */
static void find_site(Out *out, const Handles *handles, const Site *site) {
    const Recording *recording = handles->recording;
    Finding finding = {is_weak(handles, site) ? COSTS_NOTHING : COSTS_COUNT, site->sums.amount,
                       handles->all.live, .culprit = culprit_of_site(recording, site),
                       .cause = "handles not freed"};
    out_finding(out, finding, "Of %s GC handle%s still alive, %s %s made in %s (%s)%s.",
                format_count(handles->all.live).text, plural(handles->all.live),
                format_count(site->sums.amount).text, site->sums.amount == 1 ? "was" : "were",
                describe_site(recording, site), label_text(recording->labels, site->subject),
                is_weak(handles, site) ? ", where they keep no object alive" : "");
}

/* Those that hold their objects come first, however many more are weak. */
static void add_findings(Out *out, const Handles *handles, const SiteTable *table) {
    Sites sites = sites_of_table(table);
    const Site *strong = most_alive(handles, &sites, false);
    const Site *weak = most_alive(handles, &sites, true);
    uint64_t live = handles->all.live;
    if (strong) find_site(out, handles, strong);
    if (weak && (!strong || weak->sums.amount > strong->sums.amount)) find_site(out, handles, weak);
    if (!strong && !weak && handles->all.created)
        out_remark(out, "Of %s GC handle%s made, %s %s still alive.",
                   format_count(handles->all.created).text, plural(handles->all.created),
                   format_count(live).text, live == 1 ? "is" : "are");
    if ((strong || weak) && handles->doubted)
        out_remark(out,
                   "%s of those alive may have gone with an AppDomain that was unloaded "
                   "since, which the log does not report; 'mlpd heap' shows what handles hold.",
                   format_count(handles->doubted).text);
}

static void add_counts(Out *out, const HandleCounts *counts) {
    out_count(out, "created", "Made", counts->created);
    out_count(out, "freed", "Freed", counts->created - counts->live);
    out_count(out, "live", "Alive", counts->live);
    out_count(out, "peak", "Peak", counts->peak);
    out_moment(out, "peak_time", "Peak at", counts->peak > 0, counts->peak_time);
}

static void add_origin_cells(Out *out, const SiteTable *table, Sums sums) {
    (void)table;
    out_count(out, "live", "Alive", sums.amount);
    out_count(out, "created", "Made", sums.count);
}

static void explain_no_sites(Out *out, const Recording *recording) {
    if (recording->header.format < 11)
        out_note(out, "No sites: before format 11, handles have no backtraces.");
    else
        out_note(out, "No sites: either the runtime made all of these for itself, or %s.",
                 explain_missing_sites(recording).text);
}

void report_handles(Out *out, const Handles *handles) {
    const Recording *recording = handles->recording;
    const HandleCounts *all = &handles->all;
    SiteTable table = {recording, handles->filter, &handles->stacks,         &handles->origins,
                       "type",    "Type",          .cells = add_origin_cells};
    add_findings(out, handles, &table);
    out_heading(out, "GC handles: %s made, %s freed, %s alive, at most %s at once",
                format_count(all->created).text, format_count(all->created - all->live).text,
                format_count(all->live).text, format_count(all->peak).text);
    if (out->json) add_counts(out, all);
    EACH_ROW (type, out, "types", HANDLE_TYPE_COUNT) {
        if (!handles->of_type[type].created) continue;
        add_counts(out, &handles->of_type[type]);
        out_words(out, "type", "Type", label_text(recording->labels, handles->type_names[type]));
    }
    if (handles->unmatched.count)
        out_note(out, "Left out below by --match: %s made, %s alive",
                 format_count(handles->unmatched.count).text,
                 format_count(handles->unmatched.amount).text);
    if (all->created && !handles->has_any_stack) explain_no_sites(out, recording);
    if (handles->has_any_stack || out->json) out_origins(out, &table);
    out_site_notes(out, recording, &handles->stacks, handles->origins.total, "handles");
}
