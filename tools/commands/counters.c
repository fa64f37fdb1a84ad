#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

#include "analysis/questions.h"
#include "commands/commands.h"
#include "output/counter_values.h"
#include "base/text.h"
#include "base/units.h"
#include "commands/arguments.h"

typedef struct Sample {
    uint64_t time;
    size_t counter;     /* an index of the table */
    CounterValue value; /* a text is its own */
} Sample;

typedef struct Report {
    const Log *log;
    const char *name; /* of the counters to show over time, or NULL */
    bool shows_zeros;
    CounterTable table;
    ARRAY(Sample) samples; /* of those counters, one counter after another */
} Report;

/* -- Choosing by name, whatever the case -- */

/* What follows `start` in `text`, or NULL if `text` starts otherwise. */
static const char *after(const char *text, const char *start) {
    for (; *start; text++, start++)
        if (tolower((unsigned char)*text) != tolower((unsigned char)*start)) return NULL;
    return text;
}

static bool is_same(const char *a, const char *b) {
    const char *rest = after(a, b);
    return rest && !*rest;
}

static bool contains(const char *text, const char *part) {
    for (; *text; text++)
        if (after(text, part)) return true;
    return false;
}

static bool is_named(const Counter *counter, const char *name) {
    if (!counter->name) return false;
    const char *section = counter_section_name(counter);
    const char *rest = section ? after(name, section) : NULL;
    return is_same(counter->name, name) ||
           (rest && *rest == '/' && is_same(counter->name, rest + 1));
}

static void require_named_counter(const Report *report) {
    enum { MOST_SUGGESTIONS = 8 };
    const Counter *counters = report->table.counters.items;
    size_t count = report->table.counters.count;
    for (size_t i = 0; i < count; i++)
        if (is_named(&counters[i], report->name)) return;
    for (size_t i = 0, suggestions = 0; i < count && suggestions < MOST_SUGGESTIONS; i++) {
        if (!counters[i].name || !contains(counters[i].name, report->name)) continue;
        warn_user("did you mean '%s'?", counters[i].name);
        suggestions++;
    }
    fail(EXIT_NO_ANSWER, "%s: no counter is named '%s'; 'mlpd counters --all' lists them",
         report->log->name, report->name);
}

/* -- Reading -- */

static int compare_counters_of_samples(const void *left, const void *right) {
    return COMPARE(((const Sample *)left)->counter, ((const Sample *)right)->counter);
}

static void read_counters(Log *log, Report *report) {
    log_begin_pass(log, COUNTER_KINDS, FILE_ORDER);
    for (mlpd_event event; log_next(log, &event);) {
        const Counter *counter = counter_table_add(&report->table, log, &event);
        if (!counter || !report->name || !is_named(counter, report->name)) continue;
        Sample sample = {event.time, (size_t)(counter - report->table.counters.items),
                         counter->last};
        if (sample.value.kind == VALUE_TEXT)
            sample.value.as.text = copy_string(sample.value.as.text);
        ARRAY_PUSH(report->samples, sample);
    }
    ARRAY_SORT(report->samples, compare_counters_of_samples);
}

/* Passes the next sample and returns it, if it is this counter's. */
static const Sample *take_sample(const Report *report, size_t *next, size_t counter) {
    bool is_its = *next < report->samples.count && report->samples.items[*next].counter == counter;
    return is_its ? &report->samples.items[(*next)++] : NULL;
}

static void free_report(Report *report) {
    for (size_t i = 0; i < report->samples.count; i++)
        if (report->samples.items[i].value.kind == VALUE_TEXT)
            free(report->samples.items[i].value.as.text);
    free(report->samples.items);
    counter_table_free(&report->table);
}

/* -- Text -- */

static const char *section_label(const Counter *counter) {
    return counter_section_name(counter) ? counter_section_name(counter) : "unknown";
}

/* What the program counts itself comes first, and then what is most often looked for. */
static uint64_t rank_of(const Counter *counter) {
    if (counter->section == MLPD_SECTION_USER) return 0;
    if (counter->section == MLPD_SECTION_SYSTEM) return 1;
    return counter->section == MLPD_SECTION_GC ? 2 : 3 + (uint64_t)counter->section;
}

static int compare_ranks(const void *left, const void *right) {
    return COMPARE(rank_of(left), rank_of(right));
}

static void add_counter_row(Table *table, const Counter *counter) {
    table_counter_value(table, counter, counter->last);
    table_counter_value(table, counter, counter->least);
    table_counter_value(table, counter, counter->greatest);
    table_cell(table, section_label(counter));
    if (counter->name)
        table_cell(table, counter->name);
    else
        table_format(table, "(counter %" PRIu32 ")", counter->index);
}

