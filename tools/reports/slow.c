#include "reports/slow.h"

#include "formats/short_names.h"
#include "model/options.h"
#include "reports/advice.h"
#include "reports/durations.h"

enum { MOST_FINDINGS = 3, MOST_NAMES = 5, MOST_DETAILS = 2 };

static const char *text_of(const SlowCalls *slow, Label label) {
    return label_text(slow->recording->labels, label);
}

/* -- Findings -- */

static const char *subject_name(const SlowCalls *slow) {
    const MethodCalls *calls = slow->of_method;
    return calls->names.count == 1 ? text_of(slow, calls->names.items[0]) : calls->wanted;
}

/* If a call has under a quarter of the samples that its length should give, and that is at least
   two, they say nothing about most of it. */
static bool mostly_waited(const SlowCalls *slow, const SlowCall *call) {
    uint64_t expected = samples_if_running(&slow->recording->header, call_length(call->call));
    return slow_calls_know(slow, TOPIC_SAMPLES) && expected >= 8 && call->samples < expected / 4;
}

/* The user's method with the most samples in and under it, if that says more than the innermost
   methods do; or else NULL. */
static const TallyRow *own_culprit(const SlowCalls *slow, const SlowCall *call) {
    const TallyRow *own = details_of(slow, call, DETAIL_OWN_SAMPLES).items;
    const TallyRow *innermost = details_of(slow, call, DETAIL_SAMPLES).items;
    if (!own || own->subkey == innermost->subkey || own->sums.count < innermost->sums.count)
        return NULL;
    for (size_t i = 0; i < slow->of_method->names.count; i++)
        if (slow->of_method->names.items[i] == own->subkey) return NULL;
    return own;
}

/* A log does not time the compiler, which takes up to about a millisecond for a method. */
static bool may_be_compilation(const SlowCalls *slow, const SlowCall *call) {
    Rows methods = details_of(slow, call, DETAIL_SAMPLES);
    return call->compiled_methods && main_delay(slow, call) == DELAY_COUNT &&
           (call->compiled_methods > call_length(call->call) / 2000000 ||
            (methods.count && starts_with(text_of(slow, methods.items->subkey), RUNTIME_TEXT)));
}

/* The end of a sentence. The caller frees it. */
static char *explain_call(const SlowCalls *slow, const SlowCall *call) {
    static const char *const delays[DELAY_COUNT] = {"GC pause", "lock wait", "profiler pause"};
    Delay delay = main_delay(slow, call);
    const TallyRow *own = own_culprit(slow, call);
    const TallyRow *sampled = own ? own : details_of(slow, call, DETAIL_SAMPLES).items;
    Rows callees = details_of(slow, call, DETAIL_CALLEES);
    bool waited = mostly_waited(slow, call);
    if (delay != DELAY_COUNT)
        return format_text(", of which %s went to %s %s%s",
                           format_duration(call->delays[delay].amount).text,
                           format_count(call->delays[delay].count).text, delays[delay],
                           plural(call->delays[delay].count));
    if (sampled && !waited)
        return format_text(", with %s of its %s sample%s %s %s",
                           format_count(sampled->sums.count).text, format_count(call->samples).text,
                           plural(call->samples), own ? "under" : "in",
                           SHORT_NAME(text_of(slow, sampled->subkey)));
    if (callees.count && callees.items->sums.amount >= call_length(call->call) / 2)
        return format_text(", of which %s went to %s",
                           format_duration(callees.items->sums.amount).text,
                           SHORT_NAME(text_of(slow, callees.items->subkey)));
    if (waited)
        return format_text(", but has only %s sample%s, so it mostly waited; the option "
                           "sample-real would show where",
                           format_count(call->samples).text, plural(call->samples));
    return copy_string(slow_calls_know(slow, TOPIC_PAUSES) ? ", which GC pauses do not explain"
                                                           : "");
}

