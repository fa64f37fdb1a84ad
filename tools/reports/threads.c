#include "reports/threads.h"

#include "formats/short_names.h"
#include "reports/advice.h"
#include "reports/sites.h"

/* How each topic appears in the table of threads and in JSON. */
typedef struct Column {
    Topic topic;
    const char *heading;
    Unit *unit; /* NULL to show the count */
    const char *count_key, *amount_key;
} Column;

static const Column columns[] = {
    {TOPIC_ALLOCATIONS, "Allocated", format_bytes, "allocations", "allocated_bytes"},
    {TOPIC_PAUSES, "GCs", NULL, "collections", NULL},
    {TOPIC_LOCKS, "Lock wait", format_duration, "lock_waits", "lock_wait_time"},
    {TOPIC_EXCEPTIONS, "Exceptions", NULL, "exceptions", NULL},
    {TOPIC_SAMPLES, "Samples", NULL, "samples", NULL},
    {TOPIC_FINALIZERS, "Finalizers", format_duration, "finalizers", "finalizer_time"}};

static bool is_shown(const Activity *activity, const Thread *thread, bool shows_all) {
    return (shows_all || !thread->is_profiler) &&
           filter_has_thread(activity->filter, activity->recording, thread->id, thread->first_seen);
}

static const char *text_of(const Activity *activity, Label label) {
    return label_text(activity->recording->labels, label);
}

static void add_count_cell(Out *out, const SiteTable *table, Sums sums) {
    (void)table;
    out_count(out, "count", "Count", sums.count);
}

static SiteTable table_of(const Activity *activity, const Tally *costs) {
    return (SiteTable){activity->recording, activity->filter, &activity->spans.stacks, costs,
                       .cells = add_count_cell};
}

/* Writes null, and returns false, for a list of what was not recorded. */
static bool is_listed(Out *out, const Activity *activity, const char *key, Topic topic) {
    if (!activity_knows(activity, topic)) out_null(out, key);
    return activity_knows(activity, topic);
}

/* -- Findings -- */

static bool find_stuck_finalizer(Out *out, const Activity *activity) {
    for (size_t i = 0; i < activity->stuck.count; i++) {
        const Span *span = &activity->stuck.items[i];
        const char *name = text_of(activity, span->subject.class_name);
        if (span->kind != SPAN_FINALIZER) continue;
        out_finding(
            out,
            (Finding){COSTS_TIME, span->end - span->begin, .is_endless = true, .culprit = name,
                      .cause = "stuck finalizer", .when = {span->begin, span->end}},
            "The finalizer of %s had run for %s when the log ended. Until it returns, "
            "nothing else is finalized or freed after finalizing.",
            name ? SHORT_NAME(name) : "an object", format_duration(span->end - span->begin).text);
        return true;
    }
    return false;
}

/* One thread runs them all, so at this rate they are close to falling behind, or have. A kill
   leaves one unfinished; more than that are lost ends, whose times mean little. */
static void find_busy_finalizers(Out *out, const Activity *activity) {
    const Tally *finalizers = &activity->finalizers;
    uint64_t run = recording_length(activity->recording), time = finalizers->total.amount;
    if (activity->unfinished_finalizers > 1 || activity->filter->by_count || time <= run / 2)
        return;
    const char *slowest = text_of(activity, finalizers->rows.items[0].key);
    out_finding(out, (Finding){COSTS_TIME, time, .culprit = slowest, .cause = "slow finalizers"},
                "Finalizers ran for %s of the run%s%s. Dead objects keep their memory while they "
                "wait for their turn.",
                format_share(time, run).text, slowest ? ", most of all those of " : "",
                slowest ? SHORT_NAME(slowest) : "");
}

static Label culprit_of(const Site *site) {
    return site->caller ? site->caller : site->method;
}

static void find_exceptions(Out *out, const Activity *activity, const Sites *sites) {
    enum { NOTABLE_THROWS = 10 }; /* the class library throws a few of its own in most programs */
    Sums all = activity->exceptions.total;
    Tally culprits = {0};
    for (size_t i = 0; i < sites->count; i++)
        if (sites->items[i].method)
            tally_add(&culprits, culprit_of(&sites->items[i]), NO_LABEL, sites->items[i].sums);
    if (!culprits.rows.count || all.amount < NOTABLE_THROWS) return;
    tally_rank(&culprits, BY_AMOUNT);
    const TallyRow *worst = culprits.rows.items;
    const Site *site = sites->items;
    while (!site->method || culprit_of(site) != worst->key) site++;
    const char *culprit = text_of(activity, worst->key), *thrown = text_of(activity, site->subject);
    const char *sort = thrown ? format_text(" as %s", SHORT_NAME(thrown)) : "";
    const char *place = site->method == worst->key
                            ? ""
                            : format_text(" in %s", SHORT_NAME(text_of(activity, site->method)));
    out_finding(out,
                (Finding){COSTS_COUNT, worst->sums.amount, all.amount, .culprit = culprit,
                          .cause = "exceptions"},
                "%s%s causes %s of the %s exceptions%s%s%s.", SHORT_NAME(culprit),
                unrecorded_callees(activity->recording, worst->sums),
                format_count(worst->sums.count).text, format_count(all.count).text,
                !*sort && !*place                      ? ""
                : site->sums.count < worst->sums.count ? ", most often thrown"
                                                       : ", thrown",
                place, sort);
}

