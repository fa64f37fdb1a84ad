#include "reports/slow.h"

#include "formats/short_names.h"
#include "model/options.h"
#include "reports/advice.h"
#include "reports/durations.h"
#include "reports/profile.h"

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

/* The end of a sentence. */
static const char *explain_call(const SlowCalls *slow, const SlowCall *call) {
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
    if (are_awaited(slow))
        return format_text(", of which it ran for %s and awaited the rest",
                           format_duration(call->call->in_steps).text);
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
        return format_text(", but has only %s sample%s, so it mostly waited; adding "
                           "--for waits to 'mlpd record' would show where",
                           format_count(call->samples).text, plural(call->samples));
    return slow_calls_know(slow, TOPIC_PAUSES) ? ", which GC pauses do not explain" : "";
}

static bool stands_out(const MethodCall *call, uint64_t median) {
    return call_length(call) / 2 >= median;
}

/* A further sentence, or "". */
static const char *describe_context(const SlowCalls *slow, const SlowCall *call, uint64_t median) {
    const MethodCalls *calls = slow->of_method;
    if (may_be_compilation(slow, call))
        return format_text(" The runtime compiled %s method%s meanwhile.",
                           format_count(call->compiled_methods).text,
                           plural(call->compiled_methods));
    if (stands_out(call->call, median) || calls->calls.count == 1) return "";
    return format_text(" No call stands out: all %s took %s, with a median of %s.",
                       format_count(calls->calls.count).text,
                       format_duration(calls->durations.total).text, format_duration(median).text);
}

/* A call that stands out costs what it took beyond the median. If none does, the cost is that of
   all of them, unless samples tell more exactly where it goes. */
static Finding finding_of(const SlowCalls *slow, const MethodCall *call, uint64_t median) {
    uint64_t total = slow->of_method->durations.total;
    Finding finding = {COSTS_TIME,
                       call_length(call) - median,
                       total,
                       .culprit = subject_name(slow),
                       .cause = "slow call",
                       .next = "slow",
                       .operand = subject_name(slow),
                       .when = {call->begin, call->end}};
    if (stands_out(call, median)) return finding;
    finding.cost = slow_calls_know(slow, TOPIC_SAMPLES) ? 0 : total;
    finding.whole = 0;
    return finding;
}

/* The slowest call, and the next ones if they stand out. */
static void add_findings(Out *out, const SlowCalls *slow) {
    uint64_t median = percentile(&slow->of_method->durations, 50);
    for (size_t i = 0; i < LESSER(slow->slowest.count, MOST_FINDINGS); i++) {
        const SlowCall *inside = &slow->slowest.items[i];
        const MethodCall *call = inside->call;
        if (i && !stands_out(call, median)) break;
        out_finding(out, finding_of(slow, call, median), "Call %s of %s, at %s, %s %s%s.%s",
                    format_count(call->index).text, SHORT_NAME(subject_name(slow)),
                    recording_moment(slow->recording, call->begin).text,
                    call->is_unfinished ? "was not seen to end in" : "took",
                    format_duration(call_length(call)).text, explain_call(slow, inside),
                    describe_context(slow, inside, median));
    }
}

/* -- What the times leave out -- */

const char *explain_calldepth(const MethodCalls *calls) {
    return format_text("%s other call%s reached calldepth=%s, and deeper ones were not recorded; a "
                       "higher calldepth, or a callspec of this method alone, records them",
                       format_count(calls->at_calldepth).text, plural(calls->at_calldepth),
                       format_count(calls->stacks.calldepth).text);
}

static const char *explain_machine(const SlowCalls *slow) {
    const StateMachine *machine = slow->machine;
    return format_text(
        "%s is %s, so %s", SHORT_NAME(subject_name(slow)),
        machine->kind == ASYNC_MACHINE ? "async" : "an iterator",
        machine->step
            ? "each call is timed to its last MoveNext, which is too short if calls overlap or "
              "never finish"
            : "a call only starts the work; to time all of it, record the calls of MoveNext too");
}

