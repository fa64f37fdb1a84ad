#include "reports/alloc.h"

#include "formats/short_names.h"
#include "model/options.h"
#include "reports/advice.h"
#include "reports/sites.h"

typedef struct Allocations {
    const Profile *profile;
    Tally classes;
    Sites sites;
    bool has_sites;
} Allocations;

static Allocations sum_up(const Profile *profile) {
    Ranking ranking = ranking_of(profile->filter);
    Allocations sums = {.profile = profile,
                        .sites = sum_by_site(&profile->stacks, &profile->costs, ranking, false)};
    for (size_t i = 0; i < sums.sites.count; i++) {
        tally_add(&sums.classes, sums.sites.items[i].subject, 0, sums.sites.items[i].sums);
        sums.has_sites |= sums.sites.items[i].method != NO_LABEL;
    }
    tally_rank(&sums.classes, ranking);
    return sums;
}

static void free_sums(Allocations *sums) {
    tally_free(&sums->classes);
    release(sums->sites.items);
}

static const char *text_of(const Profile *profile, Label label) {
    return label_text(profile->stacks.labels, label);
}

/* -- The document -- */

static void add_amount_cells(Table *table, const Profile *profile, Sums sums) {
    Sums total = profile->costs.total;
    table_value(table, format_bytes(sums.amount));
    table_value(table, profile->filter->by_count ? format_share(sums.count, total.count)
                                                 : format_share(sums.amount, total.amount));
    table_value(table, format_count(sums.count));
}

static void add_classes(Document *document, const Allocations *sums, uint64_t top) {
    document_heading(document, "By class");
    Table *table = document_table(document, "rrrn", "Bytes|Share|Count|Class");
    for (size_t i = 0, shown = table_top(table, sums->classes.rows.count, top); i < shown; i++) {
        add_amount_cells(table, sums->profile, sums->classes.rows.items[i].sums);
        table_cell(table, text_of(sums->profile, sums->classes.rows.items[i].key));
    }
}

static void add_sites(Document *document, const Allocations *sums, uint64_t top) {
    document_heading(document, "By site");
    Table *table = document_table(document, "rrrnn", "Bytes|Share|Count|Class|Site");
    for (size_t i = 0, shown = table_top(table, sums->sites.count, top); i < shown; i++) {
        const Site *site = &sums->sites.items[i];
        add_amount_cells(table, sums->profile, site->sums);
        table_cell(table, text_of(sums->profile, site->subject));
        table_site_cells(table, sums->profile->recording, site);
    }
}

static void add_stacks(Document *document, const Profile *profile, uint64_t top) {
    document_heading(document, "By stack");
    Table *table = document_table(document, "rrrn", "Bytes|Share|Count|Class and stack");
    for (size_t i = 0, shown = table_top(table, profile->costs.rows.count, top); i < shown; i++) {
        const TallyRow *row = &profile->costs.rows.items[i];
        add_amount_cells(table, profile, row->sums);
        table_method_cell(table, text_of(profile, row->subkey), row->sums);
        table_stack_rows(table, &profile->stacks, row->key);
    }
}

/* With calls on, a site is known only within a recorded call. */
static void find_missing_sites(Document *document, const Allocations *sums) {
    const Recording *recording = sums->profile->recording;
    uint64_t total = sums->profile->costs.total.amount, without = 0;
    for (size_t i = 0; i < sums->sites.count; i++)
        if (!sums->sites.items[i].method) without += sums->sites.items[i].sums.amount;
    bool has_calls =
        has_events_of(recording, TOPIC_CALLS) || recording_has_option(&recording->header, "calls");
    if (has_calls && without > total / 2)
        document_finding(document,
                         "%s of the %s allocated has no site: with calls on, sites come from the "
                         "recorded calls. Widen callspec, or record without calls.",
                         format_share(without, total).text, format_bytes(total).text);
}