/* The slowest call, and the next ones if they stand out. */
static void add_findings(Document *document, const SlowCalls *slow) {
    uint64_t median = percentile(&slow->of_method->durations, 50);
    for (size_t i = 0; i < LESSER(slow->slowest.count, MOST_FINDINGS); i++) {
        const MethodCall *call = slow->slowest.items[i].call;
        if (i && call_length(call) / 2 < median) break;
        const SlowCall *inside = &slow->slowest.items[i];
        char *reason = explain_call(slow, inside), compiled[80] = "";
        if (may_be_compilation(slow, inside))
            snprintf(compiled, sizeof compiled, " The runtime compiled %s method%s meanwhile.",
                     format_count(inside->compiled_methods).text, plural(inside->compiled_methods));
        document_finding(document, "Call %s of %s, at %s, %s %s%s.%s",
                         format_count(call->index).text, SHORT_NAME(subject_name(slow)),
                         recording_moment(slow->recording, call->begin).text,
                         call->is_unfinished ? "was not seen to end in" : "took",
                         format_duration(call_length(call)).text, reason, compiled);
        release(reason);
    }
}

char *explain_calldepth(const MethodCalls *calls) {
    return format_text("%s other call%s reached calldepth=%s, and deeper ones were not recorded; a "
                       "higher calldepth, or a callspec of this method alone, records them",
                       format_count(calls->at_calldepth).text, plural(calls->at_calldepth),
                       format_count(calls->stacks.calldepth).text);
}

static void add_depth_note(Document *document, const MethodCalls *calls) {
    char *reason = explain_calldepth(calls);
    document_note(document, "Calls of %s may be missing: %s.", calls->wanted, reason);
    release(reason);
}

/* -- All calls -- */

static void add_summary(Document *document, const SlowCalls *slow) {
    const MethodCalls *calls = slow->of_method;
    document_heading(document, "Calls: %s, %s in all", format_count(calls->calls.count).text,
                     format_duration(calls->durations.total).text);
    Table *table = document_table(document, "ln", NULL);
    for (size_t i = 0; i < LESSER(calls->names.count, MOST_NAMES); i++) {
        table_cell(table, i ? "" : "Method");
        table_cell(table, text_of(slow, calls->names.items[i]));
    }
    if (calls->names.count > MOST_NAMES) {
        table_further_row(table);
        table_format(table, "and %s more", format_count(calls->names.count - MOST_NAMES).text);
    }
    table_cell(table, "Length");
    add_percentiles_cell(table, &calls->durations);
    if (slow_calls_know(slow, TOPIC_PAUSES)) {
        table_cell(table, "GC pauses");
        table_format(table, "%s, in %s call%s", format_duration(slow->paused.amount).text,
                     format_count(slow->paused.count).text, plural(slow->paused.count));
    }
    add_histogram(document, &calls->durations);
}

/* -- The slowest -- */

/* Begins a line of the last column. Returns the table. */
static Table *next_line(Table *table, size_t *lines) {
    if ((*lines)++) table_further_row(table);
    return table;
}

static void add_lists(Table *table, size_t *lines, const SlowCalls *slow, const SlowCall *call) {
    for (Detail detail = 0; detail < DETAIL_COUNT; detail++) {
        Rows rows = details_of(slow, call, detail);
        size_t most = detail == DETAIL_OWN_SAMPLES ? own_culprit(slow, call) != NULL : MOST_DETAILS;
        for (size_t i = 0; i < LESSER(rows.count, most); i++) {
            Sums sums = rows.items[i].sums;
            const char *name = SHORT_NAME(text_of(slow, rows.items[i].subkey));
            next_line(table, lines);
            if (detail <= DETAIL_SAMPLES)
                table_format(table, "%s of %s sample%s %s %s", format_count(sums.count).text,
                             format_count(call->samples).text, plural(call->samples),
                             detail == DETAIL_SAMPLES ? "in" : "under", name);
            else if (detail == DETAIL_CALLEES)
                table_format(table, "%s in %s call%s of %s", format_duration(sums.amount).text,
                             format_count(sums.count).text, plural(sums.count), name);
            else
                table_format(table, "%s of %s", format_bytes(sums.amount).text, name);
        }
    }
}