Gate judge_calls(const SlowCalls *slow, uint64_t limit) {
    const MethodCalls *calls = slow->of_method;
    const MethodCall *slowest = slow->slowest.items[0].call;
    size_t all = calls->durations.each.count;
    size_t over = all - count_keys_up_to(calls->durations.each.items, all, sizeof limit, 0, limit);
    Gate gate = {"--max-call", .obstacle = explain_distortion(slow->recording, calls->distortion)};
    if (gate.obstacle) return gate;
    if (over)
        gate.excess = format_text("%s call%s longer than %s; the slowest is call %s, of %s",
                                  format_count(over).text, over == 1 ? " was" : "s were",
                                  format_duration(limit).text, format_count(slowest->index).text,
                                  format_duration(call_length(slowest)).text);
    if (slow->machine->kind)
        gate.obstacle =
            format_text("%s; or gate a plain method that waits for it", explain_machine(slow));
    else if (calls->at_calldepth)
        gate.obstacle = explain_calldepth(calls);
    else if (calls->unfinished)
        gate.obstacle =
            format_text("%s call%s had not ended when the log did; let the program finish, "
                        "or leave the end out with --to",
                        format_count(calls->unfinished).text, plural(calls->unfinished));
    return gate;
}

static void add_doubts(Out *out, const SlowCalls *slow) {
    static const char *const machines[] = {NULL, "async", "iterator"};
    const MethodCalls *calls = slow->of_method;
    Finding doubt = {slow->machine->step ? COSTS_NOTHING : COSTS_TRUST, .cause = "work not timed"};
    find_distortion(out, slow->recording, calls->distortion);
    if (slow->machine->kind) out_finding(out, doubt, "%s.", explain_machine(slow));
    out_flag(out, "distorted", calls->distortion.events != NULL);
    out_words(out, "state_machine", NULL, machines[slow->machine->kind]);
}

static void add_gaps(Out *out, const SlowCalls *slow) {
    static const Topic topics[] = {TOPIC_PAUSES, TOPIC_SAMPLES, TOPIC_LOCKS, TOPIC_ALLOCATIONS};
    uint64_t unfinished = slow->of_method->unfinished;
    Texts gaps = {0};
    if (unfinished)
        out_note(out,
                 "%s call%s never ended in the log, and count%s until the end of the caller, "
                 "the thread or the log.",
                 format_count(unfinished).text, plural(unfinished), unfinished > 1 ? "" : "s");
    for (size_t i = 0; i < COUNT_OF(topics) && !are_awaited(slow); i++) {
        Presence presence = coverage_of(slow->recording, topics[i]).presence;
        if (slow_calls_know(slow, topics[i]) || presence == UNSUPPORTED) continue;
        ARRAY_PUSH(gaps, presence == PRESENT
                             ? "this log's samples do not name their threads"
                             : copy_string(explain_absence(slow->recording, topics[i]).text));
    }
    if (gaps.count) out_heading(out, "Not known");
    EACH_ROW (i, out, NULL, gaps.count) out_sentence(out, NULL, "", gaps.items[i]);
}

/* -- All calls -- */

static void add_names(Out *out, const SlowCalls *slow) {
    const MethodCalls *calls = slow->of_method;
    Json *json = out_json(out);
    if (json) json_begin_array(json, "names");
    for (size_t i = 0; i < calls->names.count; i++) {
        const char *name = text_of(slow, calls->names.items[i]);
        if (json) json_string(json, NULL, name);
        if (i < MOST_NAMES) out_name(out, NULL, i ? "" : "Method", name);
    }
    if (json) json_end_array(json);
    if (calls->names.count > MOST_NAMES)
        out_further(out, "and %s more", format_count(calls->names.count - MOST_NAMES).text);
}

