#include "reports/counters.h"

#include <inttypes.h>

#include "reports/counter_values.h"

/* Passes the next sample and returns it, if it is this counter's. */
static const CounterSample *take_sample(const CounterHistory *history, size_t *next,
                                        size_t counter) {
    bool is_its =
        *next < history->samples.count && history->samples.items[*next].counter == counter;
    return is_its ? &history->samples.items[(*next)++] : NULL;
}

static bool is_chosen(const CounterHistory *history, const Counter *counter) {
    if (history->name) return counter_is_named(counter, history->name);
    return filter_matches(history->filter, counter->name ? counter->name : "");
}

/* -- The document -- */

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

static void add_overview(Document *document, const CounterHistory *history, bool shows_zeros) {
    ARRAY(Counter) shown = {0};
    size_t zeros = 0;
    bool lacks_units = false;
    for (size_t i = 0; i < history->table.counters.count; i++) {
        const Counter *counter = &history->table.counters.items[i];
        if (!is_chosen(history, counter)) continue;
        if (shows_zeros || !is_always_zero(counter))
            ARRAY_PUSH(shown, *counter);
        else
            zeros++;
        lacks_units |= counter->name && !counter->has_unit;
    }
    ARRAY_SORT(shown, compare_ranks);
    if (zeros)
        document_heading(document,
                         "Counters: %s, of which %s always read 0 and are shown only with --all",
                         format_count(shown.count + zeros).text, format_count(zeros).text);
    else
        document_heading(document, "Counters: %s", format_count(shown.count).text);
    if (lacks_units)
        document_note(document,
                      "This format loses units, so most values are shown as bare numbers.");
    Table *table = document_table(document, "rrrlw", "Last|Least|Greatest|Section|Name");
    for (size_t i = 0; i < shown.count; i++) add_counter_row(table, &shown.items[i]);
    release(shown.items);
}

void report_counters(Document *document, const CounterHistory *history, bool shows_zeros) {
    if (!history->name) add_overview(document, history, shows_zeros);
    for (size_t i = 0, next = 0; history->name && i < history->table.counters.count; i++) {
        const Counter *counter = &history->table.counters.items[i];
        if (!is_chosen(history, counter)) continue;
        document_heading(document, "%s/%s%s", section_label(counter), counter->name,
                         counter_unit_word(counter) ? "" : " (its unit was not recorded)");
        Table *table = document_table(document, "rr", "When|Value");
        for (const CounterSample *sample; (sample = take_sample(history, &next, i));) {
            table_value(table, recording_moment(history->recording, sample->time));
            table_counter_value(table, counter, sample->value);
        }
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

static void write_samples(Json *json, const CounterHistory *history, size_t *next, size_t index) {
    json_begin_array(json, "samples");
    for (const CounterSample *sample; (sample = take_sample(history, next, index));) {
        json_begin_object(json, NULL);
        json_unsigned(json, "time", sample->time);
        json_counter_value(json, "value", &history->table.counters.items[index], sample->value);
        json_end_object(json);
    }
    json_end_array(json);
}

void report_counters_json(Json *json, const char *key, const CounterHistory *history) {
    json_begin_object(json, key);
    json_begin_array(json, "counters");
    for (size_t i = 0, next = 0; i < history->table.counters.count; i++) {
        const Counter *counter = &history->table.counters.items[i];
        if (!is_chosen(history, counter)) continue;
        json_begin_object(json, NULL);
        write_counter(json, counter);
        if (history->name) write_samples(json, history, &next, i);
        json_end_object(json);
    }
    json_end_array(json);
    json_end_object(json);
}
