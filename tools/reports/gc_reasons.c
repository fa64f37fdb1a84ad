/* Why the GC ran: the findings, and the tables of reasons and of the sites behind them. */
#include "formats/short_names.h"
#include "reports/gc.h"
#include "reports/ranking.h"
#include "reports/sites.h"

enum {
    LEAST_PART_OF_PAUSES = 10, /* that a reason needs to be told of */
    LEAST_PART_SURVIVING = 20  /* of the nursery's bytes, for survivors to be to blame */
};

/* -- Suspects -- */

/* The costliest of the user's methods in a list, and its costliest class. */
typedef struct Suspect {
    const char *method, *class_name; /* either can be NULL */
    Sums sums, of_class;
} Suspect;

/* These have no Dispose, and are finalized by design. */
static bool is_always_finalized(const char *name) {
    return starts_with(name, "System.WeakReference") || ends_with(name, "Thread") ||
           starts_with(name, "System.Reflection.") ||
           starts_with(name, "System.Runtime.CompilerServices.");
}

static Suspect suspect_of(const Blame *blame, BlameList list) {
    const Labels *labels = blame->gc->recording->labels;
    const Tally *costs = &blame->lists[list];
    Tally methods = {0}, classes = {0};
    for (size_t i = 0; i < costs->rows.count; i++) {
        const TallyRow *row = &costs->rows.items[i];
        Frame top = stack_top(&blame->stacks, row->key);
        Label method = top.own ? top.own : top.site;
        if (list == BLAME_FINALIZED && is_always_finalized(label_text(labels, row->subkey)))
            continue;
        tally_add(&methods, method, NO_LABEL, row->sums);
        tally_add(&classes, method, row->subkey, row->sums);
    }
    if (!methods.rows.count) return (Suspect){0};
    tally_rank(&methods, BY_AMOUNT);
    tally_rank(&classes, BY_AMOUNT);
    const TallyRow *method = methods.rows.items, *class = classes.rows.items;
    while (class->key != method->key) class ++;
    return (Suspect){label_text(labels, method->key), label_text(labels, class->subkey),
                     method->sums, class->sums};
}

/* Such as "5.9 MB, of which App:Login () made 99.0%, mostly as Session". */
static const char *describe_objects(const Blame *blame, BlameList list, Suspect suspect) {
    Sums total = blame->lists[list].total;
    const char *text = format_text("%s", format_bytes(total.amount).text);
    if (suspect.method)
        text = format_text("%s, of which %s made %s", text, SHORT_NAME(suspect.method),
                           format_share(suspect.sums.amount, total.amount).text);
    if (suspect.of_class.amount <= suspect.sums.amount / 2) return text;
    return format_text("%s, mostly %s", text, SHORT_NAME(suspect.class_name));
}

/* -- Findings -- */

/* The pauses that have one remedy. */
typedef struct Charge {
    uint64_t cost; /* without the time that threads were slow to stop; first, for sorting */
    Reason reason;
    uint64_t count, total, majors;
    const Pause *longest;
} Charge;

static void add_to_charge(Charge *charge, const PauseStatistics *statistics, Reason reason) {
    const Durations *pauses = &statistics->by_reason[reason];
    charge->cost += pauses->total - LESSER(pauses->total, statistics->slow_to_stop[reason]);
    charge->count += pauses->each.count;
    charge->total += pauses->total;
    if (pauses->each.count &&
        (!charge->longest || pauses->longest > pause_length(charge->longest))) {
        charge->longest = statistics->worst.items;
        while (charge->longest->reason != reason) charge->longest++;
    }
    charge->majors += statistics->majors_by_reason[reason];
}

static const char *explain_forced(const Blame *blame, const Pause *pause, Suspect suspect) {
    const char *thread = THREAD_LABEL(blame->gc->recording, pause->thread, pause->begin);
    uint64_t sampled = blame->lists[BLAME_FORCED].total.count;
    if (suspect.method)
        return format_text("were forced%s by %s, through GC.Collect or GC.GetTotalMemory(true)",
                           suspect.sums.count < sampled ? " mostly" : "",
                           SHORT_NAME(suspect.method));
    if (unloads_domain(blame->gc, pause)) return "were forced by unloading an AppDomain";
    return format_text("were forced, as by GC.Collect, the longest on thread %s; 'mlpd record "
                       "--for gc' shows the caller",
                       SHORT_NAME(thread));
}

