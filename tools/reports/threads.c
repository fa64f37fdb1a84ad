#include "reports/threads.h"

#include "formats/short_names.h"
#include "reports/advice.h"
#include "reports/sites.h"

/* A wait or a finalizer that has lasted this long when the log ends is taken to be stuck. */
enum { STUCK_NS = 1000000000, MOST_STUCK_FINDINGS = 3, NOTABLE_PART_OF_RUN = 20 };

/* How each topic appears in the table of threads and in JSON. */
typedef struct Column {
    Topic topic;
    const char *heading;
    Formatted (*format_amount)(uint64_t); /* NULL to show the count */
    const char *count_key, *amount_key;
} Column;

static const Column columns[] = {
    {TOPIC_ALLOCATIONS, "Allocated", format_bytes, "allocations", "allocated_bytes"},
    {TOPIC_PAUSES, "GCs", NULL, "collections", NULL},
    {TOPIC_LOCKS, "Lock wait", format_duration, "lock_waits", "lock_wait_time"},
    {TOPIC_EXCEPTIONS, "Exceptions", NULL, "exceptions", NULL},
    {TOPIC_SAMPLES, "Samples", NULL, "samples", NULL},
    {TOPIC_FINALIZERS, "Finalizers", format_duration, "finalizers", "finalizer_time"}};

#define EACH_COLUMN(column)                                                                        \
    const Column *column = columns;                                                                \
    (column) < columns + COUNT_OF(columns);                                                        \
    (column)++

static bool is_shown(const Activity *activity, const Thread *thread, bool shows_all) {
    return (shows_all || !thread->is_profiler) &&
           filter_has_thread(activity->filter, activity->recording, thread->id, thread->first_seen);
}

static const char *text_of(const Activity *activity, Label label) {
    return label_text(activity->recording->labels, label);
}

static const char *class_text(const Activity *activity, Label label) {
    return label ? text_of(activity, label) : "(unknown)";
}

static Sites sites_of_lock(const Activity *activity, const Lock *lock) {
    return sum_by_site(&activity->spans.stacks, &lock->stacks, ranking_of(activity->filter), false);
}

static Sites sites_of_exceptions(const Activity *activity) {
    return sum_by_site(&activity->spans.stacks, &activity->exceptions, BY_COUNT, true);
}

/* -- Findings -- */

enum { NOTABLE_THROWS = 10 }; /* the class library throws a few of its own in most programs */

/* Returns whether one is in a finalizer. */
static bool find_stuck_threads(Document *document, const Activity *activity) {
    bool has_finalizer = false;
    for (size_t i = 0; i < activity->stuck.count && i < MOST_STUCK_FINDINGS; i++) {
        const Span *span = &activity->stuck.items[i];
        Frame top = stack_top(&activity->spans.stacks, span->subject.stack);
        Formatted length = format_duration(span->end - span->begin);
        if (span->end - span->begin < STUCK_NS) break;
        has_finalizer |= span->kind == SPAN_FINALIZER;
        if (span->kind == SPAN_FINALIZER)
            document_finding(document,
                             "The finalizer of %s had run for %s when the log ended. Until it "
                             "returns, nothing else is finalized or freed after finalizing.",
                             span->subject.class_name
                                 ? SHORT_NAME(text_of(activity, span->subject.class_name))
                                 : "an object",
                             length.text);
        else
            document_finding(
                document,
                "Thread %s had waited %s for a lock in %s when the log ended, as in a deadlock.",
                SHORT_NAME(thread_label(span->thread)), length.text,
                SHORT_NAME(site_text(activity->recording, top.own ? top.own : top.site)));
    }
    return has_finalizer;
}

