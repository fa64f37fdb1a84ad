#include "reports/cpu.h"

#include "formats/short_names.h"
#include "model/options.h"
#include "profile/method_costs.h"
#include "profile/overheads.h"
#include "reports/advice.h"
#include "reports/sites.h"

/* The percentages of the samples that are worth a remark, and a number of them that says little. */
enum { NOTABLE_IN_METHOD = 5, NOTABLE_IN_PROFILER = 10, NOTABLE_IN_RUNTIME = 25, FEW_SAMPLES = 30 };

enum {
    NAMED_METHODS = 3,       /* in one sentence */
    LONG_RUN_NS = 1000000000 /* much longer than the runtime's start, which has no samples */
};

FormatCost *cost_format_of(ProfileKind kind) {
    return kind == PROFILE_CALLS ? format_duration : format_count;
}

static Sites sum_waits(const Profile *profile) {
    return sum_by_site(&profile->stacks, &profile->waits, BY_COUNT, true);
}

/* -- Findings -- */

static bool is_notable(const Profile *profile, uint64_t amount, unsigned percent) {
    return amount && amount * 100 / profile->costs.total.amount >= percent;
}

/* The user's own methods, each with the cost of the library and the runtime beneath it. */
static void find_own_methods(Document *document, const Profile *profile, Label hottest) {
    const Labels *labels = profile->stacks.labels;
    Tally own = {0};
    char *list = copy_string("");
    for (size_t i = 0; i < profile->costs.rows.count; i++) {
        const TallyRow *row = &profile->costs.rows.items[i];
        if (stack_top(&profile->stacks, row->key).own)
            tally_add(&own, stack_top(&profile->stacks, row->key).own, 0, row->sums);
    }
    tally_rank(&own, BY_AMOUNT);
    size_t count = 0;
    for (; count < own.rows.count && count < NAMED_METHODS &&
           is_notable(profile, own.rows.items[count].sums.amount, NOTABLE_IN_METHOD);
         count++) {
        const TallyRow *row = &own.rows.items[count];
        char *longer = format_text(
            "%s%s%s %s", list, count ? ", " : "", SHORT_NAME(label_text(labels, row->key)),
            format_share(row->sums.amount, profile->costs.total.amount).text);
        release(list);
        list = longer;
    }
    if (count > 1 || (count && own.rows.items[0].key != hottest))
        document_finding(document,
                         "By your own methods, with the library and the runtime beneath them: %s.",
                         list);
    release(list);
    tally_free(&own);
}

static void find_hottest(Document *document, const Profile *profile, const MethodCost *hottest) {
    const Recording *recording = profile->recording;
    Sums total = profile->costs.total;
    Formatted share = format_share(hottest->self.amount, total.amount);
    const char *name = SHORT_NAME(label_text(recording->labels, hottest->method));
    bool has_calls = profile->kind == PROFILE_CALLS;
    bool can_sample = coverage_of(recording, TOPIC_SAMPLES).presence == NOT_SWITCHED_ON;
    if (has_calls && label_is(recording->labels, hottest->method, IS_WRAPPER))
        document_finding(document,
                         "%s of the time in calls is under a wrapper of the runtime, in waits or "
                         "in code that reports no calls, such as precompiled code%s%s.",
                         share.text, can_sample ? "; samples would show which, with " : "",
                         can_sample ? spell_options(recording, "sample").text : "");
    else if (has_calls)
        document_finding(document, "The most time goes to %s%s: %s of the %s in calls.", name,
                         unrecorded_callees(recording, hottest->self), share.text,
                         format_duration(total.amount).text);
    else
        document_finding(document, "The most time goes to %s: %s of the %s sample%s%s.%s", name,
                         share.text, format_count(total.amount).text, plural(total.amount),
                         profile->keeps_idle ? "" : " of running threads",
                         total.count < FEW_SAMPLES ? " So few give only a rough picture." : "");
    find_own_methods(document, profile, hottest->method);
}

/* The margin is wide, since a loaded machine takes a third of the samples that were asked for. A
   kill loses samples and a choice of threads leaves some out, so neither says anything of waits. */