static void find_top_site(Document *document, const Allocations *sums) {
    const Profile *profile = sums->profile;
    const Site *site = sums->sites.items;
    Sums total = profile->costs.total;
    if (lacks_backtraces(profile->recording)) {
        document_finding(document, "Sites were not recorded: %s.",
                         explain_missing_sites(profile->recording).text);
        return;
    }
    find_missing_sites(document, sums);
    char *place = site->method ? describe_site(profile->recording, site) : NULL;
    document_finding(document, "Of the %s allocated, %s is %s made %s%s.",
                     format_bytes(total.amount).text,
                     format_share(site->sums.amount, total.amount).text,
                     SHORT_NAME(text_of(profile, site->subject)),
                     place ? "in " : "at no known site", place ? place : "");
    release(place);
}

void report_alloc(Document *document, const Profile *profile, uint64_t top) {
    Allocations sums = sum_up(profile);
    Sums total = profile->costs.total;
    if (total.count) find_top_site(document, &sums);
    document_heading(document, "Allocated: %s in %s object%s", format_bytes(total.amount).text,
                     format_count(total.count).text, plural(total.count));
    if (profile->unmatched.count)
        document_note(document, "Left out by --match: %s in %s",
                      format_bytes(profile->unmatched.amount).text,
                      format_count(profile->unmatched.count).text);
    if (profile->has_rebuilt_stacks)
        document_note(
            document,
            "Stacks are rebuilt from calls, so precompiled methods count towards their callers.");
    if (total.count && !sums.has_sites)
        document_note(document,
                      "No sites: these allocations have neither backtraces nor recorded calls.");
    if (sums.has_sites && profile->filter->shows_stacks)
        add_stacks(document, profile, top);
    else if (sums.has_sites)
        add_sites(document, &sums, top);
    if (total.count) add_classes(document, &sums, top);
    add_site_notes(document, profile->recording, &profile->stacks, total, "allocations");
    free_sums(&sums);
}

/* -- JSON -- */

static void write_amounts(Json *json, Sums sums) {
    json_unsigned(json, "count", sums.count);
    json_unsigned(json, "bytes", sums.amount);
}

/* Ends the object of a site or a stack. */
static void finish_origin(Json *json, const Profile *profile, Label class_name, Sums sums) {
    json_string(json, "class", text_of(profile, class_name));
    write_amounts(json, sums);
    json_unsigned(json, "at_calldepth", sums.at_calldepth);
    json_end_object(json);
}

static void write_stacks(Json *json, const Profile *profile) {
    json_begin_array(json, "stacks");
    for (size_t i = 0; i < profile->costs.rows.count; i++) {
        const TallyRow *row = &profile->costs.rows.items[i];
        json_begin_object(json, NULL);
        write_frames(json, &profile->stacks, row->key);
        finish_origin(json, profile, row->subkey, row->sums);
    }
    json_end_array(json);
}

void report_alloc_json(Json *json, const char *key, const Profile *profile) {
    Allocations sums = sum_up(profile);
    json_begin_object(json, key);
    write_amounts(json, profile->costs.total);
    json_string(json, "sites_from",
                !sums.has_sites               ? NULL
                : profile->has_rebuilt_stacks ? "calls"
                                              : "backtraces");
    json_begin_array(json, "classes");
    for (size_t i = 0; i < sums.classes.rows.count; i++) {
        json_begin_object(json, NULL);
        json_string(json, "name", text_of(profile, sums.classes.rows.items[i].key));
        write_amounts(json, sums.classes.rows.items[i].sums);
        json_end_object(json);
    }
    json_end_array(json);
    json_begin_array(json, "sites");
    for (size_t i = 0; i < sums.sites.count; i++) {
        const Site *site = &sums.sites.items[i];
        json_begin_object(json, NULL);
        write_site(json, profile->stacks.labels, site);
        finish_origin(json, profile, site->subject, site->sums);
    }
    json_end_array(json);
    if (profile->filter->shows_stacks) write_stacks(json, profile);
    json_end_object(json);
    free_sums(&sums);
}