static const char *explain_pinning(const Blame *blame, Suspect suspect) {
    const char *text = "came early, since pinned objects fill the nursery";
    if (!suspect.sums.count) return text;
    if (suspect.sums.amount)
        return format_text("%s: %s", text, describe_objects(blame, BLAME_PINS, suspect));
    return format_text("%s: %s handles, %s of them from %s", text,
                       format_count(blame->lists[BLAME_PINS].total.count).text,
                       format_count(suspect.sums.count).text,
                       SHORT_NAME(suspect.method ? suspect.method : NO_SITE_TEXT));
}

static const char *explain_growth(const Blame *blame, BlameList list, Suspect suspect,
                                  const char *text) {
    if (!suspect.sums.count)
        return format_text("%s; 'mlpd record --for alloc' shows where they are made", text);
    return format_text("%s: %s", text, describe_objects(blame, list, suspect));
}

static void find_charge(Out *out, const PauseStatistics *statistics, const Blame *blame,
                        const Charge *charge, Finding finding) {
    static const BlameList lists[REASON_COUNT] = {[REASON_FORCED] = BLAME_FORCED,
                                                  [REASON_LARGE_OBJECTS] = BLAME_LARGE,
                                                  [REASON_OLD_HEAP_FULL] = BLAME_SURVIVORS,
                                                  [REASON_PINNING] = BLAME_PINS};
    const Durations *all = &statistics->by_cause[CAUSE_GC];
    BlameList list = lists[charge->reason];
    Suspect suspect = suspect_of(blame, list);
    const char *text,
        *majors = format_text("%s major collection%s", format_count(charge->majors).text,
                              plural(charge->majors));
    finding.culprit = suspect.method;
    finding.cause = list == BLAME_SURVIVORS ? "survivors" : reason_name(charge->reason);
    if (list == BLAME_FORCED)
        text = explain_forced(blame, charge->longest, suspect);
    else if (list == BLAME_PINS)
        text = explain_pinning(blame, suspect);
    else if (list == BLAME_LARGE)
        text = explain_growth(blame, list, suspect,
                              format_text("went to %s caused by large objects", majors));
    else
        text = explain_growth(blame, list, suspect, "went to objects that survive the nursery");
    if (charge->count == all->each.count)
        out_finding(out, finding, "All GC pauses (%s, for %s) %s.",
                    format_count(charge->count).text, format_duration(charge->total).text, text);
    else
        out_finding(out, finding, "%s of the %s GC pauses (%s of %s) %s.",
                    format_count(charge->count).text, format_count(all->each.count).text,
                    format_duration(charge->total).text, format_duration(all->total).text, text);
}

/* A nursery collection costs by what survives it. Where little does, the collections are just the
   price of allocating, which `alloc` has the culprit for; they then only lend their weight to the
   costliest finding here. */
uint64_t find_reasons(Out *out, const PauseStatistics *statistics, const Blame *blame) {
    Charge charges[] = {{.reason = REASON_FORCED},
                        {.reason = REASON_LARGE_OBJECTS},
                        {.reason = REASON_PINNING},
                        {.reason = REASON_OLD_HEAP_FULL}};
    Charge ordinary = {0};
    bool much_survives =
        blame->lists[BLAME_SURVIVORS].total.amount > blame->young_bytes / LEAST_PART_SURVIVING;
    uint64_t told = 0;
    for (size_t i = 0; i < COUNT_OF(charges); i++)
        add_to_charge(&charges[i], statistics, charges[i].reason);
    add_to_charge(much_survives ? &charges[COUNT_OF(charges) - 1] : &ordinary, statistics,
                  REASON_NURSERY_FULL);
    sort(charges, COUNT_OF(charges), sizeof *charges, compare_numbers);
    for (const Charge *charge = charges + COUNT_OF(charges); charge-- > charges;) {
        if (charge->cost <= statistics->by_cause[CAUSE_GC].total / LEAST_PART_OF_PAUSES) break;
        uint64_t weight = add_capped(charge->cost, told ? 0 : ordinary.cost);
        Finding finding = finding_of_pauses(statistics, weight,
                                            LESSER(pause_length(charge->longest), charge->cost));
        double part = (double)charge->cost / (double)weight;
        finding.whole = (uint64_t)((double)LESSER(finding.whole, INT64_MAX) * part);
        finding.cost = charge->cost;
        finding.when = (mlpd_span){charge->longest->begin, charge->longest->end};
        find_charge(out, statistics, blame, charge, finding);
        if (is_worth_a_line(finding)) told += weight;
    }
    return told;
}