static void add_summary(Out *out, const SlowCalls *slow) {
    const MethodCalls *calls = slow->of_method;
    out_heading(out, "Calls: %s, %s in all", format_count(calls->calls.count).text,
                format_duration(calls->durations.total).text);
    add_names(out, slow);
    out_count(out, "unfinished", NULL, calls->unfinished);
    out_count(out, "at_calldepth", NULL, calls->at_calldepth);
    out_durations(out, &calls->durations);
    if (slow_calls_know(slow, TOPIC_PAUSES))
        out_words(out, NULL, "GC pauses",
                  format_text("%s, in %s call%s", format_duration(slow->paused.amount).text,
                              format_count(slow->paused.count).text, plural(slow->paused.count)));
    out_histogram(out, &calls->durations);
}

/* -- The slowest -- */

static const char *describe_detail(const SlowCalls *slow, const SlowCall *call, Detail detail,
                                   const TallyRow *row) {
    const char *name = SHORT_NAME(text_of(slow, row->subkey));
    if (detail <= DETAIL_SAMPLES)
        return format_text("%s of %s sample%s %s %s", format_count(row->sums.count).text,
                           format_count(call->samples).text, plural(call->samples),
                           detail == DETAIL_SAMPLES ? "in" : "under", name);
    if (detail == DETAIL_CALLEES)
        return format_text("%s in %s call%s of %s", format_duration(row->sums.amount).text,
                           format_count(row->sums.count).text, plural(row->sums.count), name);
    return format_text("%s of %s", format_bytes(row->sums.amount).text, name);
}

static void add_inside_cell(Out *out, const SlowCalls *slow, const SlowCall *call) {
    Texts lines = {0};
    if (call->call->is_unfinished) ARRAY_PUSH(lines, "never ended");
    if (call->call->is_unwound) ARRAY_PUSH(lines, "left by an exception");
    if (call->call->steps)
        ARRAY_PUSH(lines,
                   format_text("%s in %s call%s of MoveNext",
                               format_duration(call->call->in_steps).text,
                               format_count(call->call->steps).text, plural(call->call->steps)));
    if (call->delays[DELAY_PROFILER].count)
        ARRAY_PUSH(lines, format_text("%s paused by the profiler",
                                      format_duration(call->delays[DELAY_PROFILER].amount).text));
    for (Detail detail = 0; detail < DETAIL_COUNT; detail++) {
        Rows rows = details_of(slow, call, detail);
        size_t most = detail == DETAIL_OWN_SAMPLES ? own_culprit(slow, call) != NULL : MOST_DETAILS;
        if (detail == DETAIL_CALLEES && call->call->steps) continue;
        for (size_t i = 0; i < LESSER(rows.count, most); i++)
            ARRAY_PUSH(lines, describe_detail(slow, call, detail, &rows.items[i]));
    }
    if (call->exceptions)
        ARRAY_PUSH(lines, format_text("%s exception%s", format_count(call->exceptions).text,
                                      plural(call->exceptions)));
    if (call->compiled_methods)
        ARRAY_PUSH(lines,
                   format_text("%s method%s compiled", format_count(call->compiled_methods).text,
                               plural(call->compiled_methods)));
    out_sentence(out, NULL, "Inside", lines.count ? lines.items[0] : "");
    for (size_t i = 1; i < lines.count; i++) out_further(out, "%s", lines.items[i]);
}

