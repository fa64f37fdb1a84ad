#include "reports/cpu.h"

#include "formats/short_names.h"
#include "model/options.h"
#include "profile/method_costs.h"
#include "profile/overheads.h"
#include "reports/advice.h"
#include "reports/profile.h"
#include "reports/sites.h"

/* The percentages of the samples that are worth a remark, and a number of them that says little. */
enum {
    NOTABLE_IN_PROFILER = 10,
    NOTABLE_IN_METHOD = 10,
    NOTABLE_IN_RUNTIME = 25,
    FEW_SAMPLES = 10
};
enum { MOST_OTHERS = 2 }; /* methods in a finding, after the first */

enum { LONG_RUN_NS = 1000000000 }; /* much longer than the runtime's start, which has no samples */

/* -- Findings -- */

static bool is_notable(const Profile *profile, uint64_t amount, unsigned percent) {
    return amount && amount * 100 / profile->costs.total.amount >= percent;
}

/* Such as "41.0% of the 300 samples of running threads". */
static const char *describe_cost(const Profile *profile, uint64_t amount) {
    uint64_t total = profile->costs.total.amount;
    if (profile->kind == PROFILE_CALLS)
        return format_text("%s of the %s in calls", format_share(amount, total).text,
                           format_duration(total).text);
    return format_text("%s of the %s sample%s%s", format_share(amount, total).text,
                       format_count(total).text, plural(total),
                       profile->keeps_idle ? "" : " of running threads");
}

/* A method that has all the time in calls is just the one that was chosen for recording. */
static Finding finding_of_time(const Profile *profile, const char *method, Sums sums) {
    bool has_calls = profile->kind == PROFILE_CALLS;
    bool tells = has_calls ? sums.amount < profile->costs.total.amount : sums.count >= FEW_SAMPLES;
    return (Finding){tells ? COSTS_TIME : COSTS_NOTHING,
                     has_calls ? sums.amount
                               : run_time_of(&profile->samples->rounds.times, sums.amount),
                     .culprit = method,
                     .cause = "cpu",
                     .next = "cpu --callers",
                     .operand = method};
}

/* A sentence on the culprits after the first that matter too, or "". */
static const char *describe_others(const Profile *profile, const Culprit *others, size_t count) {
    const char *text = "";
    for (size_t i = 0; i < count && i < MOST_OTHERS; i++) {
        if (!is_notable(profile, others[i].sums.amount, NOTABLE_IN_METHOD)) break;
        text = format_text("%s%s %s (%s)", text, i ? " and" : " Then",
                           SHORT_NAME(label_text(profile->stacks.labels, others[i].method)),
                           format_share(others[i].sums.amount, profile->costs.total.amount).text);
    }
    return *text ? format_text("%s.", text) : "";
}

static void find_hottest(Out *out, const Profile *profile, const Culprit *culprit,
                         const char *others) {
    const char *method = label_text(profile->stacks.labels, culprit->method);
    bool has_calls = profile->kind == PROFILE_CALLS;
    bool is_rough = !has_calls && culprit->sums.count < FEW_SAMPLES;
    out_finding(out, finding_of_time(profile, method, culprit->sums),
                "The most time goes to %s%s: %s%s.%s", SHORT_NAME(method),
                has_calls ? unrecorded_callees(profile->recording, culprit->sums) : "",
                describe_cost(profile, culprit->sums.amount), describe_callee(profile, culprit),
                is_rough ? " So few give only a rough picture." : others);
}

/* Calls do not show what happens in a wrapper, which is as likely to be a wait as work. */
static void find_hidden_time(Out *out, const Profile *profile, const MethodCost *wrapper) {
    const Recording *recording = profile->recording;
    bool can_sample = coverage_of(recording, TOPIC_SAMPLES).presence == NOT_SWITCHED_ON;
    out_remark(out,
               "%s of the time in calls is under a wrapper of the runtime, in waits or in code "
               "that reports no calls, such as precompiled code%s%s.",
               format_share(wrapper->self.amount, profile->costs.total.amount).text,
               can_sample ? "; samples would show which, with " : "",
               can_sample ? how_to_record(recording, TOPIC_SAMPLES) : "");
}

static bool is_outside_managed_code(const Profile *profile, Label method) {
    return starts_with(label_text(profile->stacks.labels, method), NATIVE_CODE_TEXT);
}

