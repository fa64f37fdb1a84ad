#include "reports/jit.h"

#include <string.h>

#include "formats/short_names.h"
#include "reports/sites.h"

enum { MOST_STEPS = 12, SHORTEST_STEP = 1000000 };

/* So many dynamic methods outrank any cost that has an end. */
enum { ENDLESS_METHODS = 1000 };

/* Equal steps of a round length, from the first method to the last. */
typedef struct Timeline {
    uint64_t begin, step; /* since the log's start */
    size_t count;
    Sums sums[MOST_STEPS];
} Timeline;

static Timeline make_timeline(const Compilation *compilation) {
    const Recording *recording = compilation->recording;
    Timeline timeline = {.step = SHORTEST_STEP};
    if (!compilation->methods.count) return timeline;
    uint64_t first = recording_elapsed(recording, compilation->methods.items->time);
    uint64_t last = recording_elapsed(recording, ARRAY_LAST(compilation->methods).time);
    for (int turn = 0; last / timeline.step - first / timeline.step >= MOST_STEPS; turn++)
        timeline.step = turn % 3 == 1 ? timeline.step / 2 * 5 : timeline.step * 2;
    timeline.begin = first - first % timeline.step;
    timeline.count = (size_t)((last - timeline.begin) / timeline.step) + 1;
    for (size_t i = 0; i < compilation->methods.count; i++) {
        const CompiledMethod *method = &compilation->methods.items[i];
        uint64_t offset = recording_elapsed(recording, method->time) - timeline.begin;
        sums_add(&timeline.sums[offset / timeline.step], (Sums){1, method->bytes, 0});
    }
    return timeline;
}

static const char *text_of(const Compilation *compilation, Label label) {
    return label_text(compilation->recording->labels, label);
}

/* -- Findings -- */

static void add_emitter_cells(Out *out, const SiteTable *table, Sums sums) {
    out_share(out, "Share", sums.amount, table->costs->total.amount);
}

/* Only many that keep coming are a fault: a serializer makes hundreds while it warms up. */
static void find_churn(Out *out, const Compilation *compilation, const SiteTable *emitters) {
    const Tally *dynamic = &compilation->dynamic_methods;
    uint64_t count = dynamic->total.count, all = compilation->methods.count;
    if (!compilation->has_churn) return;
    Sites sites = emitters ? sites_of_table(emitters) : (Sites){0};
    const char *culprit = sites.count ? culprit_of_site(compilation->recording, sites.items) : NULL;
    const char *maker =
        culprit ? format_text("by %s", SHORT_NAME(culprit))
                : format_text("most often as %s",
                              SHORT_NAME(text_of(compilation, dynamic->rows.items->key) +
                                         strlen(DYNAMIC_METHOD_PREFIX)));
    out_finding(out,
                (Finding){COSTS_COUNT, count, all, .is_endless = count >= ENDLESS_METHODS,
                          .culprit = culprit, .cause = "dynamic methods"},
                "%s of the %s compiled methods are dynamic, and were made until the end, %s: cache "
                "the delegates that they are compiled to.",
                format_count(count).text, format_count(all).text, maker);
}

static void add_headline(Out *out, const Compilation *compilation) {
    Sums total = compilation->assemblies.total;
    const TallyRow *first = compilation->assemblies.rows.items;
    out_remark(out, "%s method%s compiled to %s of code by %s; %s of that is in %s.",
               format_count(total.count).text, total.count == 1 ? " was" : "s were",
               format_bytes(total.amount).text,
               recording_moment(compilation->recording, ARRAY_LAST(compilation->methods).time).text,
               format_share(first->sums.amount, total.amount).text,
               first->key ? SHORT_NAME(text_of(compilation, first->key))
                          : "assemblies that are not known");
}

/* -- Tables -- */

static void add_name(Out *out, const char *heading, const Compilation *compilation, Label name) {
    out_name(out, "name", heading, name || out->json ? text_of(compilation, name) : "(not known)");
}

static void add_totals(Out *out, const Compilation *compilation) {
    Sums total = compilation->assemblies.total, helpers = compilation->helpers;
    bool has_helpers = compilation->recording->kinds & KIND(CODE_BUFFER);
    out_count(out, "methods", NULL, total.count);
    out_bytes(out, "bytes", NULL, total.amount);
    out_count(out, "dynamic_methods", NULL, compilation->dynamic_methods.total.count);
    out_count(out, "without_code", NULL, compilation->only_named);
    out_optional(out, "helpers", NULL, has_helpers, helpers.count, NULL);
    out_optional(out, "helper_bytes", NULL, has_helpers, helpers.amount, NULL);
    out_heading(out, "Compiled: %s method%s, %s bytes", format_count(total.count).text,
                plural(total.count), format_count(total.amount).text);
    if (helpers.count)
        out_note(out, "Besides: %s in %s helper%s of the runtime, such as trampolines.",
                 format_bytes(helpers.amount).text, format_count(helpers.count).text,
                 plural(helpers.count));
    if (compilation->only_named)
        out_note(out,
                 "Left out: %s method%s that the log names without code, such as interpreted "
                 "ones.",
                 format_count(compilation->only_named).text, plural(compilation->only_named));
}

