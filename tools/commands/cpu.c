#include <stdlib.h>

#include "analysis/code_map.h"
#include "analysis/method_costs.h"
#include "commands/commands.h"
#include "formats/json.h"
#include "output/site_notes.h"
#include "base/units.h"

static Formatted format_cost(const Profile *profile, uint64_t amount) {
    return profile->kind == PROFILE_CALLS ? format_duration(amount) : format_count(amount);
}

static void print_methods(const Profile *profile, const MethodCosts *methods, const char *title,
                          uint64_t top) {
    bool has_calls = profile->kind == PROFILE_CALLS;
    uint64_t whole = profile->costs.total.amount;
    Table table = has_calls ? table_begin("rrrrrl", "Self|Share|Total|Share|Calls|Method")
                            : table_begin("rrrrl", "Self|Share|Total|Share|Method");
    for (size_t i = 0; i < methods->count && i < top; i++) {
        const MethodCost *cost = &methods->items[i];
        table_cell(&table, format_cost(profile, cost->self.amount).text);
        table_cell(&table, format_share(cost->self.amount, whole).text);
        table_cell(&table, format_cost(profile, cost->total).text);
        table_cell(&table, format_share(cost->total, whole).text);
        if (has_calls) table_cell(&table, format_count(cost->self.count).text);
        table_method_cell(&table, label_text(profile->stacks.labels, cost->method), cost->self);
    }
    printf("\n%s\n", title);
    table_print_top(&table, methods->count, top);
}

static void print_summary(const Profile *profile) {
    Sums total = profile->costs.total;
    if (profile->kind == PROFILE_CALLS) {
        printf("Calls: %s, taking %s. That is elapsed time on all threads, waits included.\n",
               format_count(total.count).text, format_duration(total.amount).text);
        puts("Precompiled methods report no calls, so they count towards their callers.");
        if (profile->unfinished_calls)
            printf("Never left: %s, timed until their caller, their thread or the log ended\n",
                   format_count(profile->unfinished_calls).text);
    } else {
        printf("Samples: %s\n", format_count(total.count).text);
        if (profile->idle_samples)
            printf("Left out as idle: %s; --idle keeps them\n",
                   format_count(profile->idle_samples).text);
    }
    if (profile->kind == PROFILE_SAMPLES && !profile->has_sampled_threads)
        puts("These samples do not name their thread, so idle ones can remain, as " NATIVE_CODE_TEXT
             ".");
    if (profile->unmatched.count)
        printf("Left out by --match: %s\n", format_cost(profile, profile->unmatched.amount).text);
    if (profile->kind == PROFILE_SAMPLES && profile->kinds_in_log & PROFILE_BIT(PROFILE_CALLS))
        puts("The log also has calls; --calls times those.");
}

static void print_report(const Profile *profile, MethodCosts *methods, uint64_t top) {
    print_summary(profile);
    if (!methods->count) return;
    print_methods(profile, methods, "By self cost", top);
    method_costs_rank_by_total(methods);
    print_methods(profile, methods, "By total cost, with callees", top);
    if (profile->deep_samples)
        printf("\nOuter totals may be low: the limit on frames was reached in %s of the samples.\n",
               format_count(profile->deep_samples).text);
    print_calldepth_note(&profile->stacks, profile->costs.total, "calls");
}

static void write_json(const Profile *profile, const MethodCosts *methods) {
    bool has_calls = profile->kind == PROFILE_CALLS;
    Json json = {.out.file = stdout};
    json_begin_object(&json, NULL);
    json_string(&json, "source", has_calls ? "calls" : "samples");
    json_unsigned(&json, "total", profile->costs.total.amount);
    json_optional(&json, "idle_samples", !has_calls, profile->idle_samples);
    json_optional(&json, "deep_samples", !has_calls, profile->deep_samples);
    json_optional(&json, "unfinished_calls", has_calls, profile->unfinished_calls);
    json_begin_array(&json, "methods");
    for (size_t i = 0; i < methods->count; i++) {
        const MethodCost *cost = &methods->items[i];
        json_begin_object(&json, NULL);
        json_string(&json, "name", label_text(profile->stacks.labels, cost->method));
        json_unsigned(&json, "self", cost->self.amount);
        json_unsigned(&json, "total", cost->total);
        json_optional(&json, "calls", has_calls, cost->self.count);
        json_optional(&json, "at_calldepth", has_calls, cost->self.at_calldepth);
        json_end_object(&json);
    }
    json_end_array(&json);
    json_end_object(&json);
}

int run_cpu(int count, char **words) {
    LogRequest source = {0};
    ProfileRequest request = {.range = WHOLE_LOG};
    uint64_t top = 10;
    bool as_json = false, from_calls = false;
    const Option options[] = {
        JSON_OPTION(&as_json),
        {"--top", "N", OPTION_COUNT, &top, "rows in each table; 10 by default"},
        {"--calls", NULL, OPTION_FLAG, &from_calls, "time the calls, even if there are samples"},
        IDLE_OPTION(&request),
        MATCH_OPTION(&request),
        TIME_RANGE_OPTIONS(&request.range),
        {0}};
    const Usage usage = {"cpu",
                         "Shows the methods that took the most time, by themselves and with their\n"
                         "callees. It counts samples or, if there are none, times the calls.\n",
                         options};
    parse_arguments(&usage, count, words, &source);
    check_time_range(&usage, request.range);
    request.kinds = from_calls ? PROFILE_BIT(PROFILE_CALLS) : CPU_PROFILES;

    Log log;
    Profile profile;
    profile_read(&profile, &log, &source, &request);
    MethodCosts methods = method_costs_of(&profile, &request);
    if (as_json)
        write_json(&profile, &methods);
    else
        print_report(&profile, &methods, top);
    free(methods.items);
    profile_free(&profile);
    free(request.matches.items);
    return log_close(&log);
}
