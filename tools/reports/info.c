#include "reports/info.h"

#include <inttypes.h>
#include <time.h>

#include "reports/advice.h"

typedef struct Question {
    const char *key, *text, *commands;
    Topic topic;
} Question;

static const Question questions[] = {
    {"pauses", "How long did the GC pause?", "gc", TOPIC_PAUSES},
    {"heap", "What leaks, and who holds it?", "heap, why", TOPIC_HEAP},
    {"allocations", "What allocates?", "alloc", TOPIC_ALLOCATIONS},
    {"cpu", "Where does the time go?", "cpu", TOPIC_CPU},
    {"calls", "What was called, and when?", "slow, cpu --calls, export trace", TOPIC_CALLS},
    {"locks", "Which locks are contended?", "threads", TOPIC_LOCKS},
    {"exceptions", "What is thrown?", "threads", TOPIC_EXCEPTIONS},
    {"counters", "What did the counters read?", "counters", TOPIC_COUNTERS},
    {"handles", "Which GC handles are never freed?", "handles", TOPIC_HANDLES},
    {"compilation", "What was compiled?", "jit", TOPIC_COMPILATION},
};

static uint64_t count_events(const Recording *recording) {
    uint64_t count = 0;
    for (uint32_t kind = 0; kind < MLPD_KIND_LIMIT; kind++)
        count += recording->events_of_kind[kind];
    return count;
}

/* -- The document -- */

static void add_row(Table *table, const char *label, const char *value) {
    table_cell(table, label);
    table_cell(table, value);
}

static void add_start_row(Table *table, uint64_t unix_ms) {
    char text[64] = "unknown";
    time_t seconds = (time_t)(unix_ms / 1000);
    const struct tm *date = unix_ms ? gmtime(&seconds) : NULL;
    if (date) strftime(text, sizeof text, "%Y-%m-%d %H:%M:%S UTC", date);
    add_row(table, "Started", text);
}

static void add_ending_row(Table *table, const Recording *recording) {
    const char *shutdown = recording->ending.saw_shutdown ? "the runtime's shutdown was seen"
                                                          : explain_ending(recording);
    if (!*shutdown) shutdown = "this format does not show a shutdown";
    table_cell(table, "Ending");
    table_format(table, "%s%s%s%s", recording->is_cut ? "cut short; " : "",
                 recording->ending.in_pause ? "inside a pause; " : "",
                 recording->ending.in_heapshot ? "inside a heapshot; " : "", shutdown);
}

static void add_header(Document *document, const Recording *recording) {
    const mlpd_header *header = &recording->header;
    document_heading(document, "Log");
    Table *table = document_table(document, "lw", NULL);
    add_row(table, "File", recording->name);
    if (recording->count > 1) {
        table_cell(table, "Recording");
        table_format(table, "%" PRIu64 " of %" PRIu64, recording->number, recording->count);
    }
    add_row(table, "Size", format_bytes(recording->size).text);
    table_cell(table, "Format");
    if (header->assumed)
        table_format(table, "%d (assumed), %d-bit", header->format, 8 * header->pointer_size);
    else
        table_format(table, "%d (profiler %d.%d), %d-bit", header->format, header->profiler_major,
                     header->profiler_minor, 8 * header->pointer_size);
    if (header->options.length) add_row(table, "Options", header->options.data);
    if (header->cpu.length || header->os.length) {
        table_cell(table, "Machine");
        table_format(table, "%s, %s", header->cpu.data, header->os.data);
    }
    if (!header->assumed) {
        table_cell(table, "Process");
        table_format(table, header->port ? "%" PRIu32 ", command port %d" : "%" PRIu32, header->pid,
                     header->port);
        add_start_row(table, header->start_unix_ms);
    }
    add_row(table, "Duration", format_moment(recording_length(recording)).text);
    add_ending_row(table, recording);
    if (recording->damage.count) {
        table_cell(table, "Damage");
        table_format(table, "%s lost", format_bytes(recording->bytes_lost).text);
    }
}

static void add_threads(Document *document, const Recording *recording) {
    const ThreadTable *threads = &recording->threads;
    document_heading(document, "Threads: %s", format_count(threads->threads.count).text);
    Table *table = document_table(document, "lrrw", "Id|Start|End|Name");
    for (size_t i = 0; i < threads->threads.count; i++) {
        const Thread *thread = &threads->threads.items[i];
        table_cell(table, thread->id_text.text);
        table_cell(table,
                   thread->has_start ? recording_moment(recording, thread->start).text : "-");
        table_cell(table, thread->has_end ? recording_moment(recording, thread->end).text : "-");
        table_cell(table, thread->name          ? thread->name
                          : thread->is_profiler ? "(the profiler)"
                                                : "");
    }
}

