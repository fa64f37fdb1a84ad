#include "analysis/thread_activity.h"
#include "commands/commands.h"
#include "formats/json.h"
#include "output/site_notes.h"

typedef struct Report {
    const Log *log;
    Activity activity;
    uint64_t top;
    bool shows_all;
} Report;

/* How each topic appears in the table of threads and in JSON. */
typedef struct Column {
    const char *heading;
    Formatted (*format_amount)(uint64_t); /* NULL to show the count */
    const char *count_key, *amount_key;
    const char *events, *option; /* for when it is not recorded */
} Column;

static const Column columns[TOPIC_COUNT] = {
    [TOPIC_ALLOCATIONS] = {"Allocated", format_bytes, "allocations", "allocated_bytes",
                           "allocations", "alloc"},
    [TOPIC_COLLECTIONS] = {"GCs", NULL, "collections", NULL, "collections", "gc"},
    [TOPIC_LOCKS] = {"Lock wait", format_duration, "lock_waits", "lock_wait_time", "lock waits",
                     "monitor"},
    [TOPIC_EXCEPTIONS] = {"Exceptions", NULL, "exceptions", NULL, "exceptions", "exception"},
    [TOPIC_SAMPLES] = {"Samples", NULL, "samples", NULL, "samples", "sample"},
    [TOPIC_FINALIZERS] = {"Finalizers", format_duration, "finalizers", "finalizer_time",
                          "finalizers", "finalization"}};

static bool is_shown(const Report *report, const Thread *thread) {
    return report->shows_all || !thread->is_profiler;
}

static const char *text_of(const Report *report, Label label) {
    return label_text(report->activity.stacks.labels, label);
}

/* -- Text -- */

static const char *text_or_unknown(const Report *report, Label label) {
    return label ? text_of(report, label) : "(unknown)";
}

static void add_moment_cell(Table *table, const Log *log, bool is_known, uint64_t time) {
    table_cell(table, is_known ? format_moment(log_elapsed(log, time)).text : "-");
}

static void add_thread_row(Table *table, const Report *report, size_t index) {
    const Thread *thread = &report->activity.threads.threads.items[index];
    add_moment_cell(table, report->log, thread->has_start, thread->start);
    add_moment_cell(table, report->log, thread->has_end, thread->end);
    for (size_t topic = 0; topic < TOPIC_COUNT; topic++) {
        if (!report->activity.is_recorded[topic]) continue;
        Sums sums = report->activity.of_thread[index].of[topic];
        bool shows_amount = columns[topic].format_amount && sums.count;
        table_cell(table, shows_amount ? columns[topic].format_amount(sums.amount).text
                                       : format_count(sums.count).text);
    }
    table_cell(table, thread_label(thread));
}

/* A topic that was not recorded has no column. */
static void print_threads(const Report *report) {
    static const char widest_alignments[] = "rrrrrrrrl";
    const Activity *activity = &report->activity;
    size_t missing = 0, shown = 0, count = activity->threads.threads.count;
    for (size_t topic = 0; topic < TOPIC_COUNT; topic++) missing += !activity->is_recorded[topic];
    Table table = table_begin(widest_alignments + missing, "Start|End");
    for (size_t topic = 0; topic < TOPIC_COUNT; topic++)
        if (activity->is_recorded[topic]) table_cell(&table, columns[topic].heading);
    table_cell(&table, "Thread");
    for (size_t i = 0; i < count; i++) {
        if (!is_shown(report, &activity->threads.threads.items[i])) continue;
        add_thread_row(&table, report, i);
        shown++;
    }
    printf("Threads: %s", format_count(shown).text);
    if (shown < count) printf(", and %zu of the profiler's that --all shows", count - shown);
    putchar('\n');
    table_print(&table);
}

static void add_lock_rows(Table *table, const Report *report, const Lock *lock) {
    const TallyRow *site = &lock->sites.rows.items[0];
    table_cell(table, format_duration(lock->waits.amount).text);
    table_cell(table, format_count(lock->waits.count).text);
    table_cell(table, format_duration(lock->longest_wait).text);
    table_format(table, "%s%s%s", format_address(lock->address).text, lock->class_name ? " " : "",
                 lock->class_name ? text_of(report, lock->class_name) : "");
    table_method_cell(table, text_or_unknown(report, site->key), site->sums);
    if (lock->sites.rows.count == 1) return;
    for (int column = 0; column < 4; column++) table_cell(table, "");
    table_format(table, "  for %s of the time, among %s sites",
                 format_share(site->sums.amount, lock->waits.amount).text,
                 format_count(lock->sites.rows.count).text);
}

