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

static void add_start(Out *out, uint64_t unix_ms) {
    char text[64] = "unknown";
    time_t seconds = (time_t)(unix_ms / 1000);
    const struct tm *date = unix_ms ? gmtime(&seconds) : NULL;
    if (date) strftime(text, sizeof text, "%Y-%m-%d %H:%M:%S UTC", date);
    out_words(out, NULL, "Started", text);
}

static void add_header_keys(Out *out, const mlpd_header *header) {
    out_count(out, "format", NULL, header->format);
    out_count(out, "profiler_major", NULL, header->profiler_major);
    out_count(out, "profiler_minor", NULL, header->profiler_minor);
    out_count(out, "pointer_size", NULL, header->pointer_size);
    out_count(out, "start_unix_ms", NULL, header->start_unix_ms);
    out_count(out, "timer_overhead", NULL, header->timer_overhead);
    out_count(out, "pid", NULL, header->pid);
    out_count(out, "port", NULL, header->port);
    out_words(out, "options", NULL, header->profiler_major ? header->options.data : NULL);
    out_words(out, "cpu", NULL, header->profiler_major ? header->cpu.data : NULL);
    out_words(out, "os", NULL, header->profiler_major ? header->os.data : NULL);
    out_flag(out, "assumed", header->assumed);
    out_count(out, "offset", NULL, header->offset);
}

static void add_header(Out *out, const mlpd_header *header) {
    const char *writer = header->assumed ? "assumed"
                                         : format_text("profiler %d.%d", header->profiler_major,
                                                       header->profiler_minor);
    add_header_keys(out, header);
    out_words(out, NULL, "Format",
              format_text("%d (%s), %d-bit", header->format, writer, 8 * header->pointer_size));
    if (header->options.length) out_words(out, NULL, "Options", header->options.data);
    if (header->cpu.length || header->os.length)
        out_words(out, NULL, "Machine", format_text("%s, %s", header->cpu.data, header->os.data));
    if (header->assumed) return;
    out_words(out, NULL, "Process",
              format_text(header->port ? "%" PRIu32 ", command port %d" : "%" PRIu32, header->pid,
                          header->port));
    add_start(out, header->start_unix_ms);
}

static void add_ending(Out *out, const Recording *recording) {
    const Ending *ending = &recording->ending;
    const char *shutdown =
        ending->saw_shutdown ? "the runtime's shutdown was seen" : explain_ending(recording);
    if (!*shutdown) shutdown = "this format does not show a shutdown";
    out_words(out, NULL, "Ending",
              format_text("%s%s%s%s", recording->is_cut ? "cut short; " : "",
                          ending->in_pause ? "inside a pause; " : "",
                          ending->in_heapshot ? "inside a heapshot; " : "", shutdown));
    out_begin(out, "ending");
    out_flag(out, "cut", recording->is_cut);
    out_flag(out, "in_pause", ending->in_pause);
    out_flag(out, "in_heapshot", ending->in_heapshot);
    if (ending->saw_shutdown || ending->can_see_shutdown)
        out_flag(out, "shutdown", ending->saw_shutdown);
    else
        out_null(out, "shutdown");
    out_end(out);
    out_count(out, "damaged_places", NULL, recording->damage.count);
    out_bytes(out, "bytes_lost", NULL, recording->bytes_lost);
    if (recording->damage.count)
        out_words(out, NULL, "Damage",
                  format_text("%s lost", format_bytes(recording->bytes_lost).text));
}

static void add_log(Out *out, const Recording *recording) {
    out_heading(out, "Log");
    out_words(out, NULL, "File", recording->name);
    out_count(out, "recording", NULL, recording->number);
    out_count(out, "recordings", NULL, recording->count);
    if (recording->count > 1)
        out_words(out, NULL, "Recording",
                  format_text("%" PRIu64 " of %" PRIu64, recording->number, recording->count));
    out_bytes(out, "size", "Size", recording->size);
    add_header(out, &recording->header);
    out_moment(out, "begin", NULL, true, recording->span.begin);
    out_moment(out, "end", NULL, true, recording->span.end);
    out_number(out, "duration", "Duration", recording_length(recording), format_moment);
    add_ending(out, recording);
}

/* JSON has an object with a member for each. */
static void add_questions(Out *out, const Recording *recording) {
    out_heading(out, "Questions");
    EACH_ROW (i, out, NULL, COUNT_OF(questions)) {
        bool can_answer = has_events_of(recording, questions[i].topic);
        out_words(out, NULL, "", questions[i].text);
        out_words(out, NULL, "", can_answer ? "yes" : "no");
        out_sentence(out, NULL, "",
                     can_answer ? format_text("mlpd %s", questions[i].commands)
                                : explain_absence(recording, questions[i].topic).text);
    }
    out_begin(out, "questions");
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        out_begin(out, questions[i].key);
        out_flag(out, "answerable", has_events_of(recording, questions[i].topic));
        out_words(out, "option", NULL, coverage_of(recording, questions[i].topic).option);
        out_end(out);
    }
    out_end(out);
}

static void add_threads(Out *out, const ThreadTable *threads) {
    out_heading(out, "Threads: %s", format_count(threads->threads.count).text);
    EACH_ROW (i, out, "threads", threads->threads.count) {
        const Thread *thread = &threads->threads.items[i];
        const char *unnamed = thread->is_profiler ? "(the profiler)" : "";
        out_address(out, "id", "Id", thread->id);
        out_moment(out, "start", "Start", thread->has_start, thread->start);
        out_moment(out, "end", "End", thread->has_end, thread->end);
        out_sentence(out, "name", "Name", thread->name || out->json ? thread->name : unnamed);
    }
}

static void add_kinds(Out *out, const Recording *recording) {
    const uint64_t *counts = recording->events_of_kind;
    out_heading(out, "Events: %s", format_count(count_events(recording)).text);
    out_count(out, "events", NULL, count_events(recording));
    EACH_ROW (kind, out, NULL, MLPD_KIND_LIMIT) {
        if (!counts[kind]) continue;
        out_count(out, NULL, "", counts[kind]);
        out_words(out, NULL, "", mlpd_kind_name((uint32_t)kind));
    }
    out_begin(out, "kinds");
    for (uint32_t kind = 0; kind < MLPD_KIND_LIMIT; kind++)
        if (counts[kind]) out_count(out, mlpd_kind_name(kind), NULL, counts[kind]);
    out_end(out);
}

void report_info(Out *out, const Recording *recording) {
    add_log(out, recording);
    add_questions(out, recording);
    add_threads(out, &recording->threads);
    add_kinds(out, recording);
}