void find_undisposed(Out *out, const Blame *blame) {
    Suspect suspect = suspect_of(blame, BLAME_FINALIZED);
    uint64_t count = suspect.of_class.count, total = blame->lists[BLAME_FINALIZED].total.count;
    if (!suspect.method) return;
    out_finding(
        out,
        (Finding){COSTS_COUNT, count, total, .culprit = suspect.method, .cause = "not disposed"},
        "%s %s made in %s %s left to the finalizer, and so never disposed: %s of all that "
        "were finalized.",
        format_count(count).text, SHORT_NAME(suspect.class_name), SHORT_NAME(suspect.method),
        count == 1 ? "was" : "were", format_share(count, total).text);
}

/* -- Tables -- */

void out_reasons(Out *out, const PauseStatistics *statistics) {
    const Durations *all = &statistics->by_cause[CAUSE_GC];
    Tally reasons = {0};
    for (Reason reason = 0; reason < REASON_COUNT; reason++) {
        const Durations *pauses = &statistics->by_reason[reason];
        if (pauses->each.count)
            tally_add(&reasons, reason, 0, (Sums){pauses->each.count, pauses->total, 0});
    }
    tally_rank(&reasons, BY_AMOUNT);
    if (all->each.count) out_heading(out, "Pauses by reason");
    EACH_ROW (i, out, "reasons", reasons.rows.count) {
        Reason reason = (Reason)reasons.rows.items[i].key;
        const Durations *pauses = &statistics->by_reason[reason];
        out_duration(out, "total", "Total", pauses->total);
        out_share(out, "Share", pauses->total, all->total);
        out_count(out, "count", "Count", pauses->each.count);
        out_duration(out, "max", "Longest", pauses->longest);
        out_count(out, "major_collections", "Majors", statistics->majors_by_reason[reason]);
        out_words(out, "reason", "Reason", reason || out->json ? reason_name(reason) : "not known");
    }
}

static void add_pause_cells(Out *out, const SiteTable *table, Sums sums) {
    (void)table;
    out_duration(out, "total", "Total", sums.amount);
    out_count(out, "count", "Count", sums.count);
}

static void add_count_cells(Out *out, const SiteTable *table, Sums sums) {
    Sums total = table->costs->total;
    out_count(out, "count", "Count", sums.count);
    out_share(out, "Share", total.amount ? sums.amount : sums.count,
              total.amount ? total.amount : total.count);
}

static void add_size_cells(Out *out, const SiteTable *table, Sums sums) {
    bool has_sizes = table->costs->total.amount;
    out_optional(out, "bytes", has_sizes ? "Bytes" : NULL, has_sizes, sums.amount, format_bytes);
    add_count_cells(out, table, sums);
}

void out_blame(Out *out, const Blame *blame) {
    static const struct {
        const char *key, *heading;
        void (*cells)(Out *out, const SiteTable *table, Sums sums);
    } lists[BLAME_LIST_COUNT] = {
        {"forced_by", "Forced by, in the pauses that have a sample", add_pause_cells},
        {"large_objects", "Large objects that caused major collections", add_size_cells},
        {"pins", "Pinned in the nursery", add_size_cells},
        {"survivors", "Survivors of the nursery", add_size_cells},
        {"finalized", "Finalized, and so not disposed", add_count_cells}};
    for (BlameList list = 0; list < BLAME_LIST_COUNT; list++) {
        const Tally *costs = &blame->lists[list];
        bool has_classes = costs->rows.count && costs->rows.items->subkey;
        if (!blame->can_fill[list]) {
            out_null(out, lists[list].key);
            continue;
        }
        if (costs->rows.count) out_heading(out, "%s", lists[list].heading);
        out_sites(out, lists[list].key,
                  &(SiteTable){blame->gc->recording, blame->gc->filter, &blame->stacks, costs,
                               list == BLAME_FORCED ? NULL : "class", has_classes ? "Class" : NULL,
                               .splits_callers = list == BLAME_FINALIZED,
                               .cells = lists[list].cells});
    }
}