/* Returns the sums of all waits. */
static Sums print_locks(const Report *report) {
    const Activity *activity = &report->activity;
    Sums total = {0};
    uint64_t unfinished = 0;
    if (!activity->locks.count) return total;
    Table table = table_begin("rrrll", "Waited|Waits|Longest|Lock|Site");
    for (size_t i = 0; i < activity->locks.count; i++) {
        const Lock *lock = &activity->locks.items[i];
        if (i < report->top) add_lock_rows(&table, report, lock);
        sums_add(&total, lock->waits);
        unfinished += lock->unfinished_waits;
    }
    printf("\nLock waits: %s, for %s\n", format_count(total.count).text,
           format_duration(total.amount).text);
    table_print_top(&table, activity->locks.count, report->top);
    if (unfinished)
        printf("  Never ended: %s, timed until the end of the thread or the log\n",
               format_count(unfinished).text);
    if (activity->lacks_moves && activity->locks.count > 1)
        puts("  The log has no moves, so any lock that the collector moved has several rows.");
    return total;
}

static void print_exceptions(const Report *report) {
    const Tally *exceptions = &report->activity.exceptions;
    if (!exceptions->rows.count) return;
    Table table = table_begin("rll", "Count|Class|Site");
    for (size_t i = 0; i < exceptions->rows.count && i < report->top; i++) {
        const TallyRow *row = &exceptions->rows.items[i];
        table_cell(&table, format_count(row->sums.count).text);
        table_cell(&table, text_or_unknown(report, row->key));
        table_method_cell(&table, text_or_unknown(report, row->subkey), row->sums);
    }
    printf("\nExceptions: %s\n", format_count(exceptions->total.count).text);
    table_print_top(&table, exceptions->rows.count, report->top);
}

static void print_finalizers(const Report *report) {
    const Tally *finalizers = &report->activity.finalizers;
    if (!finalizers->rows.count) return;
    Table table = table_begin("rrl", "Time|Count|Class");
    for (size_t i = 0; i < finalizers->rows.count && i < report->top; i++) {
        const TallyRow *row = &finalizers->rows.items[i];
        table_cell(&table, format_duration(row->sums.amount).text);
        table_cell(&table, format_count(row->sums.count).text);
        table_cell(&table, text_or_unknown(report, row->key));
    }
    printf("\nFinalizers: %s, for %s\n", format_count(finalizers->total.count).text,
           format_duration(finalizers->total.amount).text);
    table_print_top(&table, finalizers->rows.count, report->top);
}

static void print_what_is_missing(const Report *report) {
    const Activity *activity = &report->activity;
    uint8_t format = report->log->header.format;
    Table table = table_begin("ll", NULL);
    for (size_t topic = 0; topic < TOPIC_COUNT; topic++) {
        if (activity->is_recorded[topic]) continue;
        table_cell(&table, columns[topic].events);
        if (topic == TOPIC_SAMPLES && activity->has_samples)
            table_cell(&table, "those in this log do not name their thread");
        else if ((topic == TOPIC_SAMPLES && format < 11) ||
                 (topic == TOPIC_FINALIZERS && format < 13))
            table_cell(&table, "not by thread in this format");
        else
            table_format(&table, "--profile=log:%s records them%s", columns[topic].option,
                         topic == TOPIC_ALLOCATIONS ? ", and with them the classes of objects"
                                                    : "");
    }
    if (table.cells.count) puts("\nNot recorded");
    table_print(&table);
}

static void print_report(const Report *report) {
    print_threads(report);
    Sums with_sites = print_locks(report);
    print_exceptions(report);
    print_finalizers(report);
    sums_add(&with_sites, report->activity.exceptions.total);
    print_calldepth_note(&report->activity.stacks, with_sites, "waits and exceptions");
    print_what_is_missing(report);
}

/* -- JSON -- */

static void write_thread(Json *json, const Activity *activity, size_t index) {
    const Thread *thread = &activity->threads.threads.items[index];
    json_begin_object(json, NULL);
    json_string(json, "name", thread->name);
    json_address(json, "id", thread->id);
    json_bool(json, "profiler", thread->is_profiler);
    json_optional(json, "start", thread->has_start, thread->start);
    json_optional(json, "end", thread->has_end, thread->end);
    for (size_t topic = 0; topic < TOPIC_COUNT; topic++) {
        Sums sums = activity->of_thread[index].of[topic];
        json_optional(json, columns[topic].count_key, activity->is_recorded[topic], sums.count);
        if (columns[topic].amount_key)
            json_optional(json, columns[topic].amount_key, activity->is_recorded[topic],
                          sums.amount);
    }
    json_end_object(json);
}