static void add_assemblies(Out *out, const Compilation *compilation) {
    const Tally *assemblies = &compilation->assemblies;
    bool by_count = compilation->filter->by_count;
    if (assemblies->rows.count) out_heading(out, "By assembly");
    EACH_TOP_ROW (i, out, "assemblies", assemblies->rows.count) {
        Sums sums = assemblies->rows.items[i].sums, total = assemblies->total;
        out_bytes(out, "bytes", "Code", sums.amount);
        out_share(out, "Share", by_count ? sums.count : sums.amount,
                  by_count ? total.count : total.amount);
        out_count(out, "methods", "Methods", sums.count);
        add_name(out, "Assembly", compilation, assemblies->rows.items[i].key);
    }
}

static void add_timeline(Out *out, const Compilation *compilation) {
    Timeline timeline = make_timeline(compilation);
    if (timeline.count) out_heading(out, "Over time");
    EACH_ROW (i, out, "timeline", timeline.count) {
        out_moment(out, "begin", "From", true,
                   compilation->recording->span.begin + timeline.begin + i * timeline.step);
        out_duration(out, "duration", NULL, timeline.step);
        out_bytes(out, "bytes", "Code", timeline.sums[i].amount);
        out_count(out, "methods", "Methods", timeline.sums[i].count);
        out_bar(out, timeline.sums[i].count, compilation->methods.count);
    }
}

static int compare_sizes(const void *left, const void *right) {
    return COMPARE(((const CompiledMethod *)right)->bytes, ((const CompiledMethod *)left)->bytes);
}

static void add_largest(Out *out, const Compilation *compilation) {
    size_t count = compilation->methods.count;
    CompiledMethod *methods = allocate(count, sizeof *methods);
    for (size_t i = 0; i < count; i++) methods[i] = compilation->methods.items[i];
    sort(methods, count, sizeof *methods, compare_sizes);
    if (count) out_heading(out, "Largest methods");
    EACH_TOP_ROW (i, out, "largest", count) {
        out_bytes(out, "bytes", "Code", methods[i].bytes);
        out_moment(out, "time", "At", true, methods[i].time);
        out_name(out, "name", "Method", text_of(compilation, methods[i].name));
        out_name(out, "assembly", NULL, text_of(compilation, methods[i].assembly));
    }
}

static void add_load(Out *out, const Compilation *compilation, const Load *load) {
    out_words(out, "kind", NULL, load->is_domain ? "domain" : "assembly");
    out_moment(out, "loaded", "Loaded", true, load->time);
    out_moment(out, "unloaded", "Unloaded", load->is_unloaded, load->unload_time);
    add_name(out, "Name", compilation, load->name);
}

/* A document has a table for each kind, where JSON has one list. */
static void add_loads_of_kind(Out *out, const Compilation *compilation, bool of_domains) {
    ARRAY(Load) loads = {0};
    for (size_t i = 0; i < compilation->loads.count; i++)
        if (compilation->loads.items[i].is_domain == of_domains)
            ARRAY_PUSH(loads, compilation->loads.items[i]);
    if (!loads.count) return;
    out_heading(out, "%s loaded: %s", of_domains ? "Domains" : "Assemblies",
                format_count(loads.count).text);
    EACH_TOP_ROW (i, out, NULL, loads.count) add_load(out, compilation, &loads.items[i]);
}

void report_jit(Out *out, const Compilation *compilation, const Profile *profile) {
    Tally costs = profile && compilation->has_churn ? costs_of_emitting(profile) : (Tally){0};
    SiteTable emitters = {compilation->recording, compilation->filter,
                          profile ? &profile->stacks : NULL, &costs, .cells = add_emitter_cells};
    find_churn(out, compilation, costs.rows.count ? &emitters : NULL);
    if (compilation->methods.count) add_headline(out, compilation);
    add_totals(out, compilation);
    if (costs.rows.count) {
        out_heading(out, "Where dynamic methods are made");
        out_sites(out, NULL, &emitters);
    }
    add_assemblies(out, compilation);
    add_timeline(out, compilation);
    add_largest(out, compilation);
    EACH_ROW (i, out, "loads", out->json ? compilation->loads.count : 0)
        add_load(out, compilation, &compilation->loads.items[i]);
    add_loads_of_kind(out, compilation, false);
    add_loads_of_kind(out, compilation, true);
}