/* A call into native code keeps its managed frames, so these samples are the runtime's own work. */
static void find_unmanaged_time(Out *out, const Profile *profile, Sums sums, const char *others) {
    const Recording *recording = profile->recording;
    Finding finding = finding_of_time(profile, NULL, sums);
    bool can_tell = coverage_of(recording, TOPIC_EXCEPTIONS).presence == NOT_SWITCHED_ON;
    finding.cause = "runtime";
    finding.next = NULL;
    out_finding(out, finding,
                "The most time goes to the runtime, with no managed frames, as while exceptions "
                "unwind: %s.%s%s",
                describe_cost(profile, sums.amount), others,
                can_tell ? format_text(" Record what is thrown with %s.",
                                       how_to_record(recording, TOPIC_EXCEPTIONS))
                         : "");
}

/* The headline is the user's costliest method, unless the runtime costs more, or a method of the
   library that none of the user's has called. Those may just be waits if they are a wrapper's
   calls, or if samples do not name their thread. */
static void find_time(Out *out, const Profile *profile, const Culprits *culprits,
                      const MethodCosts *methods) {
    const Culprit *own = culprits->items;
    const MethodCost *leaf = methods->items;
    bool has_calls = profile->kind == PROFILE_CALLS;
    bool is_hidden = has_calls && label_is(profile->stacks.labels, leaf->method, IS_WRAPPER);
    bool may_be_idle = has_calls ? is_hidden : !profile->samples->name_their_threads;
    uint64_t most = culprits->count ? own->sums.amount : 0;
    uint64_t unowned = may_be_idle ? 0 : profile->costs.total.amount;
    Sums unmanaged = {0};
    for (size_t i = 0; i < culprits->count; i++) unowned -= LESSER(unowned, own[i].sums.amount);
    for (size_t i = 0; i < methods->count && !may_be_idle; i++)
        if (is_outside_managed_code(profile, methods->items[i].method))
            sums_add(&unmanaged, methods->items[i].self);
    const char *others = describe_others(profile, own, culprits->count);
    if (unmanaged.amount > most && unmanaged.amount >= leaf->self.amount)
        find_unmanaged_time(out, profile, unmanaged, others);
    else if (culprits->count && most >= LESSER(leaf->self.amount, unowned))
        find_hottest(out, profile, own, describe_others(profile, own + 1, culprits->count - 1));
    else
        find_hottest(out, profile, &(Culprit){.method = leaf->method, .sums = leaf->self}, others);
    if (is_hidden) find_hidden_time(out, profile, leaf);
}

/* The margin is wide, since a loaded machine takes a third of the samples that were asked for. A
   kill loses samples and a choice of threads leaves some out, so neither says anything of waits. */
static void find_idle_process(Out *out, const Profile *profile) {
    const Recording *recording = profile->recording;
    mlpd_span span = filter_span(profile->filter, recording);
    uint64_t end = LESSER(span.end, recording->ending.exit_begin);
    uint64_t length = end - LESSER(span.begin, end);
    uint64_t samples = profile->costs.total.count + profile->unmatched.count;
    if (recording->ending.saw_shutdown && !profile->filter->threads.count &&
        length >= LONG_RUN_NS && samples < samples_if_running(&recording->header, length) / 10)
        out_finding(out, (Finding){COSTS_TRUST, .cause = "waits not recorded"},
                    "For most of %s no thread was running, as in waits or GC pauses, and "
                    "these samples leave that time out; 'mlpd record --for waits' shows where "
                    "threads wait.",
                    format_moment(length).text);
}

static void find_overheads(Out *out, const Profile *profile, Overheads overheads) {
    uint64_t whole = profile->costs.total.amount;
    find_distortion(out, profile->recording, distortion_of(profile->recording));
    if (is_notable(profile, overheads.in_profiler, NOTABLE_IN_PROFILER))
        out_finding(out, (Finding){COSTS_TRUST, .cause = OVERHEAD_CAUSE},
                    "%s of the samples are the profiler's own work for the option %s, which "
                    "distorts the other shares: record samples without it.",
                    format_share(overheads.in_profiler, whole).text, overheads.costliest_option);
    if (is_notable(profile, overheads.in_runtime, NOTABLE_IN_RUNTIME))
        out_remark(out,
                   "%s of the samples are in the runtime and not in the method above it, as "
                   "when that method's callees are compiled; 'mlpd jit' shows how much was.",
                   format_share(overheads.in_runtime, whole).text);
}

/* -- Tables -- */

static void add_methods(Out *out, const char *key, const Profile *profile,
                        const MethodCosts *methods) {
    bool has_calls = profile->kind == PROFILE_CALLS;
    EACH_TOP_ROW (i, out, key, methods->count) {
        const MethodCost *cost = &methods->items[i];
        out_cost(out, profile, "self", "Self", cost->self);
        out_cost(out, profile, "total", "Total", (Sums){.amount = cost->total});
        out_optional(out, "calls", has_calls ? "Calls" : NULL, has_calls, cost->self.count,
                     format_count);
        out_optional(out, "at_calldepth", NULL, has_calls, cost->self.at_calldepth, NULL);
        out_method(out, "name", "Method", label_text(profile->stacks.labels, cost->method),
                   cost->self);
    }
}

