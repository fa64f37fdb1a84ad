#include <stdlib.h>

#include "analysis/profile.h"
#include "commands/commands.h"
#include "formats/json.h"
#include "output/site_notes.h"
#include "base/units.h"

typedef struct Report {
    Profile profile;
    Tally classes; /* by class */
    Tally sites;   /* by site and class */
    bool has_sites, shows_stacks;
    uint64_t top;
} Report;

static void sum_up(Report *report) {
    const Profile *profile = &report->profile;
    for (size_t i = 0; i < profile->costs.rows.count; i++) {
        const TallyRow *row = &profile->costs.rows.items[i];
        tally_add(&report->classes, row->subkey, 0, row->sums);
        tally_add(&report->sites, stack_top(&profile->stacks, row->key).site, row->subkey,
                  row->sums);
        report->has_sites |= row->key != EMPTY_STACK;
    }
    tally_rank(&report->classes);
    tally_rank(&report->sites);
}

static const char *text_of(const Report *report, Label label) {
    return label_text(report->profile.stacks.labels, label);
}

/* -- Text -- */

static void add_amount_cells(Table *table, const Report *report, Sums sums) {
    table_cell(table, format_bytes(sums.amount).text);
    table_cell(table, format_share(sums.amount, report->classes.total.amount).text);
    table_cell(table, format_count(sums.count).text);
}

static void print_classes(const Report *report) {
    Table table = table_begin("rrrl", "Bytes|Share|Count|Class");
    for (size_t i = 0; i < report->classes.rows.count && i < report->top; i++) {
        const TallyRow *row = &report->classes.rows.items[i];
        add_amount_cells(&table, report, row->sums);
        table_cell(&table, text_of(report, row->key));
    }
    puts("\nBy class");
    table_print_top(&table, report->classes.rows.count, report->top);
}

static void print_sites(const Report *report) {
    Table table = table_begin("rrrll", "Bytes|Share|Count|Class|Site");
    for (size_t i = 0; i < report->sites.rows.count && i < report->top; i++) {
        const TallyRow *row = &report->sites.rows.items[i];
        add_amount_cells(&table, report, row->sums);
        table_cell(&table, text_of(report, row->subkey));
        table_method_cell(&table, row->key ? text_of(report, row->key) : NO_SITE_TEXT, row->sums);
    }
    puts("\nBy site");
    table_print_top(&table, report->sites.rows.count, report->top);
}

static void begin_frame_row(Table *table) {
    for (int column = 0; column < 3; column++) table_cell(table, "");
}

static void print_stacks(const Report *report) {
    const Stacks *stacks = &report->profile.stacks;
    const Tally *costs = &report->profile.costs;
    Table table = table_begin("rrrl", "Bytes|Share|Count|Class and stack");
    for (size_t i = 0; i < costs->rows.count && i < report->top; i++) {
        const TallyRow *row = &costs->rows.items[i];
        add_amount_cells(&table, report, row->sums);
        table_method_cell(&table, text_of(report, row->subkey), row->sums);
        StackId frames[STACK_FRAME_LIMIT];
        size_t count = stack_list_frames(stacks, row->key, frames);
        for (size_t frame = 0; frame < count; frame++) {
            begin_frame_row(&table);
            table_format(&table, "  at %s", stack_method_text(stacks, frames[frame]));
        }
        if (count) continue;
        begin_frame_row(&table);
        table_cell(&table, "  " NO_SITE_TEXT);
    }
    puts("\nBy stack");
    table_print_top(&table, costs->rows.count, report->top);
}

static void print_report(const Report *report) {
    const Profile *profile = &report->profile;
    Sums total = profile->costs.total;
    printf("Allocated: %s in %s object%s\n", format_bytes(total.amount).text,
           format_count(total.count).text, total.count == 1 ? "" : "s");
    if (profile->unmatched.count)
        printf("Left out by --match: %s in %s\n", format_bytes(profile->unmatched.amount).text,
               format_count(profile->unmatched.count).text);
    if (!total.count) return;
    if (profile->has_rebuilt_stacks)
        puts("Stacks are rebuilt from calls, so precompiled methods count towards their callers.");
    if (!report->has_sites)
        puts("No sites: these allocations have neither backtraces nor recorded calls.");
    else if (report->shows_stacks)
        print_stacks(report);
    else
        print_sites(report);
    print_classes(report);
    print_calldepth_note(&profile->stacks, total, "allocations");
}