static void add_lists(Out *out, const SlowCalls *slow, const SlowCall *call) {
    static const struct {
        const char *key, *count, *amount;
        Topic topic;
    } lists[DETAIL_COUNT] = {{"own_methods", NULL, "samples", TOPIC_SAMPLES},
                             {"methods", NULL, "samples", TOPIC_SAMPLES},
                             {"callees", "count", "duration", TOPIC_CALLS},
                             {"classes", "count", "bytes", TOPIC_ALLOCATIONS}};
    for (Detail detail = 0; detail < DETAIL_COUNT; detail++) {
        Rows rows = details_of(slow, call, detail);
        if (!slow_calls_know(slow, lists[detail].topic)) {
            out_null(out, lists[detail].key);
            continue;
        }
        EACH_ROW (i, out, lists[detail].key, rows.count) {
            out_name(out, "name", NULL, text_of(slow, rows.items[i].subkey));
            out_count(out, lists[detail].count, NULL, rows.items[i].sums.count);
            out_count(out, lists[detail].amount, NULL, rows.items[i].sums.amount);
        }
    }
}

static void add_figures(Out *out, const SlowCalls *slow, const SlowCall *call) {
    const struct {
        const char *key, *heading;
        Topic topic;
        uint64_t value;
    } figures[] = {{"gc_pause", "GC", TOPIC_PAUSES, call->delays[DELAY_GC].amount},
                   {"gc_pauses", NULL, TOPIC_PAUSES, call->delays[DELAY_GC].count},
                   {"profiler_pause", NULL, TOPIC_PAUSES, call->delays[DELAY_PROFILER].amount},
                   {"lock_wait", "Locks", TOPIC_LOCKS, call->delays[DELAY_LOCK].amount},
                   {"lock_waits", NULL, TOPIC_LOCKS, call->delays[DELAY_LOCK].count},
                   {"allocated_bytes", "Allocated", TOPIC_ALLOCATIONS, call->allocated_bytes},
                   {"exceptions", NULL, TOPIC_EXCEPTIONS, call->exceptions},
                   {"compiled_methods", NULL, TOPIC_COMPILATION, call->compiled_methods},
                   {"samples", NULL, TOPIC_SAMPLES, call->samples},
                   {"idle_samples", NULL, TOPIC_SAMPLES, call->idle_samples}};
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        out_optional(out, figures[i].key, figures[i].heading,
                     slow_calls_know(slow, figures[i].topic), figures[i].value,
                     figures[i].topic == TOPIC_ALLOCATIONS ? format_bytes : format_duration);
}

static void add_slowest(Out *out, const SlowCalls *slow) {
    static const char *const causes[DELAY_COUNT + 1] = {"gc", "lock", "profiler", NULL};
    size_t count = out->json ? slow->slowest.count : slow->of_method->calls.count;
    out_heading(out, "Slowest calls");
    EACH_ROW_UP_TO (i, out, "calls", count, slow->slowest.count) {
        const SlowCall *inside = &slow->slowest.items[i];
        const MethodCall *call = inside->call;
        out_count(out, "index", "Call", call->index);
        out_moment(out, "begin", "At", true, call->begin);
        out_duration(out, "duration", "Length", call_length(call));
        add_figures(out, slow, inside);
        out_address(out, "thread", NULL, call->thread);
        out_name(out, "thread_name", NULL,
                 thread_name_at(&slow->recording->threads, call->thread, call->begin));
        out_flag(out, "unfinished", call->is_unfinished);
        out_flag(out, "unwound", call->is_unwound);
        out_optional(out, "steps", NULL, slow->machine->step != NULL, call->steps, NULL);
        out_words(out, "cause", NULL, causes[main_delay(slow, inside)]);
        add_lists(out, slow, inside);
        if (out->json) continue;
        out_name(out, NULL, "Thread", THREAD_LABEL(slow->recording, call->thread, call->begin));
        add_inside_cell(out, slow, inside);
    }
}

void report_slow(Out *out, const SlowCalls *slow) {
    const MethodCalls *calls = slow->of_method;
    add_doubts(out, slow);
    add_findings(out, slow);
    if (calls->at_calldepth)
        out_note(out, "Calls of %s may be missing: %s.", calls->wanted, explain_calldepth(calls));
    add_summary(out, slow);
    add_slowest(out, slow);
    add_gaps(out, slow);
}
