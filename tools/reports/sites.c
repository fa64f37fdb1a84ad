#include "reports/sites.h"

#include "formats/short_names.h"
#include "model/options.h"
#include "reports/advice.h"

const char *site_text(const Recording *recording, Label method) {
    if (method) return label_text(recording->labels, method);
    return lacks_backtraces(recording) ? "(not recorded)" : NO_SITE_TEXT;
}

void table_method_cell(Table *table, const char *name, Sums sums) {
    table_format(table, "%s%s", name, sums.at_calldepth ? " [+]" : "");
}

static bool has_other_caller(const Site *site) {
    return site->caller && site->caller != site->method;
}

void table_site_cells(Table *table, const Recording *recording, const Site *site) {
    table_method_cell(table, site_text(recording, site->method), site->sums);
    if (!has_other_caller(site)) return;
    const char *caller = label_text(recording->labels, site->caller);
    table_further_row(table);
    if (site->caller_count == 1)
        table_format(table, "  from %s", caller);
    else if (site->sums.amount)
        table_format(table, "  %s from %s",
                     format_share(site->from_caller.amount, site->sums.amount).text, caller);
    else
        table_format(table, "  %s from %s",
                     format_share(site->from_caller.count, site->sums.count).text, caller);
}

void table_stack_rows(Table *table, const Stacks *stacks, StackId stack) {
    StackId frames[STACK_FRAME_LIMIT];
    size_t count = stack_list_frames(stacks, stack, frames);
    for (size_t i = 0; i < GREATER(count, 1); i++) {
        table_further_row(table);
        table_format(table, "  %s%s", count ? "at " : "",
                     count ? stack_method_text(stacks, frames[i]) : NO_SITE_TEXT);
    }
}

static bool has_chosen_calls(const Recording *recording) {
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

void add_site_notes(Document *document, const Recording *recording, const Stacks *stacks,
                    Sums total, const char *things) {
    if (!total.count) return;
    if (recording->labels->has_doubts)
        document_note(document, "A name marked" DOUBT_MARK
                                " is from an assembly that had been unloaded by then. Mono can "
                                "give its id to another method without saying so.");
    if (stacks->has_calls && has_chosen_calls(recording))
        document_note(document, "Methods outside callspec count towards their recorded callers.");
    if (stacks->has_calls && !stacks->knows_calldepth)
        document_note(
            document,
            "This log does not give its calldepth. Calls beyond it count towards their callers.");
    if (total.at_calldepth)
        document_note(document,
                      "[+] Includes what its callees did: calls beyond calldepth=%s were not "
                      "recorded. This concerns %s of %s %s; a higher calldepth shows more.",
                      format_count(stacks->calldepth).text, format_count(total.at_calldepth).text,
                      format_count(total.count).text, things);
}

void write_site(Json *json, const Labels *labels, const Site *site) {
    json_string(json, "method", label_text(labels, site->method));
    json_string(json, "caller", label_text(labels, site->caller));
}

void write_frames(Json *json, const Stacks *stacks, StackId stack) {
    StackId frames[STACK_FRAME_LIMIT];
    size_t count = stack_list_frames(stacks, stack, frames);
    json_begin_array(json, "frames");
    for (size_t i = 0; i < count; i++)
        json_string(json, NULL, stack_method_text(stacks, frames[i]));
    json_end_array(json);
}