static void find_idle_process(Document *document, const Profile *profile) {
    const Recording *recording = profile->recording;
    mlpd_span span = filter_span(profile->filter, recording);
    uint64_t end = LESSER(span.end, recording->ending.exit_begin);
    uint64_t length = end - LESSER(span.begin, end);
    uint64_t samples = profile->costs.total.count + profile->unmatched.count;
    if (recording->ending.saw_shutdown && !profile->filter->threads.count &&
        length >= LONG_RUN_NS && samples < samples_if_running(&recording->header, length) / 10)
        document_finding(document,
                         "For most of %s no thread was running, as in waits or GC pauses, and "
                         "these samples leave that time out; the option sample-real shows where "
                         "threads wait.",
                         format_moment(length).text);
}

static void find_overheads(Document *document, const Profile *profile) {
    Overheads overheads = overheads_of(profile);
    uint64_t whole = profile->costs.total.amount;
    if (is_notable(profile, overheads.in_profiler, NOTABLE_IN_PROFILER))
        document_finding(document,
                         "%s of the samples are the profiler's own work for the option %s, which "
                         "distorts the other shares: record samples without it.",
                         format_share(overheads.in_profiler, whole).text,
                         overheads.costliest_option);
    if (is_notable(profile, overheads.in_runtime, NOTABLE_IN_RUNTIME))
        document_finding(document,
                         "%s of the samples are in the runtime and not in the method above it, as "
                         "when that method's callees are compiled; 'mlpd jit' shows how much was.",
                         format_share(overheads.in_runtime, whole).text);
}

/* -- Tables -- */

static void add_methods(Document *document, const Profile *profile, const MethodCosts *methods,
                        uint64_t top) {
    bool has_calls = profile->kind == PROFILE_CALLS;
    uint64_t whole = profile->costs.total.amount;
    Table *table = has_calls
                       ? document_table(document, "rrrrrn", "Self|Share|Total|Share|Calls|Method")
                       : document_table(document, "rrrrn", "Self|Share|Total|Share|Method");
    for (size_t i = 0, shown = table_top(table, methods->count, top); i < shown; i++) {
        const MethodCost *cost = &methods->items[i];
        table_value(table, cost_format_of(profile->kind)(cost->self.amount));
        table_value(table, format_share(cost->self.amount, whole));
        table_value(table, cost_format_of(profile->kind)(cost->total));
        table_value(table, format_share(cost->total, whole));
        if (has_calls) table_value(table, format_count(cost->self.count));
        table_method_cell(table, label_text(profile->stacks.labels, cost->method), cost->self);
    }
}

static void add_stacks(Document *document, const Profile *profile, uint64_t top) {
    document_heading(document, "By stack");
    Table *table = document_table(document, "rrn", "Self|Share|Stack");
    for (size_t i = 0, shown = table_top(table, profile->costs.rows.count, top); i < shown; i++) {
        const TallyRow *row = &profile->costs.rows.items[i];
        StackId caller = stack_top(&profile->stacks, row->key).caller;
        table_value(table, cost_format_of(profile->kind)(row->sums.amount));
        table_value(table, format_share(row->sums.amount, profile->costs.total.amount));
        table_method_cell(table, stack_method_text(&profile->stacks, row->key), row->sums);
        if (caller) table_stack_rows(table, &profile->stacks, caller);
    }
}

static void add_waits(Document *document, const Profile *profile, uint64_t top) {
    Sites waits = sum_waits(profile);
    document_heading(document, "Where threads waited, not counted above");
    Table *table = document_table(document, "rnn", "Samples|Thread|Waiting in");
    for (size_t i = 0, shown = table_top(table, waits.count, top); i < shown; i++) {
        const Site *wait = &waits.items[i];
        table_value(table, format_count(wait->sums.count));
        table_cell(table, wait->subject ? label_text(profile->stacks.labels, wait->subject) : "-");
        table_site_cells(table, profile->recording, wait);
    }
    release(waits.items);
}

static void add_summary(Document *document, const Profile *profile) {
    Sums total = profile->costs.total;
    if (profile->kind == PROFILE_CALLS) {
        document_heading(document, "Calls: %s, taking %s", format_count(total.count).text,
                         format_duration(total.amount).text);
        document_note(document, "That is elapsed time on all threads, with waits and the "
                                "profiler's own work on each call.");
        document_note(document,
                      "Precompiled methods report no calls, so they count towards their callers.");
        if (profile->unfinished_calls)
            document_note(document,
                          "Never left: %s, timed until their caller, their thread or the log ended",
                          format_count(profile->unfinished_calls).text);
    } else {
        document_heading(document, "Samples: %s", format_count(total.count).text);
        if (profile->waits.total.count)
            document_note(document, "Left out as idle: %s; --idle keeps them",
                          format_count(profile->waits.total.count).text);
        if (!profile->samples->name_their_threads)
            document_note(document, "These samples do not name their thread, so idle ones can "
                                    "remain, as " NATIVE_CODE_TEXT ".");
        if (profile->recording->kinds & KIND(METHOD_ENTER))
            document_note(document, "The log also has calls; --calls times those.");
    }
    if (profile->unmatched.count)
        document_note(document, "Left out by --match: %s",
                      cost_format_of(profile->kind)(profile->unmatched.amount).text);
}