/* This also finds background threads in a deadlock, whose waits fail when the runtime exits. */
static void find_contention(Document *document, const Activity *activity) {
    const Lock *lock = activity->locks.items;
    uint64_t notable = recording_length(activity->recording) / NOTABLE_PART_OF_RUN;
    if (!activity->locks.count || activity->filter->by_count || lock->unfinished_waits ||
        lock->waits.amount <= LESSER(notable, STUCK_NS))
        return;
    Sites sites = sites_of_lock(activity, lock);
    if (sites.count) {
        char *place = describe_site(activity->recording, sites.items);
        document_finding(document, "The most contended lock cost %s in %s wait%s, %sin %s%s.",
                         format_duration(lock->waits.amount).text,
                         format_count(lock->waits.count).text, plural(lock->waits.count),
                         sites.count > 1 ? "most of all " : "", place,
                         lock->failed_waits == lock->waits.count
                             ? "; no wait got it, as after a timeout or in a deadlock"
                             : "");
        release(place);
    }
    release(sites.items);
}

/* One thread runs them all, so at this rate they are close to falling behind, or have. A kill
   leaves one unfinished; more than that are lost ends, whose times mean little. */
static void find_busy_finalizers(Document *document, const Activity *activity) {
    const Tally *finalizers = &activity->finalizers;
    uint64_t run = recording_length(activity->recording);
    if (activity->unfinished_finalizers > 1 || activity->filter->by_count ||
        finalizers->total.amount <= run / 2)
        return;
    Label slowest = finalizers->rows.items[0].key;
    document_finding(document,
                     "Finalizers ran for %s of the run%s%s. Dead objects keep their memory while "
                     "they wait for their turn.",
                     format_share(finalizers->total.amount, run).text,
                     slowest ? ", most of all those of " : "",
                     slowest ? SHORT_NAME(text_of(activity, slowest)) : "");
}

/* -- Tables -- */

static void add_moment_cell(Table *table, const Recording *recording, bool is_known,
                            uint64_t time) {
    table_value(table, is_known ? recording_moment(recording, time) : (Formatted){.text = "-"});
}

static void add_thread_row(Table *table, const Activity *activity, size_t index) {
    const Thread *thread = &activity->recording->threads.threads.items[index];
    add_moment_cell(table, activity->recording, thread->has_start, thread->start);
    add_moment_cell(table, activity->recording, thread->has_end, thread->end);
    for (EACH_COLUMN(column)) {
        Sums sums = activity->of_thread[index].of[column->topic];
        if (activity_knows(activity, column->topic))
            table_value(table, column->format_amount && sums.count
                                   ? column->format_amount(sums.amount)
                                   : format_count(sums.count));
    }
    table_cell(table, thread_label(thread));
}

/* A topic that was not recorded has no column. */
static void add_threads(Document *document, const Activity *activity, bool shows_all) {
    static const char widest[] = "rrrrrrrrn";
    const ThreadTable *threads = &activity->recording->threads;
    size_t missing = 0, shown = 0, all = 0;
    for (EACH_COLUMN(column)) missing += !activity_knows(activity, column->topic);
    for (size_t i = 0; i < threads->threads.count; i++) {
        shown += is_shown(activity, &threads->threads.items[i], shows_all);
        all += is_shown(activity, &threads->threads.items[i], true);
    }
    if (shown < all)
        document_heading(document, "Threads: %s, and %s of the profiler's that --all shows",
                         format_count(shown).text, format_count(all - shown).text);
    else
        document_heading(document, "Threads: %s", format_count(shown).text);
    Table *table = document_table(document, widest + missing, "Start|End");
    for (EACH_COLUMN(column))
        if (activity_knows(activity, column->topic)) table_cell(table, column->heading);
    table_cell(table, "Thread");
    for (size_t i = 0; i < threads->threads.count; i++)
        if (is_shown(activity, &threads->threads.items[i], shows_all))
            add_thread_row(table, activity, i);
}

