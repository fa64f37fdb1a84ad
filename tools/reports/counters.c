#include "reports/counters.h"

#include <inttypes.h>

#include "reports/counter_values.h"

static bool is_chosen(const CounterHistory *history, const Counter *counter) {
    if (history->name) return counter_is_named(counter, history->name);
    return filter_matches(history->filter, counter->name ? counter->name : "");
}

static const char *section_label(const Counter *counter) {
    return counter_section_name(counter) ? counter_section_name(counter) : "unknown";
}

/* What the program counts itself comes first, and then what is most often looked for. */
static uint64_t rank_of(const Counter *counter) {
    if (counter->section == MLPD_SECTION_USER) return 0;
    if (counter->section == MLPD_SECTION_SYSTEM) return 1;
    return counter->section == MLPD_SECTION_GC ? 2 : 3 + (uint64_t)counter->section;
}

/* A counter that is shown, and its part of the history's samples. */
typedef struct Shown {
    uint64_t rank;
    const Counter *counter;
    size_t first_sample, sample_count;
} Shown;

typedef struct Choice {
    ARRAY(Shown) shown;
    size_t zeros;
    bool lacks_units;
} Choice;

static Choice choose_counters(const CounterHistory *history, bool shows_zeros) {
    Choice choice = {0};
    for (size_t i = 0, next = 0; i < history->table.counters.count; i++) {
        const Counter *counter = &history->table.counters.items[i];
        size_t first = next;
        while (next < history->samples.count && history->samples.items[next].counter == i) next++;
        if (!is_chosen(history, counter)) continue;
        if (shows_zeros || !is_always_zero(counter))
            ARRAY_PUSH(choice.shown, (Shown){rank_of(counter), counter, first, next - first});
        else
            choice.zeros++;
        choice.lacks_units |= counter->name && !counter->has_unit;
    }
    return choice;
}

static void add_samples(Out *out, const CounterHistory *history, const Shown *shown) {
    const Counter *counter = shown->counter;
    out_heading(out, "%s/%s%s", section_label(counter), counter->name,
                counter_unit_word(counter) ? "" : " (its unit was not recorded)");
    EACH_ROW (i, out, "samples", shown->sample_count) {
        const CounterSample *sample = &history->samples.items[shown->first_sample + i];
        out_moment(out, "time", "When", true, sample->time);
        out_counter_value(out, "value", "Value", counter, sample->value);
    }
}

static void add_counter(Out *out, const Counter *counter) {
    out_count(out, "index", NULL, counter->index);
    out_name(out, "name", NULL, counter->name);
    out_words(out, "section", NULL, counter_section_name(counter));
    out_flag(out, "user", counter->section == MLPD_SECTION_USER);
    out_words(out, "value_type", NULL, mlpd_value_type_name(counter->value_type));
    out_words(out, "unit", NULL, counter_unit_word(counter));
    out_flag(out, "unit_inferred", counter->unit_is_inferred);
    out_counter_value(out, "last", "Last", counter, counter->last);
    out_counter_value(out, "least", "Least", counter, counter->least);
    out_counter_value(out, "greatest", "Greatest", counter, counter->greatest);
    out_words(out, NULL, "Section", section_label(counter));
    out_sentence(out, NULL, "Name",
                 counter->name ? counter->name
                               : format_text("(counter %" PRIu32 ")", counter->index));
}

void report_counters(Out *out, const CounterHistory *history, bool shows_zeros) {
    Choice choice = choose_counters(history, shows_zeros || history->name || out->json);
    if (history->name && !out->json) {
        for (size_t i = 0; i < choice.shown.count; i++)
            add_samples(out, history, &choice.shown.items[i]);
        return;
    }
    if (!out->json) ARRAY_SORT(choice.shown, compare_numbers);
    if (choice.zeros)
        out_heading(out, "Counters: %s, of which %s always read 0 and are shown only with --all",
                    format_count(choice.shown.count + choice.zeros).text,
                    format_count(choice.zeros).text);
    else
        out_heading(out, "Counters: %s", format_count(choice.shown.count).text);
    if (choice.lacks_units)
        out_note(out, "This format loses units, so most values are shown as bare numbers.");
    EACH_ROW (i, out, "counters", choice.shown.count) {
        add_counter(out, choice.shown.items[i].counter);
        if (history->name) add_samples(out, history, &choice.shown.items[i]);
    }
}