static void print_overview(const Report *report) {
    ARRAY(Counter) shown = {0};
    bool lacks_units = false;
    for (size_t i = 0; i < report->table.counters.count; i++) {
        const Counter *counter = &report->table.counters.items[i];
        if (report->shows_zeros || !is_always_zero(counter)) ARRAY_PUSH(shown, *counter);
        lacks_units |= counter->name && !counter->has_unit;
    }
    ARRAY_SORT(shown, compare_ranks);
    printf("Counters: %zu", report->table.counters.count);
    if (shown.count < report->table.counters.count)
        printf(", of which %zu always read 0 and are shown only with --all",
               report->table.counters.count - shown.count);
    puts(lacks_units ? "\nThis format loses units, so most values are shown as bare numbers." : "");
    Table table = table_begin("rrrll", "Last|Least|Greatest|Section|Name");
    for (size_t i = 0; i < shown.count; i++) add_counter_row(&table, &shown.items[i]);
    table_print(&table);
    free(shown.items);
}

static void print_histories(const Report *report) {
    const char *gap = "";
    for (size_t i = 0, next = 0; i < report->table.counters.count; i++) {
        const Counter *counter = &report->table.counters.items[i];
        if (!is_named(counter, report->name)) continue;
        fputs(gap, stdout);
        text_write(stdout, section_label(counter));
        putchar('/');
        text_write(stdout, counter->name);
        puts(counter_unit_word(counter) ? "" : " (its unit was not recorded)");
        Table table = table_begin("rr", "When|Value");
        for (const Sample *sample; (sample = take_sample(report, &next, i));) {
            table_cell(&table, format_moment(log_elapsed(report->log, sample->time)).text);
            table_counter_value(&table, counter, sample->value);
        }
        table_print(&table);
        gap = "\n";
    }
}

/* -- JSON -- */

static void write_counter(Json *json, const Counter *counter) {
    json_unsigned(json, "index", counter->index);
    json_string(json, "name", counter->name);
    json_string(json, "section", counter_section_name(counter));
    json_bool(json, "user", counter->section == MLPD_SECTION_USER);
    json_string(json, "value_type", mlpd_value_type_name(counter->value_type));
    json_string(json, "unit", counter_unit_word(counter));
    json_bool(json, "unit_inferred", counter->unit_is_inferred);
    json_counter_value(json, "last", counter, counter->last);
    json_counter_value(json, "least", counter, counter->least);
    json_counter_value(json, "greatest", counter, counter->greatest);
}

static void write_samples(Json *json, const Report *report, size_t *next, size_t index) {
    json_begin_array(json, "samples");
    for (const Sample *sample; (sample = take_sample(report, next, index));) {
        json_begin_object(json, NULL);
        json_unsigned(json, "time", sample->time);
        json_counter_value(json, "value", &report->table.counters.items[index], sample->value);
        json_end_object(json);
    }
    json_end_array(json);
}

static void write_report(const Report *report) {
    Json json = {.out.file = stdout};
    json_begin_object(&json, NULL);
    json_begin_array(&json, "counters");
    for (size_t i = 0, next = 0; i < report->table.counters.count; i++) {
        const Counter *counter = &report->table.counters.items[i];
        if (report->name && !is_named(counter, report->name)) continue;
        json_begin_object(&json, NULL);
        write_counter(&json, counter);
        if (report->name) write_samples(&json, report, &next, i);
        json_end_object(&json);
    }
    json_end_array(&json);
    json_end_object(&json);
}

int run_counters(int count, char **words) {
    LogRequest request = {0};
    Log log;
    Report report = {.log = &log};
    bool as_json = false;
    const Option options[] = {
        {"--name", "NAME", OPTION_TEXT, &report.name,
         "one counter over time, by NAME or SECTION/NAME"},
        {"--all", NULL, OPTION_FLAG, &report.shows_zeros, "include counters that always read 0"},
        JSON_OPTION(&as_json),
        {0}};
    const Usage usage = {"counters", "Shows each counter's last, least and greatest value.\n",
                         options};
    parse_arguments(&usage, count, words, &request);

    log_open(&log, &request, 0);
    read_counters(&log, &report);
    if (!report.table.samples) fail_unanswerable(&log, QUESTION_COUNTERS);
    if (report.name) require_named_counter(&report);
    if (as_json)
        write_report(&report);
    else if (report.name)
        print_histories(&report);
    else
        print_overview(&report);
    if (log.damaged_places)
        warn_user("%s: most counters are logged as changes, so values after the damage can be off",
                  log.name);
    free_report(&report);
    return log_close(&log);
}