static void add_lock_rows(Table *table, const Activity *activity, const Lock *lock) {
    Sites sites = sites_of_lock(activity, lock);
    table_value(table, format_duration(lock->waits.amount));
    table_value(table, format_count(lock->waits.count));
    table_value(table, format_duration(lock->longest_wait));
    table_format(table, "%s%s%s", format_address(lock->address).text, lock->class_name ? " " : "",
                 lock->class_name ? text_of(activity, lock->class_name) : "");
    if (!sites.count) {
        table_cell(table, "(none that --match accepts)");
    } else if (activity->filter->shows_stacks) {
        table_cell(table, "most of all");
        table_stack_rows(table, &activity->spans.stacks, lock->stacks.rows.items[0].key);
    } else {
        table_site_cells(table, activity->recording, sites.items);
    }
    if (sites.count > 1) {
        table_further_row(table);
        table_format(table, "  for %s of the time, among %s sites",
                     format_share(sites.items[0].sums.amount, lock->waits.amount).text,
                     format_count(sites.count).text);
    }
    release(sites.items);
}

/* Returns the sums of all waits. */
static Sums add_locks(Document *document, const Activity *activity, uint64_t top) {
    const Recording *recording = activity->recording;
    Sums total = {0};
    uint64_t unfinished = 0;
    if (!activity->locks.count) return total;
    for (size_t i = 0; i < activity->locks.count; i++) {
        sums_add(&total, activity->locks.items[i].waits);
        unfinished += activity->locks.items[i].unfinished_waits;
    }
    document_heading(document, "Lock waits: %s, for %s", format_count(total.count).text,
                     format_duration(total.amount).text);
    Table *table = document_table(document, "rrrnn", "Waited|Waits|Longest|Lock|Site");
    for (size_t i = 0, shown = table_top(table, activity->locks.count, top); i < shown; i++)
        add_lock_rows(table, activity, &activity->locks.items[i]);
    if (unfinished)
        document_note(document,
                      "Never ended: %s, timed until the thread's next wait, or the end of the "
                      "thread or the log",
                      format_count(unfinished).text);
    bool may_have_moved =
        has_events_of(recording, TOPIC_PAUSES) || !was_recorded(recording, TOPIC_PAUSES);
    if (may_have_moved && !has_events_of(recording, TOPIC_MOVES) && activity->locks.count > 1)
        document_note(
            document,
            "The log has no moves, so any lock that the collector moved has several rows.");
    return total;
}

static void add_exception_stacks(Document *document, const Activity *activity, uint64_t top) {
    Table *table = document_table(document, "rn", "Count|Class and stack");
    for (size_t i = 0, shown = table_top(table, activity->exceptions.rows.count, top); i < shown;
         i++) {
        const TallyRow *row = &activity->exceptions.rows.items[i];
        table_value(table, format_count(row->sums.count));
        table_cell(table, class_text(activity, row->subkey));
        table_stack_rows(table, &activity->spans.stacks, row->key);
    }
}

/* What the class library throws is listed under the user's method that led to it. */
static void add_exception_sites(Document *document, const Activity *activity, uint64_t top) {
    Sites sites = sites_of_exceptions(activity);
    Table *table = document_table(document, "rnn", "Count|Class|Site");
    for (size_t i = 0, shown = table_top(table, sites.count, top); i < shown; i++) {
        const Site *site = &sites.items[i];
        table_value(table, format_count(site->sums.count));
        table_cell(table, class_text(activity, site->subject));
        table_method_cell(
            table, site_text(activity->recording, site->caller ? site->caller : site->method),
            site->sums);
        if (!site->caller || site->caller == site->method) continue;
        table_further_row(table);
        table_format(table, "  thrown in %s", text_of(activity, site->method));
    }
    release(sites.items);
}