static void write_lock(Json *json, const Report *report, size_t index) {
    const Lock *lock = &report->activity.locks.items[index];
    json_address(json, "address", lock->address);
    json_string(json, "class", text_of(report, lock->class_name));
    json_unsigned(json, "waits", lock->waits.count);
    json_unsigned(json, "wait_time", lock->waits.amount);
    json_unsigned(json, "longest_wait", lock->longest_wait);
    json_unsigned(json, "failed_waits", lock->failed_waits);
    json_unsigned(json, "unfinished_waits", lock->unfinished_waits);
    json_begin_array(json, "sites");
    for (size_t i = 0; i < lock->sites.rows.count; i++) {
        const TallyRow *site = &lock->sites.rows.items[i];
        json_begin_object(json, NULL);
        json_string(json, "method", text_of(report, site->key));
        json_unsigned(json, "waits", site->sums.count);
        json_unsigned(json, "wait_time", site->sums.amount);
        json_unsigned(json, "at_calldepth", site->sums.at_calldepth);
        json_end_object(json);
    }
    json_end_array(json);
}

static void write_exception(Json *json, const Report *report, size_t index) {
    const TallyRow *row = &report->activity.exceptions.rows.items[index];
    json_string(json, "class", text_of(report, row->key));
    json_string(json, "method", text_of(report, row->subkey));
    json_unsigned(json, "count", row->sums.count);
    json_unsigned(json, "at_calldepth", row->sums.at_calldepth);
}

static void write_finalizer(Json *json, const Report *report, size_t index) {
    const TallyRow *row = &report->activity.finalizers.rows.items[index];
    json_string(json, "class", text_of(report, row->key));
    json_unsigned(json, "count", row->sums.count);
    json_unsigned(json, "time", row->sums.amount);
}

/* An array of `count` objects, or null if the topic was not recorded. */
static void write_list(Json *json, const Report *report, const char *key, Topic topic, size_t count,
                       void (*write_members)(Json *, const Report *, size_t)) {
    if (!report->activity.is_recorded[topic]) {
        json_null(json, key);
        return;
    }
    json_begin_array(json, key);
    for (size_t i = 0; i < count; i++) {
        json_begin_object(json, NULL);
        write_members(json, report, i);
        json_end_object(json);
    }
    json_end_array(json);
}

static void write_json(const Report *report) {
    const Activity *activity = &report->activity;
    Json json = {.out.file = stdout};
    json_begin_object(&json, NULL);
    json_begin_array(&json, "threads");
    for (size_t i = 0; i < activity->threads.threads.count; i++)
        if (is_shown(report, &activity->threads.threads.items[i])) write_thread(&json, activity, i);
    json_end_array(&json);
    write_list(&json, report, "locks", TOPIC_LOCKS, activity->locks.count, write_lock);
    write_list(&json, report, "exceptions", TOPIC_EXCEPTIONS, activity->exceptions.rows.count,
               write_exception);
    write_list(&json, report, "finalizers", TOPIC_FINALIZERS, activity->finalizers.rows.count,
               write_finalizer);
    json_end_object(&json);
}

int run_threads(int count, char **words) {
    LogRequest request = {0};
    Log log;
    Report report = {.log = &log, .top = 10};
    bool as_json = false;
    const Option options[] = {
        JSON_OPTION(&as_json),
        {"--top", "N", OPTION_COUNT, &report.top,
         "rows of locks, exceptions and finalizers; 10 by default"},
        {"--all", NULL, OPTION_FLAG, &report.shows_all, "show the profiler's own threads too"},
        {0}};
    const Usage usage = {"threads",
                         "Shows what each thread did, and then the most contended locks, the most\n"
                         "thrown exceptions and the time spent in finalizers.\n",
                         options};
    parse_arguments(&usage, count, words, &request);

    log_open(&log, &request, LOG_NAMES | LOG_MANY_PASSES);
    activity_read(&report.activity, &log);
    if (as_json)
        write_json(&report);
    else
        print_report(&report);
    activity_free(&report.activity);
    return log_close(&log);
}
