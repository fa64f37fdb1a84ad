#include "reports/overview.h"

#include "reports/info.h"

static const struct {
    const char *command, *title;
} sections[SECTION_COUNT] = {{"gc", "Pauses"},
                             {"heap --diff first last", "Growth"},
                             {"heap --trend", "Trend"},
                             {"heap", "Heap"},
                             {"cpu", "CPU"},
                             {"alloc", "Allocations"},
                             {"threads", "Threads"},
                             {"handles", "Handles"},
                             {"jit", "JIT"},
                             {"counters", "Counters"},
                             {"info", "Log"}};

/* What the findings would answer. */
typedef struct Concern {
    const char *title;
    SectionId section;
    Topic topic;
    bool none_is_an_answer;
} Concern;

static const Concern concerns[] = {{"Pauses", SECTION_GC, TOPIC_PAUSES, true},
                                   {"Leaks", SECTION_HEAP, TOPIC_HEAP, false},
                                   {"Hot code", SECTION_CPU, TOPIC_CPU, false},
                                   {"Allocations", SECTION_ALLOC, TOPIC_ALLOCATIONS, false},
                                   {"Locks", SECTION_THREADS, TOPIC_LOCKS, true}};

const char *section_command(SectionId section) {
    return sections[section].command;
}

const char *section_title(SectionId section) {
    return sections[section].title;
}

/* Why the log cannot answer, or "" if it can. */
static Sentence explain_concern(const Recording *recording, const Concern *concern) {
    const Heapshot *last = default_heapshot(&recording->heapshots);
    if (!(concern->none_is_an_answer ? was_recorded : has_events_of)(recording, concern->topic))
        return explain_absence(recording, concern->topic);
    if (concern->topic != TOPIC_HEAP) return (Sentence){""};
    if (!last) return (Sentence){"no heapshot is whole; 'mlpd heap --shot N' reads what there is"};
    if (last != first_heapshot(&recording->heapshots)) return (Sentence){""};
    return (Sentence){
        "growth takes two whole heapshots from before the exit; 'mlpd snap' takes one "
        "of a running program"};
}

static void describe_filter(Document *document, const Filter *filter, const Recording *recording) {
    mlpd_span span = filter_span(filter, recording);
    if (filter_has_range(filter))
        document_finding(document, "Except for the heap's, all figures are from %s to %s.",
                         format_moment(recording_elapsed(recording, span.begin)).text,
                         format_moment(recording_elapsed(recording, span.end)).text);
}

static void describe_log(Overview *overview) {
    const Recording *recording = overview->recording;
    Document *document = &overview->sections[SECTION_INFO];
    describe_filter(document, overview->filter, recording);
    if (recording->damage.count)
        document_finding(document,
                         "The log is damaged in %s place%s, and %s of it could not be read. All "
                         "figures are of the rest.",
                         format_count(recording->damage.count).text,
                         plural(recording->damage.count), format_bytes(recording->bytes_lost).text);
    if (recording->is_cut)
        document_finding(document, "The log is cut short, so its last events are missing.");
    else if (recording->ending.can_see_shutdown && *explain_ending(recording))
        document_finding(document, "The log may lack its last events, since %s.",
                         explain_ending(recording));
    report_info(document, recording);
}

typedef struct Finding {
    SectionId section;
    Block *block;
} Finding;

/* The caller frees its items. */
typedef ARRAY(Finding) Findings;

static Findings gather_findings(const Overview *overview) {
    Findings findings = {0};
    for (SectionId section = 0; section < SECTION_COUNT; section++) {
        const Document *document = &overview->sections[section];
        for (size_t i = 0; i < document->blocks.count; i++)
            if (document->blocks.items[i].kind == BLOCK_FINDING)
                ARRAY_PUSH(findings, (Finding){section, &document->blocks.items[i]});
    }
    return findings;
}

void overview_finish(Overview *overview) {
    Findings findings = gather_findings(overview);
    for (size_t i = 0; i < findings.count; i++)
        for (size_t earlier = 0; earlier < i; earlier++)
            if (strcmp(findings.items[i].block->text, findings.items[earlier].block->text) == 0)
                findings.items[i].block->kind = BLOCK_NOTE;
    release(findings.items);
    describe_log(overview);
}

void report_overview(Document *document, const Overview *overview) {
    Findings findings = gather_findings(overview);
    Table *unanswered = NULL;
    for (size_t i = 0; i < findings.count; i++) {
        SectionId section = findings.items[i].section;
        if (!i || section != findings.items[i - 1].section)
            document_heading(document, "%s (mlpd %s)", section_title(section),
                             section_command(section));
        document_finding(document, "%s", findings.items[i].block->text);
    }
    release(findings.items);
    for (const Concern *concern = concerns; concern < concerns + COUNT_OF(concerns); concern++) {
        Sentence reason = explain_concern(overview->recording, concern);
        if (!*reason.text) continue;
        if (!unanswered) {
            document_heading(document, "What this log cannot tell");
            unanswered = document_table(document, "lw", NULL);
        }
        table_cell(unanswered, concern->title);
        table_cell(unanswered, reason.text);
    }
}

void write_unanswered(Json *json, const char *key, const Recording *recording) {
    json_begin_array(json, key);
    for (const Concern *concern = concerns; concern < concerns + COUNT_OF(concerns); concern++) {
        Sentence reason = explain_concern(recording, concern);
        if (!*reason.text) continue;
        json_begin_object(json, NULL);
        json_string(json, "command", section_command(concern->section));
        json_string(json, "title", concern->title);
        json_string(json, "text", reason.text);
        json_end_object(json);
    }
    json_end_array(json);
}

void report_overview_json(Json *json, const char *key, const Overview *overview) {
    Findings findings = gather_findings(overview);
    json_begin_object(json, key);
    json_begin_array(json, "findings");
    for (size_t i = 0; i < findings.count; i++) {
        json_begin_object(json, NULL);
        json_string(json, "command", section_command(findings.items[i].section));
        json_string(json, "text", findings.items[i].block->text);
        json_end_object(json);
    }
    json_end_array(json);
    write_unanswered(json, "unanswered", overview->recording);
    json_end_object(json);
    release(findings.items);
}

void overview_free(Overview *overview) {
    for (SectionId section = 0; section < SECTION_COUNT; section++)
        document_free(&overview->sections[section]);
}