static void add_inside_cells(Table *table, const SlowCalls *slow, const SlowCall *call) {
    size_t lines = 0;
    if (call->call->is_unfinished) table_cell(next_line(table, &lines), "never ended");
    if (call->call->is_unwound) table_cell(next_line(table, &lines), "left by an exception");
    if (call->delays[DELAY_PROFILER].count)
        table_format(next_line(table, &lines), "%s paused by the profiler",
                     format_duration(call->delays[DELAY_PROFILER].amount).text);
    add_lists(table, &lines, slow, call);
    if (call->exceptions)
        table_format(next_line(table, &lines), "%s exception%s",
                     format_count(call->exceptions).text, plural(call->exceptions));
    if (call->compiled_methods)
        table_format(next_line(table, &lines), "%s method%s compiled",
                     format_count(call->compiled_methods).text, plural(call->compiled_methods));
    if (!lines) table_cell(table, "");
}

static void add_known_cell(Table *table, const SlowCalls *slow, Topic topic, Formatted value) {
    table_value(table, slow_calls_know(slow, topic) ? value : (Formatted){"-", 0});
}

static void add_slowest(Document *document, const SlowCalls *slow) {
    document_heading(document, "Slowest calls");
    Table *table =
        document_table(document, "rrrrrrnw", "Call|At|Length|GC|Locks|Allocated|Thread|Inside");
    for (size_t i = 0; i < slow->slowest.count; i++) {
        const SlowCall *call = &slow->slowest.items[i];
        table_value(table, format_count(call->call->index));
        table_value(table, recording_moment(slow->recording, call->call->begin));
        table_value(table, format_duration(call_length(call->call)));
        add_known_cell(table, slow, TOPIC_PAUSES, format_duration(call->delays[DELAY_GC].amount));
        add_known_cell(table, slow, TOPIC_LOCKS, format_duration(call->delays[DELAY_LOCK].amount));
        add_known_cell(table, slow, TOPIC_ALLOCATIONS, format_bytes(call->allocated_bytes));
        table_cell(table, THREAD_LABEL(slow->recording, call->call->thread, call->call->begin));
        add_inside_cells(table, slow, call);
    }
    table_top(table, slow->of_method->calls.count, slow->slowest.count);
}

static void add_gaps(Document *document, const SlowCalls *slow) {
    static const Topic topics[] = {TOPIC_PAUSES, TOPIC_SAMPLES, TOPIC_LOCKS, TOPIC_ALLOCATIONS};
    uint64_t unfinished = slow->of_method->unfinished;
    Table *table = NULL;
    if (unfinished)
        document_note(document,
                      "%s call%s never ended in the log, and count%s until the end of the caller, "
                      "the thread or the log.",
                      format_count(unfinished).text, plural(unfinished), unfinished > 1 ? "" : "s");
    for (size_t i = 0; i < COUNT_OF(topics); i++) {
        Presence presence = coverage_of(slow->recording, topics[i]).presence;
        if (slow_calls_know(slow, topics[i]) || presence == UNSUPPORTED) continue;
        if (!table) {
            document_heading(document, "Not known");
            table = document_table(document, "w", NULL);
        }
        table_cell(table, presence == PRESENT ? "this log's samples do not name their threads"
                                              : explain_absence(slow->recording, topics[i]).text);
    }
}

void report_slow(Document *document, const SlowCalls *slow) {
    add_findings(document, slow);
    if (slow->of_method->at_calldepth) add_depth_note(document, slow->of_method);
    add_summary(document, slow);
    add_slowest(document, slow);
    add_gaps(document, slow);
}

/* -- JSON -- */