void report_cpu(Document *document, const Profile *profile, uint64_t top) {
    MethodCosts methods = method_costs_of(profile);
    if (methods.count && !profile->filter->by_count) find_hottest(document, profile, methods.items);
    if (profile->kind == PROFILE_SAMPLES) {
        find_idle_process(document, profile);
        find_overheads(document, profile);
    }
    add_summary(document, profile);
    if (methods.count && profile->filter->shows_stacks) {
        add_stacks(document, profile, top);
    } else if (methods.count) {
        document_heading(document, "By %s", profile->filter->by_count ? "count" : "self cost");
        add_methods(document, profile, &methods, top);
        method_costs_rank_by_total(&methods);
        document_heading(document, "By total cost, with callees");
        add_methods(document, profile, &methods, top);
    }
    if (profile->deep_samples)
        document_note(
            document,
            "Outer totals may be low: the limit on frames was reached in %s of the samples.",
            format_count(profile->deep_samples).text);
    add_site_notes(document, profile->recording, &profile->stacks, profile->costs.total, "calls");
    if (profile->waits.total.count) add_waits(document, profile, top);
    release(methods.items);
}

/* -- JSON -- */

static void write_methods(Json *json, const Profile *profile) {
    bool has_calls = profile->kind == PROFILE_CALLS;
    MethodCosts methods = method_costs_of(profile);
    json_begin_array(json, "methods");
    for (size_t i = 0; i < methods.count; i++) {
        const MethodCost *cost = &methods.items[i];
        json_begin_object(json, NULL);
        json_string(json, "name", label_text(profile->stacks.labels, cost->method));
        json_unsigned(json, "self", cost->self.amount);
        json_unsigned(json, "total", cost->total);
        json_optional(json, "calls", has_calls, cost->self.count);
        json_optional(json, "at_calldepth", has_calls, cost->self.at_calldepth);
        json_end_object(json);
    }
    json_end_array(json);
    release(methods.items);
}

static void write_waits(Json *json, const Profile *profile) {
    Sites waits = sum_waits(profile);
    json_begin_array(json, "waits");
    for (size_t i = 0; i < waits.count; i++) {
        json_begin_object(json, NULL);
        write_site(json, profile->stacks.labels, &waits.items[i]);
        json_string(json, "thread", label_text(profile->stacks.labels, waits.items[i].subject));
        json_unsigned(json, "samples", waits.items[i].sums.count);
        json_end_object(json);
    }
    json_end_array(json);
    release(waits.items);
}

static void write_stacks(Json *json, const Profile *profile) {
    json_begin_array(json, "stacks");
    for (size_t i = 0; i < profile->costs.rows.count; i++) {
        json_begin_object(json, NULL);
        write_frames(json, &profile->stacks, profile->costs.rows.items[i].key);
        json_unsigned(json, "self", profile->costs.rows.items[i].sums.amount);
        json_end_object(json);
    }
    json_end_array(json);
}

void report_cpu_json(Json *json, const char *key, const Profile *profile) {
    bool has_calls = profile->kind == PROFILE_CALLS;
    Overheads overheads = has_calls ? (Overheads){0} : overheads_of(profile);
    json_begin_object(json, key);
    json_string(json, "source", has_calls ? "calls" : "samples");
    json_unsigned(json, "total", profile->costs.total.amount);
    json_optional(json, "idle_samples", !has_calls, profile->waits.total.count);
    json_optional(json, "deep_samples", !has_calls, profile->deep_samples);
    json_optional(json, "runtime_samples", !has_calls, overheads.in_runtime);
    json_optional(json, "profiler_samples", !has_calls, overheads.in_profiler);
    json_optional(json, "unfinished_calls", has_calls, profile->unfinished_calls);
    write_methods(json, profile);
    if (has_calls)
        json_null(json, "waits");
    else
        write_waits(json, profile);
    if (profile->filter->shows_stacks) write_stacks(json, profile);
    json_end_object(json);
}
