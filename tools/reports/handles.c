#include "reports/handles.h"

#include "reports/advice.h"
#include "reports/sites.h"

static const char *type_name(uint32_t type) {
    return type == OTHER_HANDLE_TYPE ? "other" : mlpd_handle_type_name(type);
}

static Sites sites_of(const Handles *handles) {
    return sum_by_site(&handles->stacks, &handles->origins, ranking_of(handles->filter), false);
}

/* -- The document -- */

/* The runtime keeps a few handles of its own, which have no site and are no leak. */
static const Site *most_alive(const Sites *sites, bool are_weak) {
    const Site *worst = NULL;
    for (size_t i = 0; i < sites->count; i++) {
        const Site *site = &sites->items[i];
        if (site->method && (site->subject < MLPD_HANDLE_TYPE_NORMAL) == are_weak &&
            site->sums.amount > (worst ? worst->sums.amount : 0))
            worst = site;
    }
    return worst;
}

static void find_site(Document *document, const Handles *handles, const Site *site) {
    char *place = describe_site(handles->recording, site);
    document_finding(document, "Of %s GC handle%s still alive, %s %s made in %s (%s)%s.",
                     format_count(handles->all.live).text, plural(handles->all.live),
                     format_count(site->sums.amount).text, site->sums.amount == 1 ? "was" : "were",
                     place, type_name(site->subject),
                     site->subject < MLPD_HANDLE_TYPE_NORMAL ? ", where they keep no object alive"
                                                             : "");
    release(place);
}

/* Those that hold their objects come first, however many more are weak. */
static void add_finding(Document *document, const Handles *handles, const Sites *sites) {
    const Site *strong = most_alive(sites, false), *weak = most_alive(sites, true);
    uint64_t live = handles->all.live;
    if (strong) find_site(document, handles, strong);
    if (weak && (!strong || weak->sums.amount > strong->sums.amount))
        find_site(document, handles, weak);
    if (!strong && !weak && handles->all.created)
        document_finding(document, "Of %s GC handle%s made, %s %s still alive.",
                         format_count(handles->all.created).text, plural(handles->all.created),
                         format_count(live).text, live == 1 ? "is" : "are");
    if ((strong || weak) && handles->doubted)
        document_finding(
            document,
            "%s of those alive may have gone with an AppDomain that was unloaded "
            "since, which the log does not report; 'mlpd heap' shows what handles hold.",
            format_count(handles->doubted).text);
}

static void add_types(Document *document, const Handles *handles) {
    Table *table = document_table(document, "rrrrrl", "Made|Freed|Alive|Peak|Peak at|Type");
    for (uint32_t type = 0; type < HANDLE_TYPE_COUNT; type++) {
        const HandleCounts *counts = &handles->of_type[type];
        if (!counts->created) continue;
        table_value(table, format_count(counts->created));
        table_value(table, format_count(counts->created - counts->live));
        table_value(table, format_count(counts->live));
        table_value(table, format_count(counts->peak));
        table_value(table, recording_moment(handles->recording, counts->peak_time));
        table_cell(table, type_name(type));
    }
}

static void add_count_cells(Table *table, Sums sums) {
    table_value(table, format_count(sums.amount));
    table_value(table, format_count(sums.count));
}

static void add_sites(Document *document, const Handles *handles, const Sites *sites,
                      uint64_t top) {
    document_heading(document, "By site");
    Table *table = document_table(document, "rrln", "Alive|Made|Type|Site");
    for (size_t i = 0, shown = table_top(table, sites->count, top); i < shown; i++) {
        add_count_cells(table, sites->items[i].sums);
        table_cell(table, type_name(sites->items[i].subject));
        table_site_cells(table, handles->recording, &sites->items[i]);
    }
}