/* -- Threads -- */

/* A topic that was not recorded has no column. */
static void add_topic_cells(Out *out, const Activity *activity, const Column *column, Sums sums) {
    bool is_known = activity_knows(activity, column->topic);
    out_optional(out, column->count_key, NULL, is_known, sums.count, NULL);
    out_optional(out, column->amount_key, NULL, is_known, sums.amount, NULL);
    if (is_known)
        out_value(out, column->heading,
                  column->unit && sums.count ? column->unit(sums.amount)
                                             : format_count(sums.count));
}

static void add_threads(Out *out, const Activity *activity, bool shows_all) {
    const ThreadTable *threads = &activity->recording->threads;
    size_t shown = 0, all = 0;
    for (size_t i = 0; i < threads->threads.count; i++) {
        shown += is_shown(activity, &threads->threads.items[i], shows_all);
        all += is_shown(activity, &threads->threads.items[i], true);
    }
    out_heading(out, "Threads: %s%s", format_count(shown).text,
                shown == all ? ""
                             : format_text(", and %s of the profiler's that --all shows",
                                           format_count(all - shown).text));
    EACH_ROW (i, out, "threads", threads->threads.count) {
        const Thread *thread = &threads->threads.items[i];
        if (!is_shown(activity, thread, shows_all)) continue;
        out_name(out, "name", NULL, thread->name);
        out_address(out, "id", NULL, thread->id);
        out_flag(out, "profiler", thread->is_profiler);
        out_moment(out, "start", "Start", thread->has_start, thread->start);
        out_moment(out, "end", "End", thread->has_end, thread->end);
        for (const Column *column = columns; column < columns + COUNT_OF(columns); column++)
            add_topic_cells(out, activity, column, activity->of_thread[i].of[column->topic]);
        out_name(out, NULL, "Thread", thread_label(thread));
    }
}

/* -- Locks -- */

/* A document has only the costliest site or stack of each lock. */
static void add_lock_sites(Out *out, const Activity *activity, const Lock *lock) {
    SiteTable table = table_of(activity, &lock->stacks);
    Sites sites = sites_of_table(&table);
    EACH_ROW (i, out, "sites", sites.count) {
        out_site(out, NULL, activity->recording, &sites.items[i]);
        out_count(out, "waits", NULL, sites.items[i].sums.count);
        out_duration(out, "wait_time", NULL, sites.items[i].sums.amount);
        out_count(out, "at_calldepth", NULL, sites.items[i].sums.at_calldepth);
    }
    if (out->json) {
        if (activity->filter->shows_stacks) out_stacks(out, "stacks", &table);
    } else if (!sites.count) {
        out_name(out, NULL, "Site", "(none that --match accepts)");
    } else if (activity->filter->shows_stacks) {
        out_name(out, NULL, "Site", "most of all");
        out_frames(out, table.stacks, lock->stacks.rows.items[0].key);
    } else {
        out_site(out, "Site", activity->recording, sites.items);
    }
    if (sites.count > 1)
        out_further(out, "  for %s of the time, among %s sites",
                    format_share(sites.items[0].sums.amount, lock->waits.amount).text,
                    format_count(sites.count).text);
    release(sites.items);
}

/* Returns the sums of all waits. */
static Sums add_locks(Out *out, const Activity *activity) {
    const Recording *recording = activity->recording;
    Sums total = {0};
    uint64_t unfinished = 0;
    if (!is_listed(out, activity, "locks", TOPIC_LOCKS)) return total;
    for (size_t i = 0; i < activity->locks.count; i++) {
        sums_add(&total, activity->locks.items[i].waits);
        unfinished += activity->locks.items[i].unfinished_waits;
    }
    if (total.count)
        out_heading(out, "Lock waits: %s, for %s", format_count(total.count).text,
                    format_duration(total.amount).text);
    EACH_TOP_ROW (i, out, "locks", activity->locks.count) {
        const Lock *lock = &activity->locks.items[i];
        out_duration(out, "wait_time", "Waited", lock->waits.amount);
        out_count(out, "waits", "Waits", lock->waits.count);
        out_duration(out, "longest_wait", "Longest", lock->longest_wait);
        out_count(out, "failed_waits", NULL, lock->failed_waits);
        out_count(out, "unfinished_waits", NULL, lock->unfinished_waits);
        out_lock(out, lock->address, text_of(activity, lock->class_name));
        add_lock_sites(out, activity, lock);
    }
    if (unfinished)
        out_note(out,
                 "Never ended: %s, timed until the thread's next wait, or the end of the thread or "
                 "the log",
                 format_count(unfinished).text);
    bool may_have_moved =
        has_events_of(recording, TOPIC_PAUSES) || !was_recorded(recording, TOPIC_PAUSES);
    if (may_have_moved && !has_events_of(recording, TOPIC_MOVES) && activity->locks.count > 1)
        out_note(out,
                 "The log has no moves, so any lock that the collector moved has several rows.");
    return total;
}