static void add_finalizers(Document *document, const Activity *activity, uint64_t top) {
    const Tally *finalizers = &activity->finalizers;
    if (!finalizers->rows.count) return;
    document_heading(document, "Finalizers: %s, for %s", format_count(finalizers->total.count).text,
                     format_duration(finalizers->total.amount).text);
    Table *table = document_table(document, "rrn", "Time|Count|Class");
    for (size_t i = 0, shown = table_top(table, finalizers->rows.count, top); i < shown; i++) {
        const TallyRow *row = &finalizers->rows.items[i];
        table_value(table, format_duration(row->sums.amount));
        table_value(table, format_count(row->sums.count));
        table_cell(table, class_text(activity, row->key));
    }
    if (activity->unfinished_finalizers)
        document_note(document,
                      "Never ended: %s, timed until the next, or the end of the thread or the log",
                      format_count(activity->unfinished_finalizers).text);
}

static void add_what_is_missing(Document *document, const Activity *activity) {
    const Recording *recording = activity->recording;
    Table *table = NULL;
    for (EACH_COLUMN(column)) {
        if (activity_knows(activity, column->topic)) continue;
        if (!table) document_heading(document, "Not recorded");
        if (!table) table = document_table(document, "lw", NULL);
        table_cell(table, coverage_of(recording, column->topic).events);
        if (has_events_of(recording, column->topic))
            table_cell(table, "the samples in this log do not name their thread");
        else
            table_format(table, "%s%s", explain_remedy(recording, column->topic).text,
                         column->topic == TOPIC_ALLOCATIONS
                             ? "; they also give the classes of objects"
                             : "");
    }
}

static void find_exceptions(Document *document, const Activity *activity) {
    Sites sites = sites_of_exceptions(activity);
    if (sites.count && sites.items->method && activity->exceptions.total.count >= NOTABLE_THROWS) {
        char *place = describe_site(activity->recording, sites.items);
        Label thrown = sites.items->subject;
        document_finding(document, "Of %s exceptions, %s were thrown in %s%s%s.",
                         format_count(activity->exceptions.total.count).text,
                         format_count(sites.items->sums.count).text, place, thrown ? ", as " : "",
                         thrown ? SHORT_NAME(text_of(activity, thrown)) : "");
        release(place);
    }
    release(sites.items);
}

void report_threads(Document *document, const Activity *activity, bool shows_all, uint64_t top) {
    if (!find_stuck_threads(document, activity)) find_busy_finalizers(document, activity);
    find_contention(document, activity);
    find_exceptions(document, activity);
    add_threads(document, activity, shows_all);
    Sums with_sites = add_locks(document, activity, top);
    if (activity->exceptions.rows.count) {
        document_heading(document, "Exceptions: %s",
                         format_count(activity->exceptions.total.count).text);
        (activity->filter->shows_stacks ? add_exception_stacks
                                        : add_exception_sites)(document, activity, top);
    }
    add_finalizers(document, activity, top);
    sums_add(&with_sites, activity->exceptions.total);
    add_site_notes(document, activity->recording, &activity->spans.stacks, with_sites,
                   "waits and exceptions");
    add_what_is_missing(document, activity);
}

/* -- JSON -- */

static void write_thread(Json *json, const Activity *activity, size_t index) {
    const Thread *thread = &activity->recording->threads.threads.items[index];
    json_begin_object(json, NULL);
    json_string(json, "name", thread->name);
    json_address(json, "id", thread->id);
    json_bool(json, "profiler", thread->is_profiler);
    json_optional(json, "start", thread->has_start, thread->start);
    json_optional(json, "end", thread->has_end, thread->end);
    for (EACH_COLUMN(column)) {
        Sums sums = activity->of_thread[index].of[column->topic];
        bool is_known = activity_knows(activity, column->topic);
        json_optional(json, column->count_key, is_known, sums.count);
        if (column->amount_key) json_optional(json, column->amount_key, is_known, sums.amount);
    }
    json_end_object(json);
}

static void write_stacks(Json *json, const Activity *activity, const char *key,
                         const Tally *costs) {
    if (!activity->filter->shows_stacks) return;
    json_begin_array(json, key);
    for (size_t i = 0; i < costs->rows.count; i++) {
        json_begin_object(json, NULL);
        write_frames(json, &activity->spans.stacks, costs->rows.items[i].key);
        json_unsigned(json, "count", costs->rows.items[i].sums.count);
        json_end_object(json);
    }
    json_end_array(json);
}

