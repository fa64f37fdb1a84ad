#include "reports/overview.h"

#include "reports/info.h"

static const struct {
    const char *command, *title;
} sections[SECTION_COUNT] = {
    {"gc", "Pauses"},         {"heap", "Heap"},         {"cpu", "CPU"},
    {"alloc", "Allocations"}, {"threads", "Threads"},   {"handles", "Handles"},
    {"jit", "JIT"},           {"counters", "Counters"}, {"info", "Log"}};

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

static bool is_answered(const Recording *recording, const Concern *concern) {
    return (concern->none_is_an_answer ? was_recorded : has_events_of)(recording, concern->topic);
}

void describe_log(Overview *overview) {
    const Recording *recording = overview->recording;
    Document *document = &overview->sections[SECTION_INFO];
    if (recording->damage.count)
        document_finding(document,
                         "The log is damaged in %s place%s, and %s of it could not be read. All "
                         "figures are of the rest.",
                         format_count(recording->damage.count).text,
                         plural(recording->damage.count), format_bytes(recording->bytes_lost).text);
    if (recording->is_cut)
        document_finding(document, "The log is cut short, so its last events are missing.");
    else if (recording->ending.can_see_shutdown && *explain_ending(recording))
        document_finding(document, "The last events may be missing, since %s.",
                         explain_ending(recording));
    report_info(document, recording);
}

typedef struct Finding {
    SectionId section;
    const char *text;
} Finding;

/* The caller frees its items. */
typedef ARRAY(Finding) Findings;

static Findings gather_findings(const Overview *overview) {
    Findings findings = {0};
    for (SectionId section = 0; section < SECTION_COUNT; section++) {
        const Document *document = &overview->sections[section];
        for (size_t i = 0; i < document->blocks.count; i++)
            if (document->blocks.items[i].kind == BLOCK_FINDING)
                ARRAY_PUSH(findings, (Finding){section, document->blocks.items[i].text});
    }
    return findings;
}

void report_overview(Document *document, const Overview *overview) {
    Findings findings = gather_findings(overview);
    Table *unanswered = NULL;
    for (size_t i = 0; i < findings.count; i++) {
        SectionId section = findings.items[i].section;
        if (!i || section != findings.items[i - 1].section)
            document_heading(document, "%s (mlpd %s)", section_title(section),
                             section_command(section));
        document_finding(document, "%s", findings.items[i].text);
    }
    free(findings.items);
    for (const Concern *concern = concerns; concern < concerns + COUNT_OF(concerns); concern++) {
        if (is_answered(overview->recording, concern)) continue;
        if (!unanswered) {
            document_heading(document, "What this log cannot tell");
            unanswered = document_table(document, "lw", NULL);
        }
        table_cell(unanswered, concern->title);
        table_cell(unanswered, explain_absence(overview->recording, concern->topic).text);
    }
}

void write_unanswered(Json *json, const char *key, const Recording *recording) {
    json_begin_array(json, key);
    for (const Concern *concern = concerns; concern < concerns + COUNT_OF(concerns); concern++) {
        if (is_answered(recording, concern)) continue;
        json_begin_object(json, NULL);
        json_string(json, "command", section_command(concern->section));
        json_string(json, "title", concern->title);
        json_string(json, "text", explain_absence(recording, concern->topic).text);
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
        json_string(json, "text", findings.items[i].text);
        json_end_object(json);
    }
    json_end_array(json);
    write_unanswered(json, "unanswered", overview->recording);
    json_end_object(json);
    free(findings.items);
}

void overview_free(Overview *overview) {
    for (SectionId section = 0; section < SECTION_COUNT; section++)
        document_free(&overview->sections[section]);
}