/* -- Exceptions and finalizers -- */

static void add_class_cell(Out *out, const Activity *activity, Label class_name) {
    out_name(out, "class", NULL, text_of(activity, class_name));
    out_name(out, NULL, "Class", class_name ? text_of(activity, class_name) : "(unknown)");
}

/* What the class library throws is listed under the user's method that led to it. */
static void add_exceptions(Out *out, const Activity *activity, const Sites *sites) {
    SiteTable table = table_of(activity, &activity->exceptions);
    table.subject_key = "class";
    table.subject_heading = "Class";
    if (sites->count)
        out_heading(out, "Exceptions: %s", format_count(activity->exceptions.total.count).text);
    if (activity->filter->shows_stacks) out_stacks(out, "exception_stacks", &table);
    if (!is_listed(out, activity, "exceptions", TOPIC_EXCEPTIONS)) return;
    if (activity->filter->shows_stacks && !out->json) return;
    EACH_TOP_ROW (i, out, "exceptions", sites->count) {
        const Site *site = &sites->items[i];
        out_count(out, "count", "Count", site->sums.count);
        out_count(out, "at_calldepth", NULL, site->sums.at_calldepth);
        add_class_cell(out, activity, site->subject);
        if (out->json) out_site(out, NULL, activity->recording, site);
        out_method(out, NULL, "Site", site_text(activity->recording, culprit_of(site)), site->sums);
        if (culprit_of(site) != site->method)
            out_further(out, "  thrown in %s", text_of(activity, site->method));
    }
}

static void add_finalizers(Out *out, const Activity *activity) {
    const Tally *finalizers = &activity->finalizers;
    out_optional(out, "unfinished_finalizers", NULL, activity_knows(activity, TOPIC_FINALIZERS),
                 activity->unfinished_finalizers, NULL);
    if (!is_listed(out, activity, "finalizers", TOPIC_FINALIZERS)) return;
    if (finalizers->rows.count)
        out_heading(out, "Finalizers: %s, for %s", format_count(finalizers->total.count).text,
                    format_duration(finalizers->total.amount).text);
    EACH_TOP_ROW (i, out, "finalizers", finalizers->rows.count) {
        const TallyRow *row = &finalizers->rows.items[i];
        out_duration(out, "time", "Time", row->sums.amount);
        out_count(out, "count", "Count", row->sums.count);
        add_class_cell(out, activity, row->key);
    }
    if (activity->unfinished_finalizers)
        out_note(out, "Never ended: %s, timed until the next, or the end of the thread or the log",
                 format_count(activity->unfinished_finalizers).text);
}

static void add_what_is_missing(Out *out, const Activity *activity) {
    const Recording *recording = activity->recording;
    for (size_t i = 0, missing = 0; i < COUNT_OF(columns) && !out->json; i++) {
        Topic topic = columns[i].topic;
        if (activity_knows(activity, topic)) continue;
        if (!missing++) out_heading(out, "Not recorded");
        out_sentence(out, NULL, coverage_of(recording, topic).events,
                     has_events_of(recording, topic)
                         ? "the samples in this log do not name their thread"
                         : format_text("%s%s", explain_remedy(recording, topic).text,
                                       topic == TOPIC_ALLOCATIONS
                                           ? "; they also give the classes of objects"
                                           : ""));
    }
}

void report_threads(Out *out, const Waiting *waiting, bool shows_all) {
    const Activity *activity = waiting->activity;
    Sites thrown = sum_by_site(&activity->spans.stacks, &activity->exceptions, BY_COUNT, true);
    if (!find_stuck_finalizer(out, activity)) find_busy_finalizers(out, activity);
    find_waiting(out, waiting);
    find_exceptions(out, activity, &thrown);
    add_threads(out, activity, shows_all);
    add_waiting(out, waiting);
    Sums with_sites = add_locks(out, activity);
    add_exceptions(out, activity, &thrown);
    add_finalizers(out, activity);
    sums_add(&with_sites, activity->exceptions.total);
    out_site_notes(out, activity->recording, &activity->spans.stacks, with_sites,
                   "waits and exceptions");
    add_what_is_missing(out, activity);
}