static void write_list(Json *json, const SlowCalls *slow, const SlowCall *call, Detail detail) {
    static const struct {
        const char *key, *amount;
        Topic topic;
    } lists[DETAIL_COUNT] = {{"own_methods", "samples", TOPIC_SAMPLES},
                             {"methods", "samples", TOPIC_SAMPLES},
                             {"callees", "duration", TOPIC_CALLS},
                             {"classes", "bytes", TOPIC_ALLOCATIONS}};
    Rows rows = details_of(slow, call, detail);
    if (!slow_calls_know(slow, lists[detail].topic)) {
        json_null(json, lists[detail].key);
        return;
    }
    json_begin_array(json, lists[detail].key);
    for (size_t i = 0; i < rows.count; i++) {
        json_begin_object(json, NULL);
        json_string(json, "name", text_of(slow, rows.items[i].subkey));
        if (detail > DETAIL_SAMPLES) json_unsigned(json, "count", rows.items[i].sums.count);
        json_unsigned(json, lists[detail].amount, rows.items[i].sums.amount);
        json_end_object(json);
    }
    json_end_array(json);
}

static void write_figures(Json *json, const SlowCalls *slow, const SlowCall *call) {
    const struct {
        const char *key;
        Topic topic;
        uint64_t value;
    } figures[] = {{"gc_pause", TOPIC_PAUSES, call->delays[DELAY_GC].amount},
                   {"gc_pauses", TOPIC_PAUSES, call->delays[DELAY_GC].count},
                   {"profiler_pause", TOPIC_PAUSES, call->delays[DELAY_PROFILER].amount},
                   {"lock_wait", TOPIC_LOCKS, call->delays[DELAY_LOCK].amount},
                   {"lock_waits", TOPIC_LOCKS, call->delays[DELAY_LOCK].count},
                   {"allocated_bytes", TOPIC_ALLOCATIONS, call->allocated_bytes},
                   {"exceptions", TOPIC_EXCEPTIONS, call->exceptions},
                   {"compiled_methods", TOPIC_COMPILATION, call->compiled_methods},
                   {"samples", TOPIC_SAMPLES, call->samples},
                   {"idle_samples", TOPIC_SAMPLES, call->idle_samples}};
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        json_optional(json, figures[i].key, slow_calls_know(slow, figures[i].topic),
                      figures[i].value);
}

static void write_call(Json *json, const SlowCalls *slow, const SlowCall *call) {
    static const char *const causes[DELAY_COUNT + 1] = {"gc", "lock", "profiler", NULL};
    const MethodCall *own = call->call;
    json_begin_object(json, NULL);
    json_unsigned(json, "index", own->index);
    json_unsigned(json, "begin", recording_elapsed(slow->recording, own->begin));
    json_unsigned(json, "duration", call_length(own));
    json_address(json, "thread", own->thread);
    json_string(json, "thread_name",
                thread_name_at(&slow->recording->threads, own->thread, own->begin));
    json_bool(json, "unfinished", own->is_unfinished);
    json_bool(json, "unwound", own->is_unwound);
    json_string(json, "cause", causes[main_delay(slow, call)]);
    write_figures(json, slow, call);
    for (Detail detail = 0; detail < DETAIL_COUNT; detail++) write_list(json, slow, call, detail);
    json_end_object(json);
}

void report_slow_json(Json *json, const char *key, const SlowCalls *slow) {
    const MethodCalls *calls = slow->of_method;
    json_begin_object(json, key);
    json_begin_array(json, "names");
    for (size_t i = 0; i < calls->names.count; i++)
        json_string(json, NULL, text_of(slow, calls->names.items[i]));
    json_end_array(json);
    write_durations(json, &calls->durations, true);
    json_unsigned(json, "unfinished", calls->unfinished);
    json_unsigned(json, "at_calldepth", calls->at_calldepth);
    json_begin_array(json, "calls");
    for (size_t i = 0; i < slow->slowest.count; i++)
        write_call(json, slow, &slow->slowest.items[i]);
    json_end_array(json);
    json_end_object(json);
}