static void write_lock(Json *json, const Activity *activity, const Lock *lock) {
    Sites sites = sites_of_lock(activity, lock);
    json_begin_object(json, NULL);
    json_address(json, "address", lock->address);
    json_string(json, "class", text_of(activity, lock->class_name));
    json_unsigned(json, "waits", lock->waits.count);
    json_unsigned(json, "wait_time", lock->waits.amount);
    json_unsigned(json, "longest_wait", lock->longest_wait);
    json_unsigned(json, "failed_waits", lock->failed_waits);
    json_unsigned(json, "unfinished_waits", lock->unfinished_waits);
    json_begin_array(json, "sites");
    for (size_t i = 0; i < sites.count; i++) {
        json_begin_object(json, NULL);
        write_site(json, activity->recording->labels, &sites.items[i]);
        json_unsigned(json, "waits", sites.items[i].sums.count);
        json_unsigned(json, "wait_time", sites.items[i].sums.amount);
        json_unsigned(json, "at_calldepth", sites.items[i].sums.at_calldepth);
        json_end_object(json);
    }
    json_end_array(json);
    write_stacks(json, activity, "stacks", &lock->stacks);
    json_end_object(json);
    release(sites.items);
}

static void write_locks(Json *json, const Activity *activity) {
    for (size_t i = 0; i < activity->locks.count; i++)
        write_lock(json, activity, &activity->locks.items[i]);
}

static void write_exceptions(Json *json, const Activity *activity) {
    Sites sites = sites_of_exceptions(activity);
    for (size_t i = 0; i < sites.count; i++) {
        json_begin_object(json, NULL);
        json_string(json, "class", text_of(activity, sites.items[i].subject));
        write_site(json, activity->recording->labels, &sites.items[i]);
        json_unsigned(json, "count", sites.items[i].sums.count);
        json_unsigned(json, "at_calldepth", sites.items[i].sums.at_calldepth);
        json_end_object(json);
    }
    release(sites.items);
}

static void write_finalizers(Json *json, const Activity *activity) {
    for (size_t i = 0; i < activity->finalizers.rows.count; i++) {
        const TallyRow *row = &activity->finalizers.rows.items[i];
        json_begin_object(json, NULL);
        json_string(json, "class", text_of(activity, row->key));
        json_unsigned(json, "count", row->sums.count);
        json_unsigned(json, "time", row->sums.amount);
        json_end_object(json);
    }
}

/* An array, or null if the topic was not recorded. */
static void write_list(Json *json, const Activity *activity, const char *key, Topic topic,
                       void (*write_items)(Json *, const Activity *)) {
    if (!activity_knows(activity, topic)) {
        json_null(json, key);
        return;
    }
    json_begin_array(json, key);
    write_items(json, activity);
    json_end_array(json);
}

void report_threads_json(Json *json, const char *key, const Activity *activity, bool shows_all) {
    const ThreadTable *threads = &activity->recording->threads;
    json_begin_object(json, key);
    json_begin_array(json, "threads");
    for (size_t i = 0; i < threads->threads.count; i++)
        if (is_shown(activity, &threads->threads.items[i], shows_all))
            write_thread(json, activity, i);
    json_end_array(json);
    write_list(json, activity, "locks", TOPIC_LOCKS, write_locks);
    write_list(json, activity, "exceptions", TOPIC_EXCEPTIONS, write_exceptions);
    write_stacks(json, activity, "exception_stacks", &activity->exceptions);
    write_list(json, activity, "finalizers", TOPIC_FINALIZERS, write_finalizers);
    json_optional(json, "unfinished_finalizers", activity_knows(activity, TOPIC_FINALIZERS),
                  activity->unfinished_finalizers);
    json_end_object(json);
}
