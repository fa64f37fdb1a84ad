#include "reports/sites.h"

#include "formats/short_names.h"
#include "model/options.h"
#include "reports/advice.h"

const char *site_text(const Recording *recording, Label method) {
    if (method) return label_text(recording->labels, method);
    return lacks_backtraces(recording) ? "(not recorded)" : NO_SITE_TEXT;
}

static bool has_other_caller(const Site *site) {
    return site->caller && site->caller != site->method;
}

bool has_chosen_calls(const Recording *recording) {
    return has_events_of(recording, TOPIC_CALLS) &&
           recording_has_option(&recording->header, "callspec") &&
           !recording_option_is(&recording->header, "callspec", "all");
}

const char *unrecorded_callees(const Recording *recording, Sums sums) {
    return sums.at_calldepth || has_chosen_calls(recording) ? " or its unrecorded callees" : "";
}

char *describe_site(const Recording *recording, const Site *site) {
    const char *method = SHORT_NAME(site_text(recording, site->method));
    const char *callees = site->method ? unrecorded_callees(recording, site->sums) : "";
    if (!has_other_caller(site)) return format_text("%s%s", method, callees);
    return format_text("%s%s, called %sfrom %s", method, callees,
                       site->caller_count > 1 ? "most " : "",
                       SHORT_NAME(label_text(recording->labels, site->caller)));
}

void out_site_notes(Out *out, const Recording *recording, const Stacks *stacks, Sums total,
                    const char *things) {
    if (!total.count) return;
    if (recording->labels->has_doubts)
        out_note(out, "A name marked" DOUBT_MARK
                      " is from an assembly that had been unloaded by then. Mono can "
                      "give its id to another method without saying so.");
    if (stacks->has_calls && has_chosen_calls(recording))
        out_note(out, "Methods outside callspec count towards their recorded callers.");
    if (stacks->has_calls && !stacks->knows_calldepth)
        out_note(
            out,
            "This log does not give its calldepth. Calls beyond it count towards their callers.");
    if (total.at_calldepth)
        out_note(out,
                 "[+] Includes what its callees did: calls beyond calldepth=%s were not "
                 "recorded. This concerns %s of %s %s; a higher calldepth shows more.",
                 format_count(stacks->calldepth).text, format_count(total.at_calldepth).text,
                 format_count(total.count).text, things);
}

const char *culprit_of_site(const Recording *recording, const Site *site) {
    return label_text(recording->labels, site->caller ? site->caller : site->method);
}

/* -- Cells -- */

void out_method(Out *out, const char *key, const char *heading, const char *name, Sums sums) {
    bool is_marked = !out->json && sums.at_calldepth;
    out_name(out, key, heading, is_marked ? format_text("%s [+]", name) : name);
}

void out_site(Out *out, const char *heading, const Recording *recording, const Site *site) {
    const char *caller = label_text(recording->labels, site->caller);
    out_method(out, NULL, heading, site_text(recording, site->method), site->sums);
    out_name(out, "method", NULL, label_text(recording->labels, site->method));
    out_name(out, "caller", NULL, caller);
    if (!has_other_caller(site)) return;
    Formatted share = site->sums.amount ? format_share(site->from_caller.amount, site->sums.amount)
                                        : format_share(site->from_caller.count, site->sums.count);
    if (site->caller_count == 1)
        out_further(out, "  from %s", caller);
    else
        out_further(out, "  %s from %s", share.text, caller);
}

void out_frames(Out *out, const Stacks *stacks, StackId stack) {
    StackId frames[STACK_FRAME_LIMIT];
    size_t count = stack_list_frames(stacks, stack, frames);
    if (out->json) {
        json_begin_array(out_json(out), "frames");
        for (size_t i = 0; i < count; i++)
            json_string(out->json, NULL, stack_method_text(stacks, frames[i]));
        json_end_array(out->json);
        return;
    }
    for (size_t i = 0; i < count; i++)
        out_further(out, "  at %s", stack_method_text(stacks, frames[i]));
    if (!count) out_further(out, "  " NO_SITE_TEXT);
}

/* -- The table -- */

Sites sites_of_table(const SiteTable *table) {
    return sum_by_site(table->stacks, table->costs, ranking_of(table->filter),
                       table->splits_callers);
}

void out_sites(Out *out, const char *key, const SiteTable *table) {
    Sites sites = sites_of_table(table);
    EACH_TOP_ROW (i, out, key, sites.count) {
        table->cells(out, table, sites.items[i].sums);
        out_name(out, table->subject_key, table->subject_heading,
                 label_text(table->recording->labels, sites.items[i].subject));
        out_site(out, table->site_heading ? table->site_heading : "Site", table->recording,
                 &sites.items[i]);
    }
    release(sites.items);
}

/* In a document, a stack without a subject begins in the row itself. */
void out_stacks(Out *out, const char *key, const SiteTable *table) {
    const Stacks *stacks = table->stacks;
    Tally costs = merge_deep_stacks(stacks, table->costs, ranking_of(table->filter));
    const char *heading =
        table->subject_heading ? format_text("%s and stack", table->subject_heading) : "Stack";
    EACH_TOP_ROW (i, out, key, costs.rows.count) {
        const TallyRow *row = &costs.rows.items[i];
        StackId caller = stack_top(stacks, row->key).caller;
        table->cells(out, table, row->sums);
        if (table->subject_heading || out->json) {
            out_method(out, table->subject_key, heading, label_text(stacks->labels, row->subkey),
                       row->sums);
            out_frames(out, stacks, row->key);
        } else {
            out_method(out, NULL, heading,
                       site_text(table->recording, stack_top(stacks, row->key).method), row->sums);
            if (caller) out_frames(out, stacks, caller);
        }
    }
}

void out_origins(Out *out, const SiteTable *table) {
    bool shows_stacks = table->filter->shows_stacks;
    if (table->costs->rows.count) out_heading(out, "By %s", shows_stacks ? "stack" : "site");
    if (out->json || !shows_stacks) out_sites(out, "sites", table);
    if (shows_stacks) out_stacks(out, "stacks", table);
}