static void add_kinds(Document *document, const Recording *recording) {
    document_heading(document, "Events: %s", format_count(count_events(recording)).text);
    Table *table = document_table(document, "rl", NULL);
    for (uint32_t kind = 0; kind < MLPD_KIND_LIMIT; kind++)
        if (recording->events_of_kind[kind])
            add_row(table, format_count(recording->events_of_kind[kind]).text,
                    mlpd_kind_name(kind));
}

static void add_questions(Document *document, const Recording *recording) {
    document_heading(document, "Questions");
    Table *table = document_table(document, "llw", NULL);
    for (const Question *question = questions; question < questions + COUNT_OF(questions);
         question++) {
        bool can_answer = has_events_of(recording, question->topic);
        add_row(table, question->text, can_answer ? "yes" : "no");
        if (can_answer)
            table_format(table, "mlpd %s", question->commands);
        else
            table_cell(table, explain_absence(recording, question->topic).text);
    }
}

void report_info(Document *document, const Recording *recording) {
    add_header(document, recording);
    add_questions(document, recording);
    add_threads(document, recording);
    add_kinds(document, recording);
}

/* -- JSON -- */

static void write_header(Json *json, const mlpd_header *header) {
    json_unsigned(json, "format", header->format);
    json_unsigned(json, "profiler_major", header->profiler_major);
    json_unsigned(json, "profiler_minor", header->profiler_minor);
    json_unsigned(json, "pointer_size", header->pointer_size);
    json_unsigned(json, "start_unix_ms", header->start_unix_ms);
    json_unsigned(json, "timer_overhead", header->timer_overhead);
    json_unsigned(json, "pid", header->pid);
    json_unsigned(json, "port", header->port);
    json_string(json, "options", header->profiler_major ? header->options.data : NULL);
    json_string(json, "cpu", header->profiler_major ? header->cpu.data : NULL);
    json_string(json, "os", header->profiler_major ? header->os.data : NULL);
    json_bool(json, "assumed", header->assumed);
    json_unsigned(json, "offset", header->offset);
}

static void write_threads(Json *json, const ThreadTable *threads) {
    json_begin_array(json, "threads");
    for (size_t i = 0; i < threads->threads.count; i++) {
        const Thread *thread = &threads->threads.items[i];
        json_begin_object(json, NULL);
        json_address(json, "id", thread->id);
        json_string(json, "name", thread->name);
        json_optional(json, "start", thread->has_start, thread->start);
        json_optional(json, "end", thread->has_end, thread->end);
        json_end_object(json);
    }
    json_end_array(json);
}

static void write_ending(Json *json, const Recording *recording) {
    json_begin_object(json, "ending");
    json_bool(json, "cut", recording->is_cut);
    json_bool(json, "in_pause", recording->ending.in_pause);
    json_bool(json, "in_heapshot", recording->ending.in_heapshot);
    json_raw(json, "shutdown",
             recording->ending.saw_shutdown       ? "true"
             : recording->ending.can_see_shutdown ? "false"
                                                  : "null");
    json_end_object(json);
    json_unsigned(json, "damaged_places", recording->damage.count);
    json_unsigned(json, "bytes_lost", recording->bytes_lost);
}

void report_info_json(Json *json, const char *key, const Recording *recording) {
    json_begin_object(json, key);
    write_header(json, &recording->header);
    json_unsigned(json, "size", recording->size);
    json_unsigned(json, "recording", recording->number);
    json_unsigned(json, "recordings", recording->count);
    json_unsigned(json, "begin", recording->span.begin);
    json_unsigned(json, "end", recording->span.end);
    json_unsigned(json, "duration", recording_length(recording));
    write_ending(json, recording);
    write_threads(json, &recording->threads);
    json_unsigned(json, "events", count_events(recording));
    json_begin_object(json, "kinds");
    for (uint32_t kind = 0; kind < MLPD_KIND_LIMIT; kind++)
        if (recording->events_of_kind[kind])
            json_unsigned(json, mlpd_kind_name(kind), recording->events_of_kind[kind]);
    json_end_object(json);
    json_begin_object(json, "questions");
    for (const Question *question = questions; question < questions + COUNT_OF(questions);
         question++) {
        json_begin_object(json, question->key);
        json_bool(json, "answerable", has_events_of(recording, question->topic));
        json_string(json, "option", coverage_of(recording, question->topic).option);
        json_end_object(json);
    }
    json_end_object(json);
    json_end_object(json);
}