static void add_stacks(Document *document, const Handles *handles, uint64_t top) {
    document_heading(document, "By stack");
    Table *table = document_table(document, "rrn", "Alive|Made|Type and stack");
    for (size_t i = 0, shown = table_top(table, handles->origins.rows.count, top); i < shown; i++) {
        const TallyRow *row = &handles->origins.rows.items[i];
        add_count_cells(table, row->sums);
        table_method_cell(table, type_name(row->subkey), row->sums);
        table_stack_rows(table, &handles->stacks, row->key);
    }
}

static void explain_no_sites(Document *document, const Recording *recording) {
    if (recording->header.format < 11)
        document_note(document, "No sites: before format 11, handles have no backtraces.");
    else
        document_note(document, "No sites: either the runtime made all of these for itself, or %s.",
                      explain_missing_sites(recording).text);
}

void report_handles(Document *document, const Handles *handles, uint64_t top) {
    Sites sites = sites_of(handles);
    const HandleCounts *all = &handles->all;
    add_finding(document, handles, &sites);
    document_heading(document, "GC handles: %s made, %s freed, %s alive, at most %s at once",
                     format_count(all->created).text, format_count(all->created - all->live).text,
                     format_count(all->live).text, format_count(all->peak).text);
    if (all->created) add_types(document, handles);
    if (handles->unmatched.count)
        document_note(document, "Left out below by --match: %s made, %s alive",
                      format_count(handles->unmatched.count).text,
                      format_count(handles->unmatched.amount).text);
    if (all->created && !handles->has_any_stack)
        explain_no_sites(document, handles->recording);
    else if (sites.count && handles->filter->shows_stacks)
        add_stacks(document, handles, top);
    else if (sites.count)
        add_sites(document, handles, &sites, top);
    add_site_notes(document, handles->recording, &handles->stacks, handles->origins.total,
                   "handles");
    release(sites.items);
}

/* -- JSON -- */

static void write_counts(Json *json, const Handles *handles, const HandleCounts *counts) {
    json_unsigned(json, "created", counts->created);
    json_unsigned(json, "freed", counts->created - counts->live);
    json_unsigned(json, "live", counts->live);
    json_unsigned(json, "peak", counts->peak);
    json_optional(json, "peak_time", counts->peak > 0,
                  recording_elapsed(handles->recording, counts->peak_time));
}

/* Ends the object of a site or a stack. */
static void finish_origin(Json *json, uint32_t type, Sums sums) {
    json_string(json, "type", type_name(type));
    json_unsigned(json, "created", sums.count);
    json_unsigned(json, "live", sums.amount);
    json_end_object(json);
}

static void write_origins(Json *json, const Handles *handles) {
    Sites sites = sites_of(handles);
    json_begin_array(json, "sites");
    for (size_t i = 0; i < sites.count; i++) {
        json_begin_object(json, NULL);
        write_site(json, handles->stacks.labels, &sites.items[i]);
        finish_origin(json, sites.items[i].subject, sites.items[i].sums);
    }
    json_end_array(json);
    release(sites.items);
    if (!handles->filter->shows_stacks) return;
    json_begin_array(json, "stacks");
    for (size_t i = 0; i < handles->origins.rows.count; i++) {
        const TallyRow *row = &handles->origins.rows.items[i];
        json_begin_object(json, NULL);
        write_frames(json, &handles->stacks, row->key);
        finish_origin(json, row->subkey, row->sums);
    }
    json_end_array(json);
}

void report_handles_json(Json *json, const char *key, const Handles *handles) {
    json_begin_object(json, key);
    write_counts(json, handles, &handles->all);
    json_begin_array(json, "types");
    for (uint32_t type = 0; type < HANDLE_TYPE_COUNT; type++) {
        if (!handles->of_type[type].created) continue;
        json_begin_object(json, NULL);
        json_string(json, "type", type_name(type));
        write_counts(json, handles, &handles->of_type[type]);
        json_end_object(json);
    }
    json_end_array(json);
    write_origins(json, handles);
    json_end_object(json);
}
