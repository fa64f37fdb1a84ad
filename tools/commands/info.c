#include <inttypes.h>
#include <string.h>
#include <time.h>

#include "analysis/census.h"
#include "analysis/questions.h"
#include "commands/commands.h"
#include "output/json.h"
#include "output/table.h"
#include "commands/arguments.h"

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

static void add_ending_row(Table *table, const Log *log, const Census *census) {
    const char *shutdown = census->saw_shutdown ? "the runtime's shutdown was seen"
                           : census->can_see_shutdown
                               ? "no shutdown was seen: killed, crashed or still running"
                               : "this format does not show a shutdown";
    table_cell(table, "Ending");
    table_format(table, "%s%s%s%s", log->is_cut ? "cut short; " : "",
                 census->ends_in_pause ? "inside a pause; " : "",
                 census->ends_in_heapshot ? "inside a heapshot; " : "", shutdown);
}

static void print_header(const Log *log, const Census *census) {
    const mlpd_header *header = &log->header;
    Table table = table_begin("ll", NULL);
    add_row(&table, "File", log->name);
    if (log->recording_count > 1) {
        table_cell(&table, "Recording");
        table_format(&table, "%" PRIu64 " of %" PRIu64, log->recording, log->recording_count);
    }
    add_row(&table, "Size", format_bytes(log->size).text);
    table_cell(&table, "Format");
    table_format(&table, "%d (profiler %d.%d), %d-bit", header->format, header->profiler_major,
                 header->profiler_minor, 8 * header->pointer_size);
    if (header->options.length) add_row(&table, "Options", header->options.data);
    if (header->cpu.length || header->os.length) {
        table_cell(&table, "Machine");
        table_format(&table, "%s, %s", header->cpu.data, header->os.data);
    }
    table_cell(&table, "Process");
    table_format(&table, header->port ? "%" PRIu32 ", command port %d" : "%" PRIu32, header->pid,
                 header->port);
    add_start_row(&table, header->start_unix_ms);
    add_row(&table, "Duration", format_moment(log->span.end - log->span.begin).text);
    add_ending_row(&table, log, census);
    if (log->damaged_places) {
        table_cell(&table, "Damage");
        table_format(&table, "%s lost", format_bytes(log->bytes_lost).text);
    }
    puts("Log");
    table_print(&table);
}

static void print_threads(const Log *log, const ThreadTable *threads) {
    Table table = table_begin("lrrl", "Id|Start|End|Name");
    for (size_t i = 0; i < threads->threads.count; i++) {
        const Thread *thread = &threads->threads.items[i];
        table_cell(&table, thread->id_text.text);
        table_cell(&table,
                   thread->has_start ? format_moment(log_elapsed(log, thread->start)).text : "-");
        table_cell(&table,
                   thread->has_end ? format_moment(log_elapsed(log, thread->end)).text : "-");
        table_cell(&table, thread->name          ? thread->name
                           : thread->is_profiler ? "(the profiler)"
                                                 : "");
    }
    printf("\nThreads: %zu\n", threads->threads.count);
    table_print(&table);
}

static void print_kinds(const Census *census) {
    Table table = table_begin("rl", NULL);
    for (uint32_t kind = 0; kind < MLPD_KIND_LIMIT; kind++)
        if (census->events_of_kind[kind])
            add_row(&table, format_count(census->events_of_kind[kind]).text, mlpd_kind_name(kind));
    printf("\nEvents: %s\n", format_count(census->events).text);
    table_print(&table);
}

static void print_questions(const Log *log, const Census *census) {
    Table table = table_begin("lll", NULL);
    for (const Question *question = questions; question < questions + QUESTION_COUNT; question++) {
        bool can_answer = census->kinds & question->kinds;
        add_row(&table, question->text, can_answer ? "yes" : "no");
        if (can_answer)
            table_format(&table, "mlpd %s", question->commands);
        else
            table_format(&table, "no %s; they are recorded with --profile=log:%s", question->events,
                         question_option(question, &log->header));
    }
    puts("\nQuestions");
    table_print(&table);
}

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

static void write_ending(Json *json, const Log *log, const Census *census) {
    json_begin_object(json, "ending");
    json_bool(json, "cut", log->is_cut);
    json_bool(json, "in_pause", census->ends_in_pause);
    json_bool(json, "in_heapshot", census->ends_in_heapshot);
    json_raw(json, "shutdown",
             census->saw_shutdown       ? "true"
             : census->can_see_shutdown ? "false"
                                        : "null");
    json_end_object(json);
    json_unsigned(json, "damaged_places", log->damaged_places);
    json_unsigned(json, "bytes_lost", log->bytes_lost);
}

static void write_json(const Log *log, const Census *census) {
    Json json = {.out = stdout};
    json_begin_object(&json, NULL);
    write_header(&json, &log->header);
    json_unsigned(&json, "size", log->size);
    json_unsigned(&json, "recording", log->recording);
    json_unsigned(&json, "recordings", log->recording_count);
    json_unsigned(&json, "begin", log->span.begin);
    json_unsigned(&json, "end", log->span.end);
    json_unsigned(&json, "duration", log->span.end - log->span.begin);
    write_ending(&json, log, census);
    write_threads(&json, &census->threads);
    json_unsigned(&json, "events", census->events);
    json_begin_object(&json, "kinds");
    for (uint32_t kind = 0; kind < MLPD_KIND_LIMIT; kind++)
        if (census->events_of_kind[kind])
            json_unsigned(&json, mlpd_kind_name(kind), census->events_of_kind[kind]);
    json_end_object(&json);
    json_begin_object(&json, "questions");
    for (const Question *question = questions; question < questions + QUESTION_COUNT; question++) {
        json_begin_object(&json, question->key);
        json_bool(&json, "answerable", census->kinds & question->kinds);
        json_string(&json, "option", question_option(question, &log->header));
        json_end_object(&json);
    }
    json_end_object(&json);
    json_end_object(&json);
}

int run_info(int count, char **words) {
    LogRequest request = {0};
    bool as_json = false;
    const Option options[] = {JSON_OPTION(&as_json), {0}};
    const Usage usage = {"info",
                         "Describes a log: its header, threads and events, how it ends, and which\n"
                         "questions it can answer.\n",
                         options};
    parse_arguments(&usage, count, words, &request);

    Log log;
    Census census;
    log_open(&log, &request, 0);
    take_census(&log, &census);
    if (as_json) {
        write_json(&log, &census);
    } else {
        print_header(&log, &census);
        print_threads(&log, &census.threads);
        print_kinds(&census);
        print_questions(&log, &census);
    }
    thread_table_free(&census.threads);
    return log_close(&log);
}