static void add_stack_cells(Out *out, const SiteTable *table, Sums sums) {
    out_cost(out, table->context, "self", "Self", sums);
}

static void add_costs(Out *out, const Profile *profile, MethodCosts *methods) {
    const Filter *filter = profile->filter;
    if (out->json || (methods->count && !filter->shows_stacks)) {
        out_heading(out, "By %s", filter->by_count ? "count" : "self cost");
        add_methods(out, "methods", profile, methods);
        method_costs_rank_by_total(methods);
        out_heading(out, "By total cost, with callees");
        add_methods(out, NULL, profile, methods);
    }
    if (!filter->shows_stacks) return;
    if (methods->count) out_heading(out, "By stack");
    out_stacks(out, "stacks",
               &(SiteTable){profile->recording, filter, &profile->stacks, &profile->costs,
                            .cells = add_stack_cells, .context = profile});
}

static void add_wait_cells(Out *out, const SiteTable *table, Sums sums) {
    (void)table;
    out_count(out, "samples", "Samples", sums.count);
}

static void add_waits(Out *out, const Profile *profile) {
    if (profile->kind == PROFILE_CALLS) {
        out_null(out, "waits");
        return;
    }
    if (profile->waits.total.count) out_heading(out, "Where threads waited, not counted above");
    out_sites(out, "waits",
              &(SiteTable){profile->recording, profile->filter, &profile->stacks, &profile->waits,
                           "thread", "Thread", "Waiting in", true, .cells = add_wait_cells});
}

static void describe_calls(Out *out, const Profile *profile) {
    out_heading(out, "Calls: %s, taking %s", format_count(profile->costs.total.count).text,
                format_duration(profile->costs.total.amount).text);
    out_note(out, "That is elapsed time on all threads, with waits and the profiler's own work on "
                  "each call.");
    out_note(out, "Precompiled methods report no calls, so they count towards their callers.");
    if (profile->unfinished_calls)
        out_note(out, "Never left: %s, timed until their caller, their thread or the log ended",
                 format_count(profile->unfinished_calls).text);
}

static void describe_samples(Out *out, const Profile *profile) {
    out_heading(out, "Samples: %s", format_count(profile->costs.total.count).text);
    if (profile->waits.total.count)
        out_note(out, "Left out as idle: %s; --idle keeps them",
                 format_count(profile->waits.total.count).text);
    if (!profile->samples->name_their_threads)
        out_note(out, "These samples do not name their thread, so idle ones can remain, "
                      "as " NATIVE_CODE_TEXT ".");
    if (profile->recording->kinds & KIND(METHOD_ENTER))
        out_note(out, "The log also has calls; --calls times those.");
}

static void add_summary(Out *out, const Profile *profile, Overheads overheads) {
    bool has_calls = profile->kind == PROFILE_CALLS;
    out_words(out, "source", NULL, has_calls ? "calls" : "samples");
    out_count(out, "total", NULL, profile->costs.total.amount);
    out_optional(out, "idle_samples", NULL, !has_calls, profile->waits.total.count, NULL);
    out_optional(out, "deep_samples", NULL, !has_calls, profile->deep_samples, NULL);
    out_optional(out, "runtime_samples", NULL, !has_calls, overheads.in_runtime, NULL);
    out_optional(out, "profiler_samples", NULL, !has_calls, overheads.in_profiler, NULL);
    out_optional(out, "unfinished_calls", NULL, has_calls, profile->unfinished_calls, NULL);
    (has_calls ? describe_calls : describe_samples)(out, profile);
    if (profile->unmatched.count)
        out_note(out, "Left out by --match: %s",
                 unit_of_profile(profile->kind)(profile->unmatched.amount).text);
}

void report_cpu(Out *out, const Profile *profile) {
    bool has_samples = profile->kind == PROFILE_SAMPLES;
    MethodCosts methods = method_costs_of(profile);
    Culprits culprits = culprits_of(profile);
    Overheads overheads = has_samples ? overheads_of(profile) : (Overheads){0};
    find_overheads(out, profile, overheads);
    if (methods.count && !profile->filter->by_count) find_time(out, profile, &culprits, &methods);
    if (has_samples) find_idle_process(out, profile);
    add_summary(out, profile, overheads);
    out_culprits(out, profile, &culprits);
    add_costs(out, profile, &methods);
    if (profile->deep_samples)
        out_note(out,
                 "Outer totals may be low: the limit on frames was reached in %s of the samples.",
                 format_count(profile->deep_samples).text);
    out_site_notes(out, profile->recording, &profile->stacks, profile->costs.total, "calls");
    add_waits(out, profile);
}