/* -- JSON -- */

static void write_amounts(Json *json, Sums sums) {
    json_unsigned(json, "count", sums.count);
    json_unsigned(json, "bytes", sums.amount);
}

/* Ends the object of a site or a stack. */
static void finish_origin(Json *json, const Report *report, const TallyRow *row) {
    json_string(json, "class", text_of(report, row->subkey));
    write_amounts(json, row->sums);
    json_unsigned(json, "at_calldepth", row->sums.at_calldepth);
    json_end_object(json);
}

static void write_stacks(Json *json, const Report *report) {
    const Stacks *stacks = &report->profile.stacks;
    json_begin_array(json, "stacks");
    for (size_t i = 0; i < report->profile.costs.rows.count; i++) {
        const TallyRow *row = &report->profile.costs.rows.items[i];
        StackId frames[STACK_FRAME_LIMIT];
        size_t count = stack_list_frames(stacks, row->key, frames);
        json_begin_object(json, NULL);
        json_begin_array(json, "frames");
        for (size_t frame = 0; frame < count; frame++)
            json_string(json, NULL, stack_method_text(stacks, frames[frame]));
        json_end_array(json);
        finish_origin(json, report, row);
    }
    json_end_array(json);
}

static void write_json(const Report *report) {
    Json json = {.out.file = stdout};
    json_begin_object(&json, NULL);
    write_amounts(&json, report->classes.total);
    json_string(&json, "sites_from",
                !report->has_sites                   ? NULL
                : report->profile.has_rebuilt_stacks ? "calls"
                                                     : "backtraces");
    json_begin_array(&json, "classes");
    for (size_t i = 0; i < report->classes.rows.count; i++) {
        json_begin_object(&json, NULL);
        json_string(&json, "name", text_of(report, report->classes.rows.items[i].key));
        write_amounts(&json, report->classes.rows.items[i].sums);
        json_end_object(&json);
    }
    json_end_array(&json);
    json_begin_array(&json, "sites");
    for (size_t i = 0; i < report->sites.rows.count; i++) {
        json_begin_object(&json, NULL);
        json_string(&json, "method", text_of(report, report->sites.rows.items[i].key));
        finish_origin(&json, report, &report->sites.rows.items[i]);
    }
    json_end_array(&json);
    if (report->shows_stacks) write_stacks(&json, report);
    json_end_object(&json);
}

int run_alloc(int count, char **words) {
    LogRequest source = {0};
    ProfileRequest request = {.kinds = PROFILE_BIT(PROFILE_ALLOCATIONS), .range = WHOLE_LOG};
    Report report = {.top = 10};
    bool as_json = false;
    const Option options[] = {
        JSON_OPTION(&as_json),
        {"--top", "N", OPTION_COUNT, &report.top, "rows in each table; 10 by default"},
        {"--stacks", NULL, OPTION_FLAG, &report.shows_stacks, "show whole stacks, not only sites"},
        MATCH_OPTION(&request),
        TIME_RANGE_OPTIONS(&request.range),
        {0}};
    const Usage usage = {"alloc",
                         "Shows what was allocated, by site and by class. A site is the innermost\n"
                         "method on the stack that is not one of the runtime's wrappers.\n",
                         options};
    parse_arguments(&usage, count, words, &source);
    check_time_range(&usage, request.range);

    Log log;
    profile_read(&report.profile, &log, &source, &request);
    sum_up(&report);
    if (as_json)
        write_json(&report);
    else
        print_report(&report);
    tally_free(&report.classes);
    tally_free(&report.sites);
    profile_free(&report.profile);
    free(request.matches.items);
    return log_close(&log);
}
